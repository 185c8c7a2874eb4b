#include "gatehouse/reply/providers.hpp"

#include <array>

#include "gatehouse/json/text.hpp"
#include "gatehouse/reply/words.hpp"

namespace gatehouse::reply {
namespace {

constexpr std::string_view accepted_everywhere =
    "type|properties|required|additionalProperties|items|anyOf|enum|format|$ref|$defs|definitions|$schema|$id|$comment|"
    "title|description";

constexpr Rules openai{
    .name = "OpenAI",
    .date = "2027-01-02",
    .accepted = "const|minimum|maximum|exclusiveMinimum|exclusiveMaximum|multipleOf|pattern|minItems|maxItems",
    .rejected =
        "oneOf|allOf|not|if|then|else|dependencies|dependentRequired|dependentSchemas|prefixItems|"
        "additionalItems|uniqueItems|contains|minContains|maxContains|minProperties|maxProperties|"
        "patternProperties|propertyNames|unevaluatedItems|unevaluatedProperties|contentEncoding|"
        "contentMediaType|contentSchema|$anchor|$dynamicAnchor|$dynamicRef|$recursiveAnchor|$recursiveRef",
    .ignored = "",
    .formats = "date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid",
    .closed = true,
    .all_required = true,
    .bare_references = true,  // the SDK lets annotations pass, but the API answers "$ref cannot have keywords"
    .complex_patterns = Support::unconfirmed,
    .properties = 5000,
    .depth = 10,
    .characters = 120'000,
    .enum_values = 1000,
    .long_enum_characters = 15'000};

constexpr Rules anthropic{.name = "Anthropic",
                          .date = "2027-01-02",
                          .accepted = "const|allOf|pattern|minItems|default",
                          .rejected = "oneOf|not|minimum|maximum|multipleOf|minLength|maxLength|maxItems",
                          .ignored = "",
                          .formats = "date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid|uri",
                          .closed = true,
                          .recursion = Rules::Recursion::none,
                          .enum_types = "null|boolean|integer|number|string",
                          .complex_patterns = Support::rejected,
                          .greatest_min_items = 1,
                          .optional_properties = 24,
                          .unions = 16};

constexpr Rules gemini{.name = "Gemini",
                       .date = "2027-01-02",
                       .accepted = "minimum|maximum|minItems|maxItems|prefixItems|$anchor|propertyOrdering",
                       .rejected = "",
                       .ignored = "oneOf|minLength|maxLength|uniqueItems|contains|minProperties|maxProperties",
                       .formats = "date-time|date|time",
                       .recursion = Rules::Recursion::through_optional,
                       .enum_types = "integer|number|string",
                       .bare_references = true};

/// For a schema that goes into a prompt, where anything may stand.
constexpr Rules any_reader{.name = "",
                           .date = "",
                           .accepted =
                               "minimum|maximum|exclusiveMinimum|exclusiveMaximum|multipleOf|minLength|"
                               "maxLength|pattern|minItems|maxItems|uniqueItems|minProperties|maxProperties",
                           .rejected = "",
                           .ignored = "",
                           .formats = openai.formats};

/// Whether the pattern has lookaround, a backreference or a word boundary.
bool is_complex(std::string_view pattern) {
  for (std::size_t place = 0; place + 1 < pattern.size(); ++place) {
    if (leading_word(pattern.substr(place), "(?=|(?!|(?<") != 0) return true;
    if (pattern[place] != '\\') continue;
    const char escaped = pattern[++place];
    if (to_lower(escaped) == 'b' || escaped == 'k' || (is_digit(escaped) && escaped != '0')) return true;
  }
  return false;
}

}  // namespace

std::optional<Provider> provider_named(std::string_view name) {
  if (name == "openai") return Provider::openai;
  if (name == "anthropic") return Provider::anthropic;
  if (name == "gemini") return Provider::gemini;
  return std::nullopt;
}

const Rules& rules_of(Provider provider) {
  static constexpr std::array all{&any_reader, &openai, &anthropic, &gemini};
  return *all[static_cast<std::size_t>(provider)];
}

Support Rules::support_of(std::string_view keyword, const json::Value& value) const {
  if (is_among(keyword, rejected)) return Support::rejected;
  if (is_among(keyword, ignored)) return Support::ignored;
  if (!is_among(keyword, accepted) && !is_among(keyword, accepted_everywhere)) return Support::unconfirmed;
  if (keyword == "format" && !is_among(value.string(), formats)) return rejected_if(closed);
  if (keyword == "pattern" && is_complex(value.string())) return complex_patterns;
  if (keyword == "minItems" && value.number() > greatest_min_items) return Support::rejected;
  if (keyword == "items" && value.is_array()) return rejected_if(all_required);
  // Draft-04's form, which qualifies `minimum` or `maximum`.
  if (keyword.starts_with("exclusive") && value.is_boolean()) return Support::unconfirmed;
  return Support::accepted;
}

}  // namespace gatehouse::reply
