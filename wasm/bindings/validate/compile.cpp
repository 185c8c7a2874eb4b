#include <emscripten/bind.h>

#include "common/host_values.hpp"
#include "validate/compile_options.hpp"
#include "validate/validator.hpp"

namespace gatehouse::boundary {
namespace {

/// Sent: the schema and the options.
Address compile_validator() {
  Findings findings;
  json::Document settings;
  if (!json::parse_definition(settings, received(1), findings)) return answer_built(nullptr, findings);
  const schema::Options options = read_compile_options(settings.root(), findings);
  if (!findings.valid()) return answer_built(nullptr, findings);
  Result<schema::Validator> compiled = schema::Validator::compile(received(0), options);
  return answer_built(compiled ? new ResidentValidator(std::move(*compiled)) : nullptr, compiled.findings);
}

Address validator_vocabulary(Address handle) { return answer_vocabulary(program_of(handle).keys); }

}  // namespace

EMSCRIPTEN_BINDINGS(compile) {
  emscripten::function("compileValidator", &compile_validator);
  emscripten::function("validatorVocabulary", &validator_vocabulary);
}

}  // namespace gatehouse::boundary
