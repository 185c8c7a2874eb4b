// The WebAssembly build asks JavaScript instead, which spares it the tables of std::to_chars.
#include <array>
#include <charconv>

#include "gatehouse/json/number.hpp"

namespace gatehouse::json {

std::string shortest_decimal(double number) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::scientific).ptr};
}

}  // namespace gatehouse::json
