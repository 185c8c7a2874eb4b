// Passes over the places where no match can start. It knows which bytes a match may have at each of its first few
// offsets, and follows all possible starts at once, with a bit for each: the shift-and algorithm.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "regex/syntax/syntax.hpp"

namespace gatehouse::regex {

class Prefilter {
 public:
  void build(const Syntax& syntax, const Node& root);
  /// False if it is not built, or a match may be empty.
  bool is_useful() const { return length_ != 0; }

  /// The first place from `at` on where a match may start, or else the end.
  [[gnu::always_inline]] std::size_t next_start(std::string_view subject, std::size_t at) const {
    const Offsets* offsets_of = offsets_of_byte_.data();
    const Offsets whole = 1U << (length_ - 1);
    for (Offsets reached = 0; at < subject.size();) {
      reached = (2 * reached + 1) & offsets_of[static_cast<unsigned char>(subject[at++])];
      if ((reached & whole) != 0) return at - length_;
    }
    return subject.size();
  }

 private:
  /// A bit for each distance, in bytes, from the start of a match.
  using Offsets = std::uint32_t;
  static constexpr unsigned most_offsets = 8;

  Offsets mark(const Syntax& syntax, const Node& node, Offsets before);

  std::vector<Offsets> offsets_of_byte_;
  /// Where a match may end, or go on in a way that is not marked.
  Offsets unknown_ = 1U << most_offsets;
  std::size_t length_ = 0;
};

}  // namespace gatehouse::regex
