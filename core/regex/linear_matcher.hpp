// Matches a pattern without backreferences in linear time.
//
// A lookaround is first tried where it is asked for, which is all that `^(?=.*\d)` needs. Once those
// tries have read as much as the subject holds, one pass from the other end finds every position at
// which it holds, and later questions are looked up. So each costs a few passes at most.
#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "gatehouse/regex/automaton.hpp"

namespace gatehouse::regex {

class LinearMatcher {
 public:
  /// For the tables of all of a pattern's automata.
  static constexpr std::size_t max_table_bytes = std::size_t{1} << 20;
  /// For the positions at which lookarounds hold, in one search.
  static constexpr std::size_t max_position_bytes = std::size_t{32} << 20;

  /// Unusable if the budget ran out. `memory` is raised by the bytes that it comes to keep.
  LinearMatcher(const Syntax& syntax, std::size_t& memory, Budget& budget);

  /// The result is meaningless if the budget ran out.
  bool search(std::string_view subject, Budget& budget) {
    std::size_t position = 0;
    const bool found = main_->run(subject, position, budget);
    if (!lookarounds_.empty()) forget_subject(budget);
    return found;
  }

  // For the automata:
  bool answer(std::uint32_t asked, std::string_view subject, std::size_t position, Budget& budget);
  const Syntax& syntax() const { return syntax_; }
  const Alphabet& alphabet() const { return alphabet_; }
  std::size_t table_bytes() const { return max_table_bytes / (1 + lookarounds_.size()); }
  void count_memory(std::size_t bytes) { memory_ += bytes; }

 private:
  struct Lookaround {
    std::unique_ptr<Automaton> here;
    std::unique_ptr<Automaton> everywhere;
    std::size_t bytes_read = 0;
    /// A bit for each position; empty until the pass is made.
    std::vector<std::uint64_t> holds;
  };

  void forget_subject(Budget& budget);

  const Syntax& syntax_;
  std::size_t& memory_;
  Alphabet alphabet_;
  std::unique_ptr<Automaton> main_;
  std::vector<Lookaround> lookarounds_;
  std::size_t position_bytes_ = 0;
};

}  // namespace gatehouse::regex
