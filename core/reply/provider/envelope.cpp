#include "reply/provider/envelope.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace gatehouse::reply {
namespace {

using json::Value;

/// A list that the keys of every reply are held against. Most are ruled out by their first letter and their size.
class Keys {
 public:
  consteval explicit Keys(std::string_view list) : list_(list) {
    for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
      end = std::min(list.find('|', start), list.size());
      marks_ |= mark_of(list.substr(start, end - start));
    }
  }

  [[gnu::always_inline]] bool has(std::string_view key) const {
    return !key.empty() && (marks_ & mark_of(key)) != 0 && is_among(key, list_);
  }

 private:
  [[gnu::always_inline]] static constexpr std::uint64_t mark_of(std::string_view key) {
    return std::uint64_t{1} << (static_cast<unsigned char>(key[0]) + 27 * key.size()) % 64;
  }

  std::string_view list_;
  std::uint64_t marks_ = 0;
};

constexpr Keys name_keys("name|tool|tool_name|function");
constexpr Keys call_keys("function|function_call|functionCall|tool_call|tool_calls|toolUse");
constexpr Keys argument_keys("arguments|parameters|args|input");
constexpr Keys label_keys("type|id|call_id|index");

const Value& first_of(const Value& list) { return list.items().empty() ? Value::missing : list.items()[0]; }

bool has_interaction_steps(const Value& value, const Value& steps) {
  if (!steps.is_array() || !value["status"].is_string()) return false;
  if (steps.items().empty()) return value["id"].is_string() && (value["model"].exists() || value["usage"].exists());
  for (const Value& step : steps.items()) {
    if (is_among(step["type"].string(), "user_input|model_output|function_call|thought")) return true;
  }
  return false;
}

/// Whether this member shows that the object is a response.
bool marks_a_response(std::string_view key, const Value& member, const Value& object) {
  if (key == "object") {
    return is_among(member.string(), "response|interaction")
               ? object["status"].is_string() || object["output"].is_array()
               : object["choices"].is_array() && member.is_string() && member.string().find("completion") != key.npos;
  }
  if (key == "stop_reason" || key == "tool_calls") return object["role"].string() == "assistant";
  if (key == "stopReason") return object["output"]["message"].is_object() || object["role"].string() == "assistant";
  if (key == "done_reason") return object["done"].is_boolean() && object["model"].is_string();
  if (key == "promptFeedback" || key == "usageMetadata") return member.is_object();
  if (key == "error") return member["message"].is_string() && object.members().size() <= 3;
  if (key == "choices") return first_of(member)["finish_reason"].exists();
  if (key == "candidates")
    return first_of(member)["finishReason"].exists() || first_of(member)["content"]["parts"].is_array();
  if (key == "output") return member.is_array() && object["status"].is_string() && object["error"].exists();
  return key == "steps" && has_interaction_steps(object, member);
}

}  // namespace

std::string_view response_key(const Value& value) {
  std::string_view found;
  for (const auto& [key, member] : value.members()) {
    if (!marks_a_response(key.string(), member, value)) continue;
    found = key.string();
    // A schema may well have its own `error` or `choices`, but hardly one of these.
    if (found == "object" || found == "usageMetadata") break;
  }
  return found;
}

std::string_view tool_named_in(const Value& value) {
  for (const auto& [key, member] : value.members()) {
    if (member.is_string() && name_keys.has(key.string())) return member.string();
    if (call_keys.has(key.string())) return tool_named_in(member);
  }
  return {};
}

WrittenCall written_call(const Value& value) {
  constexpr std::size_t most_members = 4;
  if (value.members().size() > most_members) return {};
  WrittenCall call;
  for (const auto& [name, member] : value.members()) {
    const std::string_view key = name.string();
    if (member.is_string() && name_keys.has(key)) {
      call.tool_name = member.string();
    } else if (!member.is_object() && !member.is_array() && !member.string().starts_with('{')) {
      if (!label_keys.has(key)) return {};
    } else if (argument_keys.has(key)) {
      call.key = key;
      call.arguments = &member;
    } else if (call_keys.has(key)) {
      const WrittenCall inner = written_call(member.is_array() ? first_of(member) : member);
      return inner.key.empty()
                 ? inner
                 : WrittenCall{inner.tool_name, key, member.items().size() > 1 ? nullptr : inner.arguments};
    } else {
      return {};
    }
  }
  return call.tool_name.empty() ? WrittenCall{} : call;
}

}  // namespace gatehouse::reply
