// Judges conditions against one state at a time, in Kleene's three-valued logic: a missing or wrongly
// typed fact is undecided, and so is its negation.
//
// Nothing is cleared between states. What is known of a fact carries the number of the round in which
// it was learnt, so a state costs only what its conditions look at.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "condition/condition_set.hpp"

namespace gatehouse::condition {

inline Truth truth_of(bool holds) { return holds ? Truth::yes : Truth::no; }

class Evaluation {
 public:
  /// The set must be finished, and must outlive this.
  explicit Evaluation(const ConditionSet& set);

  /// If the document has failed() afterwards, the answers mean nothing.
  /// With `host_knows_keys`, the document's host was given ConditionSet::facts(), so a pending key names no fact.
  void begin(json::Document& document, const json::Value& state, bool host_knows_keys = false);

  /// Begins a state whose members a host, which knows the keys, then adds one by one.
  void begin_empty(json::Document& document) {
    next_round(document, some_object, true);
    slots_[ConditionSet::whole_state].members_round = round_;
  }
  void add_member(Fact fact, const json::Value& value) { slots_[fact] = {&value, round_, 0, none, 0}; }
  /// For a string whose text no test needs. `literal` is the one that it equals, or `none`.
  void add_string_member(Fact fact, Literal literal) { slots_[fact] = {&some_string, round_, 0, literal, round_}; }

  /// Changes one fact of the state, for a search. The facts within it must be forgotten too.
  void assume(Fact fact, const json::Value& value);
  /// The fact is looked up again in its parent.
  void forget(Fact fact) { slots_[fact] = {}; }
  /// For an ANY or ALL: binds the first item for which its condition is unknown, and returns the position.
  /// `none` if there is no such item within the work limit.
  std::uint32_t bind_unknown_item(const Term& quantifier);

  Truth truth(TermId id);
  bool holds(TermId id) { return id != ConditionSet::never && truth(id) == Truth::yes; }

  /// Value::missing if the state lacks it. It may still be pending.
  const json::Value& value(Fact fact) { return slots_[fact].round == round_ ? *slots_[fact].value : find(fact); }
  /// Whether a fact is there, without a search. It is a member of the state, or read_members() has read its parent.
  bool states(Fact fact) const { return slots_[fact].round == round_; }
  void read_members(Fact parent, const json::Value& object);
  /// Nothing unless the fact is a string. With `is_folded`, its letter case is taken out.
  std::optional<std::string_view> text(Fact fact, bool is_folded);
  /// Null unless the fact is the text of an IP address.
  const Address* address(Fact fact);
  /// The literal that the fact equals, or `none`.
  Literal literal(Fact fact) { return slots_[fact].literal_round == round_ ? slots_[fact].literal : look_up(fact); }
  /// The same for any part of the state.
  Literal literal_of(const json::Value& value);
  /// Readable, one level deep; Value::missing if it could not be read.
  const json::Value& loaded(const json::Value& value) {
    return *(document_->load(value) ? &value : &json::Value::missing);
  }

  /// Adds the tests and negations that made a term come out as it did. With `into_names`, also those
  /// within named conditions; otherwise the names stand for them.
  void collect_causes(TermId id, Ids& causes, bool into_names);

 private:
  struct Slot {
    const json::Value* value = nullptr;
    std::uint32_t round = 0;
    /// When the slots of its members were filled.
    std::uint32_t members_round = 0;
    Literal literal = none;
    std::uint32_t literal_round = 0;
  };
  struct Memo {
    std::uint64_t version = 0;
    std::uint64_t walk = 0;
    Truth truth = Truth::undecided;
  };

  /// What was worked out from a fact's value, so that many tests of it do that once.
  struct Derived {
    const json::Value* source = nullptr;
    std::uint64_t version = 0;
    bool has_folded = false;
    bool has_address = false;
    std::string folded;
    std::optional<Address> address;
    /// For the fact that is a length.
    json::Value length{};
  };

  // Only their kinds are ever read.
  static constexpr json::Value some_object{.head = static_cast<std::uint32_t>(json::Kind::object), .content = {}};
  static constexpr json::Value some_string{.head = static_cast<std::uint32_t>(json::Kind::string), .content = {}};

  void next_round(json::Document& document, const json::Value& state, bool host_knows_keys) {
    if (++round_ == 0) {
      for (Slot& slot : slots_) slot = {};
      round_ = 1;
    }
    ++version_;
    document_ = &document;
    host_knows_keys_ = host_knows_keys;
    slots_[ConditionSet::whole_state].value = &state;
    slots_[ConditionSet::whole_state].round = round_;
  }
  /// For work that is done once for a fact of the state, but again for each visit of an item.
  void charge_item(std::size_t steps) {
    if (open_quantifiers_ != 0) budget_.spend(static_cast<std::int64_t>(steps));
  }
  const json::Value& find(Fact fact);
  const json::Value& find_derived(Fact fact, const json::Value& parent);
  /// Makes a list's item the one that an ANY or ALL looks at.
  void bind_item(const Term& quantifier, const json::Value& item);
  Literal look_up(Fact fact);
  Truth one_of(const Term& test);

  // evaluation_rare.cpp
  void make_derived();
  void collect_unseen(TermId id, Ids& causes, bool into_names);

  // tests.cpp
  /// What is kept for the fact, emptied if it was for another value.
  Derived& derived(Fact fact, const json::Value& source);
  Truth other_test(const Term& test);
  /// `operand` is a literal, or the other fact.
  Truth compare(const Term& test, const json::Value& subject, std::uint32_t operand);
  Truth compare_text(const Term& test, std::uint32_t operand);
  Truth order(const Term& test, const json::Value& left, const json::Value& right);
  Truth equal(const json::Value& left, const json::Value& right, bool ignores_case);
  Truth has_item(const json::Value& list, const json::Value& sought, bool ignores_case);
  Truth search(std::string_view text, std::string_view sought);
  Truth in_network(const Term& test);
  Truth in_listed_network(const Address& address, const json::Value& networks);
  Truth in_percent(const Term& test, const json::Value& id);
  Truth matches_pattern(const Term& test);
  Truth judge_item(const Term& quantifier, const json::Value& item);
  Truth quantify(const Term& quantifier, const json::Value& list);

  const ConditionSet& set_;
  json::Document* document_ = nullptr;
  bool host_knows_keys_ = false;
  std::vector<Slot> slots_;
  /// One for each named condition, which is evaluated once however many others use it.
  std::vector<Memo> memos_;
  /// By fact. It stays empty until a test needs it.
  std::vector<Derived> derived_;
  std::vector<regex::Matcher> matchers_;
  /// Each outermost test has a new one, so that no answer depends on which tests ran before.
  Budget budget_;
  std::uint32_t open_quantifiers_ = 0;
  std::uint32_t round_ = 0;
  std::uint64_t version_ = 0;
  std::uint64_t walk_ = 0;
};

}  // namespace gatehouse::condition
