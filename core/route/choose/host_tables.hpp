// What a host, such as JavaScript, needs in order to hand over states and read decisions. See router.hpp.
#pragma once

#include "route/engine.hpp"

namespace gatehouse::route {

void write_host_tables(json::Writer& out, Engine& engine);

/// `fact` is where the value stands in a state.
bool load_facts(json::Document& document, const Map& map, const json::Value& value, Fact fact);

}  // namespace gatehouse::route
