#include "gatehouse/route/explanation.hpp"

#include "gatehouse/json/text.hpp"
#include "gatehouse/route/missing_facts.hpp"
#include "gatehouse/route/router.hpp"

namespace gatehouse::route {
namespace {

constexpr std::size_t most_details = 8;
constexpr std::size_t longest_quote = 200;

constexpr std::array priority_messages{
    "priority 1: another gate names the intent",
    "priority 2: another gate names the owner, or is smaller",
    "priority 3: another gate names the state",
    "priority 4: another gate stays with the owner",
    "priority 5: the evidence is bounded, and another gate is reversible",
    "priority 6: another gate has a return",
};

class Details {
 public:
  explicit Details(Reason reason) : text_(message_of(reason)) {}

  void add(std::string_view subject, std::string_view remark = {}) {
    if (++count_ <= most_details)
      append(text_, {count_ == 1 ? ": " : "; ", subject.size() > longest_quote ? "a long test" : subject, remark});
  }

  void add_causes(Decider& decider, TermId term) {
    Ids causes;
    decider.state().collect_causes(term, causes, false);
    for (const TermId cause : causes) {
      const Truth truth = decider.state().truth(cause);
      add(decider.map().conditions.text_of(cause), truth == Truth::yes  ? " is true"
                                                   : truth == Truth::no ? " is false"
                                                                        : " is unknown");
    }
  }

  std::string_view text() const { return text_; }

 private:
  std::string text_;
  std::size_t count_ = 0;
};

/// Writes why the gate lost, and notes what it waits for.
void write_lost_gate(json::Writer& out, Decider& decider, GateId id, MissingFacts& missing) {
  const Gate& gate = decider.map().gates[id];
  const Truth applies = gate.active ? decider.state().truth(gate.applies) : Truth::no;
  out.begin_object().key("gate").string(decider.map().gate_id(id)).key("reasons").begin_array();
  std::string_view status = applies == Truth::no ? "closed" : "undecided";
  if (applies != Truth::yes) {
    write_reasons(out, decider, &gate, scope_faults(decider, gate));
    if (applies == Truth::undecided) missing.note_unknowns(id, gate.applies);
  } else if (const Passage passage = decider.assess(gate); passage.blocks != 0) {
    status = "blocked";
    write_reasons(out, decider, &gate, passage.blocks);
    missing.note_blocks(id, passage.blocks);
  } else if (const Rank rank = decider.rank(gate, passage); rank == decider.winning_rank()) {
    status = "tied";
    write_reasons(out, decider, &gate, bit(Reason::tie));
    for (const TermId preference : {gate.names_intent, gate.names_owner, gate.names_state})
      missing.note_unknowns(id, preference);
  } else {
    status = "outranked";
    write_reason(out, "outranked", priority_messages[deciding_priority(rank, decider.winning_rank()) - 1]);
  }
  out.end_array().key("status").string(status).end_object();
}

std::string summary_of(const Decision& decision, Reason reason) {
  if (reason == Reason::no_reason) return join({"Gate ", decision.gate, " opens to ", decision.destination, "."});
  return join({"No gate opens: ", message_of(reason), "."});
}

}  // namespace

Reasons scope_faults(Decider& decider, const Gate& gate) {
  Evaluation& state = decider.state();
  return bit_if(!gate.active, Reason::inactive) | bit_if(!state.holds(gate.input_states), Reason::input_state) |
         bit_if(!state.holds(gate.actor_scope), Reason::actor_scope) |
         bit_if(!state.holds(gate.open_if), Reason::open_if);
}

void write_reason(json::Writer& out, std::string_view code, std::string_view message) {
  out.begin_object().key("code").string(code).key("message").string(message).end_object();
}

void write_reasons(json::Writer& out, Decider& decider, const Gate* gate, Reasons reasons) {
  const Map& map = decider.map();
  for (; reasons != 0; reasons &= reasons - 1) {
    const Reason reason = first_of(reasons);
    Details details(reason);
    if (reason == Reason::open_if) details.add_causes(decider, gate->open_if);
    if (reason == Reason::blocked_if) details.add_causes(decider, gate->blocked_if);
    if (reason == Reason::missing_key) {
      for (const Fact key : gate->keys) {
        if (!decider.holds_key(key)) details.add(map.conditions.path_of(key));
      }
    }
    if (reason == Reason::missing_fact) {
      for (const Switch* flag : map.barriers()) {
        if (decider.truth_of(*flag) == Truth::undecided) details.add_causes(decider, flag->term);
      }
    }
    write_reason(out, name_of(reason), details.text());
  }
}

void Router::explain(const Input& input, json::Writer& out) {
  const Choice choice = choose(input);
  const Decision decision = name(choice);
  decision.write_members(out.begin_object());
  out.key("message").string(summary_of(decision, choice.reason)).key("lost").begin_array();
  MissingFacts missing(*decider_);
  for (GateId gate = 0; gate < map_->gates.size() && choice.reason != Reason::invalid_state; ++gate) {
    if (gate != choice.gate) write_lost_gate(out, *decider_, gate, missing);
  }
  out.end_array().key("missing").begin_array();
  if (choice.destination == map_->gatehouse) missing.write(out);
  out.end_array().end_object();
}

}  // namespace gatehouse::route
