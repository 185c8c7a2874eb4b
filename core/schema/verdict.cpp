#include "gatehouse/schema/evaluator.hpp"

namespace gatehouse::schema {

template class Evaluator<false>;

bool Run::passes(const Node& node, const json::Value& value, Depth depth) {
  const std::size_t marked = marks.size();
  return Evaluator<false>::apply(*this, node, value, depth.in_place()) || drop_marks(marked);
}

Truth Run::verdict(const Node& node, const json::Value& value) {
  if (document.failed()) return document.fault().code < json::Fault::Code::size_limit ? Truth::no : Truth::undecided;
  const bool passed = Evaluator<false>::apply(*this, node, value, Depth::start());
  // Comparisons mean nothing once the budget is exhausted.
  if (budget.exhausted()) stop(Halt::work_limit);
  if (halt != Halt::none) return Truth::undecided;
  return passed ? Truth::yes : doubts == 0 ? Truth::no : Truth::undecided;
}

}  // namespace gatehouse::schema
