// The two sets of lint rules.
#pragma once

#include <span>

#include "gatehouse/reply/providers.hpp"
#include "gatehouse/reply/schema_walk.hpp"

namespace gatehouse::reply {

/// What makes any model less reliable. Advice that goes against the provider's rules is left out.
void lint_design(std::span<const Subschema> subschemas, Provider provider, const LintLog& log);
void lint_provider_rules(std::span<const Subschema> subschemas, const Rules& rules, const LintLog& log);

/// The keywords of all dialects.
inline constexpr std::string_view schema_keywords =
    "type|properties|required|additionalProperties|items|enum|const|format|pattern|minimum|maximum|exclusiveMinimum|"
    "exclusiveMaximum|multipleOf|minLength|maxLength|minItems|maxItems|uniqueItems|anyOf|oneOf|allOf|not|if|then|else|"
    "prefixItems|additionalItems|contains|minContains|maxContains|minProperties|maxProperties|patternProperties|"
    "propertyNames|dependencies|dependentRequired|dependentSchemas|unevaluatedItems|unevaluatedProperties|nullable|$"
    "ref|"
    "$defs|definitions|$id|id|$schema|$anchor|$dynamicAnchor|$dynamicRef|$recursiveAnchor|$recursiveRef|$vocabulary|"
    "$comment|title|description|default|examples|example|deprecated|readOnly|writeOnly|contentEncoding|"
    "contentMediaType|contentSchema|discriminator|propertyOrdering";

}  // namespace gatehouse::reply
