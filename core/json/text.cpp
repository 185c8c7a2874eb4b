#include "gatehouse/json/text.hpp"

#include <algorithm>
#include <array>

namespace gatehouse {
namespace {

constexpr std::size_t longest_word = 63;

/// Insertions, deletions, replacements and swaps of neighbours, ignoring letter case. Gives up at `bound`.
std::size_t edit_distance(std::string_view from, std::string_view to, std::size_t bound) {
  std::array<std::array<std::uint8_t, longest_word + 1>, 3> rows{};
  for (std::size_t j = 0; j <= to.size(); ++j) rows[0][j] = static_cast<std::uint8_t>(j);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    int least = row[0] = static_cast<std::uint8_t>(i);
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const int replace = above[j - 1] + (to_lower(from[i - 1]) == to_lower(to[j - 1]) ? 0 : 1);
      int cost = std::min(replace, std::min(above[j], row[j - 1]) + 1);
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost = std::min(cost, rows[(i + 1) % 3][j - 2] + 1);
      }
      row[j] = static_cast<std::uint8_t>(cost);
      least = std::min(least, cost);
    }
    if (static_cast<std::size_t>(least) > bound) return bound;
  }
  return rows[from.size() % 3][to.size()];
}

}  // namespace

void append(std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) text.append(part);
}

std::string join_list(std::initializer_list<std::string_view> parts) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  std::string text;
  text.reserve(size);
  append(text, parts);
  return text;
}

std::string decimal(std::uint64_t number) {
  std::array<char, 20> digits{};
  std::size_t first = digits.size();
  do {
    digits[--first] = static_cast<char>('0' + number % 10);
    number /= 10;
  } while (number != 0);
  return {digits.data() + first, digits.size() - first};
}

// A short word is close to too many others: it may differ in letter case alone.
Suggestion::Suggestion(std::string_view typed)
    : typed_(typed),
      bound_(typed.size() < 3   ? 1
             : typed.size() < 7 ? 2
                                : 3) {}

void Suggestion::offer(std::string_view candidate) {
  const std::size_t longer = std::max(typed_.size(), candidate.size());
  if (longer > longest_word || longer - std::min(typed_.size(), candidate.size()) >= bound_) return;
  if (const std::size_t distance = edit_distance(typed_, candidate, bound_); distance < bound_) {
    bound_ = distance;
    best_ = candidate;
  }
}

}  // namespace gatehouse
