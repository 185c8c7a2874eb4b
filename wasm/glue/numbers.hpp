// Two parts of fast_float would be an eighth of the download, so numbers.js stands in for them. The
// build includes this header ahead of fast_float's own. It follows the pinned release.
#pragma once

#include <bit>
#include <cstdint>

/// Writes the leading 128 bits of 5^exponent, the high word first.
extern "C" void gatehouse_power_of_five(int exponent, std::uint64_t* words);
extern "C" double gatehouse_read_number(const char* start, const char* end);

namespace fast_float {

/// This table does not compress. Each entry is worked out when it is first needed.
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

#include <fast_float/fast_float.h>

/// The rare number of over 19 digits that lies so near halfway between two doubles that all its digits count.
template <>
inline fast_float::adjusted_mantissa fast_float::digit_comp<double, char>(parsed_number_string_t<char>& number,
                                                                          adjusted_mantissa estimate) noexcept {
  const auto bits = std::bit_cast<std::uint64_t>(gatehouse_read_number(number.integer.ptr, number.lastmatch));
  estimate.mantissa = bits & ((std::uint64_t{1} << 52) - 1);
  estimate.power2 = static_cast<std::int32_t>(bits >> 52);
  return estimate;
}
