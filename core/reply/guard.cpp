#include "gatehouse/reply/guard.hpp"

#include "gatehouse/reply/lint.hpp"
#include "reply/guard_parts.hpp"
#include "reply/provider/encode.hpp"
#include "reply/provider/requests.hpp"
#include "reply/provider/wire_schema.hpp"

namespace gatehouse::reply {
namespace {

Exchange exchange_of(Reading reading, Response& response) {
  Exchange exchange{std::move(reading), {}, response.tokens, response.is_service_fault};
  if (!response.answers.empty()) exchange.said = std::move(response.answers[0]);
  return exchange;
}

}  // namespace

Guard::Parts::Parts(schema::Validator validator, const Options& given, const Capabilities& capabilities)
    : checker(std::move(validator), given, capabilities), reader(checker, given.name) {
  options.provider = given.provider;
  options.name = given.name;
  options.description = given.description;
  options.changes = given.changes;
}

Result<Guard> create_guard(std::string_view schema_text, Options options, const Capabilities& capabilities) {
  if (options.host_checks_strings) options.schema.assert_formats = false;
  Result<schema::Validator> validator = schema::Validator::compile(schema_text, options.schema);
  Result<Guard> result{std::nullopt, std::move(validator.findings)};
  check_name(options, result.findings);
  if (validator && result.findings.valid())
    result.emplace(std::make_shared<Guard::Parts>(std::move(*validator), options, capabilities));
  return result;
}

Result<Guard> Guard::create(json::Text schema_text, const Options& options) {
  return create_guard(schema_text, options, capabilities_of(options.provider));
}

const Limits& Guard::limits() const { return parts_->checker.validator().limits(); }

const std::string& Guard::provider_schema() const {
  const Checker& checker = parts_->checker;
  if (parts_->provider_schema.empty()) {
    parts_->provider_schema =
        checker.wire_format() == nullptr
            ? json::to_text(checker.validator().source())
            : schema_text(*checker.wire_format(), capabilities_of(parts_->options.provider), checker.validator());
  }
  return parts_->provider_schema;
}

Findings Guard::findings() const {
  if (parts_->options.provider == Provider::none) return {};
  return lint_for_provider(provider_schema(), parts_->options.provider);
}

Findings Guard::warnings() const { return parts_->checker.validator().warnings(); }

Result<std::string> Guard::request(std::string_view api, Use use) const {
  const Options& options = parts_->options;
  const Offer offer{options.name, options.description, provider_schema()};
  return request_fragment(api, use, options.provider, {&offer, 1});
}

Result<Encoding> Guard::encode(json::Text value) const {
  Result<Encoding> result;
  json::Document document(limits());
  const Checker& checker = parts_->checker;
  if (!document.parse(value)) {
    result.findings.error(document.fault().code_name(), "", document.fault_message());
  } else if (checker.wire_format() == nullptr) {
    result.emplace().reply = value;
  } else {
    result.emplace(reply::encode(*checker.wire_format()->root, checker.validator(), document, document.root()));
  }
  return result;
}

Reading Guard::read(std::string_view text) const {
  std::optional<Response> opened;
  return parts_->reader.read(text, opened);
}

Reading Guard::read_without_copy(std::string_view text) const {
  std::optional<Response> opened;
  return parts_->reader.read_without_copy(text, opened);
}

const json::Value* Guard::verbatim_value() const { return parts_->reader.verbatim_value(); }

const json::Value& Guard::source() const { return parts_->checker.validator().source(); }

Exchange Guard::exchange(const Reply& reply) const {
  if (!reply.is_response) {
    std::optional<Response> opened;
    Reading reading = parts_->reader.read(reply.content, opened);
    return opened ? exchange_of(std::move(reading), *opened) : Exchange{std::move(reading), std::string(reply.content)};
  }
  Response response = parse_response(parts_->response, reply.content, limits(), parts_->options.name);
  return exchange_of(parts_->reader.read(response), response);
}

}  // namespace gatehouse::reply
