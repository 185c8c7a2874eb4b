// Building an automaton's states. automaton.cpp runs them.
#include <algorithm>

#include "base/mix.hpp"
#include "regex/engines/automaton.hpp"
#include "regex/engines/linear_matcher.hpp"

namespace gatehouse::regex {

Automaton::Automaton(LinearMatcher& matcher, const Node& root, bool backward, Goal goal, Budget& budget)
    : matcher_(matcher),
      alphabet_(matcher.alphabet()),
      backward_(backward),
      goal_(goal),
      edge_column_(alphabet_.last_class() + 1),
      program_(matcher.syntax(), root, backward, goal == Goal::match_in_parts),
      threads_(program_, backward),
      entry_(program_.entry()) {
  budget.spend(100 + 4 * std::ssize(program_));
  if (goal == Goal::match_here) return;
  // A pattern that can only start at the edge need not be tried at other positions.
  threads_.start(entry_, false, budget);
  if (threads_.set().empty() && !budget.exhausted()) return;
  entry_ = program_.add_search_entry();
  if (!backward && threads_.open_question() != Threads::no_question) prefilter_.build(matcher.syntax(), root);
}

Automaton::~Automaton() { matcher_.release_memory(counted_bytes_); }

std::span<const Thread> Automaton::threads_of(std::uint32_t row) const {
  return {state_threads_.data() + table_[row - first_thread], table_[row - thread_count]};
}

std::size_t Automaton::bytes() const {
  return (table_.size() + buckets_.size()) * sizeof(Target) + state_threads_.size() * sizeof(Thread);
}

/// Tells the matcher how much this has grown. Vectors keep their room, so it never shrinks.
void Automaton::count_memory(Budget& budget) {
  const std::size_t held = sizeof *this + program_.size() * sizeof(Instruction) + threads_.bytes() + bytes();
  if (held <= counted_bytes_) return;
  matcher_.count_memory(held - counted_bytes_, budget);
  counted_bytes_ = held;
}

Automaton::Target Automaton::start(bool at_near_edge, Budget& budget) {
  // run() knows by this state that no match is under way.
  if (at_near_edge && prefilter_.is_useful()) start(false, budget);
  threads_.start(entry_, at_near_edge, budget);
  count_memory(budget);
  if (budget.exhausted()) return rejected;
  return starts_[at_near_edge ? 1 : 0] = intern(budget);
}

Automaton::Target Automaton::transition(std::uint32_t row, std::uint32_t column, char32_t code_point, Budget& budget) {
  if (table_[row - asked] != Threads::no_question) {
    threads_.answer(threads_of(row), table_[row - asked], column == 1, budget);
  } else if (column == edge_column_) {
    threads_.answer(threads_of(row), threads_.far_edge(), true, budget);
  } else {
    threads_.consume(threads_of(row), code_point, budget);
  }
  count_memory(budget);
  if (budget.exhausted()) return rejected;
  constexpr std::size_t most_bytes_for_parts = std::size_t{128} << 10;
  has_given_up_ = has_parts() && bytes() > std::min(most_bytes_for_parts, matcher_.table_bytes());
  if (has_given_up_) return rejected;
  if (bytes() <= matcher_.table_bytes()) {
    const Target target = intern(budget);
    return table_[row + column] = target;
  }
  constexpr std::size_t large_state = 4;
  has_given_up_ = may_give_up_ && state_threads_.size() > large_state * (table_.size() / row_width());
  if (has_given_up_) return rejected;
  table_.clear();
  buckets_.clear();
  state_threads_.clear();
  starts_ = {};
  return intern(budget);
}

void Automaton::link(std::uint32_t row) {
  std::uint32_t& bucket = buckets_[table_[row - hash] & (buckets_.size() - 1)];
  table_[row - next_in_bucket] = bucket;
  bucket = row;
}

/// Finds or adds the state of the current threads.
Automaton::Target Automaton::intern(Budget& budget) {
  const std::span<const Thread> set = threads_.set();
  if (set.empty()) return rejected;
  if (threads_.has_matched() && goal_ != Goal::all_ends) return accepted;
  const Target flag = threads_.has_matched() || threads_.open_question() != Threads::no_question ? eventful : 0;
  const std::uint32_t width = row_width();
  std::uint64_t mixed = 0;
  for (const Thread thread : set) mixed = mix(mixed, thread);
  const auto set_hash = static_cast<std::uint32_t>(mix(mixed, 0) >> 32);

  if (table_.size() >= buckets_.size() * width) {
    const std::size_t count = std::max<std::size_t>(16, 4 * buckets_.size());
    buckets_.clear();
    buckets_.resize(count);
    for (std::uint32_t row = header; row < table_.size(); row += width) link(row);
  }
  for (std::uint32_t row = buckets_[set_hash & (buckets_.size() - 1)]; row != 0; row = table_[row - next_in_bucket]) {
    budget.spend(1);
    if (table_[row - hash] == set_hash && std::ranges::equal(threads_of(row), set)) return row | flag;
  }

  const auto row = static_cast<std::uint32_t>(table_.size() + header);
  budget.spend(8 + width / 4);
  table_.resize(table_.size() + width);
  table_[row - first_thread] = static_cast<std::uint32_t>(state_threads_.size());
  table_[row - thread_count] = static_cast<std::uint32_t>(set.size());
  table_[row - asked] = threads_.open_question();
  table_[row - hash] = set_hash;
  link(row);
  for (const Thread thread : set) state_threads_.push_back(thread);
  return row | flag;
}

}  // namespace gatehouse::regex
