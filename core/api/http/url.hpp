// The parts of a request's URL, and their escapes (RFC 3986).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gatehouse::api {

enum class Escaping : std::uint8_t {
  none,
  percent,
  /// A "+" is a space, too.
  form
};

struct Target {
  std::string_view path;
  std::string_view query;
  bool has_escapes = false;
  /// Why a back end could read the URL differently. Empty if it could not.
  std::string_view fault;
};

inline constexpr std::string_view fragment_fault = "must not have a fragment";
inline constexpr std::string_view control_fault = "must not have a control character";

inline bool is_control(char letter) { return static_cast<unsigned char>(letter) < ' ' || letter == '\x7F'; }
/// As Target::fault, for a path alone.
std::string_view fault_of(std::string_view path);

/// Splits a path with its query, or an absolute URL. The URL must be padded.
Target target_of(std::string_view url);

/// Whether decoding leaves the text as it is, and it is ASCII.
inline bool is_plain(std::string_view text) {
  for (const char letter : text) {
    if (letter == '%' || letter == '+' || static_cast<signed char>(letter) < 0) return false;
  }
  return true;
}

/// Writes at most as many bytes as the text has. Nothing if an escape is broken, or the result is not UTF-8.
std::optional<std::string_view> decode(std::string_view text, Escaping escaping, char* out);
/// The text itself if it cannot be decoded.
std::string decoded_path(std::string_view text);
/// Escapes spaces and what is beyond ASCII, as every client does.
std::string as_clients_send(std::string_view text);
/// Whether it escapes a character that a path may hold as it is.
bool has_needless_escape(std::string_view segment);

}  // namespace gatehouse::api
