#include "gatehouse/json/utf8.hpp"

#include <array>

namespace gatehouse::utf8 {

char* write(char* out, char32_t code_point) {
  if (code_point < 0x80) {
    *out++ = static_cast<char>(code_point);
    return out;
  }
  int following = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  *out++ = static_cast<char>(0xFF80U >> following | code_point >> (6 * following));
  while (following-- > 0) *out++ = static_cast<char>(0x80 | (code_point >> (6 * following) & 0x3F));
  return out;
}

void append(std::string& text, char32_t code_point) {
  std::array<char, 4> bytes{};
  text.append(bytes.data(), static_cast<std::size_t>(write(bytes.data(), code_point) - bytes.data()));
}

std::size_t count_code_points(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += is_continuation(byte) ? 0 : 1;
  return count;
}

// Unicode's table 3-7: the second byte's range rules out overlong forms, surrogates and what is past U+10FFFF.
[[gnu::noinline]] std::size_t sequence_length(std::string_view text) {
  if (text.size() < 2) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto second = static_cast<unsigned char>(text[1]);
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  const unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (lead < 0xC2 || lead > 0xF4 || second < lowest || second > highest || text.size() < length) return 0;
  return is_continuation(text[length - 1]) && (length < 4 || is_continuation(text[2])) ? length : 0;
}

}  // namespace gatehouse::utf8
