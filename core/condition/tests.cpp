// What each test means, but for the comparison with exact literals in evaluation.cpp.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "condition/evaluation.hpp"
#include "condition/instant.hpp"
#include "condition/percent.hpp"
#include "json/equality.hpp"
#include "json/hash.hpp"
#include "unicode/properties.hpp"

namespace gatehouse::condition {
namespace {

using json::Value;
using Op = Term::Op;

/// Beyond it, a JavaScript number and the text that it came from may be different integers.
constexpr double max_safe_integer = 9007199254740991;
// A pattern gets this many steps at most, so that one which backtracks gives up soon on a short text.
constexpr std::int64_t steps_for_a_pattern = 2'000'000;
constexpr std::int64_t steps_for_a_byte = 1000;

std::int64_t size_of(std::string_view text) { return static_cast<std::int64_t>(text.size()); }

/// OR over the items or, if `decisive` is `no`, AND.
template <class Items, class Judge>
Truth combine(const Items& items, Truth decisive, const Budget& budget, Judge judge) {
  Truth result = truth_of(decisive == Truth::no);
  for (const auto& item : items) {
    const Truth found = judge(item);
    if (budget.exhausted()) return Truth::undecided;
    if (found == decisive) return found;
    if (found == Truth::undecided) result = found;
  }
  return result;
}

}  // namespace

Evaluation::Derived& Evaluation::derived(Fact fact, const Value& source) {
  if (derived_.empty()) make_derived();
  Derived& kept = derived_[fact];
  if (kept.source != &source || kept.version != version_) {
    kept.source = &source;
    kept.version = version_;
    kept.has_folded = kept.has_address = false;
  }
  return kept;
}

std::optional<std::string_view> Evaluation::text(Fact fact, bool is_folded) {
  const Value& string = value(fact);
  if (!string.is_string() || !document_->load(string)) return std::nullopt;
  if (!is_folded) return string.string();
  Derived& kept = derived(fact, string);
  if (!kept.has_folded) {
    charge_item(string.content.size);
    unicode::fold_text(string.string(), kept.folded);
    kept.has_folded = true;
  }
  return kept.folded;
}

const Address* Evaluation::address(Fact fact) {
  Derived& kept = derived(fact, value(fact));
  if (!kept.has_address) kept.address = Address::parse(text(fact, false).value_or(""));
  kept.has_address = true;
  return kept.address ? &*kept.address : nullptr;
}

Truth Evaluation::other_test(const Term& test) {
  const Value& subject = value(test.fact);
  if (subject.is_foreign()) return test.op == Op::exists && !subject.exists() ? Truth::no : Truth::undecided;
  if (open_quantifiers_ == 0) {
    // The index takes these for false whenever the string does not fit, so they must not run out of steps.
    const bool is_bounded = !test.has_other_fact && (test.op == Op::starts_with || test.op == Op::ends_with ||
                                                     test.op == Op::equals || test.op == Op::order);
    budget_.steps = is_bounded ? std::numeric_limits<std::int64_t>::max() : set_.work_limit;
  }
  const std::span<const std::uint32_t> operands = set_.operands(test);
  switch (test.op) {
    case Op::exists: return Truth::yes;
    case Op::in_network: return in_network(test);
    case Op::in_percent: return in_percent(test, subject);
    case Op::matches_pattern: return matches_pattern(test);
    case Op::matches_schema:
      // A schema fails a foreign value, which NOT would turn into a pass.
      if (!document_->load_all(subject) || json::contains_foreign(subject)) return Truth::undecided;
      if (open_quantifiers_ != 0) json::hash_of(subject, budget_);  // charges the budget for the value's size
      return set_.validator(operands[0]).check(*document_, subject);
    case Op::any_item:
    case Op::all_items: return quantify(test, subject);
    default:
      return combine(operands, Truth::yes, budget_,
                     [&](std::uint32_t operand) { return compare(test, subject, operand); });
  }
}

Truth Evaluation::compare(const Term& test, const Value& subject, std::uint32_t operand) {
  const Value& other = test.has_other_fact ? value(operand) : set_.literals()[operand];
  if (test.op == Op::order) return order(test, subject, other);
  if (test.op == Op::has_item || (test.op == Op::contains && (!subject.is_string() || !set_.looks_into_strings)))
    return has_item(subject, other, test.ignores_case);
  if (test.op == Op::equals && !(test.ignores_case && subject.is_string())) return equal(subject, other, false);
  return compare_text(test, operand);
}

Truth Evaluation::compare_text(const Term& test, std::uint32_t operand) {
  if (!test.has_other_fact && !set_.literals()[operand].is_string()) return Truth::undecided;
  const auto whole = text(test.fact, test.ignores_case);
  const auto part = test.has_other_fact ? text(operand, test.ignores_case) : set_.literals()[operand].string();
  if (!whole || !part) return Truth::undecided;
  if (test.op == Op::contains) return search(*whole, *part);
  budget_.spend(1 + size_of(*part) / 8);
  if (test.op == Op::equals) return truth_of(*whole == *part);
  if (whole->size() < part->size()) return Truth::no;
  const char* start = whole->data() + (test.op == Op::starts_with ? 0 : whole->size() - part->size());
  // Folded text has no padding.
  return truth_of(test.ignores_case ? std::string_view(start, part->size()) == *part
                                    : json::same_padded_bytes(start, part->data(), part->size()));
}

/// Both texts may be a client's, and a search can take the product of their lengths.
Truth Evaluation::search(std::string_view text, std::string_view sought) {
  if (sought.empty()) return Truth::yes;
  budget_.spend(size_of(text) / 4);
  for (std::size_t at = text.find(sought[0]); at != std::string_view::npos; at = text.find(sought[0], at + 1)) {
    if (!budget_.spend(1 + size_of(sought) / 16)) return Truth::undecided;
    if (text.substr(at).starts_with(sought)) return Truth::yes;
  }
  return Truth::no;
}

Truth Evaluation::order(const Term& test, const Value& left, const Value& right) {
  std::optional<int> place;
  if (left.is_number() && right.is_number()) {
    place = json::compare_numbers(left, right);
  } else if (left.is_string() && right.is_string() && (set_.looks_into_strings || !test.has_other_fact) &&
             document_->load(left) && document_->load(right)) {
    budget_.spend(size_of(left.string()) + size_of(right.string()));
    place = compare_instants(left.string(), right.string());
  }
  if (!place) return Truth::undecided;
  return truth_of((test.mask & (*place < 0 ? Term::below : *place == 0 ? Term::at : Term::above)) != 0);
}

/// Two facts that are both null are not known to be the same thing.
Truth Evaluation::equal(const Value& left, const Value& right, bool ignores_case) {
  const bool comparable = left.is_string() || left.is_number() || left.is_boolean();
  if (!comparable || type_bit(left) != type_bit(right) || !document_->load(left) || !document_->load(right))
    return Truth::undecided;
  if (!ignores_case || !left.is_string()) return truth_of(json::equal(left, right, budget_));
  budget_.spend(size_of(left.string()) + size_of(right.string()));
  std::array<std::string, 2> folded;
  unicode::fold_text(left.string(), folded[0]);
  unicode::fold_text(right.string(), folded[1]);
  return truth_of(folded[0] == folded[1]);
}

Truth Evaluation::has_item(const Value& list, const Value& sought, bool ignores_case) {
  if (!list.is_array() || !loaded(list).is_array() || sought.is_foreign()) return Truth::undecided;
  return combine(list.items(), Truth::yes, budget_, [&](const Value& item) {
    budget_.spend(1);
    return equal(item, sought, ignores_case);
  });
}

Truth Evaluation::in_network(const Term& test) {
  const Address* found = address(test.fact);
  if (found == nullptr) return Truth::undecided;
  const std::span<const std::uint32_t> networks = set_.operands(test);
  if (test.has_other_fact) return in_listed_network(*found, value(networks[0]));
  const auto after = std::ranges::partition_point(
      networks, [&](std::uint32_t network) { return set_.network(network).first <= *found; });
  return truth_of(after != networks.begin() && set_.network(after[-1]).contains(*found));
}

/// `networks` is one network, or a list of them.
Truth Evaluation::in_listed_network(const Address& address, const Value& networks) {
  if (!networks.is_string() && !networks.is_array()) return Truth::undecided;
  return combine(json::one_or_many(loaded(networks)), Truth::yes, budget_, [&](const Value& written) {
    budget_.spend(20 + (written.is_string() ? written.content.size / 8 : 0));
    const auto network = written.is_string() ? Network::parse(loaded(written).string()) : std::nullopt;
    return network ? truth_of(network->contains(address)) : Truth::undecided;
  });
}

Truth Evaluation::in_percent(const Term& test, const Value& id) {
  const bool is_whole_number = id.is_integer() && std::abs(id.numeric) <= max_safe_integer;
  // Adding zero turns -0 into 0.
  const std::string digits = is_whole_number ? json::number_text(id.numeric + 0.0) : std::string();
  const auto spelling = is_whole_number ? std::string_view(digits) : text(test.fact, false);
  if (!spelling) return Truth::undecided;
  budget_.spend(size_of(*spelling));
  const std::span<const std::uint32_t> operands = set_.operands(test);
  return truth_of(bucket_of(*spelling, set_.literals()[operands[1]].string()) < operands[0]);
}

Truth Evaluation::matches_pattern(const Term& test) {
  const auto subject = text(test.fact, false);
  if (!subject) return Truth::undecided;
  const std::int64_t granted = std::min(budget_.steps, steps_for_a_pattern + steps_for_a_byte * size_of(*subject));
  Budget own{granted};
  const Truth found = matchers_[set_.operands(test)[0]].search(*subject, own);
  budget_.spend(granted - own.steps);
  return found;
}

Truth Evaluation::judge_item(const Term& quantifier, const Value& item) {
  budget_.spend(2 + quantifier.count);
  bind_item(quantifier, item);
  ++open_quantifiers_;
  const Truth found = truth(set_.operands(quantifier)[0]);
  --open_quantifiers_;
  return found;
}

Truth Evaluation::quantify(const Term& quantifier, const Value& list) {
  if (!list.is_array() || !loaded(list).is_array()) return Truth::undecided;
  return combine(list.items(), truth_of(quantifier.op == Op::any_item), budget_,
                 [&](const Value& item) { return judge_item(quantifier, item); });
}

}  // namespace gatehouse::condition
