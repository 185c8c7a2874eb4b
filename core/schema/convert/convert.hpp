#pragma once

#include <string>

#include "gatehouse/schema/validator.hpp"

namespace gatehouse::schema {

/// The validator's schema as one document of 2020-12, draft-07 or OpenAPI 3.0, with all that it refers to.
/// Where that dialect cannot say the same, there is no text, and a finding names the keyword.
Result<std::string> convert_schema(const Validator& validator, Dialect target);

}  // namespace gatehouse::schema
