// Running an automaton. automaton_states.cpp builds what it finds missing.
#include "regex/engines/automaton.hpp"

#include "regex/engines/linear_matcher.hpp"

namespace gatehouse::regex {

/// Follows the transitions that are known and lead to states that only consume.
template <bool backward>
[[gnu::always_inline]] inline std::uint32_t Automaton::skim(std::uint32_t row, std::string_view subject,
                                                            std::size_t& position) const {
  const Target* table = table_.data();
  const std::uint8_t* byte_classes = alphabet_.byte_classes().data();
  const auto* start = reinterpret_cast<const unsigned char*>(subject.data());
  const unsigned char* edge = backward ? start : start + subject.size();
  const unsigned char* at = start + position;
  while (at != edge) {
    // The column is found while the row is still on its way.
    const Target* column = table + byte_classes[at[backward ? -1 : 0]];
    const Target next = column[row];
    if (!only_consumes(next)) {
      // A search that starts with `\b` asks after each letter of a match too.
      if (!backward && next > eventful && next != starts_[0] && goal_ != Goal::all_ends &&
          table[next - eventful - asked] == question::word_boundary) {
        const Target after = table[next - eventful + is_word_boundary(subject, at + 1 - start)];
        if (!only_consumes(after)) break;
        ++at;
        row = after;
        continue;
      }
      // Nearly all letters beyond ASCII take two or three bytes.
      if (backward || *at < 0xC2 || *at >= 0xF0) break;
      const bool has_three = *at >= 0xE0;
      if (edge - at < (has_three ? 3 : 2)) break;
      char32_t code_point = (*at & 0x1FU) << 6 | (at[1] & 0x3FU);
      if (has_three) code_point = code_point << 6 | (at[2] & 0x3FU);
      const Target after = table[row + alphabet_.class_of(code_point)];
      if (code_point < Alphabet::ascii || !only_consumes(after)) break;
      at += has_three ? 3 : 2;
      row = after;
      continue;
    }
    at += backward ? -1 : 1;
    // While the state stays the same, no lookup has to wait for the one before.
    if (!backward && next == row) {
      const Target* columns = table + row;
      while (at != edge && columns[byte_classes[*at]] == row) ++at;
    }
    row = next;
  }
  position = static_cast<std::size_t>(at - start);
  return row;
}

[[gnu::always_inline]] inline Truth Automaton::look_up(std::string_view subject, Budget& budget) const {
  // Forwards, skim() is quicker over a long run of one state.
  constexpr std::size_t longest_forwards = 24;
  if (!backward_ && subject.size() > longest_forwards) return Truth::undecided;
  const Target* table = table_.data();
  const std::uint8_t* byte_classes = alphabet_.byte_classes().data();
  const std::size_t step = backward_ ? ~std::size_t{0} : 1;
  std::size_t at = backward_ ? subject.size() - 1 : 0;
  Target target = starts_[1];
  for (; at < subject.size() && only_consumes(target); at += step) {
    const Target* column = table + byte_classes[static_cast<unsigned char>(subject[at])];
    target = column[target];
  }
  if (only_consumes(target)) target = table[target + edge_column_];
  if (target != accepted && target != rejected) return Truth::undecided;
  budget.spend(static_cast<std::int64_t>(2 + (backward_ ? subject.size() - 1 - at : at)));
  return target == accepted ? Truth::yes : Truth::no;
}

// Here, so that it is compiled for speed.
bool LinearMatcher::search(const std::string_view& subject, Budget& budget) {
  const Truth known = main_->look_up({subject.data(), subject.size()}, budget);
  return known == Truth::undecided ? run(subject, budget) : known == Truth::yes;
}

bool Automaton::run(const std::string_view& text, std::size_t& position, Budget& budget, std::uint64_t* ends) {
  const std::string_view subject = text;
  const std::size_t far_edge = backward_ ? 0 : subject.size();
  const bool at_near_edge = position == subject.size() - far_edge;
  std::size_t at = position;

  Target target = starts_[at_near_edge ? 1 : 0];
  if (target == unknown) target = start(at_near_edge, budget);
  while (target > accepted) {
    const std::size_t from = at;
    if (target == starts_[0] && prefilter_.is_useful()) at = prefilter_.next_start(subject, at);
    std::uint32_t row = target & ~eventful;
    std::uint32_t column = edge_column_;
    char32_t code_point = 0;
    if (ends != nullptr && target != row && state_threads_[table_[row - first_thread]] == 0) {
      ends[at / 64] |= std::uint64_t{1} << (at % 64);
    }
    if (target != row && table_[row - asked] != Threads::no_question) {
      const std::uint32_t open = table_[row - asked];
      column =
          open == question::word_boundary ? is_word_boundary(subject, at) : matcher_.answer(open, subject, at, budget);
    } else {
      row = backward_ ? skim<true>(row, subject, at) : skim<false>(row, subject, at);
      if (at != far_edge) {
        code_point = step_over(subject, at, backward_);
        column = code_point < Alphabet::ascii ? alphabet_.byte_classes()[code_point] : alphabet_.class_of(code_point);
      }
    }
    if (!budget.spend(static_cast<std::int64_t>(2 + (backward_ ? from - at : at - from)))) return false;
    target = table_[row + column];
    if (target == unknown) target = transition(row, column, code_point, budget);
  }
  position = at;
  return target == accepted;
}

}  // namespace gatehouse::regex
