#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gatehouse::utf8 {

inline bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }
inline bool is_high_surrogate(char32_t unit) { return (unit & ~0x3FFU) == 0xD800; }
inline bool is_low_surrogate(char32_t unit) { return (unit & ~0x3FFU) == 0xDC00; }
inline char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

/// Unicode's white space, and the characters that take no room.
inline bool is_space(char32_t letter) {
  if (letter < 0x80 || letter > 0x3000) return letter <= ' ' || letter == 0xFEFF;
  return (letter >= 0x2000 && letter <= 0x200D) || letter == 0x85 || letter == 0xA0 || letter == 0x1680 ||
         letter == 0x2028 || letter == 0x2029 || letter == 0x202F || letter == 0x205F || letter == 0x2060 ||
         letter == 0x3000;
}

/// Reads the code point at `position` of a document's string and moves past it. Other text is read
/// within its bounds, to an unspecified result.
inline char32_t next(std::string_view text, std::size_t& position) {
  const auto lead = static_cast<unsigned char>(text[position++]);
  if (lead < 0x80) return lead;
  int following = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  char32_t code_point = lead & (0x3FU >> following);
  for (; following > 0 && position < text.size(); --following) {
    code_point = code_point << 6 | (static_cast<unsigned char>(text[position++]) & 0x3FU);
  }
  return code_point;
}

/// Writes one to four bytes, and returns their end.
char* write(char* out, char32_t code_point);
void append(std::string& text, char32_t code_point);
std::size_t count_code_points(std::string_view text);
/// The length of the well-formed sequence of two or more bytes that `text` starts with, or 0.
std::size_t sequence_length(std::string_view text);

}  // namespace gatehouse::utf8
