// Chooses a body's Media Type Object, and reads the body as its Content-Type says.
#include <algorithm>

#include "api/check/checker.hpp"
#include "api/http/text.hpp"
#include "base/text.hpp"
#include "json/copy.hpp"

namespace gatehouse::api {
namespace {

using json::Value;

const Media* closest(std::span<const Media> declared, const MediaType& sent) {
  const Media* best = nullptr;
  unsigned best_fit = 0;
  for (const Media& media : declared) {
    const unsigned fit = sent.is_well_formed ? media.type.fit(sent) : 0;
    if (fit > best_fit) best = &media;
    best_fit = std::max(best_fit, fit);
  }
  return best;
}

bool is_ascii(std::string_view text) {
  return std::ranges::none_of(text, [](char byte) { return static_cast<signed char>(byte) < 0; });
}

std::string names_of(std::span<const Media> declared) {
  std::string names;
  for (const Media& media : declared) append(names, {names.empty() ? "" : " or ", media.name});
  return names;
}

}  // namespace

void Checker::check_content(const Contents& contents, std::string_view content_type, const Message& message) {
  // RFC 9110, section 8.3.
  const MediaType type(content_type.empty() ? "application/octet-stream" : content_type);
  const Media* media = closest(contents.media, type);
  if (media == nullptr) {
    fail(415, Part::header, "Content-Type", "unsupported_media_type", join({"must be ", names_of(contents.media)}));
    return;
  }
  subject_.schema = media->schema;
  const Outline& outline = media->schema->outline;
  if (outline.is_anything && !outline.is_file && type.syntax != Syntax::json) return;
  const bool is_raw = outline.has_only_size && type.syntax == Syntax::other && !type.essence.starts_with("text/");
  if (outline.is_only_binary || is_raw || (outline.is_file && type.syntax != Syntax::json)) {
    is_valid(values_, file_of(Value::missing, type.essence, message.body.size()));
    return;
  }
  // A client's `fetch` has decoded a response already.
  const std::string_view coding = is_request_ ? header("content-encoding").value_or("") : "";
  if (!coding.empty() && !equals_in_any_case(coding, "identity")) {
    fail(415, Part::header, "Content-Encoding", "unsupported_encoding",
         "must be absent: an encoded body cannot be checked");
    return;
  }
  // Most charsets spell ASCII alike. Those that do not, such as UTF-7 and UTF-16, would hide a value from its check.
  const bool is_latin = std::ranges::count(type.parameters, "charset=iso-8859-1") == std::ssize(type.parameters);
  if (!type.is_utf8 && !(is_latin && type.syntax != Syntax::multipart && is_ascii(message.body))) {
    fail(415, Part::header, "Content-Type", "unsupported_charset", "must have the charset UTF-8");
    return;
  }
  switch (type.syntax) {
    case Syntax::json: return check_json(message);
    case Syntax::url_encoded: return check_url_encoded(*media, message.body);
    case Syntax::multipart: return check_multipart(*media, message);
    case Syntax::other: return check_other(type, message);
  }
}

void Checker::check_other(const MediaType& type, const Message& message) {
  const Schema& schema = *subject_.schema;
  if (!schema.outline.is_scalar) {
    if (options_.allow_unchecked_bodies) return;
    refuse("unchecked_media_type", "cannot be checked against its schema in this media type", 415);
    return;
  }
  // `type: string` alone is often written for bytes.
  if ((schema.root.accepted & schema::kinds::string) != 0 && !type.essence.starts_with("text/")) return;
  if (!is_utf8(message.body)) return void(refuse("malformed_text", "must be UTF-8"));
  const Value value = converted(json::string_value(copy_of(message.body)), false);
  if (!value.is_foreign()) is_valid(values_, value);
}

}  // namespace gatehouse::api
