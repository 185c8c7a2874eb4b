#pragma once

#include <string_view>

#include "gatehouse/json/value.hpp"
#include "gatehouse/schema/dialect.hpp"

namespace gatehouse::schema {

/// A built-in format. It has one of the two checks; values of other kinds pass. A check takes linear time.
struct Format {
  std::string_view name;
  bool (*accepts_string)(std::string_view text) = nullptr;
  bool (*accepts_number)(const json::Value& number) = nullptr;
  /// What `accepts_string` costs at its worst.
  int steps_per_byte = 2;
};

/// Null for a format that is unknown in the dialect, or that constrains nothing.
const Format* find_format(std::string_view name, Dialect dialect);

}  // namespace gatehouse::schema
