#pragma once

#include <string_view>

#include "gatehouse/schema/error.hpp"

namespace gatehouse::schema {

/// Validates `part` against one of the product's own schemas: a constant such as those in
/// <generated/schemas.hpp>. Each thread compiles a schema once.
Validation validate_against_own(std::string_view schema_text, json::Document& document, const json::Value& part);

/// Parses a definition into `document` and validates all of it. Its findings are added under `location`.
/// False if it has an error.
bool read_against_own(std::string_view schema_text, json::Document& document, std::string_view text,
                      std::string_view location, Findings& findings);

}  // namespace gatehouse::schema
