// Each subschema that applies replaces the value by a new one and leaves the old one's children alone, so a union's
// branch can be tried on a copy and thrown away. What is undeclared is known only once all have spoken: until then,
// objects and keys carry marks in `source`, which nothing else reads for them.
#include <utility>

#include "gatehouse/json/equality.hpp"
#include "gatehouse/json/text.hpp"
#include "gatehouse/schema/form/values.hpp"

namespace gatehouse::schema::form {
namespace {

using json::Kind;
using json::Value;

constexpr std::size_t most_levels = 128;
/// On an object: a schema lists its properties. On a key: a schema has a rule for it.
constexpr char mark = 0;

/// A host does not write `source`, so its values may lie on the marks of an earlier call.
void clear_marks(const Value& value) {
  if (value.source == &mark) const_cast<Value&>(value).source = nullptr;
  for (const Value& item : value.items()) clear_marks(item);
  for (const auto& [key, member] : value.members()) {
    clear_marks(key);
    clear_marks(member);
  }
}

/// The node's `default`, or that of a schema which it refers to.
const Value& default_of(const Node& node, unsigned hops = 8) {
  const Value& own = (*node.source)["default"];
  if (own.exists() || hops == 0) return own;
  for (const Step& step : node.steps) {
    if (step.op == Op::all) return default_of(*step.node, hops - 1);
  }
  return own;
}

class Preparation {
 public:
  Preparation(Run& run, Settings settings) : run_(run), settings_(settings) {}

  void apply(const Node& node, Value& value, Depth depth) {
    if (depth.is_past_limit() || depth.level() > most_levels) run_.stop(Halt::nesting_limit);
    if (run_.halt != Halt::none || !run_.spend(4) || value.is_foreign()) return;
    if ((node.types & bit_of(value.kind())) == 0 && convert(run_, value, node.types, settings_.coercion)) ++cost_;
    run_.scope.push_back(node.resource);
    // What depends on the value comes second, when it has its types and its defaults.
    for (const bool conditional : {false, true}) {
      for (const Step& step : node.steps) {
        if ((step.kinds & bit_of(value.kind())) == 0) continue;
        conditional ? take_conditional(step, value, depth) : take(step, value, depth);
      }
    }
    run_.scope.pop_back();
  }

  Value without_undeclared(const Value& value) {
    if (!value.is_array() && !value.is_object()) return value;
    Children children;
    for (const Value& item : value.items()) children.push_back(without_undeclared(item));
    for (const auto& [key, member] : value.members()) {
      if (value.source == &mark && key.source != &mark) continue;
      children.push_back(key);
      children.push_back(without_undeclared(member));
    }
    return container(run_, value.kind(), children);
  }

 private:
  /// Any number of conversions is better than one lost property.
  static constexpr std::uint64_t cost_of_removal = std::uint64_t{1} << 32;

  /// The run remembers verdicts by address, so each value that is asked about gets its own.
  bool passes(const Node& node, const Value& value, Depth depth) {
    const Value box = container(run_, Kind::array, {&value, 1});
    return run_.halt == Halt::none && run_.passes(node, box.items()[0], depth);
  }

  void take(const Step& step, Value& value, Depth depth) {
    switch (step.op) {
      case Op::all: return apply(*step.node, value, depth.in_place());
      case Op::dynamic_reference: return apply(run_.dynamic_target(*step.targets), value, depth.in_place());
      case Op::members: return take_members(*step.members, value, depth.inside());
      case Op::items: {
        const auto [prefix, rest] = *step.items;
        Children items;
        for (const Value& item : value.items()) {
          add_child(items, item, items.size() < prefix.size() ? prefix[items.size()] : rest, depth.inside());
        }
        value = container(run_, Kind::array, items);
        return;
      }
      case Op::constants:
        for (const Kinds wanted : {kinds::number, kinds::boolean, kinds::null}) {
          if (!value.is_string() || run_.holds(step, value, depth)) break;
          Value constant = value;
          if (!convert(run_, constant, wanted, settings_.coercion) || !run_.holds(step, constant, depth)) continue;
          value = constant;
          ++cost_;
        }
        return;
      case Op::unevaluated: {
        apply(*step.unevaluated->others, value, depth.in_place());
        const Node* rest = step.unevaluated->properties;
        if (rest == nullptr || !value.is_object()) return;
        Children kept;
        for (const auto& [key, member] : value.members()) {
          add_member(kept, key, member, key.source == &mark ? nullptr : rest, depth.inside());
        }
        return replace_members(value, kept);
      }
      default: return;
    }
  }

  void take_conditional(const Step& step, Value& value, Depth depth) {
    if (step.is_union()) {
      value = best_branch(step, value, depth.in_place());
    } else if (step.op == Op::dependent && run_.find_member(value, key_of(*step.operand)) != nullptr) {
      apply(*step.node, value, depth.in_place());
    } else if (step.op == Op::condition) {
      const auto [condition, then, otherwise] = *step.condition;
      const bool holds = passes(*condition, value, depth);
      if (holds) declare(*condition, value, depth.in_place());
      if (const Node* outcome = holds ? then : otherwise) apply(*outcome, value, depth.in_place());
    }
  }

  /// Lets a schema that the value meets keep its properties from removal, and do nothing else.
  void declare(const Node& node, Value& value, Depth depth) {
    if (settings_.removal == Removal::none) return;
    const Settings settings = std::exchange(settings_, {});
    apply(node, value, depth);
    settings_ = settings;
  }

  /// The branch that passes with the least change wins.
  Value best_branch(const Step& step, const Value& value, Depth depth) {
    const std::uint64_t cost_before = cost_;
    const Choice* open = run_.open_branches(*step.branches, value, depth);
    // A tag that is a number arrives as a string, which selects nothing.
    if (open == nullptr) open = step.branches->branches.data();
    Value best = value;
    Value nearest = value;
    std::uint64_t least_cost = UINT64_MAX;
    std::uint32_t most_conversions = 0;
    for (const Choice* branch = open; branch != nullptr && least_cost != 0; branch = branch->next) {
      cost_ = 0;
      Value tried = value;
      apply(*branch->node, tried, depth);
      if (cost_ < least_cost && passes(*branch->node, tried, depth)) {
        best = tried;
        least_cost = cost_;
      } else if (static_cast<std::uint32_t>(cost_) > most_conversions || open->next == nullptr) {
        nearest = tried;
        most_conversions = static_cast<std::uint32_t>(cost_);
      }
    }
    const bool has_winner = least_cost != UINT64_MAX;
    cost_ = cost_before + (has_winner ? least_cost : most_conversions);
    if (has_winner && (step.op == Op::one || settings_.removal == Removal::none)) return best;
    for (const Choice& branch : step.branches->branches) {
      if (!passes(*branch.node, has_winner ? best : nearest, depth)) continue;
      if (!has_winner) return value;
      if (open->next != nullptr) declare(*branch.node, best, depth);
    }
    // `nearest` fails every branch, so it is never handed out; its errors are the true ones, not "must be a number".
    return has_winner ? best : nearest;
  }

  /// Keeps the object's mark.
  void replace_members(Value& object, const Children& children) {
    const char* const source = object.source;
    object = container(run_, Kind::object, children);
    object.source = source;
  }

  void add_child(Children& children, const Value& child, const Node* node, Depth depth) {
    children.push_back(child);
    if (node != nullptr) apply(*node, children.back(), depth);
  }

  void add_member(Children& children, Value key, const Value& value, const Node* node, Depth depth) {
    if (node != nullptr && node->source->is_false() && settings_.removal != Removal::none) {
      cost_ += cost_of_removal;
      return;
    }
    if (node != nullptr) key.source = &mark;
    children.push_back(key);
    add_child(children, value, node, depth);
  }

  /// What stands in for a property that was not sent; foreign if nothing does.
  Value stand_in(const Entry& entry) {
    const Node& node = *entry.node;
    const auto kinds = static_cast<Kinds>(node.allowed & ~kinds::foreign);
    if (settings_.coercion == Coercion::form && kinds == kinds::boolean && !(*node.source)["enum"].exists()) {
      return boolean_value(false);
    }
    const Value& value = settings_.defaults ? default_of(node) : Value::missing;
    if (!json::contains_foreign(value)) return value;
    // So that the errors are about its fields, which the form has.
    if (settings_.coercion >= Coercion::query && kinds == kinds::object && entry.required) {
      return container(run_, Kind::object, {});
    }
    return Value::missing;
  }

  /// `depth` is the members'.
  void take_members(const MemberRules& rules, Value& object, Depth depth) {
    const std::span<const Entry> entries = rules.table.entries();
    std::vector<char> is_present(entries.size());
    Children children;
    run_.spend(static_cast<std::int64_t>(entries.size()) + object.content.size * rules.table.search_cost());
    for (auto [key, value] : object.members()) {
      const Entry* entry = rules.table.find_key(key);
      const Node* node = entry != nullptr ? entry->node : nullptr;
      if (entry != nullptr) {
        is_present[static_cast<std::size_t>(entry - entries.data())] = 1;
        key.source = &mark;
      }
      for (const auto& [pattern, schema] : rules.patterns) {
        if (!run_.spend(1) || !run_.decide(pattern->search(key.string(), run_.budget))) continue;
        if (node != nullptr) apply(*node, value, depth);
        node = schema;
      }
      add_member(children, key, value, node != nullptr ? node : rules.additional, depth);
    }
    for (const json::Member& property : (rules.properties != nullptr ? *rules.properties : Value::missing).members()) {
      const Entry* entry = rules.table.find_key(property.key);
      if (entry == nullptr || is_present[static_cast<std::size_t>(entry - entries.data())] != 0) continue;
      const Value value = stand_in(*entry);
      if (!value.is_foreign()) add_member(children, property.key, value, entry->node, depth);
    }
    if (rules.properties != nullptr || !rules.patterns.empty()) object.source = &mark;
    replace_members(object, children);
  }

  Run& run_;
  Settings settings_;
  /// Of the changes so far.
  std::uint64_t cost_ = 0;
};

}  // namespace

const Value* prepare(const Program& program, json::Document& document, Settings settings, Error& error) {
  if (!document.failed() && document.load_all(document.root())) {
    clear_marks(document.root());
    Run run(program, document);
    Preparation preparation(run, settings);
    Value value = document.root();
    if (settings.coercion >= Coercion::query) value = with_nested_names(run, without_empty_fields(run, value));
    preparation.apply(*program.root, value, Depth::start());
    if (settings.removal == Removal::undeclared) value = preparation.without_undeclared(value);
    const Value box = container(run, Kind::array, {&value, 1});
    if (run.halt == Halt::none && !document.failed()) return box.items().data();
    error.code = run.halt == Halt::nesting_limit     ? "depth_limit"
                 : run.halt == Halt::callback_failed ? "callback_failed"
                                                     : "work_limit";
    error.message = join({"could not be read as the schema's value: ", error.code});
    error.params = "{}";
  }
  if (document.failed()) error = error_of_fault(document);
  return nullptr;
}

}  // namespace gatehouse::schema::form
