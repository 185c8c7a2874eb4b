// Checks a body's size, and then the usual body, which is JSON. content.cpp takes all others.
#include <algorithm>

#include "api/check/checker.hpp"
#include "api/http/text.hpp"
#include "base/inlining.hpp"
#include "base/text.hpp"
#include "json/pointer.hpp"
#include "json/rounding.hpp"

namespace gatehouse::api {
namespace {

using json::Value;

/// Whether it is that type, which is in lower case, with no parameter but the charset UTF-8.
bool names_type(const std::string_view& content_type, const std::string_view& type) {
  if (type.empty() || !starts_in_any_case(content_type, type)) return false;
  const std::string_view rest = content_type.substr(type.size());
  return rest.empty() || (rest[0] == ';' && equals_in_any_case(trimmed(rest.substr(1)), "charset=utf-8"));
}

}  // namespace

void Checker::check_body(const Contents& contents, const Message& message) {
  subject_ = {Part::body, {}, nullptr, Escaping::none};
  if (message.body.empty() && message.parts_state == Message::Parts::unread && !message.is_too_large) {
    if (contents.needs_body) refuse("required", "is required");
    return;
  }
  std::size_t size_of_parts = 0;
  for (const FormPart& part : message.parts) size_of_parts += part.is_file ? part.size : part.text.size();
  if (message.is_too_large || (is_request_ && std::max(message.body.size(), size_of_parts) > options_.max_body_bytes)) {
    refuse("size_limit", join({"is larger than the limit of ", decimal(options_.max_body_bytes), " bytes"}), 413);
    return;
  }
  if (contents.media.empty()) return void(refuse("unexpected_body", "must be empty: none is declared", 415));
  const Media& first = contents.media[0];
  // A host that hands over only the headers of the Signature mostly has just this one.
  const bool has_only_type = headers_.size() == 1 && equals_in_any_case(headers_[0].name, "content-type");
  const std::string_view content_type =
      has_only_type ? trimmed(headers_[0].value) : header("content-type").value_or("");
  const bool is_usual =
      names_type(content_type, contents.first_type) || (content_type == first.name && first.type.is_utf8);
  if (is_usual && first.type.syntax == Syntax::json && !first.schema->outline.is_file &&
      (has_only_type || !header("content-encoding"))) {
    subject_.schema = first.schema;
    return check_json(message);
  }
  check_content(contents, content_type, message);
}

void Checker::check_json(const Message& message) {
  if (message.is_padded) {
    body_.parse_in_place({const_cast<char*>(message.body.data()), message.body.size()});
  } else {
    body_.parse(message.body);
  }
  const Value& body = body_.root();
  if (!message.only_doubles || json::rounded_number_in(body, false) == nullptr) return void(is_valid(body_, body));
  if (!is_valid_as_doubles_too(body_, body)) return;
  if (const Value* integer = json::rounded_number_in(body, true)) {
    add_error({.code = "inexact_number",
               .instance_location = json::pointer_between(body, *integer),
               .message = "has too many digits to be read exactly; send it as a string",
               .params = "{}"});
  }
}

}  // namespace gatehouse::api
