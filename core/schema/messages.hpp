#pragma once

#include <string>
#include <string_view>

#include "gatehouse/json/value.hpp"

namespace gatehouse::schema {

/// The sentence with this name, filled in from an error's params.
std::string message_for(std::string_view name, const json::Value& params);

}  // namespace gatehouse::schema
