#include "gatehouse/route/overlay.hpp"

namespace gatehouse::route {
namespace {

using json::Member;
using json::Value;

const Member* member_of(const Value& object, const Value& key) {
  for (const Member& member : object.members()) {
    if (json::same_key(member.key, key)) return &member;
  }
  return nullptr;
}

Value object_of(const Value& like, Member* members, const Member* end) {
  Value object = like;
  object.content.children = reinterpret_cast<Value*>(members);
  object.content.size = static_cast<std::uint32_t>(end - members);
  return object;
}

/// `fact` is where the two objects stand in the state, or `none`. The documents' depth bounds the recursion.
Value merge(json::Document& document, const Map& map, Fact fact, const Value& body, const Value& trusted) {
  auto* members = document.allocate<Member>(body.members().size() + trusted.members().size());
  if (members == nullptr) return Value::missing;
  Member* end = members;
  for (const Member& member : trusted.members()) *end++ = member;
  for (const Member& member : body.members()) {
    const Fact child = fact == none ? none : map.conditions.facts().find_string(member.key, member.key.head, fact);
    const Trust trust = child == none ? Trust::open : map.trust[child];
    if (trust == Trust::trusted) continue;
    if (const Member* over = member_of(trusted, member.key); over == nullptr) {
      *end = member;
      if (trust != Trust::open && member.value.is_object())
        end->value = merge(document, map, child, member.value, Value::missing);
      ++end;
    } else if (over->value.is_object() && member.value.is_object()) {
      members[over - trusted.members().data()].value = merge(document, map, child, member.value, over->value);
    }
  }
  return object_of(body, members, end);
}

class DefaultFiller {
 public:
  DefaultFiller(json::Document& document, const schema::Validator& validator)
      : document_(document), validator_(validator) {}

  /// Whether it changed the object.
  bool fill(const Value& schema, Value& object, std::uint32_t depth) {
    if (!object.is_object() || !schema.is_object() || depth > ConditionSet::max_nesting || !budget_.spend(1))
      return false;
    bool changed = schema["$ref"].exists() && fill(validator_.target_of(schema), object, depth + 1);
    for (const Value& part : schema["allOf"].items()) changed = fill(part, object, depth + 1) || changed;
    for (const auto& [key, property] : schema["properties"].members()) {
      const Member* present = member_of(object, key);
      const Value& given = present != nullptr ? present->value : default_of(property);
      Member member{key, given};
      if (!given.exists() || (!fill(property, member.value, depth + 1) && present != nullptr)) continue;
      object = with_member(document_, object, member);
      changed = true;
    }
    return changed;
  }

 private:
  const Value& default_of(const Value& property) const {
    const Value* schema = &property;
    for (std::uint32_t hops = 0;
         hops < ConditionSet::max_nesting && !(*schema)["default"].exists() && (*schema)["$ref"].exists(); ++hops) {
      schema = &validator_.target_of(*schema);
    }
    return (*schema)["default"];
  }

  json::Document& document_;
  const schema::Validator& validator_;
  /// A schema that refers to itself can have defaults without end. What is not filled in stays unknown.
  Budget budget_{10'000};
};

}  // namespace

Value with_trusted_facts(json::Document& document, const Map& map, const Value& body, const Value& trusted) {
  return merge(document, map, ConditionSet::whole_state, body, trusted);
}

Value with_member(json::Document& document, const Value& object, const Member& added) {
  auto* members = document.allocate<Member>(object.members().size() + 1);
  if (members == nullptr || !object.is_object()) return Value::missing;
  Member* end = members;
  for (const Member& member : object.members()) {
    if (!json::same_key(member.key, added.key)) *end++ = member;
  }
  *end++ = added;
  return object_of(object, members, end);
}

Value with_defaults(json::Document& document, const schema::Validator& schema, const Value& state) {
  Value filled = state;
  DefaultFiller(document, schema).fill(schema.source(), filled, 0);
  return filled;
}

}  // namespace gatehouse::route
