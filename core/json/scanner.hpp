// Fills a document's tape from text, in one pass and without recursion.
//
// The values of open containers wait on a stack. When a container closes, its children move to the
// arena in one piece, and an object's keys are checked for repeats on the way. A NUL after the text
// ends every loop, so none compares its cursor with the end. Strings without escapes stay in the text.
//
// scanner.cpp has the structure and the common tokens; scanner_strings.cpp the strings with escapes or
// beyond ASCII; scanner_tokens.cpp the rare tokens and the faults.
#pragma once

#include "gatehouse/json/document.hpp"

namespace gatehouse::json {

/// Its functions return the cursor after what they read, or null after recording a fault.
class Scanner {
 public:
  explicit Scanner(Document& document) : document_(document) {}

  bool scan();

 private:
  const char* read_string(const char* quote, Value& out);
  const char* read_number(const char* start, Value& out);
  bool close_array(Value& array, const Value* end);
  bool close_object(Value& object, const Value* end);
  bool grow_stack(std::size_t used);

  /// `cursor` is at the string's first byte that is not plain ASCII.
  const char* read_unusual_string(const char* quote, const char* cursor, Value& out);
  bool unescape(const char* start, const char* end, Value& out);
  const char* read_unusual_number(const char* start, Value& out);
  const char* read_unexpected(const char* start, Value& out);
  bool refuse_repeated_key(const Value& key);
  bool check_keys_differ(std::span<const Member> members);

  const char* fail(const char* place, std::string_view cause, Fault::Code code = Fault::Code::malformed_json);
  /// Prefers a likelier cause, such as a comment, to `expected`.
  const char* fail_expecting(const char* place, std::string_view expected);

  Document& document_;
};

}  // namespace gatehouse::json
