// The calls for each request: api_match, then api_check. What has changed since the request before goes ahead of them:
// the method to api_method, and each header to api_header.
#include <array>

#include "api/api.hpp"
#include "api/layouts.hpp"

namespace gatehouse::boundary {
namespace {

ArgumentList argument_list;
std::array<ListedArgument, 64> listed_arguments;

/// False if it must cross as JSON.
bool list(const api::Argument& argument, std::string_view url, ListedArgument& listed) {
  const json::Value& value = argument.value;
  const std::string_view text = value.string();
  const std::uintptr_t start = reinterpret_cast<Address>(text.data()) - reinterpret_cast<Address>(url.data());
  listed = {.number = value.number(), .parameter = argument.parameter, .start = start, .size = text.size()};
  if (value.is_array() || value.is_object() || value.is_long_number()) return false;
  ArgumentForm form = ArgumentForm::number;
  if (argument.is_default) {
    form = ArgumentForm::fallback;
  } else if (value.is_boolean()) {
    form = value.is_true() ? ArgumentForm::yes : ArgumentForm::no;
  } else if (value.is_string()) {
    form = ArgumentForm::in_url;
  } else if (!value.is_number()) {
    return false;
  }
  if (form == ArgumentForm::in_url && start >= url.size()) {
    // TextDecoder would drop it.
    if (text.starts_with("\xEF\xBB\xBF")) return false;
    form = ArgumentForm::text;
    listed.start = reinterpret_cast<Address>(text.data());
  }
  listed.form = static_cast<std::uint32_t>(form);
  return true;
}

}  // namespace

/// Returns a number for the operation, or zero if the outcome is settled.
GATEHOUSE_PLAIN_EXPORT Address api_match(Address handle, std::size_t url_size) {
  auto& kept = object_at<KeptApi>(handle);
  const std::span<char> url = input(url_size);
  kept.outcome = &kept.api.match(kept.method, {url.data(), url.size()});
  return kept.outcome->valid() ? reinterpret_cast<Address>(kept.outcome->operation) : 0;
}

/// The address of an ArgumentList, or zero if the outcome must cross as JSON.
GATEHOUSE_PLAIN_EXPORT Address api_check(Address handle, int body_size, int parts_state, int only_doubles) {
  auto& kept = object_at<KeptApi>(handle);
  const std::vector<std::string>& names = kept.outcome->operation->headers;
  std::size_t count = 0;
  for (std::size_t index = 0; index < names.size() && index < kept.header_values.size(); ++index) {
    if (const auto& value = kept.header_values[index]) kept.headers[count++] = {names[index], *value};
  }
  api::Message message = message_of(body_size, parts_state);
  message.headers = {kept.headers.data(), count};
  message.only_doubles = only_doubles != 0;
  const api::Outcome& outcome = kept.api.check_matched(message);
  if (!outcome.valid() || outcome.form != nullptr || outcome.arguments.size() > listed_arguments.size()) return 0;

  argument_list = {outcome.arguments.size(), listed_arguments.data(), 0, outcome.lacks_credentials ? 1U : 0U};
  for (std::size_t index = 0; index < outcome.arguments.size(); ++index) {
    if (!list(outcome.arguments[index], outcome.url, listed_arguments[index])) return 0;
  }
  for (const std::uint32_t scheme : outcome.credentials) {
    if (scheme >= 32) return 0;
    argument_list.credentials |= 1U << scheme;
  }
  return reinterpret_cast<Address>(&argument_list);
}

}  // namespace gatehouse::boundary
