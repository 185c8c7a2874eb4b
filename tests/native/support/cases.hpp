// Runs the JSON cases that tests/support/collect-cases.js has gathered; tests/README.md has their format.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "gatehouse/json/value.hpp"
#include "gatehouse/json/writer.hpp"

namespace gatehouse::test {

/// `run` writes one JSON value, the same that tests/runners/SUBJECT.js returns; it must match the case's `expect`.
void run_cases(std::string_view subject, const std::function<void(const json::Value& test, json::Writer& actual)>& run);

/// A string as it is, and any other value as JSON: how the package takes a definition.
std::string text_of(const json::Value& definition);

/// `path` starts at the project's root.
std::string read_file(const std::string& path);

/// The path of a file in the outside test data. Skips the test if there is none.
std::string outside_data(std::string_view name);

}  // namespace gatehouse::test
