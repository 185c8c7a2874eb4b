// A deterministic automaton, built as it is used. A state is a set of threads, and a row of a table
// that says where each class of characters leads. When the table is full it is emptied, so memory is
// bounded, and a character never costs more than one step of the threads.
//
// A state whose threads wait at an assertion consumes nothing: it asks the question, and has one
// way on for each answer. Where a search starts with a question, as in `\b(cat|dog)`, it would be asked at every
// position, so a prefilter first passes over those where no match can start.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/inlining.hpp"
#include "regex/engines/alphabet.hpp"
#include "regex/engines/prefilter.hpp"
#include "regex/engines/threads.hpp"

namespace gatehouse::regex {

class LinearMatcher;

class Automaton {
 public:
  enum class Goal : std::uint8_t {
    /// Whether a match starts at the given position.
    match_here,
    /// Whether a match starts there or further on.
    match_anywhere,
    /// The same, forwards, with leading lookaheads as parts of the program.
    match_in_parts,
    /// Each position at which a match ends.
    all_ends,
  };

  Automaton(LinearMatcher& matcher, const Node& root, bool backward, Goal goal, Budget& budget);
  ~Automaton();

  /// Leaves `position` where it stopped. For `all_ends`, it sets a bit of `ends` for each. The
  /// result is meaningless if the budget ran out.
  bool run(const std::string_view& text, std::size_t& position, Budget& budget, std::uint64_t* ends = nullptr);

  /// From the edge, if the transitions that it has settle the subject; else undecided. It starts sooner than run().
  Truth look_up(std::string_view subject, Budget& budget) const;

  /// Whether it can only match at the edge that it starts from.
  bool is_anchored() const { return entry_ == program_.entry(); }
  bool has_parts() const { return !program_.parts().empty(); }
  bool is_backward() const { return backward_; }
  /// Makes it stop, with a meaningless result, rather than empty a table that is full of large states.
  void give_up_when_full() { may_give_up_ = true; }
  bool has_given_up() const { return has_given_up_; }

 private:
  /// Where a transition leads: the row of a state that only consumes, or one of the following.
  using Target = std::uint32_t;
  static constexpr Target unknown = 0;
  static constexpr Target rejected = 1;
  static constexpr Target accepted = 2;
  /// Added to the row of a state that asks or reports. No row starts below `header`.
  static constexpr Target eventful = Target{1} << 31;

  /// A row's columns are the classes and then the far edge; those of an asking state are the two
  /// answers. These fields lie before it.
  enum Field : std::uint8_t { first_thread = 1, thread_count, asked, hash, next_in_bucket, header = next_in_bucket };

  static bool only_consumes(Target target) { return static_cast<std::int32_t>(target) >= header; }
  template <bool backward>
  std::uint32_t skim(std::uint32_t row, std::string_view subject, std::size_t& position) const;
  // Kept out of run(), which is compiled for speed, not size.
  GATEHOUSE_RARE Target start(bool at_near_edge, Budget& budget);
  GATEHOUSE_RARE Target transition(std::uint32_t row, std::uint32_t column, char32_t code_point, Budget& budget);
  Target intern(Budget& budget);
  void link(std::uint32_t row);
  std::span<const Thread> threads_of(std::uint32_t row) const;
  std::uint32_t row_width() const { return header + edge_column_ + 1; }
  std::size_t bytes() const;
  void count_memory(Budget& budget);

  LinearMatcher& matcher_;
  Alphabet& alphabet_;
  bool backward_;
  Goal goal_;
  bool may_give_up_ = false;
  bool has_given_up_ = false;
  std::uint32_t edge_column_;
  std::array<Target, 2> starts_{};
  Prefilter prefilter_;
  std::vector<Target> table_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Thread> state_threads_;
  std::size_t counted_bytes_ = 0;
  Program program_;
  Threads threads_;
  std::uint32_t entry_;
};

}  // namespace gatehouse::regex
