#include "api/http/text.hpp"

#include <cstring>

#include "base/inlining.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace gatehouse::api {

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t length = static_cast<signed char>(text[0]) >= 0 ? 1 : utf8::sequence_length(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

GATEHOUSE_COLD std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = to_lower(letter);
  return lower;
}

std::string_view trimmed(const std::string_view& text) {
  const auto is_space = [](char letter) { return letter == ' ' || letter == '\t'; };
  std::size_t start = 0;
  std::size_t end = text.size();
  while (start < end && is_space(text[start])) ++start;
  while (start < end && is_space(text[end - 1])) --end;
  return {text.data() + start, end - start};
}

bool starts_in_any_case(const std::string_view& text, const std::string_view& lower) {
  if (text.size() < lower.size()) return false;
  // Most text is in lower case already, and is compared four bytes at a time.
  std::size_t at = 0;
  while (at + 4 <= lower.size() && std::memcmp(&text[at], &lower[at], 4) == 0) at += 4;
  while (at < lower.size() && to_lower(text[at]) == lower[at]) ++at;
  return at == lower.size();
}

}  // namespace gatehouse::api
