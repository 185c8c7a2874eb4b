// The rules: which gates can open for a state, which of them wins, and what happens if none does.
// Routing, explaining, checking a transition and analysing a map all rest on assess().
#pragma once

#include "condition/evaluation.hpp"
#include "route/choose/index.hpp"
#include "route/explain/reasons.hpp"
#include "route/map/map.hpp"

namespace gatehouse::route {

/// What holds for a state, whatever the gate.
struct Situation {
  /// They shut every gate.
  Reasons barriers = 0;
  /// They shut every gate that does not lead to the gatehouse.
  Reasons gatehouse_rule = 0;
  NodeId owner = none;
  NodeId domain_owner = none;
  /// The last two nodes of the return path.
  NodeId return_to = none;
  NodeId return_after = none;
  bool bounded_evidence = false;
};

/// What follows if a gate that applies is taken to one of its destinations.
struct Assessment {
  /// The gate can open if there are none.
  Reasons blocks = 0;
  NodeId destination = none;
  NodeId owner = none;
  /// The gate's return target, not that of the return path.
  NodeId return_target = none;
  bool crosses_owners = false;
  bool bounded = false;
};

/// A gate's `priority` and then the six priorities as one number, the first in its highest bits. The greater rank wins.
using Rank = std::uint64_t;
/// Which of the six, from 1, tells two ranks apart; 0 if their `priority` does.
int deciding_priority(Rank first, Rank second);

class Chooser {
 public:
  explicit Chooser(const Map& map) : map_(map), state_(map.conditions), index_(map) {}

  /// Give it the state with begin(), then call read_situation() or choose().
  Evaluation& state() { return state_; }
  Index& index() { return index_; }
  const Map& map() const { return map_; }

  /// All that read_situation() and assess() read of a state, apart from conditions and a service's switch.
  std::array<Fact, 10> own_facts() const {
    const auto& fact = map_.fact;
    return {fact.actor,
            fact.state,
            fact.owner,
            fact.evidence,
            fact.domain,
            fact.return_path,
            fact.key,
            map_.portcullis.fact,
            map_.owner_conflict.fact,
            map_.edge_conflict.fact};
  }

  const Situation& read_situation();
  const Situation& situation() const { return situation_; }
  /// Reads the situation first.
  CompactDecision choose();
  /// The same without the index: the oracle against which tests check the index.
  CompactDecision choose_by_scan();
  /// After a decision that opened a gate or was a tie.
  Rank winning_rank() { return rank(map_.gates[best_gate_], best_); }

  /// After a decision: a gate could have opened, but one of a higher priority is undecided.
  bool is_held_back() const { return is_held_back_; }

  /// Whether it keeps gates of a lower priority shut: it can open, or might if more were known.
  bool holds_back(const Gate& gate);
  /// Whether some gate of a higher priority does that to this one.
  bool is_held_back(const Gate& gate) { return gate.priority < map_.top_priority && any_gate(gate.priority + 1, true); }
  bool applies(const Gate& gate) { return gate.active && state_.holds(gate.applies); }
  /// For the best of the gate's destinations.
  Assessment assess(const Gate& gate);
  Assessment assess(const Gate& gate, NodeId destination);
  Rank rank(const Gate& gate, const Assessment& assessment);

  /// Replaces `current_owner` and `latest_return` with the nodes that the state names.
  NodeId resolve(NodeId node) const {
    return node == current_owner ? situation_.owner : node == latest_return ? situation_.return_to : node;
  }
  bool holds_key(Fact key) { return state_.literal(key) == ConditionSet::true_literal || is_bounded(key); }
  bool is_bounded(Fact key) { return state_.literal(key) == map_.word.bounded; }
  /// A switch whose fact is absent is off.
  [[gnu::always_inline]] Truth truth_of(const Switch& flag) {
    return flag.fact == none || stated(flag.fact) ? state_.truth(flag.term) : Truth::no;
  }
  CompactDecision open(GateId gate, const Assessment& assessment) const;
  /// Keeps the owner and the return path.
  CompactDecision fall_back(Outcome outcome, Reason reason) const;

 private:
  [[gnu::always_inline]] bool stated(Fact fact) { return state_.states(fact) && state_.value(fact).exists(); }
  /// Whether it is a private node that does not admit the actor.
  [[gnu::always_inline]] bool is_closed(NodeId node) {
    return node != none && map_.nodes[node].is_private &&
           !has(map_.nodes[node].admits, state_.literal(map_.fact.actor));
  }
  void read_return_path();
  void check_keys(const Gate& gate, Assessment& assessment);
  /// Among one gate's destinations, the greater number wins.
  int preference(const Gate& gate, NodeId destination) const;
  bool read_context();
  /// Whether a fact that the state has shuts the gate, whatever the missing ones are.
  bool is_ruled_out(const Gate& gate, Reasons blocks);
  /// Whether a gate of at least that priority holds others back or, without `must_hold_back`, is undecided.
  bool any_gate(std::uint32_t least_priority, bool must_hold_back);
  CompactDecision choose_among(std::span<const GateId> gates);
  CompactDecision choose_fallback(std::span<const GateId> gates);

  const Map& map_;
  Evaluation state_;
  Index index_;
  Situation situation_;
  GateId best_gate_ = none;
  Assessment best_;
  bool is_held_back_ = false;
  /// During choose_by_scan().
  bool ignores_index_ = false;
};

}  // namespace gatehouse::route
