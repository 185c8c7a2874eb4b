// Reads lists and objects in their styles: OpenAPI 3.1.1, "Style Examples". Text is split before it is decoded, so an
// escaped separator is data. Spaces and pipes are the exception, since a URL must escape them in either role.
#include <algorithm>

#include "api/check/checker.hpp"
#include "api/http/text.hpp"
#include "base/text.hpp"
#include "json/copy.hpp"

namespace gatehouse::api {

using json::Value;

Value Checker::read_prefixed(const Parameter& parameter, std::string_view text) {
  if (parameter.style == Style::label) {
    if (!text.starts_with('.')) return refuse("malformed_parameter", R"(must start with ".")");
    const bool has_dots = parameter.explode || (parameter.may_have_dots && text.find(',') == std::string_view::npos);
    return read_single(parameter, text.substr(1), has_dots ? '.' : ',', parameter.explode);
  }
  Fields fields;
  if (text.starts_with(';')) split_fields(text, ';', fields);
  const std::optional<Value> value = read_fields(parameter, fields);
  if (value && std::ranges::all_of(fields, &Field::is_claimed)) return *value;
  return refuse("malformed_parameter",
                join({"must have the form ;", parameter.is_spread() ? "name" : parameter.name, "=value"}));
}

std::optional<Value> Checker::read_spread(const Outline& outline, Fields& fields) {
  const bool takes_all = outline.is_free_form() || subject_.in == Part::path;
  std::vector<Value> children;
  for (Field& field : fields) {
    if (!outline.declares(field.name) && (field.is_claimed || !takes_all)) continue;
    field.is_claimed = true;
    children.push_back(json::string_value(field.name));
    children.push_back(string_of(field.text, subject_.escaping));
  }
  return children.empty() ? std::nullopt : std::optional(object_of(children));
}

// OpenAPI defines one level of names. Deeper ones, and lists as `a[]` or `a[0]`, are read as forms have them.
std::optional<Value> Checker::read_deep_object(std::string_view name, Fields& fields) {
  std::vector<Value> children;
  for (Field& field : fields) {
    const std::string_view rest = field.name.substr(std::min(name.size(), field.name.size()));
    if (!field.name.starts_with(name) || (!rest.empty() && rest[0] != '[')) continue;
    field.is_claimed = true;
    if (!rest.empty() && !rest.ends_with(']'))
      return refuse("malformed_parameter", "must close the brackets in its name");
    // The parameter's own name may have dots or brackets, which must not nest.
    children.push_back(json::string_value(copy_of(join({"_", rest}))));
    children.push_back(string_of(field.text, subject_.escaping));
  }
  if (children.empty()) return std::nullopt;
  const Value wrapper = nested(object_of(children));
  return wrapper["_"];
}

Value Checker::read_delimited(const Outline& outline, std::string_view text, Style style) {
  if (style != Style::space_delimited && style != Style::pipe_delimited) return read_joined(outline, text, ',', false);
  const Value decoded = string_of(text, subject_.escaping);
  if (decoded.is_foreign()) return decoded;
  const Escaping escaping = std::exchange(subject_.escaping, Escaping::none);
  const Value value = read_joined(outline, decoded.string(), style == Style::space_delimited ? ' ' : '|', false);
  subject_.escaping = escaping;
  return value;
}

Value Checker::read_joined(const Outline& outline, std::string_view text, char separator, bool has_equal_signs) {
  const bool is_only_scalar = !outline.is_list && !outline.is_object;
  if (is_only_scalar || (outline.is_scalar && text.find(separator) == std::string_view::npos)) {
    return string_of(text, subject_.escaping);
  }
  std::vector<Value> children;
  for (std::size_t count = 0; !(count == 0 && text.empty()) && text.data() != nullptr; ++count) {
    if (count == options_.max_fields) return refuse_as_too_many();
    std::string_view piece = take_piece(text, separator);
    if (subject_.in == Part::header) piece = trimmed(piece);
    if (has_equal_signs && !outline.is_list) {
      children.push_back(string_of(take_piece(piece, '='), subject_.escaping));
      if (piece.data() == nullptr) return refuse("malformed_parameter", "must be a list of name=value");
    }
    children.push_back(string_of(piece, subject_.escaping));
  }
  if (outline.is_list) return list_of(children);
  return children.size() % 2 == 0 ? object_of(children)
                                  : refuse("malformed_parameter", "must have a value after each name");
}

}  // namespace gatehouse::api
