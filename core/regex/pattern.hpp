#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "gatehouse/json/limits.hpp"

namespace gatehouse::regex {

struct SyntaxError {
  /// In code points from the pattern's start.
  std::size_t offset = 0;
  std::string cause;
};

/// An ECMA-262 regular expression, matched on code points.
class Pattern {
 public:
  /// Null, with `error` filled in, if the pattern is broken or too large.
  static std::unique_ptr<Pattern> compile(std::string_view source, SyntaxError& error);

  /// Whether the pattern matches anywhere in the subject; undecided once the budget is exhausted.
  Truth search(std::string_view subject, Budget& budget) const;
};

}  // namespace gatehouse::regex
