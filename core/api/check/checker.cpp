#include "api/check/checker.hpp"

#include <algorithm>

#include "api/http/text.hpp"
#include "base/inlining.hpp"
#include "base/text.hpp"
#include "schema/workspace_state.hpp"

namespace gatehouse::api {

using json::Value;

GATEHOUSE_COLD Checker::Checker(const Options& options)
    : options_(options),
      values_(Limits{.document_bytes = SIZE_MAX,
                     .depth = options.schema.limits.depth,
                     .memory_bytes = options.schema.limits.memory_bytes}),
      body_(options.schema.limits) {}

void Checker::begin(const std::string_view& url) {
  outcome.status = 200;
  outcome.operation = nullptr;
  outcome.arguments.clear();
  outcome.credentials.clear();
  outcome.lacks_credentials = false;
  outcome.allow.clear();
  outcome.errors.clear();
  outcome.form = nullptr;
  texts_.clear();
  values_.begin();
  subject_ = {Part::path};
  outcome.url = copy_of(url);
}

void Checker::check_request(const Operation& operation, std::span<const std::string_view> path_values,
                            std::string_view query, const Message& message) {
  is_request_ = true;
  headers_ = message.headers;
  query_.clear();
  cookies_.clear();
  if (!query.empty() && (operation.reads_query || !options_.allow_undeclared_query)) {
    subject_ = {Part::query, {}, nullptr, Escaping::form};
    split_fields(query, '&', query_);
  }
  if (operation.reads_cookies) {
    subject_ = {Part::cookie, {}, nullptr, Escaping::percent};
    split_fields(copy_of(header("cookie").value_or("")), ';', cookies_);
  }
  if (!operation.credentials.empty()) find_credentials(operation);
  check_parameters(operation.request, path_values);
  if (!query_.empty()) check_unclaimed(operation);
  check_body(operation.request, message);
}

GATEHOUSE_COLD void Checker::check_response(const Contents& response, bool may_lack_body, const Message& message) {
  is_request_ = false;
  headers_ = message.headers;
  check_parameters(response, {});
  if (!may_lack_body || !message.body.empty()) check_body(response, message);
  outcome.arguments.clear();
  if (!outcome.valid()) outcome.status = 500;
}

std::optional<std::string_view> Checker::header(const std::string_view& name) {
  const Header* found = nullptr;
  for (const Header& candidate : headers_) {
    if (!equals_in_any_case(candidate.name, name)) continue;
    if (found != nullptr) return joined_header(name);
    found = &candidate;
  }
  return found == nullptr ? std::nullopt : std::optional(trimmed(found->value));
}

void Checker::split_fields(std::string_view text, char separator, Fields& fields) {
  while (text.data() != nullptr) {
    std::string_view value = take_piece(text, separator);
    if (value.empty()) continue;
    if (fields.size() == options_.max_fields) return void(refuse_as_too_many());
    std::string_view name = take_piece(value, '=');
    if (value.data() == nullptr) value = name.substr(name.size());
    if (subject_.in == Part::cookie) {
      name = trimmed(name);
      value = trimmed(value);
      if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"'))
        value = value.substr(1, value.size() - 2);
    }
    if (!is_plain(name)) {
      char* const room = values_.allocate<char>(name.size());
      const auto decoded = room != nullptr ? decode(name, subject_.escaping, room) : std::nullopt;
      // Other applications on the same host set cookies too.
      if (!decoded && subject_.in == Part::cookie) continue;
      if (!decoded) return void(refuse("malformed_escape", "must have names that are percent-encoded UTF-8"));
      name = *decoded;
    }
    fields.push_back({name, value});
  }
}

void Checker::check_unclaimed(const Operation& operation) {
  for (const Field& field : query_) {
    if (field.is_claimed) continue;
    // Many back ends read `limit[]=0` as the parameter `limit`.
    std::string_view rest = field.name;
    const std::string_view stem = take_piece(rest, '[');
    const bool is_shadow =
        rest.data() != nullptr && std::ranges::any_of(operation.request.parameters, [&](const Parameter& parameter) {
          return parameter.in == Part::query &&
                 (parameter.key == stem || (parameter.is_spread() && parameter.schema->outline.declares(stem)));
        });
    if (is_shadow) {
      fail(400, Part::query, stem, "malformed_parameter", "must be sent without brackets after its name");
    } else if (!options_.allow_undeclared_query) {
      fail(400, Part::query, field.name, "undeclared_parameter", "is not a parameter of this operation");
    }
  }
}

bool Checker::is_present(const Credential& credential) {
  if (credential.in == Part::header) {
    std::string_view value = header(credential.key).value_or("");
    const bool has_scheme = credential.prefix.empty() || equals_in_any_case(take_piece(value, ' '), credential.prefix);
    return has_scheme && !value.empty();
  }
  bool is_found = false;
  for (Field& field : credential.in == Part::query ? query_ : cookies_) {
    if (credential.in == Part::document || field.name != credential.key) continue;
    field.is_claimed = true;
    is_found = is_found || !field.text.empty();
  }
  return is_found;
}

void Checker::find_credentials(const Operation& operation) {
  for (std::uint32_t index = 0; index < operation.credentials.size(); ++index) {
    if (is_present(operation.credentials[index])) outcome.credentials.push_back(index);
  }
  const std::vector<std::string_view>& schemes = operation.signature.schemes;
  const auto may_be_met = [&](const json::Member& scheme) {
    const auto index = static_cast<std::uint32_t>(std::ranges::find(schemes, scheme.key.string()) - schemes.begin());
    return operation.credentials[index].is_certificate || std::ranges::count(outcome.credentials, index) != 0;
  };
  outcome.lacks_credentials = std::ranges::none_of(operation.signature.requirements, [&](const Value& requirement) {
    return std::ranges::all_of(requirement.members(), may_be_met);
  });
}

std::string_view Checker::copy_of(std::string_view text) {
  // The size gives the schemas their budget, and the NUL ends the digits of a long number.
  char* const room = values_.add_size(text.size()) ? values_.allocate<char>(text.size() + 1) : nullptr;
  if (room == nullptr) {
    static constexpr char nothing[json::padding]{};
    add_error(schema::error_of_fault(values_));
    return nothing;
  }
  room[text.copy(room, text.size())] = '\0';
  return {room, text.size()};
}

bool Checker::is_valid(json::Document& document, const Value& value) {
  const schema::Node& root = subject_.schema->root;
  if (!document.failed() && (root.accepted & schema::bit_of(value.kind())) != 0) return true;
  schema::Workspace::State& state = subject_.schema->workspace.state();
  if (state.start(document).verdict(root, value) == Truth::yes) return true;
  add_errors_of(document, value);
  return false;
}

}  // namespace gatehouse::api
