// The rarer half of url.hpp: URLs that have escapes, or other unusual bytes.
#include <algorithm>

#include "api/http/text.hpp"
#include "api/http/url.hpp"
#include "base/text.hpp"

namespace gatehouse::api {
namespace {

/// The byte that the escape at the start of the text stands for, or -1.
int escaped_byte(std::string_view text) {
  const bool is_whole = text.size() >= 3 && hex_value(text[1]) >= 0 && hex_value(text[2]) >= 0;
  return is_whole ? hex_value(text[1]) * 16 + hex_value(text[2]) : -1;
}

}  // namespace

// Some servers decode before they split, take a backslash for a slash, or cut a segment at ";".
std::string_view fault_of(std::string_view path) {
  if (path.find('#') != std::string_view::npos) return fragment_fault;
  if (path.find_first_of("\\ ") != std::string_view::npos) return "must escape a backslash or a space";
  std::string room(path.size(), '\0');
  const std::optional<std::string_view> decoded = decode(path, Escaping::percent, room.data());
  if (!decoded) return "must be percent-encoded UTF-8";
  if (std::ranges::any_of(*decoded, is_control)) return control_fault;
  std::ranges::replace(room, '\\', '/');
  for (std::string_view rest = *decoded; rest.data() != nullptr;) {
    std::string_view segment = take_piece(rest, '/');
    segment = take_piece(segment, ';');
    if (segment == "." || segment == "..") return R"(must not have a segment "." or "..")";
  }
  return {};
}

std::optional<std::string_view> decode(std::string_view text, Escaping escaping, char* out) {
  std::size_t size = 0;
  for (std::size_t position = 0; position < text.size(); ++position) {
    char letter = text[position];
    if (letter == '%' && escaping != Escaping::none) {
      const int byte = escaped_byte(text.substr(position));
      if (byte < 0) return std::nullopt;
      letter = static_cast<char>(byte);
      position += 2;
    } else if (letter == '+' && escaping == Escaping::form) {
      letter = ' ';
    }
    out[size++] = letter;
  }
  return is_utf8({out, size}) ? std::optional(std::string_view(out, size)) : std::nullopt;
}

std::string decoded_path(std::string_view text) {
  std::string room(text);
  return std::string(decode(text, Escaping::percent, room.data()).value_or(text));
}

std::string as_clients_send(std::string_view text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string sent;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte > ' ' && byte < 0x80) {
      sent += letter;
    } else {
      append(sent, {"%", digits.substr(byte / 16, 1), digits.substr(byte % 16, 1)});
    }
  }
  return sent;
}

bool has_needless_escape(std::string_view segment) {
  for (std::size_t position = 0; position < segment.size(); ++position) {
    if (segment[position] != '%') continue;
    const auto letter = static_cast<char>(escaped_byte(segment.substr(position)));
    if (is_letter(letter) || is_digit(letter) || is_one_of(letter, "-._~!$&'()*+,;=:@/")) return true;
  }
  return false;
}

}  // namespace gatehouse::api
