// The state of one evaluation: its budget, its annotations and its memo.
//
// It never passes what it could not decide. A limit halts it for good. A foreign value (one that JSON cannot hold)
// fails and is counted as undecided, and `not`, `if`, `oneOf` and `contains` fail if that count rose in their
// subschemas. A document that excuses its foreign values turns that round: whatever depends on one passes.
//
// An evaluation that has grown costly starts to memoize its verdicts, so that a schema whose references fan out gets an
// answer long before the budget is gone.
//
// The budget grows with the document, whose size depends on how it came: a text has white space, and a host's value is
// known only as far as it was read. So the size gives a first estimate, and an evaluation that comes near it is held to
// an allowance that depends on the JSON value alone.
#pragma once

#include <cstdint>
#include <vector>

#include "gatehouse/json/document.hpp"
#include "schema/evaluate/cache.hpp"
#include "schema/program/program.hpp"

namespace gatehouse::schema {

class Collector;

/// How deep the evaluation stands, in one word so that it travels in a register:
///
///   bits 0 to 14   the level: how many containers are around the value
///   bit 15         whether evaluated children are tracked
///   bits 16 to 31  how many more subschemas may be applied within each other; negative once that is exceeded
///
/// The last field bounds the recursion, and so the stack.
class Depth {
 public:
  /// For a subschema that applies to the same value.
  Depth in_place() const { return Depth(bits_ - one_application); }
  /// For a member or an item.
  Depth inside() const {
    const std::int32_t gained = level() < levels_with_credit ? credit_per_level : -1;
    return Depth((bits_ & ~tracking_flag) + 1 + gained * one_application);
  }
  Depth tracking(bool on) const { return Depth(on ? bits_ | tracking_flag : bits_ & ~tracking_flag); }

  /// Subschemas apply each other too deeply: they loop, or the stack is in danger.
  bool is_past_limit() const { return bits_ < 0; }
  /// Some `unevaluated*` wants to know which children are evaluated.
  bool is_tracking() const { return !is_tiny_tier && (bits_ & tracking_flag) != 0; }
  /// The containers around the value.
  std::size_t level() const { return static_cast<std::size_t>(bits_ & (tracking_flag - 1)); }

  static Depth start() { return Depth(initial_credit * one_application); }
  /// As near to the limits as any value can be that a read plan reaches by this level.
  static Depth below_plan(std::int32_t level) {
    return Depth(level + (initial_credit - credit_per_level) * one_application);
  }

 private:
  static constexpr std::int32_t tracking_flag = 1 << 15;
  static constexpr std::int32_t one_application = 1 << 16;

  /// The longest chain of `$ref`, `allOf` and the like on the root value. A loop is stopped after this many.
  static constexpr std::int32_t initial_credit = 500;
  /// A recursive schema passes through a few more subschemas at each level of the document, so each level adds these.
  static constexpr std::int32_t credit_per_level = 15;
  /// Deeper levels cost one instead, so that the stack stays bounded whatever the limit on a document's depth.
  static constexpr std::size_t levels_with_credit = 512;
  static_assert(initial_credit + credit_per_level * levels_with_credit <= INT16_MAX);
  static_assert(Limits::max_depth < tracking_flag);

  explicit Depth(std::int32_t bits) : bits_(bits) {}

  std::int32_t bits_;
};

enum class Halt : std::uint8_t { none, work_limit, nesting_limit, document_fault, callback_failed, enough_errors };

class Context {
 public:
  /// In `evaluated`: every child is evaluated.
  static constexpr std::uint32_t all_children = ~std::uint32_t{0};

  Context(const Program& program, Cache& cache, json::Document& document)
      : program(program), cache(cache), document(document) {
    budget.steps = granted_ = program.base_work;
    slow_path_below =
        program.has_dynamic_scope ? INT64_MAX / 2 : program.base_work - std::min(program.base_work, fast_path_work);
    grant(document.size());
  }

  /// Ends the evaluation for good. Returns false.
  bool stop(Halt cause) {
    if (halt == Halt::none) halt = cause;
    slow_path_below = INT64_MAX / 2;
    ++undecided_count;
    return false;
  }
  /// For a value that can be called neither valid nor invalid. Returns false.
  bool note_undecided() {
    ++undecided_count;
    return false;
  }
  /// Whether a foreign value may pass the node, which any but `false` allows if the document excuses it.
  bool excuses(const Node& node) {
    if (!document.excuses_foreign() || node.allowed == kinds::foreign) return false;
    ++undecided_count;
    return true;
  }
  /// Whether an excused value was met since the count stood at this.
  bool has_excused_since(std::uint32_t count) const { return undecided_count != count && document.excuses_foreign(); }
  bool spend(std::int64_t steps) { return budget.spend(steps) || stop(Halt::work_limit); }
  /// Pays for one more subschema, unless a limit forbids it.
  bool may_go_on(std::int64_t steps, Depth depth) {
    if (halt != Halt::none || !spend(steps)) return note_undecided();
    return !depth.is_past_limit() || stop(Halt::nesting_limit);
  }
  bool decide(Truth truth) { return truth == Truth::undecided ? stop(Halt::work_limit) : truth == Truth::yes; }

  /// Makes a value readable, one level deep. False if it cannot be.
  bool load(const json::Value& value, Depth depth) { return !value.is_pending() || load_pending(value, depth); }
  /// To the bottom. False if anything in it is foreign.
  bool load_whole(const json::Value& value, Depth depth);

  /// Whether an assertion holds: a step that applies no subschema.
  bool holds(const Step& step, const json::Value& value, Depth depth);
  /// The same for `const` and `enum` on a string.
  bool is_listed(const Step& step, const json::Value& string, Depth depth);
  /// False also if a limit stopped the search.
  bool matches(const regex::Pattern& pattern, const std::string_view& text);
  /// The member with this key, or null. The object is loaded.
  const json::Member* find_member(const json::Value& object, const json::Value& key);
  /// The branches of a union that the value's tag leaves open, or all of them.
  const Branch* open_branches(const UnionRules& rules, const json::Value& value, Depth depth);
  /// Fewer still, for the verdict on a union that has an index. `open` is what open_branches() gave.
  const Branch* indexed_branches(const UnionRules& rules, const Branch* open, const json::Value& value, Depth depth);
  /// The node with the conditions that may hold for the value. Null if none may.
  const Node* dispatch_case(const DispatchRules& rules, const json::Value& value, Depth depth);
  const Node& dynamic_target(const DynamicTargets& targets);
  /// Notes that the child at this position was evaluated.
  bool note_evaluated(std::uint32_t child);
  /// For a subschema that failed: what it evaluated would else be taken for children of an outer value. Returns false.
  bool forget_evaluated(std::size_t start) {
    evaluated.erase(evaluated.begin() + static_cast<std::ptrdiff_t>(start), evaluated.end());
    return false;
  }
  /// Turns the positions in `evaluated`, from `start` on, into a bitmap of the value's children.
  void make_evaluated_bitmap(std::size_t start, const json::Value& value);

  /// The verdict alone. What a failed subschema evaluated does not count.
  bool passes(const Node& node, const json::Value& value, Depth depth);
  Truth verdict(const Node& node, const json::Value& value);
  /// For a part of a document: leaves these steps, and what the values add as they are loaded.
  void limit_work(std::int64_t steps) {
    budget.steps = granted_ = steps;
    slow_path_below = steps - std::min(steps, fast_path_work);
  }
  /// After Halt::work_limit: makes ready for a second attempt, if the document's allowance is more than the first had.
  bool start_over();

  const Program& program;
  Cache& cache;
  json::Document& document;
  Budget budget;
  /// With fewer steps left than this, each subschema takes the slow path, which checks the limits and memoizes.
  std::int64_t slow_path_below;
  /// Whoever turns a failure into a pass must see that this did not rise meanwhile.
  std::uint32_t undecided_count = 0;
  Halt halt = Halt::none;
  Collector* collector = nullptr;
  /// The positions of the first two equal items, after `uniqueItems` failed.
  std::pair<std::uint32_t, std::uint32_t> equal_items;
  /// The children that were evaluated, by position.
  std::vector<std::uint32_t> evaluated;
  /// The resources that were entered, outermost first.
  std::vector<const Resource*> scope;

  struct MemoEntry {
    const Node* node;
    const json::Value* value;
    bool passed;
  };
  /// Where the verdict on this pair is kept, if it is. The memo is direct-mapped, so another pair may hold the slot.
  MemoEntry& memo_slot(const Node& node, const json::Value& value);

 private:
  /// The steps after which the slow path is taken. Ordinary documents stay far below.
  static constexpr std::int64_t fast_path_work = 50'000;
  static constexpr std::int64_t fast_path_work_per_byte = 8;

  void grant(std::size_t bytes) {
    const auto size = static_cast<std::int64_t>(bytes);
    budget.steps += size * program.work_per_byte;
    granted_ += size * program.work_per_byte;
    slow_path_below =
        std::max<std::int64_t>(slow_path_below + size * (program.work_per_byte - fast_path_work_per_byte), 0);
  }
  /// Reads all of the document. Zero if that fails.
  std::int64_t allowance();
  bool settle(bool passed, const Node& node, const json::Value& value);
  bool load_pending(const json::Value& value, Depth depth);
  bool has_length(const Step& step, const json::Value& string, Depth depth);
  bool has_unique_items(const json::Value& array, Depth depth);
  bool holds_for_user(const Step& step, const json::Value& value, Depth depth);

  std::int64_t granted_;
  std::vector<MemoEntry> memo_;
};

}  // namespace gatehouse::schema
