#include "condition/evaluation.hpp"

#include <utility>

#include "base/utf8.hpp"

namespace gatehouse::condition {
namespace {

using json::Value;
using Op = Term::Op;

}  // namespace

void Evaluation::begin(json::Document& document, const Value& state, bool host_knows_keys) {
  next_round(document, state, host_knows_keys);
  read_members(ConditionSet::whole_state, state);
}

void Evaluation::bind_item(const Term& quantifier, const Value& item) {
  const std::span<const Fact> facts = set_.operands(quantifier).subspan(1);
  for (const Fact fact : facts) forget(fact);
  slots_[facts[0]] = {.value = &item, .round = round_};
}

const Value& Evaluation::find(Fact fact) {
  const Fact parent = set_.parent_of(fact);
  const Value& object = value(parent);
  if (set_.kind_of(fact) != FactKind::member) return find_derived(fact, object);
  if (slots_[parent].members_round != round_) {
    read_members(parent, object);
    if (slots_[fact].round == round_) return *slots_[fact].value;
  }
  // What cannot be read may or may not have the member.
  return object.is_foreign() ? object : Value::missing;
}

const Value& Evaluation::find_derived(Fact fact, const Value& parent) {
  const FactKind kind = set_.kind_of(fact);
  const bool has_it = parent.is_array() || (parent.is_string() && kind == FactKind::length);
  if (has_it && !document_->load(parent)) return Value::missing;
  if (parent.is_foreign()) return parent;  // NOLINT(bugprone-return-const-ref-from-parameter)
  // An item has a value only while it is bound.
  if (!has_it || kind == FactKind::item) return Value::missing;
  const std::span<const Value> items = parent.items();
  const Value* found = &Value::missing;
  if (kind == FactKind::length) {
    charge_item(parent.string().size() / 4);
    const std::size_t length = parent.is_array() ? items.size() : utf8::count_code_points(parent.string());
    found = &(derived(fact, parent).length = json::number_value(static_cast<double>(length)));
  } else {
    const auto size = static_cast<double>(items.size());
    const double written = set_.facts()[fact].numeric;
    const double position = written < 0 ? size + written : written;
    if (position >= 0 && position < size) found = &items[static_cast<std::size_t>(position)];
  }
  slots_[fact] = {.value = found, .round = round_};
  return *found;
}

void Evaluation::read_members(Fact parent, const Value& object) {
  slots_[parent].members_round = round_;
  if (!object.is_object()) return;
  const Symbols& facts = set_.facts();
  const std::span<const json::Member> members = loaded(object).members();
  charge_item(members.size());
  for (const json::Member& member : members) {
    if (member.key.is_pending() && (host_knows_keys_ || !document_->load(member.key))) continue;
    const Fact fact = facts.find_string(member.key, member.key.head, parent);
    if (fact == none) continue;
    slots_[fact].value = &member.value;
    slots_[fact].round = round_;
  }
}

Literal Evaluation::look_up(Fact fact) {
  const Literal found = literal_of(value(fact));
  slots_[fact].literal_round = round_;
  return slots_[fact].literal = found;
}

Literal Evaluation::literal_of(const Value& value) {
  if (value.is_string()) {
    if (!document_->load(value)) return none;
    charge_item(value.content.size / 16);
    return set_.literals().find_string(value, json::padded_key_head(value.content.bytes, value.content.size));
  }
  if (value.is_boolean()) return value.is_true() ? ConditionSet::true_literal : ConditionSet::false_literal;
  if (value.is_number()) return set_.literals().find_number(value);
  return value.is_null() ? ConditionSet::null_literal : none;
}

[[gnu::always_inline]] inline Truth Evaluation::one_of(const Term& test) {
  const Literal found = literal(test.fact);
  for (const Literal wanted : set_.operands(test)) {
    if (found == wanted) return Truth::yes;
  }
  return (type_bit(value(test.fact)) & test.mask) != 0 ? Truth::no : Truth::undecided;
}

Truth Evaluation::truth(TermId id) {
  const Term& term = set_.term(id);
  if (term.op == Op::one_of) return one_of(term);
  if (term.is_test()) return other_test(term);
  const std::span<const TermId> operands = set_.operands(term);
  if (term.op == Op::negation) {
    const Truth inner = truth(operands[0]);
    return inner == Truth::undecided ? inner : truth_of(inner == Truth::no);
  }
  if (term.op == Op::named) {
    Memo& memo = memos_[term.fact];
    if (std::exchange(memo.version, version_) != version_) memo.truth = truth(operands[0]);
    return memo.truth;
  }
  const Truth decisive = truth_of(term.op == Op::any);
  Truth result = truth_of(term.op == Op::all);
  for (const TermId operand : operands) {
    const Term& part = set_.term(operand);
    const Truth found = part.op == Op::one_of ? one_of(part) : truth(operand);
    if (found == decisive) return found;
    if (found == Truth::undecided) result = found;
  }
  return result;
}

}  // namespace gatehouse::condition
