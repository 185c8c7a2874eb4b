// Decides on a listed state without judging any condition, where the numbers of its strings alone settle the matter.
//
// Each form of a member has a row of bits, with one for every gate that it makes false. The rows of a state are
// joined, and the gates stand in the order of their priorities. The first one that is left opens if
//
//   - its condition only compares members with strings, and the state has all of those as strings;
//   - no other gate of its priority is left; and
//   - the state has none of the facts that the router's own rules read, and the gate opens without them.
//
// The decision is then the one that the chooser gave for that gate when the table was built. It has one, too, for such
// a state that leaves no gate. Every other state is left to the chooser.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "route/choose/chooser.hpp"
#include "route/choose/listing.hpp"

namespace gatehouse::route {

class DecisionTable {
 public:
  /// It ends the chooser's current state.
  DecisionTable(const Listing& listing, Chooser& chooser);

  /// Null if the chooser has to decide.
  [[gnu::always_inline]] const CompactDecision* decide(std::span<const ListedFact> state) const {
    const Place* first = nullptr;
    std::uint64_t members = 0;
    for (std::uint32_t word = 0; word < width_; word += 2) {
      // Two words at a time halve the passes over the state.
      std::uint64_t low = 0;
      std::uint64_t high = 0;
      for (const ListedFact& listed : state) {
        const std::uint64_t* row = &rows_[listed.form * width_ + word];
        low |= row[0];
        high |= row[1];
      }
      if (word == 0) members = std::exchange(low, ~std::uint64_t{0});
      if ((members & own_facts) != 0) return nullptr;
      while ((low & high) != ~std::uint64_t{0}) {
        const bool is_low = low != ~std::uint64_t{0};
        const std::uint32_t number =
            64 * (word + (is_low ? 0 : 1)) - 64 + static_cast<std::uint32_t>(std::countr_one(is_low ? low : high));
        if (first != nullptr) return number >= first->end_of_priority ? &first->decision : nullptr;
        if (number >= places_.size()) return &no_gate_;
        first = &places_[number];
        if ((members & first->members) != first->members) return nullptr;
        if (is_low) {
          low |= low + 1;
        } else {
          high |= high + 1;
        }
      }
    }
    return first != nullptr ? &first->decision : width_ != 0 ? &no_gate_ : nullptr;
  }

 private:
  friend class DecisionTableBuilder;

  // A row's first word has a bit for its member, if it is a string that some gate compares. Two bits are special:
  /// A member that is or holds one of Chooser::own_facts(), in any form.
  static constexpr std::uint64_t own_facts = 1;
  /// No row has it, so a gate that asks for it is left to the chooser.
  static constexpr std::uint64_t unsettled = 2;

  struct Place {
    /// The bits of those that its condition compares.
    std::uint64_t members = 0;
    /// The first place with a lower priority.
    std::uint32_t end_of_priority = 0;
    CompactDecision decision;
  };

  /// The words of a row, an even number. Zero if the table could settle nothing, or would be too large.
  std::uint32_t width_ = 0;
  std::vector<std::uint64_t> rows_;
  /// The active gates, the highest priority first.
  std::vector<Place> places_;
  CompactDecision no_gate_;
};

}  // namespace gatehouse::route
