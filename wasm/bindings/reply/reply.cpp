// The reply guard; src/reply is the other side.
#include <emscripten/bind.h>

#include <algorithm>

#include "common/service.hpp"
#include "gatehouse/reply/lint.hpp"
#include "options/compile_options.hpp"
#include "reply/shared.hpp"
#include "reply/value_list.hpp"

namespace gatehouse::boundary {
namespace {

struct KeptGuard : CompiledObject {
  explicit KeptGuard(reply::Guard built) : guard(std::move(built)) {}
  reply::Guard guard;
  std::optional<PropertyNames> names;
};

Address create_guard(bool is_standard) {
  Findings findings;
  reply::Options options = read_guard_options(reply::Options::names, findings);
  options.host_checks_strings = is_standard;
  if (!findings.valid()) return answer_built(nullptr, findings);
  Result<reply::Guard> guard = reply::Guard::create(received(0), options);
  return answer_built(guard ? new KeptGuard(std::move(*guard)) : nullptr, guard.findings);
}

Address provider_schema(Address handle) {
  begin_answer().raw(guard_at(handle).provider_schema());
  return answer();
}

Address guard_findings(Address handle) { return answer_lint(guard_at(handle).findings()); }

Address guard_warnings(Address handle) { return answer_report(guard_at(handle).warnings()); }

Address request_fragment(Address handle, bool as_tool) {
  const reply::Use use = as_tool ? reply::Use::tool : reply::Use::output_format;
  return answer_result(guard_at(handle).request(received(0), use));
}

Address encode_reply(Address handle) {
  Result<reply::Encoding> encoding = guard_at(handle).encode(received(0));
  if (!encoding) return answer_report(encoding.findings);
  json::Writer out;
  encoding->write(out);
  return answer_result({out.take()});
}

reply::Exchange exchange_of(Address handle, std::size_t size, bool is_response) {
  const std::optional<std::string_view> text = passed_text(size);
  return text ? guard_at(handle).exchange({*text, is_response}) : reply::Exchange{lack_of_memory()};
}

Address exchange_reply(Address handle, std::size_t size, bool is_response) {
  return answer_exchange(exchange_of(handle, size, is_response));
}

reply::RetryLimits read_run_limits(Findings& findings) {
  reply::RetryLimits limits;
  json::Document settings;
  if (json::parse_definition(settings, received(0), findings)) limits.read(settings.root(), findings);
  return limits;
}

Address check_run_options() {
  Findings findings;
  read_run_limits(findings);
  return answer_report(findings);
}

/// Sent: the options of the run, an exchange with only the `outcome` and the `errors` of its reading, and what was
/// said.
Address follow_up(std::size_t sent, std::size_t attempts, double tokens) {
  Findings checked_before;
  json::Document document;
  document.parse(received(1));
  const json::Value& given = document.root();
  const reply::Exchange exchange{reading_in(given), std::string(received(2)),
                                 static_cast<std::uint64_t>(given["tokens"].number()),
                                 given["isServiceFault"].is_true()};
  const reply::FollowUp next = reply::follow_up_to(exchange, sent, {attempts, static_cast<std::uint64_t>(tokens)},
                                                   read_run_limits(checked_before));
  json::Writer& out = begin_answer().begin_object();
  out.key("next").string(name_of(next.next)).key("tokens").number(static_cast<double>(next.tokens));
  out.key("correction").string(next.correction).key("said").string(next.said).key("asPrompt").string(next.as_prompt());
  out.end_object();
  return answer();
}

}  // namespace

const reply::Guard& guard_at(Address handle) { return object_at<KeptGuard>(handle).guard; }

reply::Options read_guard_options(std::span<const std::string_view> own, Findings& findings) {
  reply::Options options;
  json::Document settings;
  if (!json::parse_definition(settings, received(1), findings)) return options;
  options.schema = read_compile_options(settings.root(), findings, own);
  options.read(settings.root(), findings);
  options.only_doubles = true;
  return options;
}

Address answer_lint(const Findings& findings) {
  reply::write_lint_report(findings, begin_answer());
  return answer();
}

std::optional<std::string_view> passed_text(std::size_t size) {
  const std::span<char> text = input(size);
  if (text.size() != size) return std::nullopt;
  return std::string_view(text.data(), size);
}

reply::Reading lack_of_memory() {
  return reply::Reading::failure(reply::Outcome::invalid, "memory_limit", "needs more memory than the limit allows");
}

reply::Reading reading_in(const json::Value& checked) {
  using enum reply::Outcome;
  reply::Reading reading;
  for (const reply::Outcome outcome : {value, refusal, truncated, ambiguous, invalid, no_json}) {
    if (name_of(outcome) == checked["outcome"].string()) reading.outcome = outcome;
  }
  for (const json::Value& error : checked["errors"].items()) {
    reading.errors.push_back({.code = error["code"].string(),
                              .instance_location = std::string(error["instanceLocation"].string()),
                              .message = std::string(error["message"].string())});
  }
  return reading;
}

Address answer_exchange(const reply::Exchange& exchange, bool with_said) {
  json::Writer& out = begin_answer().begin_object();
  exchange.reading.write(out.key("reading"));
  out.key("said")
      .string(with_said ? std::string_view(exchange.said) : "")
      .key("tokens")
      .number(static_cast<double>(exchange.tokens));
  out.key("isServiceFault").boolean(exchange.is_service_fault).end_object();
  return answer();
}

/// The usual answers are short, because JavaScript has to parse them: zero if the text itself is the value, and
/// `[value, repair, ...]`, with numbers for codes, if no repair has a location.
GATEHOUSE_PLAIN_EXPORT Address read_reply(Address handle, std::size_t size, bool is_response) {
  const std::optional<std::string_view> text = passed_text(size);
  const bool is_text = !is_response && text;
  const reply::Reading reading =
      is_text ? guard_at(handle).read_without_copy(*text) : exchange_of(handle, size, is_response).reading;
  if (is_text && guard_at(handle).verbatim_value() != nullptr) return 0;
  json::Writer& out = begin_answer();
  const auto is_of_text = [](const reply::Repair& repair) { return repair.instance_location.empty(); };
  if (reading.outcome == reply::Outcome::value && std::ranges::all_of(reading.repairs, is_of_text)) {
    out.begin_array().raw(reading.value);
    for (const reply::Repair& repair : reading.repairs) out.number(static_cast<unsigned>(repair.code));
    out.end_array();
  } else {
    reading.write(out);
  }
  return answer();
}

/// Answers the names that list_reply() numbers.
GATEHOUSE_PLAIN_EXPORT Address property_names(Address handle) {
  auto& kept = object_at<KeptGuard>(handle);
  json::Writer& out = begin_answer().begin_array();
  for (const json::Value* key : kept.names.emplace(kept.guard.source()).keys()) out.string(key->string());
  out.end_array();
  return answer();
}

/// After read_reply() has given zero: the address of the text's ReplyValues, or zero.
GATEHOUSE_PLAIN_EXPORT Address list_reply(Address handle, std::size_t size, std::size_t units) {
  const auto& kept = object_at<KeptGuard>(handle);
  const json::Value* value = kept.guard.verbatim_value();
  return value != nullptr && kept.names ? reinterpret_cast<Address>(list_values(*value, size, units, *kept.names)) : 0;
}

EMSCRIPTEN_BINDINGS(reply) {
  emscripten::function("createReplyGuard(isStandard)", &create_guard);
  emscripten::function("providerSchema(handle)", &provider_schema);
  emscripten::function("guardFindings(handle)", &guard_findings);
  emscripten::function("guardWarnings(handle)", &guard_warnings);
  emscripten::function("requestFragment(handle, asTool)", &request_fragment);
  emscripten::function("encodeReply(handle)", &encode_reply);
  emscripten::function("checkRunOptions", &check_run_options);
  emscripten::function("exchangeReply(handle, size, isResponse)", &exchange_reply);
  emscripten::function("followUp(sent, attempts, tokens)", &follow_up);
}

}  // namespace gatehouse::boundary
