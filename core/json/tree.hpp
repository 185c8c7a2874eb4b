// nlohmann/json's tree, for building and rewriting documents. To read one, prefer Value: without
// exceptions, a wrongly typed access to a tree aborts. Its own parser and printer are not used, so
// that there is one reader of JSON, and one copy of that code in the WebAssembly binary.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "gatehouse/json/value.hpp"
#include "gatehouse/json/writer.hpp"

namespace gatehouse::json {

/// Keeps its members in order, so finding one is a linear search.
using Tree = nlohmann::ordered_json;

/// A number with more digits than a double holds becomes a binary value with its text, which write() restores.
Tree to_tree(const Value& value);
void write(Writer& out, const Tree& tree);
std::string to_text(const Tree& tree);

}  // namespace gatehouse::json
