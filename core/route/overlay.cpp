#include "gatehouse/route/overlay.hpp"

#include <algorithm>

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

/// The object's members, with room for more after them. Null if memory runs out.
Member* copy_members(json::Document& document, const Value& object, std::size_t more) {
  auto* members = document.allocate<Member>(object.members().size() + more);
  if (members != nullptr) std::ranges::copy(object.members(), members);
  return members;
}

/// `fact` is where the two objects stand in the state. The length of a path bounds the recursion.
Value merge(json::Document& document, const Map& map, Fact fact, const Value& body, const Value& trusted) {
  Member* members = copy_members(document, trusted, body.members().size());
  if (members == nullptr) return Value::missing;
  Member* end = members + trusted.members().size();
  for (const Member& member : body.members()) {
    const Fact child = map.conditions.facts().find_string(member.key, member.key.head, fact);
    const Trust trust = child == none ? Trust::open : map.trust[child];
    if (trust == Trust::trusted) continue;
    // The client adds to a trusted object only if the map has said which of its parts are trusted.
    const bool is_joint = trust == Trust::trusted_within && member.value.is_object();
    if (const Member* over = member_of(trusted, member.key); over == nullptr) {
      *end++ = {member.key, is_joint ? merge(document, map, child, member.value, Value::missing) : member.value};
    } else if (is_joint && over->value.is_object()) {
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
    // One copy takes all of these properties' defaults: a client chooses how wide the object is.
    const Value before = object;
    const std::span<const Member> properties = schema["properties"].members();
    Member* members = nullptr;
    std::size_t count = before.members().size();
    for (const auto& [key, property] : properties) {
      const Member* present = member_of(before, key);
      const Value& given = present != nullptr ? present->value : default_of(property);
      Member member{key, given};
      if (!given.exists() || (!fill(property, member.value, depth + 1) && present != nullptr)) continue;
      if (members == nullptr) members = copy_members(document_, before, properties.size());
      if (members == nullptr) break;
      members[present != nullptr ? static_cast<std::size_t>(present - before.members().data()) : count++] = member;
      object = object_of(before, members, members + count);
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
  Member* members = copy_members(document, object, 1);
  if (members == nullptr || !object.is_object()) return Value::missing;
  Member* end = members + object.members().size();
  const Member* present = member_of(object, added.key);
  *(present != nullptr ? members + (present - object.members().data()) : end++) = added;
  return object_of(object, members, end);
}

Value with_defaults(json::Document& document, const schema::Validator& schema, const Value& state) {
  Value filled = state;
  DefaultFiller(document, schema).fill(schema.source(), filled, 0);
  return filled;
}

}  // namespace gatehouse::route
