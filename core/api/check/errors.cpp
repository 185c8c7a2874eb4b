// Adds errors to the outcome.
#include <algorithm>

#include "api/check/checker.hpp"
#include "base/text.hpp"
#include "schema/workspace_state.hpp"

namespace gatehouse::api {

using json::Value;

bool Checker::fail(int status, Part part, std::string_view name, std::string_view code, std::string_view message) {
  if (outcome.valid() || status != 400) outcome.status = status;
  if (outcome.errors.size() < std::max<std::size_t>(options_.schema.limits.errors, 1)) {
    outcome.errors.push_back(
        {part, std::string(name), {.code = code, .message = std::string(message), .params = "{}"}});
  }
  return false;
}

void Checker::fail_for_document(const Findings& findings) {
  for (const Finding& finding : findings.all()) {
    if (finding.severity != Severity::error) continue;
    const std::size_t count = outcome.errors.size();
    fail(500, Part::document, {}, finding.code, finding.message);
    if (outcome.errors.size() != count) outcome.errors.back().cause.instance_location = finding.location;
  }
}

void Checker::fail_for_path(const PathTree::Match& match) {
  if (match.is_ambiguous) {
    fail(400, Part::path, {}, "malformed_url", "must not escape the characters that choose its operation");
  } else if (match.allowed == 0) {
    fail(404, Part::path, {}, "not_found", "matches no operation");
  } else {
    std::string names;
    for (unsigned method = 0; method < method_names.size(); ++method) {
      if ((match.allowed >> method & 1) == 0) continue;
      outcome.allow.push_back(method_names[method]);
      append(names, {names.empty() ? "" : " or ", method_names[method]});
    }
    fail(405, Part::method, {}, "method_not_allowed", join({"must be ", names}));
  }
}

Value Checker::refuse(std::string_view code, std::string_view message, int status) {
  fail(status, subject_.in, subject_.name, code, message);
  return Value::missing;
}

Value Checker::refuse_as_too_many() {
  return refuse("size_limit", join({"has more than the limit of ", decimal(options_.max_fields), " fields or items"}),
                subject_.in == Part::body ? 413 : 400);
}

void Checker::add_error(schema::Error cause) {
  const bool is_too_large = subject_.in == Part::body && (cause.code == "size_limit" || cause.code == "memory_limit");
  const std::size_t count = outcome.errors.size();
  refuse(cause.code, {}, cause.code == "callback_failed" ? 500 : is_too_large ? 413 : 400);
  // Each schema is compiled as a reference to it.
  constexpr std::string_view wrapper = "/$ref";
  if (cause.keyword_location.starts_with(wrapper)) cause.keyword_location.erase(0, wrapper.size());
  if (outcome.errors.size() != count) outcome.errors.back().cause = std::move(cause);
}

void Checker::add_errors_of(json::Document& document, const Value& value) {
  Schema& refusing = *subject_.schema;
  schema::Validation validation = refusing.workspace.state().collect(document, refusing.root, value).expand();
  // A callback may answer otherwise the second time, and the first refusal stands.
  if (validation.valid()) refuse("invalid", "is not valid");
  for (schema::Error& error : validation.errors) add_error(std::move(error));
}

}  // namespace gatehouse::api
