// valijson 1.0's adapter for nlohmann/json. A recent standard library asks whether the adapter's classes
// convert to JSON before they are complete, which does not compile; this answers "no" beforehand.
#pragma once

#include <nlohmann/json.hpp>

namespace valijson::adapters {
class NlohmannJsonArray;
class NlohmannJsonObject;
}  // namespace valijson::adapters

template <>
struct nlohmann::adl_serializer<valijson::adapters::NlohmannJsonArray> {};
template <>
struct nlohmann::adl_serializer<valijson::adapters::NlohmannJsonObject> {};

#include <valijson/adapters/nlohmann_json_adapter.hpp>
