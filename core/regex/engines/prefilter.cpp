#include "regex/engines/prefilter.hpp"

#include <bit>

namespace gatehouse::regex {

void Prefilter::build(const Syntax& syntax, const Node& root) {
  offsets_of_byte_.resize(256);
  const Offsets ends = mark(syntax, root, 1);
  length_ = static_cast<std::size_t>(std::countr_zero(ends | unknown_));
}

/// Takes the offsets at which the node may start, and returns those at which it may end.
Prefilter::Offsets Prefilter::mark(const Syntax& syntax, const Node& node, Offsets before) {
  before &= (1U << most_offsets) - 1;
  if (before == 0 || node.kind == Node::Kind::assertion) return before;
  if (node.kind == Node::Kind::literal || node.kind == Node::Kind::set) {
    constexpr char32_t ascii = 0x80;
    constexpr char32_t first_lead_byte = 0xC0;
    const bool is_wide =
        node.kind == Node::Kind::set ? syntax.sets[node.value].overlaps(ascii, last_code_point) : node.value >= ascii;
    for (char32_t byte = 0; byte < offsets_of_byte_.size(); ++byte) {
      if (byte < ascii ? syntax.has(node, byte) : is_wide && byte >= first_lead_byte) offsets_of_byte_[byte] |= before;
    }
    if (is_wide) unknown_ |= before << 1;
    return before << 1;
  }
  const bool is_choice = node.kind == Node::Kind::choice;
  Offsets after = is_choice ? 0 : before;
  for (const Node& child : syntax.children(node))
    after = is_choice ? after | mark(syntax, child, before) : mark(syntax, child, after);
  if (node.kind != Node::Kind::repeat) return after;
  if (node.max > 1) unknown_ |= after;
  return node.min == 0 ? after | before : after;
}

}  // namespace gatehouse::regex
