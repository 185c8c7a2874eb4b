// Makes the lists and objects of parameters and forms, and joins repeated headers.
#include <algorithm>

#include "api/check/checker.hpp"
#include "api/http/text.hpp"
#include "base/text.hpp"
#include "json/key_index.hpp"
#include "schema/form/values.hpp"
#include "schema/workspace_state.hpp"

namespace gatehouse::api {

using json::Kind;
using json::Value;
namespace form = schema::form;

std::string_view Checker::joined_header(std::string_view name) {
  std::string joined;
  std::string_view separator;
  for (const Header& candidate : headers_) {
    if (!equals_in_any_case(candidate.name, name)) continue;
    append(joined, {separator, trimmed(candidate.value)});
    separator = name == "cookie" ? "; " : ", ";
  }
  return copy_of(joined);
}

Value Checker::json_of(std::string_view text) {
  json::Document& document = *texts_.emplace_back(std::make_unique<json::Document>(options_.schema.limits));
  if (document.parse(text)) return document.root();
  add_error(schema::error_of_fault(document));
  return Value::missing;
}

Value Checker::list_of(std::span<const Value> items) {
  if (std::ranges::any_of(items, &Value::is_foreign)) return Value::missing;
  schema::Context context = subject_.schema->workspace.state().start(values_);
  const Value list = form::container(context, Kind::array, items);
  return list.items().size() == items.size() ? list : refuse("memory_limit", "needs more memory than the limit allows");
}

Value Checker::object_of(std::span<const Value> children) {
  if (std::ranges::any_of(children, &Value::is_foreign)) return Value::missing;
  json::KeyIndex names;
  std::vector<std::vector<Value>> groups;
  for (std::size_t index = 0; index < children.size(); index += 2) {
    const std::string_view name = children[index].string();
    // It would be left out here, and then reach the back end unchecked.
    if (name.find("__proto__") != std::string_view::npos) return refuse("forbidden_name", "must not name __proto__");
    const std::uint32_t number = names.add(name);
    if (number == groups.size()) groups.emplace_back();
    groups[number].push_back(children[index + 1]);
  }
  std::vector<Value> members;
  for (std::uint32_t number = 0; number < names.size(); ++number) {
    members.push_back(form::key_value(names[number]));
    std::vector<Value> items;
    for (const Value& value : groups[number]) {
      for (const Value& item : one_or_many(value)) items.push_back(item);
    }
    members.push_back(groups[number].size() == 1 ? groups[number][0] : list_of(items));
  }
  Value object = list_of(members);
  if (object.is_foreign()) return object;
  object.head = static_cast<std::uint32_t>(Kind::object);
  object.content.size = names.size();
  return object;
}

Value Checker::nested(const Value& object) {
  if (object.is_foreign()) return object;
  schema::Context context = subject_.schema->workspace.state().start(values_);
  const Value value = form::with_nested_names(context, object, form::Dots::after_declared_names);
  const bool is_whole = context.halt == schema::Halt::none && !values_.failed();
  return is_whole ? value : refuse("work_limit", "takes more work to read than the limit allows");
}

}  // namespace gatehouse::api
