#include "api/http/url.hpp"

#include <bit>

#include "base/simd.hpp"
#include "base/text.hpp"
#include "gatehouse/json/value.hpp"

namespace gatehouse::api {
namespace {

/// How many leading bytes, up to a block of them, are sure to mean nothing special in a URL.
unsigned ordinary_run([[maybe_unused]] const char* block) {
#ifdef GATEHOUSE_SIMD
  using namespace json::simd;
  const Block bytes = load(block);
  const auto are = [&](char letter) { return equal(bytes, repeat(letter)); };
  const Block special =
      either(either(signed_less(bytes, repeat('&')), are('.')), either(are('?'), either(are('\\'), are('\x7F'))));
  return static_cast<unsigned>(std::countr_zero(bits(special) | 1U << width));
#else
  return 0;
#endif
}

/// What follows the host. Its data is null if the URL is not absolute.
std::string_view after_origin(std::string_view url) {
  std::size_t end = 0;
  while (end < url.size() && is_letter(url[end])) ++end;
  if (end == 0 || !url.substr(end).starts_with("://")) return {};
  const std::size_t host = end += 3;
  while (end < url.size() && url[end] != '/' && url[end] != '?' && url[end] != '#' && url[end] != '\\') ++end;
  // A browser's parser would take the first segment for the host.
  return end == host ? std::string_view() : url.substr(end);
}

}  // namespace

Target target_of(std::string_view url) {
  if (!url.starts_with('/')) url = after_origin(url);
  if (url.data() == nullptr) return {.fault = R"(must start with "/", or be an absolute URL)"};
  Target target;
  bool is_unusual = false;
  std::size_t path_size = url.size();
  for (std::size_t at = 0; (at += ordinary_run(url.data() + at)) < url.size(); ++at) {
    const char letter = url[at];
    if (at > path_size) {
      if (letter == '#') target.fault = fragment_fault;
      // A browser's parser drops tabs and line breaks, and would join a name that they split.
      if (is_control(letter)) target.fault = control_fault;
    } else if (letter == '?') {
      path_size = at;
      target.query = url.substr(at + 1);
    } else {
      target.has_escapes = target.has_escapes || letter == '%';
      is_unusual = is_unusual || static_cast<signed char>(letter) <= ' ' || letter == '%' || letter == '#' ||
                   letter == '\\' || letter == '\x7F' || (letter == '.' && url[at - 1] == '/');
    }
  }
  static constexpr char root[json::padding]{'/'};
  target.path = path_size == 0 ? std::string_view(root, 1) : url.substr(0, path_size);
  if (is_unusual && target.fault.empty()) target.fault = fault_of(target.path);
  return target;
}

}  // namespace gatehouse::api
