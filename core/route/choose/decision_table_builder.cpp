#include "base/sorted_words.hpp"
#include "route/choose/decision_table.hpp"

namespace gatehouse::route {
namespace {

// Past these bounds the index is as quick, and far smaller.
constexpr std::size_t most_gates = 2048;
constexpr std::size_t most_words = std::size_t{1} << 17;

}  // namespace

class DecisionTableBuilder {
 public:
  DecisionTableBuilder(DecisionTable& table, const Listing& listing, const Map& map)
      : table_(table), listing_(listing), map_(map), set_(map.conditions) {}

  /// False if the table is of no use.
  bool build(Chooser& chooser) {
    if (listing_.forms.empty() || map_.gates.size() > most_gates) return false;
    // A switch that is a named condition may depend on any fact.
    for (const Switch* flag : map_.switches()) {
      if (flag->fact == none) return false;
    }
    std::vector<std::uint64_t> by_priority;
    for (GateId gate = 0; gate < map_.gates.size(); ++gate) {
      if (map_.gates[gate].active) by_priority.push_back(std::uint64_t{~priority_of(gate)} << 32 | gate);
    }
    sort_words(by_priority);
    Ids order;
    for (const std::uint64_t word : by_priority) order.push_back(static_cast<GateId>(word));
    const auto count = static_cast<std::uint32_t>(order.size());
    table_.width_ = (count + 64 + 127) / 128 * 2;
    if (listing_.forms.size() > most_words / table_.width_) return false;
    table_.rows_ = std::vector<std::uint64_t>(listing_.forms.size() * table_.width_);
    table_.places_ = std::vector<DecisionTable::Place>(count);
    last_test_ = Ids(set_.literals().size(), none);
    for (const Fact fact : chooser.own_facts()) {
      const Fact member = set_.parent_of(fact) == ConditionSet::whole_state ? fact : map_.context;
      for (std::uint32_t form = listing_.starts[member]; form < listing_.starts[member + 1]; ++form)
        row_of(form)[0] = DecisionTable::own_facts;
    }

    json::Document empty;
    chooser.state().begin_empty(empty);
    chooser.read_situation();
    table_.no_gate_ = chooser.fall_back(Outcome::stay, Reason::no_gate_applies);
    bool settles_any = false;
    std::uint32_t end_of_priority = count;
    for (place_ = count; place_-- != 0;) {
      if (place_ + 1 < count && priority_of(order[place_]) != priority_of(order[place_ + 1]))
        end_of_priority = place_ + 1;
      const GateId id = order[place_];
      const Gate& gate = map_.gates[id];
      const Assessment assessment = chooser.assess(gate);
      // These two could turn on the state's other facts.
      const bool opens =
          assessment.blocks == 0 && gate.blocked_if == ConditionSet::never && gate.destinations.size() == 1;
      const std::uint64_t members = add(gate.applies, false) | (opens ? 0 : DecisionTable::unsettled);
      table_.places_[place_] = {members, end_of_priority, chooser.open(id, assessment)};
      settles_any = settles_any || (members & DecisionTable::unsettled) == 0;
    }
    return settles_any;
  }

 private:
  std::uint32_t priority_of(GateId gate) const { return map_.gates[gate].priority; }
  std::uint64_t* row_of(std::uint32_t form) { return &table_.rows_[std::size_t{form} * table_.width_]; }

  /// Marks the forms that make the term false, or true if it `is_negated`. Returns the bits for Place::members.
  std::uint64_t add(TermId id, bool is_negated) {
    const Term& term = set_.term(id);
    const std::span<const std::uint32_t> operands = set_.operands(term);
    if (!budget_.spend(1 + term.count)) return DecisionTable::unsettled;
    if (term.op == Term::Op::one_of) return add_test(id, is_negated);
    if (term.is_test() || term.op == (is_negated ? Term::Op::all : Term::Op::any)) return DecisionTable::unsettled;
    std::uint64_t members = 0;
    for (const TermId operand : operands) members |= add(operand, is_negated != (term.op == Term::Op::negation));
    return members;
  }

  std::uint64_t add_test(TermId id, bool is_negated) {
    const Term& test = set_.term(id);
    const bool judges_strings = (test.mask >> static_cast<unsigned>(json::Kind::string) & 1) != 0;
    if (!judges_strings || !listing_.numbers_strings_of(test.fact)) return DecisionTable::unsettled;
    const std::uint32_t first = listing_.starts[test.fact] + 1;
    const std::uint32_t end = listing_.starts[test.fact + 1];
    budget_.spend(end - first);
    std::uint64_t member = row_of(first)[0];
    if (member == 0) member = last_member_ <<= 1;
    for (const Literal literal : set_.operands(test)) last_test_[literal] = id;
    for (std::uint32_t form = first; form < end; ++form) {
      std::uint64_t* row = row_of(form);
      row[0] = member;
      const bool holds = form != first && last_test_[listing_.forms[form].literal] == id;
      if (holds == is_negated) row[1 + place_ / 64] |= std::uint64_t{1} << place_ % 64;
    }
    // The word has run out of bits, or the router's own rules read the member.
    return member <= DecisionTable::own_facts ? DecisionTable::unsettled : member;
  }

  DecisionTable& table_;
  const Listing& listing_;
  const Map& map_;
  const ConditionSet& set_;
  /// Once it is spent, the gates that remain are left to the chooser.
  Budget budget_{2'000'000};
  std::uint32_t place_ = 0;
  std::uint64_t last_member_ = DecisionTable::unsettled;
  /// By literal: the latest test that has it.
  Ids last_test_;
};

DecisionTable::DecisionTable(const Listing& listing, Chooser& chooser) {
  if (DecisionTableBuilder(*this, listing, chooser.map()).build(chooser)) return;
  width_ = 0;
  rows_ = std::vector<std::uint64_t>();
}

}  // namespace gatehouse::route
