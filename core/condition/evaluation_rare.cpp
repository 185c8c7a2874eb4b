// What an Evaluation does once, or only for explanations and searches. It stands apart to be compiled for size.
#include <utility>

#include "condition/evaluation.hpp"

namespace gatehouse::condition {

using json::Value;
using Op = Term::Op;

Evaluation::Evaluation(const ConditionSet& set) : set_(set), slots_(set.facts().size()), memos_(set.name_count()) {
  for (const regex::Pattern& pattern : set.patterns()) matchers_.emplace_back(pattern);
}

void Evaluation::make_derived() { derived_ = std::vector<Derived>(slots_.size()); }

void Evaluation::assume(Fact fact, const Value& value) {
  slots_[fact] = {.value = &value, .round = round_};
  ++version_;
}

void Evaluation::collect_causes(TermId id, Ids& causes, bool into_names) {
  ++walk_;
  collect_unseen(id, causes, into_names);
}

void Evaluation::collect_unseen(TermId id, Ids& causes, bool into_names) {
  const Term& term = set_.term(id);
  const bool is_whole = term.op == Op::negation || term.op == Op::named;
  if (term.is_test() || term.count == 0 || (is_whole && !into_names)) return causes.push_back(id);
  if (term.op == Op::named && std::exchange(memos_[term.fact].walk, walk_) == walk_) return;
  const Truth result = truth(id);
  for (const TermId operand : set_.operands(term)) {
    if (is_whole || truth(operand) == result) collect_unseen(operand, causes, into_names);
  }
}

std::uint32_t Evaluation::bind_unknown_item(const Term& quantifier) {
  budget_.steps = set_.work_limit;
  std::uint32_t position = 0;
  for (const Value& item : loaded(value(quantifier.fact)).items()) {
    const Truth found = judge_item(quantifier, item);
    if (budget_.exhausted()) break;
    if (found == Truth::undecided) return position;
    ++position;
  }
  return none;
}

}  // namespace gatehouse::condition
