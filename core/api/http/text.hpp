// Reading the text of headers and parameters.
#pragma once

#include <string>
#include <string_view>

namespace gatehouse::api {

/// Removes the text up to the first separator, and that too. After the last piece, the data of `rest` is null.
inline std::string_view take_piece(std::string_view& rest, char separator) {
  std::size_t end = 0;
  while (end < rest.size() && rest[end] != separator) ++end;
  const std::string_view piece = rest.substr(0, end);
  rest = end == rest.size() ? std::string_view() : std::string_view(rest.data() + end + 1, rest.size() - end - 1);
  return piece;
}

bool is_utf8(std::string_view text);
std::string_view trimmed(const std::string_view& text);
std::string lower_case(std::string_view text);
/// `lower` is in lower case.
bool starts_in_any_case(const std::string_view& text, const std::string_view& lower);
inline bool equals_in_any_case(const std::string_view& text, const std::string_view& lower) {
  return text.size() == lower.size() && starts_in_any_case(text, lower);
}

}  // namespace gatehouse::api
