#include "gatehouse/api/api.hpp"

#include <utility>

#include "api/state.hpp"
#include "base/inlining.hpp"
#include "base/text.hpp"

namespace gatehouse::api {
namespace {

using json::Value;

std::optional<schema::Dialect> dialect_of(const Value& root, Findings& findings) {
  const Value& version = root["openapi"];
  const std::string_view minor = version.string().substr(0, 4);
  if (is_among(minor, "3.0.|3.1.|3.0|3.1")) return schema::dialect_of_openapi(version.string());
  if (root["swagger"].exists()) {
    findings.error("unsupported_version", "/swagger",
                   "Swagger 2.0 is not supported; convert the document to OpenAPI 3");
  } else if (version.exists()) {
    findings.error("unsupported_version", "/openapi",
                   R"(must be a version of OpenAPI 3.0 or 3.1, as a string: "3.1.0")");
  } else {
    findings.error("not_openapi", "", R"(is not an OpenAPI document: it has no member "openapi")");
  }
  return std::nullopt;
}

/// The code itself goes before its range, and that before "default".
Place response_for(Place responses, int status) {
  const std::string code = decimal(static_cast<unsigned>(status));
  const std::string_view digit = std::string_view(code).substr(0, 1);
  for (const std::string& key : {code, join({digit, "XX"}), join({digit, "xx"})}) {
    if (responses[key]->exists()) return responses[key];
  }
  return responses["default"];
}

}  // namespace

bool Options::read(std::string_view name, const Value& setting, Findings& findings) {
  const auto expect = [&](bool holds, std::string_view what) {
    if (!holds) findings.error("invalid_option", "", join({name, " must be ", what}));
  };
  if (name == "uri") {
    uri = setting.string();
    expect(!uri.empty() && uri.find('#') == std::string::npos, "a URI without a fragment");
  } else if (name == "servers") {
    for (const Value& url : setting.items()) servers.emplace_back(url.string());
    expect(!servers.empty() && std::ranges::all_of(setting.items(), &Value::is_string), "a list of URLs or paths");
  } else if (name == "maxBodyBytes" || name == "maxFields") {
    const bool fits = setting.is_integer() && setting.number() >= 0 && setting.number() <= INT32_MAX;
    (name == "maxFields" ? max_fields : max_body_bytes) = fits ? static_cast<std::size_t>(setting.number()) : 0;
    expect(fits, "a whole number from 0 to 2147483647");
  } else if (name == "allowUndeclaredQuery" || name == "allowUncheckedBodies") {
    (name == "allowUndeclaredQuery" ? allow_undeclared_query : allow_unchecked_bodies) = setting.is_true();
    expect(setting.is_boolean(), "true or false");
  } else if (name == "dialect" || name == "direction") {
    expect(false, "left out: the document and each message settle it");
  } else {
    return false;
  }
  return true;
}

Api::Api(std::unique_ptr<State> state) : state_(std::move(state)) {}
Api::Api(Api&& other) noexcept = default;
Api& Api::operator=(Api&& other) noexcept = default;
Api::~Api() = default;

Result<Api> Api::create(json::Text document, const Options& options) {
  Findings findings;
  const auto parsed = std::make_shared<json::Document>();
  if (!json::parse_definition(*parsed, document, findings, options.schema.limits)) return {std::nullopt, findings};
  return create(parsed, options);
}

Result<Api> Api::create(std::shared_ptr<const json::Document> document, const Options& options) {
  Result<Api> result;
  const std::optional<schema::Dialect> dialect = dialect_of(document->root(), result.findings);
  if (!dialect) return result;
  auto state = std::make_unique<State>(std::move(document), options, *dialect);
  if (state->description.open(result.findings)->exists()) state->catalogue.read(state->description, result.findings);
  if (result.findings.valid()) result.emplace(Api(std::move(state)));
  return result;
}

const Api::State::Response& Api::State::response_at(Place place) {
  if (const Response* known = response_index.find(*place.value)) return *known;
  Response& response = *responses.emplace_back(std::make_unique<Response>());
  response.contents = compile_response(place, description, response.findings);
  response_index.set(*place.value, response);
  return response;
}

GATEHOUSE_RARE const Outcome& Api::check_response(std::string_view operation_id, int status, const Message& message) {
  State& state = *state_;
  Checker& checker = state.checker;
  checker.begin({});
  Operation* operation = state.catalogue.find(operation_id);
  if (operation == nullptr) {
    checker.fail(500, Part::document, {}, "unknown_operation", "has no operation with this identifier");
    return checker.outcome;
  }
  if (!operation->is_compiled) compile_operation(*operation, state.description);
  checker.outcome.operation = &operation->signature;
  const Place place = response_for(operation->place["responses"], status);
  if (!operation->place->exists()) {
    checker.fail_for_document(operation->findings);
  } else if (status < 100 || status > 599 || !place->exists()) {
    checker.fail(500, Part::status, {}, "undeclared_status", "is not among the operation's responses");
  } else if (const State::Response& response = state.response_at(place); !response.findings.valid()) {
    checker.fail_for_document(response.findings);
  } else {
    const bool may_lack_body = status < 200 || status == 204 || status == 304 || operation->signature.method == "HEAD";
    checker.check_response(response.contents, may_lack_body, message);
  }
  return checker.outcome;
}

}  // namespace gatehouse::api
