#pragma once

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cstdio>
#include <sstream>
#include <string>
#include <vector>

/// The lines of print-inputs.js: one generator serves the tests of both builds.
inline std::vector<std::string> generated_inputs(const std::string& kind) {
  std::FILE* pipe = popen(("node tests/native/differential/print-inputs.js " + kind).c_str(), "r");
  REQUIRE(pipe != nullptr);
  std::stringstream text;
  std::array<char, 4096> block{};
  while (std::fgets(block.data(), block.size(), pipe) != nullptr) text << block.data();
  REQUIRE(pclose(pipe) == 0);
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}
