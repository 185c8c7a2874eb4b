// The two calls of an Api that run for every request. They stand apart from the others to be compiled for speed.
#include "api/state.hpp"

namespace gatehouse::api {

const Outcome& Api::match(std::string_view method, std::string_view url) {
  State& state = *state_;
  Checker& checker = state.checker;
  checker.begin(url);
  if (!checker.outcome.valid()) return checker.outcome;
  const Target target = target_of(checker.outcome.url);
  if (!target.fault.empty()) {
    checker.fail(400, Part::path, {}, "malformed_url", target.fault);
    return checker.outcome;
  }
  state.query = target.query;
  state.catalogue.paths.find(target, method_named(method), state.match);
  if (state.match.operation == PathTree::none || state.match.is_ambiguous) {
    checker.fail_for_path(state.match);
    return checker.outcome;
  }
  Operation& operation = *state.catalogue.operations[state.match.operation];
  if (!operation.is_compiled) compile_operation(operation, state.description);
  checker.outcome.operation = &operation.signature;
  if (!operation.findings.valid()) checker.fail_for_document(operation.findings);
  return checker.outcome;
}

const Outcome& Api::check_matched(const Message& message) {
  State& state = *state_;
  state.checker.check_request(*state.catalogue.operations[state.match.operation], state.match.values, state.query,
                              message);
  return state.checker.outcome;
}

}  // namespace gatehouse::api
