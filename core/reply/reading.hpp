// What the guard makes of one reply.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gatehouse/json/writer.hpp"
#include "gatehouse/schema/error.hpp"

namespace gatehouse::reply {

enum class Outcome : std::uint8_t { value, refusal, truncated, ambiguous, invalid, no_json };

/// The changes that the guard may make. None can alter what the reply says.
enum class RepairCode : std::uint8_t {
  reasoning,
  code_fence,
  surrounding_text,
  repeated_value,
  comment,
  trailing_comma,
  quotes,
  bare_key,
  python_literal,
  control_character,
  escape,
  unusual_space,
  double_encoding,
  enum_case
};

/// A set of RepairCodes.
using RepairSet = std::uint32_t;
constexpr RepairSet bit(RepairCode code) { return RepairSet{1} << static_cast<unsigned>(code); }

struct Repair {
  RepairCode code;
  /// A JSON Pointer into the reply's JSON. Empty for a repair of the text, which is listed once for its kind.
  std::string instance_location;
};

struct Reading {
  Outcome outcome = Outcome::no_json;
  /// JSON text that is valid against the original schema. Empty unless the outcome is `value`.
  std::string value;
  /// The model's or the provider's words, if the outcome is `refusal`.
  std::string refusal;
  std::vector<Repair> repairs;
  /// Why there is no value.
  std::vector<schema::Error> errors;

  static Reading failure(Outcome outcome, std::string_view code, std::string_view message);
  static Reading refused(std::string_view words);

  /// Puts repairs of the text in front of those that are listed already.
  void list_text_repairs(RepairSet codes);
  /// Writes an object, in the npm package's form.
  void write(json::Writer& out) const;
};

std::string_view name_of(Outcome outcome);
std::string_view name_of(RepairCode code);

}  // namespace gatehouse::reply
