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

/// Takes the place of a dialect's formats. Those that it lacks are found too.
struct FormatSet {
  const Format* (*find)(std::string_view name, Dialect dialect);
};

/// Null for a format that is unknown in the dialect, or that constrains nothing.
const Format* find_format(std::string_view name, Dialect dialect, const FormatSet* set = nullptr);

/// The format is `time` or `date-time`, and the text is its local form.
bool lacks_only_offset(const Format& format, std::string_view text);

/// An image names a format by this number.
std::size_t number_of(const Format& format);
/// Null if there is none.
const Format* format_numbered(std::size_t number);
/// The same among those that need no table of Unicode, and among the few that most forms use.
const Format* tableless_format_numbered(std::size_t number);
const Format* common_format_numbered(std::size_t number);

/// ajv-formats' keywords that bound a date or a time.
inline constexpr std::string_view format_bound_names =
    "formatMinimum|formatMaximum|formatExclusiveMinimum|formatExclusiveMaximum";

struct FormatBound {
  /// The keyword's position in `format_bound_names`.
  std::uint8_t number;
  /// False if times are compared as their clocks read.
  bool counts_offset;

  /// Both are dates, times or both. Without an offset they are in UTC. Any other text is not admitted.
  bool admits(std::string_view text, std::string_view limit) const;
};

}  // namespace gatehouse::schema
