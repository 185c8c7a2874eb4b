#include "schema/review/review.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "gatehouse/json/writer.hpp"
#include "json/equality.hpp"
#include "schema/formats/formats.hpp"
#include "schema/language/subschemas.hpp"
#include "schema/review/mistakes.hpp"

namespace gatehouse::schema {
namespace {

using json::Member;
using json::Value;
using enum Keyword;

constexpr std::int64_t review_steps = 100'000'000;

static_assert(type == Keyword{} &&
                  is_whole_range({type, nullable, constant, enumeration, minimum, maximum, exclusive_minimum,
                                  exclusive_maximum, multiple_of, min_length, max_length, pattern, format, min_items,
                                  max_items, min_properties, max_properties, required}) &&
                  is_whole_range({required, properties, pattern_properties, additional_properties, property_names,
                                  dependent_required, dependent_schemas, dependencies, prefix_items, items,
                                  additional_items, contains, min_contains, max_contains, unique_items, ref}),
              "type_checked_by() and can_refuse() go by ranges: see that they are right for a new keyword");

/// The one type of value that the keyword looks at, if there is one.
std::string_view type_checked_by(Keyword keyword) {
  if (keyword < minimum || keyword == format) return {};
  if (keyword <= multiple_of) return "number";
  if (keyword <= pattern) return "string";
  if (keyword <= max_items) return "array";
  if (keyword <= dependencies) return "object";
  return keyword <= unique_items ? "array" : "";
}

bool allows_type(const Value& types, std::string_view wanted) {
  return std::ranges::any_of(one_or_many(types), [&](const Value& name) {
    return name.string() == wanted || (wanted == "number" && name.string() == "integer");
  });
}

/// Whether the keyword would refuse nothing even if it were applied.
bool asks_nothing(Keyword keyword, const Value& operand) {
  if (keyword == min_length || keyword == min_items || keyword == min_properties) return operand.number() == 0;
  if (keyword == required) return operand.is_array() && operand.items().empty();
  if (keyword == negation || keyword == contains) return false;
  if (operand_type_of(keyword) == OperandType::boolean) return operand.is_false();
  return has_subschemas(keyword) && (operand.is_true() || (operand.is_object() && operand.members().empty()));
}

/// Whether the keyword can refuse a value by itself, whatever its subschemas say.
bool can_refuse(Keyword keyword) {
  return (keyword <= required && keyword != nullable) || keyword == dependent_required || keyword == dependencies ||
         keyword == contains || keyword == unique_items || keyword == one_of || keyword == negation;
}

/// What the keyword needs beside it to take effect, if that is missing.
std::string_view missing_partner(Keyword keyword, const Value& operand, const Value& schema) {
  const auto without = [&](std::string_view name) { return schema[name].exists() ? "" : name; };
  switch (keyword) {
    case then:
    case otherwise: return without("if");
    case condition: return schema["else"].exists() ? "" : without("then");
    case min_contains:
    case max_contains: return without("contains");
    case exclusive_minimum: return operand.is_true() ? without("minimum") : "";
    case exclusive_maximum: return operand.is_true() ? without("maximum") : "";
    default: return {};
  }
}

class Review {
 public:
  Review(Resolver& resolver, const ReviewOptions& options) : resolver_(resolver), options_(options) {}

  Findings run() {
    resolver_.budget.steps = review_steps;
    const Value& root = resolver_.root();
    wait_for(root);
    const std::size_t reached = gather(0);
    for (std::size_t index = 0; index < schemas_.size() && !options_.strict; ++index) {
      const std::size_t next = schemas_.size();
      wait_for_definitions(*schemas_[index]);
      gather(next);
    }
    bool has_check = has_passed_over_;
    for (std::size_t index = 0; index < schemas_.size() && findings_.all().size() < Findings::capacity; ++index) {
      schema_ = schemas_[index];
      has_check = (review_schema() && index < reached) || has_check;
    }
    if (!has_check && !root.members().empty() && findings_.all().size() < Findings::capacity) warn_of_no_check(root);
    if (options_.sound != nullptr) remember_sound_schemas();
    return std::move(findings_);
  }

 private:
  bool is_listed(const Value& schema) const { return is_listed_.find(&schema) != 0; }

  void wait_for(const Value& schema) {
    if (!(schema.is_object() || schema.is_boolean()) || is_listed_.at(&schema)++ != 0) return;
    if (options_.sound != nullptr && options_.sound->find(&schema) != 0) {
      has_passed_over_ = true;
    } else {
      schemas_.push_back(&schema);
    }
  }

  void remember_sound_schemas() {
    const auto is_elsewhere = [](const Finding& finding) {
      return !finding.location.empty() && !finding.location.starts_with('/');
    };
    const std::vector<Finding>& found = findings_.all();
    if (resolver_.budget.exhausted() || found.size() >= Findings::capacity) return;
    if (std::ranges::any_of(found, is_elsewhere)) return;
    for (const Value* schema : schemas_) {
      if (!resolver_.resource_of(*schema).is_in_main_document()) options_.sound->at(schema) = 1;
    }
  }

  const Value& target_of(const Value& schema, const Value& reference) {
    const Value* target =
        reference.is_string() ? resolver_.resolve(resolver_.resource_of(schema), reference.string()).schema : nullptr;
    return target != nullptr ? *target : Value::missing;
  }

  /// Lists what the schemas from `next` on apply. Returns how many there are then.
  std::size_t gather(std::size_t next) {
    for (; next < schemas_.size(); ++next) {
      const Value& schema = *schemas_[next];
      const Keywords keywords(schema, resolver_.resource_of(schema).language);
      for (const auto& [key, operand] : schema.members()) {
        const Keyword keyword = keyword_named(key);
        if (!is_compiled(keyword) || keywords[keyword] == nullptr) continue;
        if (is_reference(keyword)) wait_for(target_of(schema, operand));
        for_each_subschema(keyword, operand, [&](const Value& part) { wait_for(part); });
      }
    }
    return next;
  }

  /// Another document's definitions matter only as far as they are used.
  void wait_for_definitions(const Value& schema) {
    if (!resolver_.resource_of(schema).is_in_main_document()) return;
    for (const Value* list : {&schema["$defs"], &schema["definitions"]}) {
      for (const Member& member : list->members()) wait_for(member.value);
    }
  }

  void warn(std::string_view code, const Value& place, std::string_view message) {
    if (findings_.all().size() >= Findings::capacity || resolver_.budget.exhausted()) return;
    const std::string location = resolver_.resource_of(*schema_).location_of(place);
    resolver_.budget.spend(16 * static_cast<std::int64_t>(location.size()));
    findings_.warning(code, location, message);
  }

  void warn_of_no_check(const Value& root) {
    if (root["openapi"].exists() || root["swagger"].exists() || root["asyncapi"].exists()) {
      findings_.warning("checks_nothing", "",
                        join({"is an ", root["asyncapi"].exists() ? "AsyncAPI" : "OpenAPI",
                              " document, not a schema, and accepts every value; refer to one of its schemas, such as "
                              "\"#/",
                              root["swagger"].exists() ? "definitions" : "components/schemas", "/NAME\""}));
    } else if (root["$defs"].exists() || root["definitions"].exists()) {
      findings_.warning("only_definitions", "",
                        "uses none of its definitions, and accepts every value; refer to one of them with \"$ref\"");
    } else {
      findings_.warning("checks_nothing", "", "checks nothing, and accepts every value; if that is meant, write true");
    }
  }

  /// Returns whether the schema can refuse a value by itself.
  bool review_schema() {
    const Language& language = resolver_.resource_of(*schema_).language;
    bool has_check = schema_->is_false();
    for (const auto& [key, operand] : schema_->members()) {
      const std::string_view name = key.string();
      const Keyword keyword = keyword_named(key);
      if (std::ranges::find(options_.keywords, name, &CustomKeyword::name) != options_.keywords.end() ||
          (options_.ajv != nullptr && is_among(name, format_bound_names))) {
        has_check = true;
      } else if (language.knows(keyword)) {
        has_check = (is_compiled(keyword) && review_keyword(keyword, operand, language)) || has_check;
      } else if (!is_among(name, options_.annotations) && !(keyword == nullable && options_.nullable)) {
        review_unknown(name, keyword, operand);
      }
    }
    return has_check;
  }

  void review_unknown(std::string_view name, Keyword keyword, const Value& operand) {
    std::string cause;
    if (keyword == unknown) {
      // What a `$ref` points to is a definition, wherever it stands.
      if (!is_listed(operand)) cause = likely_mistake(*schema_, name, operand);
    } else if (is_compiled(keyword) && keyword != discriminator && !asks_nothing(keyword, operand)) {
      cause = keyword == nullable
                  ? R"(is a keyword of OpenAPI 3.0 alone; add "null" to "type", or set the option "nullable")"
                  : R"(is not a keyword of this schema's dialect; name one that has it in "$schema")";
    }
    if (cause.empty() && options_.strict && !is_standard_annotation(name)) cause = "is not a keyword";
    if (!cause.empty()) warn("unknown_keyword", operand, join({json::quoted(name), " ", cause}));
    if (name == "contentSchema" || (name == "contentMediaType" && operand.string().ends_with("json")) ||
        (name == "contentEncoding" && !(*schema_)["pattern"].exists() && !(*schema_)["format"].exists())) {
      warn("unchecked_content", operand,
           join({json::quoted(name),
                 " only describes the string; check it with \"pattern\", or with a format of your own"}));
    }
  }

  /// Returns whether the keyword can refuse a value by itself.
  bool review_keyword(Keyword keyword, const Value& operand, const Language& language) {
    const Value& schema = *schema_;
    const bool is_harmless = asks_nothing(keyword, operand);
    const auto warn_of = [&](std::string_view code, std::string_view cause) {
      if (!is_harmless || options_.strict) warn(code, operand, join({json::quoted(name_of(keyword)), " ", cause}));
      return false;
    };
    if (keyword != ref && language.reference_stands_alone() && schema["$ref"].exists()) {
      // A sibling that repeats what the target says loses nothing.
      return !json::equal(operand, target_of(schema, schema["$ref"])[name_of(keyword)], resolver_.budget) &&
             warn_of(
                 "ref_sibling",
                 R"(is ignored beside "$ref" until 2019-09; put the "$ref" in an "allOf", or set the option "refSiblings")");
    }
    if (const std::string_view partner = missing_partner(keyword, operand, schema); !partner.empty()) {
      return warn_of("ignored_keyword", join({"is ignored without ", json::quoted(partner)}));
    }
    // Beside one schema in `items`, there is no item left for it to check.
    if (keyword == additional_items && !schema["items"].is_array()) {
      return (options_.strict || !schema["items"].exists()) &&
             warn_of("ignored_keyword", R"(is ignored unless "items" is a list of schemas)");
    }
    if (const std::string_view wanted = type_checked_by(keyword);
        !wanted.empty() && schema["type"].exists() && !allows_type(schema["type"], wanted)) {
      // That a string has no additional properties is true enough.
      return !operand.is_false() &&
             warn_of("inapplicable_keyword", join({"applies only to ", wanted, "s, which \"type\" does not allow"}));
    }
    if (keyword == format) return review_format(operand, language);
    if (keyword == constant || keyword == enumeration) review_constants(operand);
    if (keyword == properties && operand["additionalProperties"].is_false()) {
      warn("misplaced_keyword", operand["additionalProperties"],
           R"(forbids only a property named "additionalProperties"; move it out of "properties")");
    }
    return can_refuse(keyword) && !is_harmless;
  }

  bool review_format(const Value& operand, const Language& language) {
    if (!options_.assert_formats && !language.has(Vocabulary::format_assertion)) return false;
    const std::string_view name = operand.string();
    Suggestion suggestion(name);
    for (const CustomFormat& custom : options_.formats) {
      if (custom.name == name) return true;
      suggestion.offer(custom.name);
    }
    if (find_format(name, language.dialect, options_.ajv) != nullptr) return true;
    if (options_.strict || !is_format_for_display(name)) {
      warn("unknown_format", operand,
           join({json::quoted(name), " is not a known format", format_hint(name, suggestion)}));
    }
    return false;
  }

  void review_constants(const Value& operand) {
    for (const Value& value : one_or_many(operand)) {
      if (value.members().size() != 1 || !value["$data"].is_string()) continue;
      warn("data_reference", value,
           R"("$data" is compared as it stands, and refers to no other value; compare the two in your own code)");
    }
  }

  Resolver& resolver_;
  const ReviewOptions& options_;
  Findings findings_;
  /// Those that the root reaches come first.
  std::vector<const Value*> schemas_;
  AddressTable is_listed_;
  bool has_passed_over_ = false;
  const Value* schema_ = nullptr;
};

}  // namespace

Findings review(Resolver& resolver, const ReviewOptions& options) { return Review(resolver, options).run(); }

}  // namespace gatehouse::schema
