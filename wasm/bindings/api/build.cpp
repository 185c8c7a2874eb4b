// The calls that are made once for a document or an operation, or for a change, or whose answer is JSON.
#include <emscripten/bind.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "api/api.hpp"
#include "api/owned_document.hpp"
#include "gatehouse/json/in_place.hpp"
#include "options/compile_options.hpp"

namespace gatehouse::boundary {
namespace {

constexpr std::array<std::string_view, 6> own_options{
    "uri", "servers", "maxBodyBytes", "maxFields", "allowUndeclaredQuery", "allowUncheckedBodies"};

std::shared_ptr<OwnedDocument> reserved;

Address reserve_document(std::size_t size) {
  reserved = make_owned_document(size);
  return reinterpret_cast<Address>(reserved->text.get());
}

/// Sent: the options.
api::Options read_options(Findings& findings) {
  json::Document settings;
  api::Options options;
  if (!json::parse_definition(settings, received(0), findings)) return options;
  options.schema = read_compile_options(settings.root(), findings, own_options);
  if (!settings.root()["limits"]["schemaBytes"].exists()) {
    options.schema.limits.schema_bytes = api::Options::default_schema_bytes;
  }
  for (const auto& [name, setting] : settings.root().members()) options.read(name.string(), setting, findings);
  return options;
}

Address build_api(std::size_t size) {
  const std::shared_ptr<OwnedDocument> owned = std::exchange(reserved, nullptr);
  Findings findings;
  const api::Options options = read_options(findings);
  if (!findings.valid() ||
      !json::parse_definition_in_place(owned->document, {owned->text.get(), size}, findings, options.schema.limits)) {
    return answer_built(nullptr, findings);
  }
  Result<api::Api> built = api::Api::create({owned, &owned->document}, options);
  return answer_built(built ? new KeptApi(std::move(*built), options.max_body_bytes) : nullptr, built.findings);
}

/// Of the operation that matched last.
Address describe_operation(Address handle) {
  const auto& kept = object_at<KeptApi>(handle);
  const api::Signature& signature = *kept.outcome->operation;
  json::Writer& out = begin_answer().begin_object();
  out.key("id").string(signature.id).key("method").string(signature.method).key("path").string(signature.path);
  out.key("maxBodyBytes").number(kept.max_body_bytes).key("parameters").begin_array();
  for (const auto& [part, name, default_value] : signature.parameters) {
    out.begin_object().key("part").number(static_cast<int>(part)).key("name").string(name).key("fallback");
    api::write_argument(out, default_value != nullptr ? *default_value : json::Value{});
    out.end_object();
  }
  out.end_array().key("headers").begin_array();
  for (const std::string& name : signature.headers) out.string(name);
  out.end_array().key("requirements").begin_array();
  for (const json::Value& requirement : signature.requirements) out.value(requirement);
  out.end_array().key("schemes").begin_array();
  for (const std::string_view name : signature.schemes) out.string(name);
  out.end_array().end_object();
  return answer();
}

Address describe_outcome(Address handle, int with_problem) {
  const api::Outcome& outcome = *object_at<KeptApi>(handle).outcome;
  json::Writer& out = begin_answer().begin_object();
  outcome.write_members(out);
  if (with_problem != 0 && !outcome.valid()) out.key("problem").string(outcome.problem());
  out.end_object();
  return answer();
}

/// Sent: the parts, the operation's identifier, and a list of `[name, value]`.
Address check_response(Address handle, int status, int body_size, int parts_state) {
  auto& kept = object_at<KeptApi>(handle);
  json::Document pairs;
  pairs.parse(received(2));
  std::vector<api::Header> headers;
  for (const json::Value& pair : pairs.root().items())
    headers.push_back({pair.items()[0].string(), pair.items()[1].string()});
  api::Message message = message_of(body_size, parts_state);
  message.headers = headers;
  kept.outcome = &kept.api.check_response(received(1), status, message);
  return describe_outcome(handle, 0);
}

}  // namespace

/// Each is `[name, text]`, or for a file `[name, text, media type, size]`.
void receive_parts(api::Message& message) {
  static json::Document list;
  static std::vector<api::FormPart> parts;
  parts.clear();
  if (!list.parse(received(0))) {
    message.is_too_large = true;
    return;
  }
  for (const json::Value& item : list.root().items()) {
    const std::span<const json::Value> fields = item.items();
    api::FormPart& part = parts.emplace_back(api::FormPart{fields[0].string(), fields[1].string(), fields.size() > 2});
    if (!part.is_file) continue;
    part.media_type = fields[2].string();
    part.size = static_cast<std::size_t>(std::min<double>(fields[3].number(), INT32_MAX));
  }
  message.parts = parts;
}

GATEHOUSE_PLAIN_EXPORT void api_method(Address handle, std::size_t size) {
  const std::span<char> text = input(size);
  object_at<KeptApi>(handle).method.assign(text.data(), text.size());
}

/// The size is negative for a header that is absent.
GATEHOUSE_PLAIN_EXPORT void api_header(Address handle, std::size_t index, int size) {
  auto& kept = object_at<KeptApi>(handle);
  while (index >= kept.headers.size()) {
    kept.header_values.emplace_back();
    kept.headers.emplace_back();
  }
  std::optional<std::string>& value = kept.header_values[index];
  if (size < 0) return value.reset();
  const std::span<char> text = input(static_cast<std::size_t>(size));
  if (!value) value.emplace();
  value->assign(text.data(), text.size());
}

EMSCRIPTEN_BINDINGS(api) {
  emscripten::function("reserveApiDocument(size)", &reserve_document);
  emscripten::function("buildApi(size)", &build_api);
  emscripten::function("describeOperation(handle)", &describe_operation);
  emscripten::function("describeOutcome(handle, withProblem)", &describe_outcome);
  emscripten::function("checkResponse(handle, status, bodySize, partsState)", &check_response);
}

}  // namespace gatehouse::boundary
