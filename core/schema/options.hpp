#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gatehouse/json/limits.hpp"
#include "gatehouse/schema/dialect.hpp"

namespace gatehouse::schema {

/// A schema that `$ref` may name. Nothing is ever fetched.
struct Source {
  std::string uri;
  /// Gives the JSON text, or nothing if it cannot. Called at most once, and only if the schema is needed.
  std::function<std::optional<std::string>()> read;
};

/// A format of the user's own, for strings. It replaces a built-in format of the same name.
struct CustomFormat {
  std::string name;
  /// Used if there is no function.
  std::string pattern;
  /// Undecided means that the function failed.
  std::function<Truth(std::string_view text)> check;
};

struct Options {
  /// For schemas without `$schema`. Unset means 2020-12, with the older drafts' forms that cannot be misread.
  std::optional<Dialect> dialect;
  std::vector<Source> schemas;
  bool assert_formats = true;
  std::vector<CustomFormat> formats;
  Limits limits;
};

}  // namespace gatehouse::schema
