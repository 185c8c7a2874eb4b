// What a Normaliser seldom meets: comments, unusual spaces and faults. It stands apart to be compiled for size.
#include <algorithm>

#include "reply/text/normaliser.hpp"
#include "reply/text/words.hpp"

namespace gatehouse::reply {
namespace {

constexpr std::string_view unusual_spaces = "\u00A0|\u2009|\u200B|\u202F|\u2028|\u3000|\uFEFF";

/// A comment such as `// ... 40 more` stands for data that is not there.
bool tells_of_omission(std::string_view comment) {
  constexpr std::string_view phrases =
      "and so on|for brevity|more items|more entries|remaining items|remaining entries|items omitted|rest of "
      "the|truncated";
  const std::string text = folded(trimmed(comment));
  return leading_word(text, "...|…|etc") != 0 || find_word(text, phrases) != text.npos ||
         (text.ends_with(" more") && (is_digit(text[0]) || text.starts_with("and ")));
}

/// In `"use "#fff" here"`, what looks like a comment is the rest of a string whose inner quotes are not escaped.
bool may_end_a_string(std::string_view comment, char before) {
  if (before == '"' || before == '\'') return comment.find(before) != comment.npos;
  comment = trimmed(comment);
  return (comment.ends_with('"') || comment.ends_with("\",")) && std::ranges::count(comment, '"') % 2 == 1;
}

}  // namespace

bool Normaliser::fail(std::string_view cause) {
  if (cursor_ >= text_.size()) return cut_off();
  result_.state = rest().starts_with("```") ? Normalised::State::cut_off : Normalised::State::broken;
  result_.cause = cause;
  if (leading_word(rest(), "...|…|<") != 0) result_.is_template = true;
  result_.is_unfilled = !has_data_ && leading_word(rest(), "...|…|<|str|int|number|float|bool") != 0;
  return false;
}

bool Normaliser::skip_unusual_space() {
  if (lacks(2) && peek() == '#') return cut_off();
  // Prose has `[#12]` and `[//]`.
  if (cursor_ == start_ + 1 && text_[start_] == '[' && !is_blank(peek(1)) &&
      (peek() == '#' || rest().starts_with("//]")))
    return true;
  while (true) {
    while (is_blank(peek())) ++cursor_;
    const std::string_view rest = this->rest();
    if (rest == "/") return cut_off();
    const bool is_block = rest.starts_with("/*");
    if (is_block || rest.starts_with("//") || rest.starts_with('#')) {
      const std::size_t first = rest[0] == '#' ? 1 : 2;
      const std::size_t end = is_block ? rest.find("*/", first) : rest.find_first_of("\r\n");
      if (end == rest.npos) return cut_off();
      const std::string_view comment = rest.substr(first, end - first);
      if (tells_of_omission(comment)) return fail("a comment stands for data that is left out");
      if (!is_block && may_end_a_string(comment, text_[cursor_ - 1]))
        return fail("a quote inside a string must be escaped");
      note(RepairCode::comment);
      replace(is_block ? end + 2 : end, " ");
    } else if (const std::size_t size = peek() == '"' ? 0 : leading_word(rest, unusual_spaces); size != 0) {
      note(RepairCode::unusual_space);
      replace(size, " ");
    } else {
      return true;
    }
  }
}

Reading malformed(std::string_view cause, std::string_view text, std::size_t place) {
  const auto [line, column] = json::position_in(text, std::min(place, text.size()));
  return Reading::failure(
      Outcome::invalid, "malformed_json",
      join({"is not valid JSON: ", cause, " at line ", decimal(line), ", column ", decimal(column)}));
}

}  // namespace gatehouse::reply
