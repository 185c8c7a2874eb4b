#pragma once

#include "common/boundary.hpp"
#include "gatehouse/schema/collector.hpp"
#include "gatehouse/schema/form/form.hpp"
#include "gatehouse/schema/validator.hpp"

namespace gatehouse::boundary {

/// Holds the errors of the latest call.
extern schema::Collector collector;

struct ResidentValidator final : Resident {
  ResidentValidator(schema::Validator compiled, schema::form::Settings form)
      : validator(std::move(compiled)), form(form) {}

  schema::Validator validator;
  schema::form::Settings form;
};

inline const schema::Program& program_of(Address handle) {
  return resident<ResidentValidator>(handle).validator.program();
}

}  // namespace gatehouse::boundary
