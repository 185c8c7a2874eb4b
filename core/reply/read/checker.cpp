#include "reply/read/checker.hpp"

#include <algorithm>

#include "json/equality.hpp"
#include "json/pointer.hpp"
#include "json/rounding.hpp"
#include "reply/options.hpp"
#include "reply/provider/envelope.hpp"
#include "reply/read/decode.hpp"
#include "reply/read/repair.hpp"
#include "reply/text/words.hpp"

namespace gatehouse::reply {
namespace {

using json::Kind;
using json::Value;

/// The Refusal of schemas/_lib.json.
bool is_refusal_block(const Value& value) {
  return value.members().size() == 2 && value["refused"].is_true() && value["reason"].is_string();
}

/// Whether the shape has a `refused` that can only be true. One that can be false is ordinary data.
bool offers_refusal_block(const Shape& shape) {
  return std::ranges::any_of(shape.variants, [](const Variant& variant) {
    const Field* field = variant.field("refused");
    const Variant* flag = field == nullptr ? nullptr : field->shape->variant_of(Kind::boolean);
    return flag != nullptr && flag->members.size() == 1;
  });
}

Reading reading_of_fault(const json::Document& document) {
  const json::Fault& fault = document.fault();
  // Lines and columns would be those of the normalised text, which nobody has seen.
  if (fault.code == json::Fault::Code::duplicate_key)
    return Reading::failure(Outcome::ambiguous, fault.code_name(), fault.cause);
  return Reading::failure(Outcome::invalid, fault.code_name(),
                          fault.cause.empty() ? document.fault_message() : fault.cause);
}

}  // namespace

Checker::Checker(schema::Validator validator, const Options& options, const Capabilities& capabilities)
    : validator_(std::move(validator)),
      has_carrier_(options.refusal == true),
      own_refusal_is_data_(options.refusal == false),
      only_doubles_(options.only_doubles),
      leaves_patterns_to_host_(options.host_checks_strings),
      changes_(options.changes),
      tool_name_(options.name),
      reply_(validator_.limits()),
      decoded_(validator_.limits()),
      prepared_(validator_.limits()) {
  if (changes_values(changes_)) workspace_ = std::make_unique<schema::Workspace>(validator_);
  if (options.provider != Provider::none || has_carrier_) {
    wire_ = std::make_unique<WireFormat>(rewrite(shapes(), capabilities, has_carrier_));
  }
}

const ShapeGraph& Checker::shapes() {
  if (!shapes_) shapes_ = std::make_unique<ShapeGraph>(shape_graph_of(validator_));
  return *shapes_;
}

bool Checker::declares(std::string_view name) { return shapes().root->field(name) != nullptr; }

bool Checker::describes_properties() {
  const std::vector<Variant>& variants = shapes().root->variants;
  const auto is_map = [](const Variant& variant) { return variant.type == Kind::object && variant.rest != nullptr; };
  return std::ranges::none_of(variants, is_map) &&
         std::ranges::any_of(variants, [](const Variant& variant) { return !variant.fields.empty(); });
}

bool Checker::is_unrelated(std::string_view json) {
  const Value* value = describes_properties() ? parse(json) : nullptr;
  return value != nullptr && !value->members().empty() &&
         std::ranges::none_of(value->members(),
                              [&](const json::Member& member) { return declares(member.key.string()); });
}

const Value* Checker::parse(std::string_view json) { return reply_.parse(json) ? &reply_.root() : nullptr; }

// A model that was not held to the wire format may leave out the wrapper.
const Shape& Checker::shape_of_reply(const Value& reply) {
  if (!wire_) return *shapes().root;
  const bool is_wrapped = reply.is_string()
                              ? !wire_->answer->is_free_form && wire_->answer->variant_of(Kind::string) == nullptr
                              : reply.members().size() == 1 && reply[wrapper_key].exists();
  return is_wrapped ? *wire_->root : *wire_->answer;
}

Reading Checker::reading() {
  Reading reading = reading_without_copy();
  if (reading.outcome == Outcome::value && reading.value.empty()) reading.value = reply_.text();
  return reading;
}

Reading Checker::reading_without_copy() {
  const Value* arguments = reply_.failed() || tool_name_.empty() ? nullptr : written_arguments(reply_.root());
  if (arguments == nullptr) return reading_with_repairs();
  parse(json::to_text(*arguments));
  Reading reading = reading_with_repairs();
  if (reading.outcome == Outcome::value && reading.value.empty()) reading.value = reply_.text();
  list_text_repairs(reading, bit(RepairCode::written_call));
  return reading;
}

const Value* Checker::written_arguments(const Value& value) {
  const WrittenCall call = written_call(value.items().size() == 1 ? value.items()[0] : value);
  return call.tool_name == tool_name_ && is_written_call(value) ? call.arguments : nullptr;
}

Reading Checker::reading_with_repairs() {
  Reading first = try_as_it_is(reply_);
  // Coercion would make the string `"[1, 2]"` a list of one, where decoding it is what was meant.
  const auto is_coercion = [](const Repair& repair) { return repair.code == RepairCode::coercion; };
  const bool is_wanting = first.outcome == Outcome::invalid ? first.errors[0].code != schema_echo
                                                            : std::ranges::any_of(first.repairs, is_coercion);
  if (!is_wanting || reply_.failed()) return first;
  json::Writer out;
  std::vector<Repair> repairs = repair_strings(shape_of_reply(reply_.root()), reply_.root(), out);
  if (repairs.empty()) return first;
  json::Document repaired(validator_.limits());
  repaired.parse(out.text());
  Reading second = try_as_it_is(repaired);
  if (first.outcome == Outcome::value && second.outcome != Outcome::value) return first;
  for (Repair& repair : second.repairs) repairs.push_back(std::move(repair));
  second.repairs = std::move(repairs);
  return second;
}

Reading Checker::reading_of_prefix(std::string_view json, bool& may_refuse) {
  if (!reply_.parse(json)) return reading_of_fault(reply_);
  const Value& value = reply_.root();
  may_refuse = refusal_in(value) || (!own_refusal_is_data_ && declares("refusal") && !value["refusal"].exists());
  scratch_.clear();
  repair_strings(*shapes().root, value, scratch_);
  return decoded_.parse(scratch_.text()) ? prepare_and_validate(decoded_) : reading_of_fault(decoded_);
}

Reading Checker::try_as_it_is(json::Document& reply) {
  if (reply.failed()) return reading_of_fault(reply);
  const Value& root = reply.root();
  if (has_carrier_ && is_refusal_block(root[wrapper_key]))
    return Reading::refused(root[wrapper_key]["reason"].string());
  if (is_echo(root))
    return Reading::failure(Outcome::invalid, schema_echo,
                            "repeats the schema instead of giving a value that meets it");
  if (!wire_ || shape_of_reply(root).is_plain) return check(reply);
  scratch_.clear();
  if (std::optional<Reading> failure = decode(shape_of_reply(root), root, scratch_)) return std::move(*failure);
  return decoded_.parse(scratch_.text()) ? check(decoded_) : reading_of_fault(decoded_);
}

Reading Checker::check(json::Document& document) {
  const Value& value = document.root();
  if (const std::optional<std::string_view> words = refusal_in(value)) return Reading::refused(*words);
  if (is_written_call(value)) {
    return Reading::failure(Outcome::invalid, "tool_call_as_text",
                            "is a tool call written as text, where only its arguments are wanted");
  }
  return prepare_and_validate(document);
}

Reading Checker::prepare_and_validate(json::Document& document) {
  if (!workspace_) return validate(document);
  Reading reading = Reading::failure(Outcome::invalid, {}, {});
  const Value* prepared = schema::form::prepare(*workspace_, document, changes_, reading.errors[0]);
  if (prepared == nullptr) return reading;
  std::vector<Repair> repairs = changes_between(document.root(), *prepared);
  if (repairs.empty()) return validate(document);
  reading = prepared_.parse(json::to_text(*prepared)) ? validate(prepared_) : reading_of_fault(prepared_);
  reading.repairs = std::move(repairs);
  return reading;
}

Reading Checker::validate(json::Document& document) {
  const Value& value = document.root();
  std::optional<Reading> fault = fault_in(document, value);
  if (!fault && only_doubles_) fault = fault_as_doubles(document, value);
  if (fault) return std::move(*fault);
  if (has_unasked_type(value))
    return Reading::failure(Outcome::invalid, "provider_form", "is not of the type asked for");
  Reading reading;
  reading.outcome = Outcome::value;
  if (&document != &reply_) reading.value = document.text();
  return reading;
}

std::optional<Reading> Checker::fault_in(json::Document& document, const Value& value) {
  if (validator_.check(document, value) == Truth::yes) return std::nullopt;
  Reading reading = Reading::failure(Outcome::invalid, "work_limit", "could not be checked within the limits");
  if (schema::Validation validation = validator_.validate(document, value); !validation.valid()) {
    reading.errors = std::move(validation.errors);
  }
  for (schema::Error& error : reading.errors) error.position = {};
  if (leaves_patterns_to_host_)
    std::erase_if(reading.errors, [](const schema::Error& error) { return error.code == "pattern"; });
  if (reading.errors.empty()) return std::nullopt;
  return reading;
}

std::optional<Reading> Checker::fault_as_doubles(json::Document& document, const Value& value) {
  if (json::rounded_number_in(value, false) == nullptr) return std::nullopt;
  if (const Value* integer = json::rounded_number_in(value, true)) {
    Reading reading =
        Reading::failure(Outcome::invalid, "number_out_of_range", "is an integer too large to be held exactly");
    reading.errors[0].instance_location = json::pointer_between(value, *integer);
    return reading;
  }
  const Value rounded = json::as_doubles(document, value);
  return document.failed() ? reading_of_fault(document) : fault_in(document, rounded);
}

// A root without `type` takes any other type unchecked, but the wire format asked only for those that its keywords
// suggest.
bool Checker::has_unasked_type(const Value& value) {
  if (!wire_ || shapes().root->is_free_form) return false;
  const std::vector<Variant>& variants = shapes().root->variants;
  return std::ranges::any_of(variants, &Variant::inferred) &&
         std::ranges::none_of(variants, [&](const Variant& variant) { return variant.has_type_of(value); });
}

bool Checker::is_written_call(const Value& value) {
  const WrittenCall call = written_call(value.items().empty() ? value : value.items()[0]);
  if (call.key.empty() || declares(call.key)) return false;
  if (value.is_array()) return describes_properties() && shapes().root->variant_of(Kind::array) == nullptr;
  // A schema that names no properties may well be given a name with its `parameters` or its `input`.
  return call.tool_name == tool_name_ || describes_properties() || !is_among(call.key, "parameters|args|input");
}

// An open schema accepts its own text, and also its own text with the answers filled in under "properties".
bool Checker::is_echo(const Value& value) {
  if (!value["properties"].is_object()) {
    // The schema as a request holds it.
    if (value["schema"].is_object() && !declares("schema")) return is_echo(value["schema"]);
    return value["$schema"].exists() && value.members().size() > 1 && json::equal(value, validator_.source());
  }
  if (json::equal(value, validator_.source())) return true;
  if (value["type"].string() != "object" && !value["required"].is_array() && value.members().size() > 1) return false;
  const Shape& root = wire_ ? *wire_->root : *shapes().root;
  return !declares("properties") && std::ranges::any_of(value["properties"].members(), [&](const json::Member& member) {
    return root.field(member.key.string()) != nullptr;
  });
}

std::optional<std::string_view> Checker::refusal_in(const Value& value) {
  if (is_refusal_block(value) && (!declares("refused") || offers_refusal_block(*shapes().root))) {
    return value["reason"].string();
  }
  if (value.members().size() == 1 && is_refusal_block(value.members()[0].value)) {
    const auto& [key, block] = value.members()[0];
    const Field* field = shapes().root->field(key.string());
    if (field != nullptr && offers_refusal_block(*field->shape)) return block["reason"].string();
  }
  const Value& refusal = value["refusal"];
  const std::string_view words = refusal.is_string() ? trimmed(refusal.string()) : std::string_view();
  if (words.empty()) return std::nullopt;
  // A `refusal` that is picked from a list, or is one key of a map, is data.
  const Shape& root = *shapes().root;
  const Field* field = root.field("refusal");
  if (field != nullptr && own_refusal_is_data_) return std::nullopt;
  const Variant* place = field != nullptr ? field->shape->variant_of(Kind::string) : root.variant_of(Kind::object);
  const bool is_data =
      place != nullptr && (field != nullptr ? !place->members.empty() : place->rest != nullptr && !place->open);
  return is_data ? std::nullopt : std::optional(words);
}

}  // namespace gatehouse::reply
