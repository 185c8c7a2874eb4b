// Finds each parameter's text, and makes a checked value of it.
#include <algorithm>

#include "api/check/checker.hpp"
#include "base/text.hpp"
#include "json/copy.hpp"
#include "json/rounding.hpp"
#include "schema/form/values.hpp"

namespace gatehouse::api {
namespace {

using json::Kind;
using json::Value;
namespace form = schema::form;
namespace kinds = schema::kinds;

/// A double holds every integer of this many digits.
constexpr std::size_t most_quick_digits = 15;

std::optional<double> small_integer(std::string_view text) {
  if (text.empty() || text.size() > most_quick_digits) return std::nullopt;
  std::int64_t number = 0;
  for (const char digit : text) {
    if (!is_digit(digit)) return std::nullopt;
    number = number * 10 + (digit - '0');
  }
  return static_cast<double>(number);
}

}  // namespace

void Checker::check_parameters(const Contents& contents, std::span<const std::string_view> path_values) {
  // Each is written in its place, since a copy would stall on what has just been written.
  const auto add_argument = [&](std::uint32_t index, bool is_default, const Value& value) {
    outcome.arguments.emplace_back() = {index, is_default, value};
  };
  for (std::uint32_t index = 0; index < contents.parameters.size(); ++index) {
    const Parameter& parameter = contents.parameters[index];
    if (parameter.is_any_segment) {
      const std::string_view& text = path_values[path_values.size() - 1 - parameter.from_end];
      if (is_plain(text) && !values_.failed()) {
        add_argument(index, false, json::string_value(text));
        continue;
      }
    }
    const Escaping escaping = parameter.in == Part::query    ? Escaping::form
                              : parameter.in == Part::header ? Escaping::none
                                                             : Escaping::percent;
    subject_ = {parameter.in, parameter.name, parameter.schema, escaping};
    const std::optional<Value> sent = read_parameter(parameter, path_values);
    if (sent) {
      const Value value = parameter.is_json ? *sent : converted(*sent, true);
      if (!value.is_foreign() && is_valid_as_doubles_too(values_, value)) add_argument(index, false, value);
    } else if (parameter.is_required) {
      refuse("required", "is required");
    } else if (parameter.default_value != nullptr) {
      add_argument(index, true, *parameter.default_value);
    }
  }
}

std::optional<Value> Checker::read_parameter(const Parameter& parameter,
                                             std::span<const std::string_view> path_values) {
  if (parameter.in == Part::path) {
    const std::string_view text = path_values[path_values.size() - 1 - parameter.from_end];
    return parameter.style == Style::simple ? read_single(parameter, text, ',', parameter.explode)
                                            : read_prefixed(parameter, text);
  }
  if (parameter.in != Part::header) {
    Fields& fields = parameter.in == Part::query ? query_ : cookies_;
    return fields.empty() ? std::nullopt : read_fields(parameter, fields);
  }
  const std::optional<std::string_view> text = header(parameter.key);
  if (!text) return std::nullopt;
  return read_single(parameter, copy_of(*text), ',', parameter.explode);
}

std::optional<Value> Checker::read_fields(const Parameter& parameter, Fields& fields) {
  if (parameter.style == Style::deep_object) return read_deep_object(parameter.key, fields);
  const Outline& outline = parameter.schema->outline;
  const bool is_spread = parameter.is_spread();
  const Field* first = nullptr;
  std::size_t count = 0;
  for (Field& field : fields) {
    if (field.name != parameter.key || (is_spread && !outline.is_scalar && !outline.is_list)) continue;
    field.is_claimed = true;
    if (count++ == 0) first = &field;
  }
  if (count == 0) return is_spread ? read_spread(outline, fields) : std::nullopt;
  if (count == 1 && first->text.empty() && parameter.allows_empty) return std::nullopt;

  const bool may_repeat = parameter.explode && outline.is_list && !parameter.is_json && !parameter.is_text;
  if (count > 1 && !may_repeat) return refuse("repeated_parameter", "must not be repeated");
  if (may_repeat && (count > 1 || !outline.is_scalar)) {
    std::vector<Value> items;
    for (const Field& field : fields) {
      if (field.name == parameter.key) items.push_back(string_of(field.text, subject_.escaping));
    }
    return list_of(items);
  }
  if (parameter.explode) return read_single(parameter, first->text, '\0', false);
  return read_delimited(outline, first->text, parameter.style);
}

/// Without a separator, the text is one value.
Value Checker::read_single(const Parameter& parameter, std::string_view text, char separator, bool has_equal_signs) {
  if (!parameter.is_one_string() && !parameter.is_json && separator != '\0') {
    return read_joined(parameter.schema->outline, text, separator, has_equal_signs);
  }
  const Value whole = string_of(text, subject_.escaping);
  return parameter.is_json && !whole.is_foreign() ? json_of(whole.string()) : whole;
}

Value Checker::string_of(std::string_view text, Escaping escaping) {
  if (is_plain(text)) return json::string_value(text);
  const std::string_view copy = copy_of(text);
  if (copy.size() != text.size()) return Value::missing;
  const std::optional<std::string_view> decoded = decode(text, escaping, const_cast<char*>(copy.data()));
  if (decoded) return json::string_value(*decoded);
  return refuse("malformed_escape", escaping == Escaping::none ? "must be UTF-8" : "must be percent-encoded UTF-8");
}

Value Checker::converted(const Value& value, bool with_defaults) {
  if (value.is_foreign()) return value;
  // The commonest values need no walk through the schema.
  const auto wanted = static_cast<schema::Kinds>(subject_.schema->outline.kinds & ~kinds::foreign);
  if (value.is_string() && wanted == kinds::string) return value;
  if (value.is_string() && (wanted & ~(kinds::number | kinds::null)) == 0) {
    if (const std::optional<double> number = small_integer(value.string())) {
      return {.head = static_cast<std::uint32_t>(Kind::integer), .numeric = *number};
    }
  }
  schema::Error error;
  if (const Value* prepared = form::prepare_parameter(subject_.schema->workspace, values_, value, with_defaults, error))
    return *prepared;
  add_error(std::move(error));
  return Value::missing;
}

bool Checker::is_valid_as_doubles_too(json::Document& document, const Value& value) {
  return is_valid(document, value) &&
         (json::rounded_number_in(value, false) == nullptr || is_valid(document, json::as_doubles(document, value)));
}

}  // namespace gatehouse::api
