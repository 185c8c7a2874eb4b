// The keywords that apply subschemas, written once and instantiated twice.
//
// Evaluator<false> gives the verdict: it runs the quick steps and stops at the first failure.
// Evaluator<true> runs the steps as written and tells the Collector of each failure. It asks the
// verdict first wherever it can, so it walks only the parts of the document that are wrong.
#pragma once

#include "base/inlining.hpp"
#include "schema/errors/best_match.hpp"
#include "schema/errors/collector.hpp"
#include "schema/evaluate/context.hpp"

namespace gatehouse::schema {

template <bool Explains>
class Evaluator {
 public:
  using Value = json::Value;

  [[gnu::always_inline]] static bool apply(Context& context, const Node& node, const Value& value, Depth depth) {
    const Kinds kind = bit_of(value.kind());
    if ((node.accepted & kind) != 0) return true;
    if constexpr (Explains) return explainer_for(context, node, value)(context, node, value, depth);
    if ((node.allowed & kind) == 0) return false;
    if (--context.budget.steps < context.slow_path_below || depth.is_past_limit()) [[unlikely]]
      return apply_slow_path(context, node, value, depth);
    return (node.only_members & kind) != 0 ? members(context, node.quick_steps.front(), value, depth)
                                           : apply_steps(context, node, value, depth);
  }

 private:
  using Verdict = Evaluator<false>;

  /// Down to this level, a child is searched for errors only if its verdict is no. Each level repeats that verdict's
  /// work, so deeper children are searched at once.
  static constexpr std::size_t levels_asked_first = 12;
  static constexpr std::int64_t least_memoized_work = 32;

  /// Picks the function for the caller to call, so that its own frame is off the stack during the recursion. A lone
  /// `$ref` also avoids apply_steps' large frame. Both help the deepest document to fit JavaScript's stack.
  GATEHOUSE_SMALL_FRAME static auto explainer_for(const Context& context, const Node& node, const Value& value)
      -> bool (*)(Context&, const Node&, const Value&, Depth) {
    if (context.program.keeps_scope()) return apply_in_scope;
    const bool only_refers = node.steps.size() == 1 && node.steps[0].op == Op::all && !value.is_foreign() &&
                             (node.types & node.steps[0].kinds & bit_of(value.kind())) != 0;
    return only_refers ? apply_reference : apply_steps;
  }

  static bool apply_reference(Context& context, const Node& node, const Value& value, Depth depth) {
    return context.may_go_on(2, depth) && in_place(context, node.steps[0], *node.steps[0].node, value, depth);
  }

  GATEHOUSE_SMALL_FRAME static bool apply_in_scope(Context& context, const Node& node, const Value& value,
                                                   Depth depth) {
    const bool enters = context.scope.empty() || context.scope.back() != node.resource;
    if (enters) context.scope.push_back(node.resource);
    const bool passed = apply_steps(context, node, value, depth);
    if (enters) context.scope.pop_back();
    return passed;
  }

  GATEHOUSE_SMALL_FRAME static bool apply_slow_path(Context& context, const Node& node, const Value& value,
                                                    Depth depth) {
    if (!context.may_go_on(2, depth)) return false;
    if (context.program.keeps_scope()) return apply_in_scope(context, node, value, depth);
    Context::MemoEntry& memo = context.memo_slot(node, value);
    if (memo.node == &node && memo.value == &value && !(memo.passed && depth.is_tracking())) return memo.passed;
    const std::int64_t steps = context.budget.steps;
    const std::uint32_t undecided_count = context.undecided_count;
    const bool passed = apply_steps(context, node, value, depth);
    if (context.undecided_count == undecided_count && std::abs(steps - context.budget.steps) >= least_memoized_work)
      memo = {&node, &value, passed};
    return passed;
  }

  GATEHOUSE_SMALL_FRAME static bool apply_steps(Context& context, const Node& node, const Value& value, Depth depth) {
    if (value.is_foreign()) {
      if (context.excuses(node)) return true;
      if constexpr (!Explains) return context.note_undecided();
    }
    const Kinds kind = bit_of(value.kind());
    if constexpr (Explains) {
      if (!context.may_go_on(2 + std::ssize(node.steps) / 2, depth)) return false;
      if (value.is_foreign() || (node.types & kind) == 0) return context.collector->wrong_kind(node, value);
    }
    bool passed = true;
    for (const Step& step : Explains ? node.steps : node.quick_steps) {
      if ((step.kinds & kind) == 0 || take(context, step, value, depth)) continue;
      if constexpr (Explains) {
        if (value.is_foreign()) return context.collector->wrong_kind(node, value);  // it could not be loaded
      }
      if (gives_up(context, passed)) break;
    }
    return passed;
  }

  /// Notes a failure, and says whether to stop there.
  [[gnu::always_inline]] static bool gives_up(const Context& context, bool& passed) {
    passed = false;
    return !Explains || context.halt != Halt::none;
  }

  [[gnu::always_inline]] static bool take(Context& context, const Step& step, const Value& value, Depth depth) {
    if (step.op == Op::members) return members(context, step, value, depth);
    if (is_assertion(step.op)) {
      context.budget.spend(1);
      if (!Explains && step.op == Op::constants && value.is_string()) return context.is_listed(step, value, depth);
      return context.holds(step, value, depth) || report(context, step, value);
    }
    switch (step.op) {
      case Op::items: return context.load(value, depth) && items(context, step, value, depth);
      case Op::all: return in_place(context, step, *step.node, value, depth);
      case Op::any:
      case Op::one: return branches(context, step, value, depth);
      case Op::unevaluated: return unevaluated(context, step, value, depth);
      default: return !is_tiny_tier && take_rare(context, step, value, depth);
    }
  }

  GATEHOUSE_SMALL_FRAME static bool take_rare(Context& context, const Step& step, const Value& value, Depth depth) {
    const std::uint32_t undecided_count = context.undecided_count;
    switch (step.op) {
      case Op::negation:
        if (!context.passes(*step.node, value, depth.tracking(false)) && context.undecided_count == undecided_count)
          return true;
        if (context.has_excused_since(undecided_count)) return true;
        if constexpr (Explains) context.collector->report_negation(step, value, depth.tracking(false));
        return false;
      case Op::condition: {
        const ConditionRules& rules = *step.condition;
        const bool holds = context.passes(*rules.condition, value, depth);
        if (context.undecided_count != undecided_count) {
          if (!context.document.excuses_foreign()) return report(context, step, value);
          // Either outcome may apply, and evaluate any child.
          if (holds) return !depth.is_tracking() || context.note_evaluated(Context::all_children);
        }
        const Node* outcome = holds ? rules.then : rules.otherwise;
        return outcome == nullptr || in_place(context, step, *outcome, value, depth);
      }
      case Op::dispatch: {
        const Node* conditions = context.dispatch_case(*step.dispatch, value, depth);
        return conditions == nullptr || Verdict::apply(context, *conditions, value, depth.in_place());
      }
      case Op::dependent:
        return context.load(value, depth) && (context.find_member(value, step.dependent->key) == nullptr
                                                  ? context.spend(1)
                                                  : in_place(context, step, *step.dependent->node, value, depth));
      case Op::property_names: return context.load(value, depth) && property_names(context, step, value, depth);
      case Op::contains: return context.load(value, depth) && contains(context, step, value, depth);
      default: return in_place(context, step, context.dynamic_target(*step.targets), value, depth);
    }
  }

  /// Returns false.
  [[gnu::always_inline]] static bool report(Context& context, const Step& step, const Value& value,
                                            std::uint32_t detail = 0) {
    if constexpr (Explains) context.collector->report(step, value, detail);
    return false;
  }

  [[gnu::always_inline]] static bool in_place(Context& context, const Step& step, const Node& node, const Value& value,
                                              Depth depth) {
    if constexpr (Explains) context.collector->enter({&step, &node});
    const bool passed = apply(context, node, value, depth.in_place());
    if constexpr (Explains) context.collector->leave();
    return passed;
  }

  /// `depth` is the child's.
  [[gnu::always_inline]] static bool inside(Context& context, const Step& step, const Node& node, const Value& parent,
                                            const Value& child, Depth depth) {
    if constexpr (Explains) {
      if (depth.level() <= levels_asked_first && Verdict::apply(context, node, child, depth)) return true;
      context.collector->enter({&step, &node, &parent, &child});
    }
    const bool passed = apply(context, node, child, depth);
    if constexpr (Explains) context.collector->leave();
    return passed;
  }

  GATEHOUSE_SMALL_FRAME static bool members(Context& context, const Step& step, const Value& object, Depth depth) {
    if (!context.load(object, depth)) return false;
    const MemberRules& rules = *step.members;
    const auto* const first = reinterpret_cast<const json::Member*>(object.content.children);
    const json::Member* const end = first + object.content.size;
    if (!Explains && object.content.size < rules.required_count) return false;
    context.budget.spend(object.content.size * rules.table.search_cost());
    const Depth deeper = depth.inside();
    const unsigned skippable = depth.is_tracking() ? 0 : kinds::all;
    bool* const lacks_pattern = rules.has_patterns() ? context.cache.keys_without_pattern(rules) : nullptr;
    std::uint32_t required = 0;
    bool passed = true;
    for (const json::Member* member = first; member != end; ++member) {
      const Entry* entry = rules.table.find_key(member->key);
      const Node* node = nullptr;
      if (entry != nullptr) {
        required += entry->required ? 1 : 0;
        if ((entry->accepted & skippable & bit_of(member->value.kind())) != 0) continue;
        node = entry->node;
      }
      Match match = Match::none;
      if (lacks_pattern != nullptr && (entry == nullptr || !lacks_pattern[rules.table.index_of(*entry)])) {
        match = patterns(context, step, object, *member, deeper);
        if (match == Match::none && entry != nullptr) lacks_pattern[rules.table.index_of(*entry)] = true;
        if (match == Match::failed && gives_up(context, passed)) return false;
      }
      if (match == Match::none) {
        if (node == nullptr) node = rules.additional;
        if (node == nullptr) continue;
      }
      if (node != nullptr && !inside(context, step, *node, object, member->value, deeper) && gives_up(context, passed))
        return false;
      if (skippable == 0 && !context.note_evaluated(static_cast<std::uint32_t>(member - first))) return false;
    }
    return required == rules.required_count ? passed : report(context, step, object);
  }

  enum class Match : std::uint8_t { none, passed, failed };

  GATEHOUSE_SMALL_FRAME static Match patterns(Context& context, const Step& step, const Value& object,
                                              const json::Member& member, Depth depth) {
    if (!context.load(member.key, depth)) return Match::failed;
    bool matched = false;
    bool passed = true;
    for (const auto& [pattern, node] : step.members->patterns) {
      const bool matches = context.spend(1) && context.matches(*pattern, member.key.string());
      if (context.halt != Halt::none) return Match::failed;
      matched = matched || matches;
      if (matches && !inside(context, step, *node, object, member.value, depth) && gives_up(context, passed)) break;
    }
    return !passed ? Match::failed : matched ? Match::passed : Match::none;
  }

  GATEHOUSE_SMALL_FRAME static bool items(Context& context, const Step& step, const Value& array, Depth depth) {
    const auto [prefix, rest] = *step.items;
    const std::size_t count =
        rest != nullptr ? array.content.size : std::min<std::size_t>(array.content.size, prefix.size());
    context.budget.spend(static_cast<std::int64_t>(count));
    const Depth deeper = depth.inside();
    bool passed = true;
    for (std::size_t index = 0; index < count; ++index) {
      const Node& node = index < prefix.size() ? *prefix[index] : *rest;
      if (depth.is_tracking() && index <= prefix.size()) [[unlikely]] {
        if (!context.note_evaluated(index < prefix.size() ? static_cast<std::uint32_t>(index) : Context::all_children))
          return false;
      }
      if (Explains && &node == rest && node.source->is_false()) return report(context, step, array);
      if (!inside(context, step, node, array, array.content.children[index], deeper) && gives_up(context, passed))
        break;
    }
    return passed;
  }

  GATEHOUSE_SMALL_FRAME static bool branches(Context& context, const Step& step, const Value& value, Depth depth) {
    const std::uint32_t undecided_count = context.undecided_count;
    const Branch* const open = context.open_branches(*step.branches, value, depth);
    const bool wants_all = step.op == Op::one || depth.is_tracking();
    std::uint32_t passing = 0;
    const Branch* branch = open;
    if (step.branches->object_index != nullptr || step.branches->string_index != nullptr) {
      branch = context.indexed_branches(*step.branches, open, value, depth);
    }
    for (; branch != nullptr; branch = branch->next) {
      context.budget.spend(1);
      const bool passed = depth.is_tracking() ? context.passes(*branch->node, value, depth)
                                              : Verdict::apply(context, *branch->node, value, depth.in_place());
      if (passed && (++passing == 2 ? step.op == Op::one : !wants_all)) break;
    }
    if (step.op == Op::any ? passing != 0 : passing == 1 && context.undecided_count == undecided_count) return true;
    if (passing != 0 && context.has_excused_since(undecided_count)) return true;
    if constexpr (Explains) {
      const Node* meant = passing == 0 ? best_match(context, *step.branches, open, value, depth.tracking(false),
                                                    context.collector->closest_branches)
                                       : nullptr;
      if (meant != nullptr && !in_place(context, step, *meant, value, depth)) return false;
      context.collector->report_union(step, value, passing, depth);
    }
    return false;
  }

  static bool property_names(Context& context, const Step& step, const Value& object, Depth depth) {
    bool passed = context.spend(object.content.size);
    for (const json::Member& member : object.members()) {
      // A key must be loaded before anything takes it for a string.
      if (context.load(member.key, depth) && context.passes(*step.node, member.key, depth.inside())) continue;
      if constexpr (Explains) context.collector->report_name(step, object, member);
      if (gives_up(context, passed)) break;
    }
    return passed;
  }

  static bool contains(Context& context, const Step& step, const Value& array, Depth depth) {
    const ContainsRules& rules = *step.contains;
    const bool has_most = rules.most != ContainsRules::no_most;
    const bool annotates = rules.annotates && depth.is_tracking();
    const std::uint32_t undecided_count = context.undecided_count;
    std::uint32_t found = 0;
    for (std::uint32_t index = 0; index < array.content.size && context.spend(1); ++index) {
      if (found >= rules.least && !has_most && !annotates) break;
      if (!context.passes(*rules.node, array.content.children[index], depth.inside())) continue;
      ++found;
      if (annotates) context.note_evaluated(index);
    }
    if (found < rules.least) return report(context, step, array);
    return !has_most || (found <= rules.most && context.undecided_count == undecided_count) ||
           context.has_excused_since(undecided_count) || report(context, step, array, 1);
  }

  GATEHOUSE_SMALL_FRAME static bool unevaluated(Context& context, const Step& step, const Value& value, Depth depth) {
    const UnevaluatedRules& rules = *step.unevaluated;
    const Node* rest = value.is_object() ? rules.properties : value.is_array() ? rules.items : nullptr;
    const std::size_t start = context.evaluated.size();
    bool passed = true;
    if (!in_place(context, step, *rules.others, value, rest != nullptr ? depth.tracking(true) : depth) &&
        gives_up(context, passed)) {
      return context.forget_evaluated(start);
    }
    if (rest == nullptr) return passed;
    if (!context.load(value, depth) || !context.spend(value.content.size)) return context.forget_evaluated(start);
    context.make_evaluated_bitmap(start, value);
    for (std::size_t index = 0; index < value.content.size; ++index) {
      if ((context.evaluated[start + index / 32] >> index % 32 & 1) != 0) continue;
      const Value& child = value.content.children[value.is_object() ? 2 * index + 1 : index];
      if (!inside(context, step, *rest, value, child, depth.inside()) && gives_up(context, passed)) break;
    }
    context.forget_evaluated(start);
    return (!depth.is_tracking() || context.note_evaluated(Context::all_children)) && passed;
  }
};

extern template class Evaluator<false>;

}  // namespace gatehouse::schema
