#include "gatehouse/schema/messages.hpp"

#include <algorithm>

#include "gatehouse/json/text.hpp"
#include "gatehouse/json/writer.hpp"

namespace gatehouse::schema {
namespace {

using json::Value;

// A line is a name, a space and a sentence. {param} is a param, and {param|one|many} a word that agrees with it.
constexpr std::string_view english = R"(
type must be {type}
type.null null
type.boolean true or false
type.integer an integer
type.number a number
type.string a string
type.array an array
type.object an object
or or
const must be {allowedValue}
enum must be one of {allowedValues}
minimum must be at least {limit}
maximum must be at most {limit}
exclusiveMinimum must be greater than {limit}
exclusiveMaximum must be less than {limit}
multipleOf must be a multiple of {multipleOf}
minLength must have at least {limit} {limit|character|characters}
maxLength must have at most {limit} {limit|character|characters}
pattern must match the pattern {pattern}
format must be in the format {format}
minItems must have at least {limit} {limit|item|items}
maxItems must have at most {limit} {limit|item|items}
minProperties must have at least {limit} {limit|property|properties}
maxProperties must have at most {limit} {limit|property|properties}
uniqueItems must have no repeated items, but items {j} and {i} are equal
required must have the property {missingProperty}
dependentRequired must have the property {missingProperty} when it has {property}
additionalProperties is not an allowed property
propertyNames is not an allowed property name
minContains must contain at least {minContains} matching {minContains|item|items}
maxContains must contain at most {maxContains} matching {maxContains|item|items}
anyOf must match at least one of the allowed forms
oneOf must match exactly one of the allowed forms, but matches none
oneOf.several must match exactly one of the allowed forms, but matches several
not must not match the excluded form
false is not allowed
keyword must pass the check {keyword}
not_json is or holds a value that JSON cannot hold
suggestion ; did you mean {suggestion}?
misspelt ; is {misspeltProperty} a misspelling of it?
)";

constexpr std::size_t most_listed = 10;
constexpr std::size_t longest_quotation = 200;

std::string_view sentence_named(std::string_view name) {
  const std::string_view rest = english.substr(english.find(join({"\n", name, " "})) + name.size() + 2);
  return rest.substr(0, rest.find('\n'));
}

void append_value(std::string& message, const Value& value, std::string_view param) {
  if (param == "type") return append(message, {sentence_named(join({"type.", value.string()}))});
  std::string text = param == "pattern" ? std::string(value.string()) : json::to_text(value);
  if (text.size() > longest_quotation) {
    std::size_t end = longest_quotation;
    while ((text[end] & 0xC0) == 0x80) --end;
    text.resize(end);
    text += "…";
  }
  message += text;
}

void append_param(std::string& message, const Value& value, std::string_view param) {
  if (!value.is_array() || param == "allowedValue") return append_value(message, value, param);
  const std::span<const Value> items = value.items();
  if (items.empty()) message += "[]";
  for (std::size_t index = 0; index < std::min(items.size(), most_listed); ++index) {
    if (index != 0)
      message += param == "type" && index + 1 == items.size() ? join({" ", sentence_named("or"), " "}) : ", ";
    append_value(message, items[index], param);
  }
  if (items.size() > most_listed) message += ", …";
}

}  // namespace

std::string message_for(std::string_view name, const Value& params) {
  std::string message;
  std::string_view rest = sentence_named(name);
  for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    const std::string_view hole = rest.substr(open + 1, rest.find('}') - open - 1);
    const std::string_view param = hole.substr(0, hole.find('|'));
    message += rest.substr(0, open);
    rest.remove_prefix(open + hole.size() + 2);
    if (param.size() == hole.size()) {
      append_param(message, params[param], param);
    } else {
      const std::string_view words = hole.substr(param.size() + 1);
      message += params[param].number() == 1 ? words.substr(0, words.find('|')) : words.substr(words.find('|') + 1);
    }
  }
  message += rest;
  return message;
}

}  // namespace gatehouse::schema
