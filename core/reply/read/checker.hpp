#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "gatehouse/schema/validator.hpp"
#include "reply/provider/rewrite.hpp"
#include "reply/repairs.hpp"

namespace gatehouse::reply {

inline constexpr std::string_view schema_echo = "schema_echo";

/// Decides about one JSON value: maps it back from the wire format, looks for a refusal in it, validates it against
/// the original schema, and repairs it if that makes it valid.
class Checker {
 public:
  Checker(schema::Validator validator, const Options& options, const Capabilities& capabilities);

  /// Reads strict JSON into the checker's document. Null if it is not.
  const json::Value* parse(std::string_view json);
  /// It is padded.
  std::string_view parsed_text() const { return reply_.text(); }
  /// About what was last parsed, whether or not that succeeded.
  Reading reading();
  /// The same, but a value that is what was parsed, and no rewriting of it, is left empty.
  Reading reading_without_copy();
  /// About the start of an answer, in the user's shape and with its open values closed. `may_refuse` is set to whether
  /// the whole could be a refusal.
  Reading reading_of_prefix(std::string_view json, bool& may_refuse);

  /// Whether the schema's root has a property of this name.
  bool declares(std::string_view name);

  /// Whether the JSON is an object with members, of which the schema describes none, although it describes some.
  bool is_unrelated(std::string_view json);

  const schema::Validator& validator() const { return validator_; }
  std::string_view tool_name() const { return tool_name_; }
  bool leaves_patterns_to_host() const { return leaves_patterns_to_host_; }
  /// Null if replies follow the schema as it is written.
  const WireFormat* wire_format() const { return wire_.get(); }

 private:
  /// Made when first needed: without a wire format, a valid reply never needs it.
  const ShapeGraph& shapes();
  const Shape& shape_of_reply(const json::Value& reply);
  /// The arguments, if the value is one call of the guard's tool.
  const json::Value* written_arguments(const json::Value& value);
  Reading reading_with_repairs();
  Reading try_as_it_is(json::Document& reply);
  Reading check(json::Document& document);
  Reading prepare_and_validate(json::Document& document);
  Reading validate(json::Document& document);
  std::optional<Reading> fault_in(json::Document& document, const json::Value& value);
  std::optional<Reading> fault_as_doubles(json::Document& document, const json::Value& value);
  bool describes_properties();
  bool has_unasked_type(const json::Value& value);
  bool is_written_call(const json::Value& value);
  bool is_echo(const json::Value& value);
  std::optional<std::string_view> refusal_in(const json::Value& value);

  schema::Validator validator_;
  bool has_carrier_;
  bool own_refusal_is_data_;
  bool only_doubles_;
  bool leaves_patterns_to_host_;
  schema::form::Settings changes_;
  std::string tool_name_;
  std::unique_ptr<ShapeGraph> shapes_;
  std::unique_ptr<WireFormat> wire_;
  json::Document reply_;
  json::Document decoded_;
  json::Document prepared_;
  /// Null unless the options change values.
  std::unique_ptr<schema::Workspace> workspace_;
  json::Writer scratch_;
};

}  // namespace gatehouse::reply
