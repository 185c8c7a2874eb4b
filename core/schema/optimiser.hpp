#pragma once

#include <span>

#include "gatehouse/schema/program.hpp"

namespace gatehouse::schema {

/// Gives each node its masks and its quick steps, and each union its tag. No verdict changes.
void optimise(Program& program, std::span<Node* const> nodes);

/// The `const` or `enum` that every value under the node must meet. Null if there is none.
const Step* constants_of(const Node& node);

}  // namespace gatehouse::schema
