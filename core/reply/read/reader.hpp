#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "reply/provider/response.hpp"
#include "reply/read/checker.hpp"
#include "reply/text/extraction.hpp"

namespace gatehouse::reply {

/// Finds the one answer in a reply. Where there could be two, or the real one could be the damaged one, there is none.
class Reader {
 public:
  Reader(Checker& checker, std::string_view tool_name) : checker_(checker), tool_name_(tool_name) {}

  /// The JSON text of a provider's response is read as that response, which is then left in `opened`.
  Reading read(std::string_view text, std::optional<Response>& opened);
  /// See Guard::read_without_copy.
  Reading read_without_copy(std::string_view text, std::optional<Response>& opened) { return read_text(text, &opened); }
  Reading read(const Response& response);
  /// The text of one answer, such as a tool call's arguments.
  Reading read_answer(std::string_view text) { return read_text(text); }
  /// Of the latest text that could have been a response: see Guard::verbatim_value.
  const json::Value* verbatim_value() const { return verbatim_value_; }

 private:
  /// Without `opened`, the text is the model's own.
  Reading read_text(std::string_view text, std::optional<Response>* opened = nullptr);
  Reading choose_snippet(std::string_view text);
  Reading reading_of(const Snippet& snippet, std::string_view text);
  bool has_competing_failure(std::size_t first, std::size_t last, const std::vector<bool>& failures);

  Checker& checker_;
  std::string tool_name_;
  Extraction extraction_;
  const json::Value* verbatim_value_ = nullptr;
};

}  // namespace gatehouse::reply
