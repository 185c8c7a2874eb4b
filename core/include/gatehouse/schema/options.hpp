#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gatehouse/limits.hpp"
#include "gatehouse/schema/dialect.hpp"
#include "gatehouse/schema/messages.hpp"
#include "gatehouse/schema/registry.hpp"

namespace gatehouse::schema {

/// What a user's function says of a value. Undecided means that the function failed.
struct Verdict {
  Verdict(Truth truth, std::string message = {}) : truth(truth), message(std::move(message)) {}  // NOLINT(*-explicit-*)

  Truth truth;
  /// With Truth::no: the error's message, if it is not to be the usual one.
  std::string message;
};

/// A format of the user's own, for strings. It replaces a built-in format of the same name.
struct CustomFormat {
  std::string name;
  /// Used if there is no function.
  std::string pattern;
  std::function<Verdict(std::string_view text)> check;
};

/// A keyword of the user's own. It is asked about every value that a schema with the keyword applies to.
struct CustomKeyword {
  std::string name;
  /// `location` is that of the schema with the keyword, as from Validator::location_of. `argument` is the keyword's
  /// value.
  std::function<Verdict(std::string_view location, const json::Value& instance, const json::Value& argument)> check;
};

/// Which way a value travels. A request lacks what is `readOnly`, and a response what is `writeOnly`.
enum class Direction : std::uint8_t { none, request, response };

/// A program carries only the sets that it names.
struct FormatSet;
extern const FormatSet ajv_formats;

struct Options {
  /// For schemas without `$schema`. Unset means 2020-12, with the older drafts' forms that cannot be misread.
  std::optional<Dialect> dialect;
  /// What `$ref` may name, for this validator alone.
  std::vector<Source> schemas;
  /// In place of `schemas`, if several validators refer to the same documents.
  std::optional<Registry> registry;
  bool assert_formats = true;
  std::vector<CustomFormat> formats;
  std::vector<CustomKeyword> keywords;
  Limits limits;
  Messages messages;
  /// OpenAPI's `nullable` counts in every dialect, as it does for Ajv.
  bool nullable = false;
  /// With `&ajv_formats`, formats are those of the package ajv-formats, with `formatMinimum` and its kin.
  const FormatSet* ajv = nullptr;
  /// The keywords beside `$ref` count until draft-07 too, as they do for Ajv.
  bool ref_siblings = false;
  Direction direction = Direction::none;

  /// Takes one of the npm package's options that are plain data. False if there is none of that name.
  bool read(std::string_view name, const json::Value& setting, Findings& findings);
};

}  // namespace gatehouse::schema
