#include "gatehouse/json/hash.hpp"

namespace gatehouse::json {

[[gnu::noinline]] std::uint32_t key_head(std::string_view text) {
  std::array<char, simd::width> last_block{};
  if (!text.empty()) text.copy(last_block.data(), simd::width, (text.size() - 1) / simd::width * simd::width);
  return key_head(text.data(), text.size(), last_block.data());
}

}  // namespace gatehouse::json
