#include "differential/inputs.hpp"
#include "support/scanner_oracle.hpp"

using namespace gatehouse;

TEST_CASE("the scanner agrees with nlohmann/json on generated and damaged texts") {
  json::Document document;
  std::array<int, 2> verdicts{};
  for (const std::string& hex : generated_inputs("texts")) {
    std::string text;
    for (std::size_t at = 0; at < hex.size(); at += 2)
      text += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
    ++verdicts.at(document.parse(text) ? 1 : 0);
    CAPTURE(text, hex);
    REQUIRE(test::agrees_with_nlohmann(document, text));
  }
  CHECK(verdicts[0] > 5000);
  CHECK(verdicts[1] > 5000);
}
