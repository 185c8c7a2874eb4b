#include "route/choose/listing.hpp"

#include <utility>

namespace gatehouse::route {

Listing::Listing(const Map& map) {
  const ConditionSet& set = map.conditions;
  std::vector<Ids> literals(set.facts().size());
  std::vector<std::uint8_t> needs_text(set.facts().size());
  // The router's own rules compare these with literals that no condition need have.
  for (const Fact fact : {map.fact.actor, map.fact.state, map.fact.owner, map.fact.evidence, map.fact.domain})
    needs_text[fact] = 1;
  for (TermId id = 0; id < set.term_count(); ++id) {
    const Term& test = set.term(id);
    if (!test.is_test()) continue;
    if (test.has_other_fact) needs_text[set.keyed_part_of(set.other_fact(test))] = 1;
    const Fact keyed = set.keyed_part_of(test.fact);
    const bool needs_no_text = test.op == Term::Op::one_of || test.op == Term::Op::exists;
    if (!needs_no_text || keyed != test.fact || test.fact == ConditionSet::whole_state) needs_text[keyed] = 1;
    if (test.op != Term::Op::one_of) continue;
    for (const Literal literal : set.operands(test)) literals[test.fact].push_back(literal);
  }
  if (map.state_schema || needs_text[ConditionSet::whole_state] != 0) return;

  Ids last_fact(set.literals().size(), none);
  for (Fact fact = 0; fact < set.facts().size(); ++fact) {
    starts.push_back(static_cast<std::uint32_t>(forms.size()));
    if (set.parent_of(fact) != ConditionSet::whole_state || set.kind_of(fact) != FactKind::member) continue;
    forms.push_back({fact, has_value});
    if (needs_text[fact] != 0) continue;
    forms.push_back({fact, none});
    for (const Literal literal : literals[fact]) {
      if (set.literals()[literal].is_string() && std::exchange(last_fact[literal], fact) != fact)
        forms.push_back({fact, literal});
    }
  }
  starts.push_back(static_cast<std::uint32_t>(forms.size()));
}

void Listing::write(json::Writer& out, const ConditionSet& set) const {
  if (forms.empty()) return void(out.null());
  out.begin_array();
  for (std::uint32_t form = 0; form < forms.size();) {
    const Fact fact = forms[form].fact;
    out.begin_array().string(set.facts()[fact].string()).number(form++);
    if (numbers_strings_of(fact)) {
      out.begin_array();
      while (++form < starts[fact + 1]) out.string(set.literals()[forms[form].literal].string());
      out.end_array();
    }
    out.end_array();
  }
  out.end_array();
}

}  // namespace gatehouse::route
