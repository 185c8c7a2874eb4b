#pragma once

#include "common/boundary.hpp"
#include "gatehouse/schema/collector.hpp"
#include "gatehouse/schema/validator.hpp"

namespace gatehouse::boundary {

/// Holds the errors of the latest call.
extern schema::Collector collector;

struct ResidentValidator final : Resident {
  explicit ResidentValidator(schema::Validator compiled) : validator(std::move(compiled)) {}

  schema::Validator validator;
};

inline const schema::Program& program_of(Address handle) {
  return resident<ResidentValidator>(handle).validator.program();
}

}  // namespace gatehouse::boundary
