#pragma once

#include <cstdint>
#include <vector>

namespace gatehouse::regex {

inline constexpr char32_t last_code_point = 0x10FFFF;

/// The one sort of this library: a heap sort is a fraction of std::sort's code.
void sort_words(std::vector<std::uint64_t>& words);

/// A set of code points. After add(), call normalise() before anything that reads it.
class CharSet {
 public:
  /// Both ends are included. The first is the high half, so that ranges sort as numbers.
  using Range = std::uint64_t;
  static char32_t first(Range range) { return static_cast<char32_t>(range >> 32); }
  static char32_t last(Range range) { return static_cast<char32_t>(range); }

  void add(char32_t first, char32_t last);
  void add(const CharSet& other);
  /// Sorts the ranges and merges those that touch.
  void normalise();
  void invert();

  bool contains(char32_t code_point) const { return overlaps(code_point, code_point); }
  bool overlaps(char32_t first, char32_t last) const;
  const std::vector<Range>& ranges() const { return ranges_; }

 private:
  std::vector<Range> ranges_;
};

}  // namespace gatehouse::regex
