#include "gatehouse/regex/char_set.hpp"

#include <algorithm>

namespace gatehouse::regex {
namespace {

CharSet::Range range_of(char32_t first, char32_t last) { return CharSet::Range{first} << 32 | last; }

}  // namespace

void sort_words(std::vector<std::uint64_t>& words) {
  if (std::is_sorted(words.begin(), words.end())) return;
  std::make_heap(words.begin(), words.end());
  std::sort_heap(words.begin(), words.end());
}

void CharSet::add(char32_t first, char32_t last) { ranges_.push_back(range_of(first, last)); }

void CharSet::add(const CharSet& other) {
  for (const Range range : other.ranges_) ranges_.push_back(range);
}

void CharSet::normalise() {
  sort_words(ranges_);
  std::size_t kept = 0;
  for (const Range range : ranges_) {
    if (kept > 0 && first(range) <= last(ranges_[kept - 1]) + 1) {
      ranges_[kept - 1] = std::max(ranges_[kept - 1], range_of(first(ranges_[kept - 1]), last(range)));
    } else {
      ranges_[kept++] = range;
    }
  }
  ranges_.resize(kept);
}

void CharSet::invert() {
  CharSet gaps;
  char32_t next = 0;
  for (const Range range : ranges_) {
    if (first(range) > next) gaps.add(next, first(range) - 1);
    next = last(range) + 1;
  }
  if (next <= last_code_point) gaps.add(next, last_code_point);
  ranges_.swap(gaps.ranges_);
}

bool CharSet::overlaps(char32_t first, char32_t last) const {
  const auto beyond = std::lower_bound(ranges_.begin(), ranges_.end(), range_of(last + 1, 0));
  return beyond != ranges_.begin() && CharSet::last(beyond[-1]) >= first;
}

}  // namespace gatehouse::regex
