// fast_float's table of powers of five does not compress, and would be a tenth of the download. The
// build includes this header before fast_float's own, so that JavaScript works out each entry when
// it is first needed. It follows fast_table.h of the pinned release.
#pragma once

#include <cstdint>

/// Writes the leading 128 bits of 5^exponent, the high word first.
extern "C" void gatehouse_power_of_five(int exponent, std::uint64_t* words);

namespace fast_float {

template <class>
struct powers_template;

template <>
struct powers_template<void> {
  static constexpr int smallest_power_of_five = -342;
  static constexpr int largest_power_of_five = 308;
  static constinit inline std::uint64_t words[2 * (largest_power_of_five - smallest_power_of_five + 1)] = {};

  static constexpr struct {
    std::uint64_t operator[](int index) const {
      std::uint64_t* entry = words + (index & ~1);
      if (*entry == 0) gatehouse_power_of_five(smallest_power_of_five + index / 2, entry);
      return words[index];
    }
  } power_of_five_128{};
};

}  // namespace fast_float
