// Included ahead of each file of the optimised binary that no hot.txt lists.
//
// WebAssembly's ABI returns a string_view through the stack, which takes a dozen bytes at each of a
// thousand calls. Packed into a number, it takes none.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#define GATEHOUSE_COLD

namespace gatehouse {

template <class View, class Owner>
[[gnu::noinline]] std::uint64_t packed_view(const Owner& owner) noexcept {
  return std::bit_cast<std::uint64_t>(View{}(owner));
}

/// Calls `View`, a lambda that returns a string_view, in the fewest bytes.
template <class View, class Owner>
[[gnu::always_inline]] inline std::string_view out_of_line(View /*view*/, const Owner& owner) noexcept {
  return std::bit_cast<std::string_view>(packed_view<View>(owner));
}

}  // namespace gatehouse

template <>
[[gnu::always_inline]] constexpr std::string::operator std::string_view() const noexcept {
  constexpr auto view = [](const std::string& text) { return std::string_view(text.data(), text.size()); };
  return std::is_constant_evaluated() ? view(*this) : gatehouse::out_of_line(view, *this);
}
