// Any bytes: the scanner agrees with nlohmann/json, and what it read survives being written and read again.
#include <cstdint>
#include <cstdlib>

#include "../native/support/scanner_oracle.hpp"
#include "gatehouse/json/writer.hpp"

using namespace gatehouse;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  json::Document document;
  document.parse(text);
  if (!test::agrees_with_nlohmann(document, text)) std::abort();
  if (document.failed()) {
    if (document.fault_message().empty()) std::abort();
    return 0;
  }
  const std::string written = json::to_text(document.root());
  if (!document.parse(written) || json::to_text(document.root()) != written) std::abort();
  return 0;
}
