// Opens the response objects of the providers' APIs, which are told apart by their shape.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gatehouse/json/value.hpp"
#include "gatehouse/reply/reading.hpp"

namespace gatehouse::reply {

struct Response {
  /// Set if the provider's own signals settle it: a refusal, a cut or a failure. Then the answers do not count.
  std::optional<Reading> verdict;
  /// The arguments of each tool call, or else the text of each choice.
  std::vector<std::string> answers;
  /// Input and output, as the provider counted them. Zero if it did not say.
  std::uint64_t tokens = 0;
};

/// `tool_name` picks among tool calls; if it is empty, all of them count.
Response open_response(const json::Value& response, std::string_view tool_name);

/// If the value is unmistakably a provider's response, the key that holds its content; else empty.
std::string_view response_content_key(const json::Value& value);

}  // namespace gatehouse::reply
