// Running an automaton. automaton_states.cpp builds what it finds missing.
#include "gatehouse/regex/automaton.hpp"

#include "gatehouse/regex/linear_matcher.hpp"

namespace gatehouse::regex {

bool Automaton::run(std::string_view subject, std::size_t& position, Budget& budget, std::uint64_t* ends) {
  const std::size_t far_edge = backward_ ? 0 : subject.size();
  const bool at_near_edge = position == subject.size() - far_edge;
  // Unsigned arithmetic wraps, so one loop reads in both directions.
  const std::size_t behind = backward_ ? 1 : 0;
  const std::size_t stride = 1 - 2 * behind;
  const std::uint8_t* byte_classes = alphabet_.byte_classes().data();

  Target target = starts_[at_near_edge ? 1 : 0];
  if (target == unknown) target = start(at_near_edge, budget);
  while (target > accepted) {
    std::uint32_t row = target & ~eventful;
    std::uint32_t column = edge_column_;
    char32_t code_point = 0;
    if (ends != nullptr && target != row && threads_of(row).front() == 0) {
      ends[position / 64] |= std::uint64_t{1} << (position % 64);
    }
    if (target != row && table_[row - asked] != Threads::no_question) {
      column = matcher_.answer(table_[row - asked], subject, position, budget) ? 1 : 0;
    } else {
      const Target* table = table_.data();
      std::size_t at = position;
      for (; at != far_edge; at += stride) {
        const Target next = table[row + byte_classes[static_cast<unsigned char>(subject[at - behind])]];
        if (!only_consumes(next)) break;
        row = next;
      }
      budget.spend(static_cast<std::int64_t>((at - position) * stride));
      position = at;
      if (at != far_edge) {
        code_point = static_cast<unsigned char>(subject[at - behind]);
        column = byte_classes[code_point];
        if (column != 0) {
          position += stride;
        } else {
          code_point = step_over(subject, position, backward_);
          column = alphabet_.class_of(code_point);
        }
      }
    }
    if (!budget.spend(2)) return false;
    target = table_[row + column];
    if (target == unknown) target = transition(row, column, code_point, budget);
  }
  return target == accepted;
}

}  // namespace gatehouse::regex
