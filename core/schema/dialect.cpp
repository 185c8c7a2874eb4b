#include "gatehouse/schema/dialect.hpp"

#include <array>

namespace gatehouse::schema {
namespace {

constexpr std::array<std::string_view, 6> names{"openapi-3.0", "draft-04", "draft-06",
                                                "draft-07",    "2019-09",  "2020-12"};

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

}  // namespace

std::optional<Dialect> dialect_named(std::string_view name) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] == name) return static_cast<Dialect>(index);
  }
  return std::nullopt;
}

std::string_view standard_path(std::string_view uri) {
  if (!take_prefix(uri, "http://")) take_prefix(uri, "https://");
  take_prefix(uri, "www.");
  if (!take_prefix(uri, "json-schema.org") || !uri.starts_with('/')) return {};
  while (uri.ends_with('#') || uri.ends_with('/')) uri.remove_suffix(1);
  return uri;
}

std::optional<Dialect> dialect_of_uri(std::string_view uri) {
  if (uri.starts_with("https://spec.openapis.org/oas/3.0/")) return Dialect::openapi_3_0;
  if (uri.starts_with("https://spec.openapis.org/oas/3.1/dialect/")) return Dialect::draft_2020_12;
  std::string_view path = standard_path(uri);
  if (!take_prefix(path, "/draft/")) take_prefix(path, "/");
  const std::string_view name = path.substr(0, path.find('/'));
  const std::string_view rest = path.substr(name.size());
  if (!rest.empty() && rest != "/schema" && rest != "/hyper-schema") return std::nullopt;
  return name == "draft-05" ? Dialect::draft_04 : dialect_named(name);
}

}  // namespace gatehouse::schema
