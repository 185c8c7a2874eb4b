// What only the caller's environment can tell: files, dates and offsets.
#include <algorithm>

#include "base/text.hpp"
#include "schema/evaluate/file.hpp"
#include "schema/form/values.hpp"

namespace gatehouse::schema::form {
namespace {

using json::Value;

std::string_view text_of_date(const HostValue& date, std::string_view format) {
  constexpr std::size_t date_length = 10;
  const std::string_view utc = date.text;
  const std::string_view local = date.detail;
  // A date input gives midnight in UTC, and a date picker a time on the user's own clock.
  if (format == "date") return (utc.ends_with("T00:00:00.000Z") ? utc : local).substr(0, date_length);
  const std::string_view whole = format.ends_with("time-local") ? local : utc;
  return is_among(format, "time|time-local") ? whole.substr(whole.find('T') + 1) : whole;
}

}  // namespace

bool takes_file(const Node& node) {
  return std::ranges::any_of(node.steps, [](const Step& step) { return step.op == Op::file; });
}

Value file_value(Context& context, const Value& original, const HostValue& file) {
  const std::string text = join({file.text, file.detail});
  File* const record = context.document.allocate<File>(2 + text.size() / sizeof(File));
  if (record == nullptr) return {};
  char* const bytes = reinterpret_cast<char*>(record + 1);
  text.copy(bytes, text.size());
  *record = {original, file.size, {bytes + file.text.size(), file.detail.size()}};
  Value stand_in{.head = file_head};
  stand_in.content.bytes = bytes;
  stand_in.content.size = static_cast<std::uint32_t>(file.text.size());
  return stand_in;
}

bool convert_foreign(Context& context, Value& value, const Node& node, Settings settings) {
  const std::string_view format = (*node.source)["format"].string();
  if ((node.types == kinds::all && format.empty() && !takes_file(node)) || !context.spend(64)) return false;
  const HostValue described = settings.environment->describe(value);
  const bool is_date = described.type == HostValue::Type::date && settings.coercion == Coercion::form;
  if (!is_date && described.type != HostValue::Type::file) return false;
  if (is_date && (node.types & kinds::string) != 0) {
    value = text_value(context, text_of_date(described, format));
  } else if (!is_date && takes_file(node) && (node.types & kinds::string) != 0) {
    value = file_value(context, value, described);
  } else if (settings.coercion >= Coercion::lists && (node.types & (kinds::array | kinds::string)) == kinds::array) {
    value = container(context, json::Kind::array, {&value, 1});
  }
  return !value.is_foreign();
}

bool add_offset(Context& context, Value& text, const Format& format, Settings settings) {
  const std::string_view local = text.string();
  if (settings.coercion < Coercion::query || settings.environment == nullptr || !lacks_only_offset(format, local)) {
    return false;
  }
  const std::string offset = context.spend(64) ? settings.environment->offset_at(local) : "";
  if (offset.empty()) return false;
  text = text_value(context, join({local, local.find(':') == local.rfind(':') ? ":00" : "", offset}));
  return true;
}

}  // namespace gatehouse::schema::form
