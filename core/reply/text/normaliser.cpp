#include "reply/text/normaliser.hpp"

#include <algorithm>
#include <array>

#include "base/simd.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "reply/text/words.hpp"

namespace gatehouse::reply {
namespace {

constexpr std::array<Quotes, 10> quote_styles{{{R"(""")", R"(""")"},
                                               {"\"", "\""},
                                               {"'''", "'''"},
                                               {"'", "'"},
                                               {"`", "`"},
                                               {"“", "”"},
                                               {"”", "”"},
                                               {"„", "“"},
                                               {"‘", "’"},
                                               {"’", "’"}}};

bool is_name_letter(char letter) { return is_word_character(letter) || letter == '$' || letter == '-'; }

bool is_doubtful_escape(std::string_view escape) {
  return escape.size() > 2 && (escape[1] == 'b' || escape[1] == 'f') && is_letter(escape[2]);
}

}  // namespace

Normalised Normaliser::read(std::string_view text) {
  text_ = text;
  if (read_from(Place::value)) replace(0, {});
  result_.end = cursor_;
  result_.depth = closers_.size();
  return result_;
}

Normalised Normaliser::resume(std::string_view text, bool is_last) {
  if (text.size() < next_try_ && !is_last) return result_;
  is_resumable_ = true;
  may_grow_ = !is_last;
  text_ = text;
  result_.state = Normalised::State::whole;
  const bool is_whole = read_from(checkpoint_.place);
  result_.end = cursor_;
  if (!is_whole) {
    cursor_ = checkpoint_.cursor;
    copied_ = checkpoint_.copied;
    if (json_.size() > checkpoint_.json_size) json_.resize(checkpoint_.json_size);
  }
  if (copied_ < cursor_) replace(0, {});
  mark(checkpoint_.place);
  // What follows the checkpoint is read again each time. If that is long, such as a comment, it must grow by an eighth
  // first, so the time stays linear.
  constexpr std::size_t always_reread = 128;
  const std::size_t unread = text.size() - cursor_;
  next_try_ = text.size() + (unread > always_reread ? unread / 8 : 0);
  return result_;
}

char Normaliser::next_letter() const {
  if (checkpoint_.place != Place::value || result_.state != Normalised::State::cut_off) return 0;
  return is_digit(first_letter_) || first_letter_ == '-' ? '0'
         : first_letter_ == '"' || first_letter_ == '\'' ? '"'
                                                         : '\0';
}

void Normaliser::replace(std::size_t size, std::string_view replacement) {
  json_.append(text_.data() + copied_, cursor_ - copied_);
  if (!replacement.empty()) json_.append(replacement);
  copied_ = cursor_ += size;
}

bool Normaliser::cut_off() {
  cursor_ = text_.size();
  result_.state = Normalised::State::cut_off;
  return false;
}

bool Normaliser::read_from(Place place) {
  if (place == Place::value && cursor_ != start_ && !skip_space()) return false;
  if (place == Place::string && !(read_content(*quotes_, true) && end_scalar())) return false;
  for (;; place = Place::value) {
    if (place == Place::value) {
      first_letter_ = peek();
      if (cursor_ >= text_.size()) return cut_off();
      mark(Place::value);
      if (first_letter_ == '{' || first_letter_ == '[') {
        closers_ += first_letter_ == '{' ? '}' : ']';
        ++cursor_;
        mark(place = Place::after_opener);
      } else if (!read_scalar()) {
        return false;
      }
    }
    if (place == Place::after_opener) {
      if (!skip_space()) return false;
      if (peek() != closers_.back()) {
        if (closers_.back() == '}' && !read_key()) return false;
        continue;
      }
    }
    if (!read_to_next_value()) return false;
    if (closers_.empty()) return true;
  }
}

/// Reads closing brackets, then a comma and a key if there are more values.
bool Normaliser::read_to_next_value() {
  while (!closers_.empty()) {
    mark(Place::after_value);
    const bool after_string = text_[cursor_ - 1] == '"' || text_[cursor_ - 1] == '\'';
    if (!skip_space()) return false;
    if (peek() == ',') {
      if (after_string) result_.is_json = true;
      const std::size_t comma = json_.size() + cursor_++ - copied_;
      if (!skip_space()) return false;
      if (peek() != closers_.back()) return closers_.back() == ']' || read_key();
      note(RepairCode::trailing_comma);
      replace(0, {});
      json_[comma] = ' ';
    } else if (peek() != closers_.back()) {
      return fail(closers_.back() == '}' ? "expected ',' or '}' (a quote inside a string must be escaped)"
                                         : "expected ',' or ']' (a quote inside a string must be escaped)");
    }
    ++cursor_;
    closers_.pop_back();
    result_.is_json = true;
  }
  return true;
}

bool Normaliser::skip_space() {
  while (is_blank(peek())) ++cursor_;
  const char next = peek();
  return (next != '/' && next != '#' && static_cast<unsigned char>(next) < 0x80) || skip_unusual_space();
}

const Quotes* Normaliser::opening_quotes() const {
  const char first = peek();
  if (first == '"' && peek(1) != '"') return &quote_styles[1];
  if (is_name_letter(first) || rest().starts_with("```")) return nullptr;
  for (const Quotes& quotes : quote_styles) {
    if (rest().starts_with(quotes.open)) return &quotes;
  }
  return nullptr;
}

/// One or two quotes at the end of the text may be the start of three.
bool Normaliser::lacks_quotes() const { return lacks(3) && is_one_of(peek(), "\"'`") && text_.back() == peek(); }

bool Normaliser::read_key() {
  if (cursor_ >= text_.size() || lacks_quotes()) return cut_off();
  if (peek() == '"' || peek() == '\\') result_.is_json = true;
  if (const Quotes* quotes = opening_quotes()) {
    if (!read_string(*quotes, false)) return false;
  } else if (!read_bare_key()) {
    return false;
  }
  if (!skip_space()) return false;
  if (peek() != ':') return fail("expected ':' after the property name");
  ++cursor_;
  result_.is_json = true;
  first_letter_ = 0;
  mark(Place::value);
  return skip_space();
}

bool Normaliser::read_bare_key() {
  const std::size_t first = cursor_;
  replace(0, "\"");
  // Letters outside ASCII count, but not the blocks of punctuation and spaces: E2, C2 and the ideographic ones.
  const auto is_wide_letter = [this] {
    return static_cast<unsigned char>(peek()) >= 0x80 && leading_word(rest(), "\xE2|\xC2|\xE3\x80|\xEF") == 0;
  };
  while (is_name_letter(peek()) || is_wide_letter()) ++cursor_;
  if (cursor_ == first) return fail("expected a property name");
  note(RepairCode::bare_key);
  replace(0, "\"");
  return true;
}

bool Normaliser::read_scalar() {
  if (lacks_quotes()) return cut_off();
  scalar_start_ = cursor_;
  if (const Quotes* quotes = opening_quotes()) return read_string(*quotes, true) && end_scalar();
  if (!is_digit(peek()) && peek() != '-') return read_word() && end_scalar();
  if (!read_number()) return false;
  const bool may_go_on = is_resumable_ && cursor_ >= text_.size() && (may_grow_ || !closers_.empty());
  return may_go_on ? cut_off() : end_scalar();
}

bool Normaliser::end_scalar() {
  has_data_ = has_data_ || leading_word(text_.substr(scalar_start_), R"("..."|"<|"string")") == 0;
  return true;
}

bool Normaliser::read_digits() {
  if (!is_digit(peek())) return fail("expected a digit");
  while (is_digit(peek())) ++cursor_;
  return true;
}

bool Normaliser::read_number() {
  if (peek() == '-') ++cursor_;
  if (peek() == '0' && is_digit(peek(1))) return fail("a number may not have leading zeros");
  if (!read_digits()) return false;
  if (peek() == '.') {
    ++cursor_;
    if (!read_digits()) return false;
  }
  if (to_lower(peek()) != 'e') return true;
  cursor_ += peek(1) == '+' || peek(1) == '-' ? 2 : 1;
  return read_digits();
}

bool Normaliser::read_word() {
  static constexpr std::array<std::string_view, 6> words{"true", "false", "null", "True", "False", "None"};
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    if (rest().starts_with(word) && !is_name_letter(peek(word.size()))) {
      if (index >= 3) note(RepairCode::python_literal);
      replace(word.size(), words[index % 3]);
      return true;
    }
    if (word.starts_with(rest())) return cut_off();
  }
  result_.is_template = !has_data_;
  return fail("expected a value");
}

bool Normaliser::read_string(const Quotes& quotes, bool is_value) {
  const bool is_standard = &quotes == &quote_styles[1];
  if (!is_standard) note(RepairCode::quotes);
  pass_quote(quotes.open.size(), is_standard);
  has_literal_backslash_ = has_real_escape_ = false;
  return read_content(quotes, is_value);
}

/// Whether what the letter at the cursor means depends on text that has not come.
bool Normaliser::lacks_rest_of_character(const Quotes& quotes) const {
  if (peek() != '\\') {
    const bool may_start_closer = quotes.close.size() == 3 && peek() == quotes.close[0] && lacks(3);
    return may_start_closer || (&quotes != &quote_styles[1] && lacks(2) && (peek() == '$' || peek() == '"'));
  }
  switch (peek(1)) {
    // The two halves of a surrogate pair stay together.
    case 'u': return lacks(to_lower(peek(2)) == 'd' && is_one_of(to_lower(peek(3)), "89ab") ? 12 : 6);
    case 'U': return lacks(10);
    case 'x': return lacks(4);
    case 'b':
    case 'f': return lacks(3);
    default: return lacks(2);
  }
}

bool Normaliser::read_content(const Quotes& quotes, bool is_value) {
  const bool is_standard = &quotes == &quote_styles[1];
  while (true) {
    while (is_standard && cursor_ + json::simd::plain_width <= text_.size()) {
      const unsigned run = json::simd::plain_run(text_.data() + cursor_);
      cursor_ += run;
      if (run < json::simd::plain_width) break;
    }
    if (cursor_ >= text_.size() || (may_grow_ && lacks_rest_of_character(quotes))) {
      quotes_ = &quotes;
      if (is_value) mark(Place::string);
      return cut_off();
    }
    const char letter = text_[cursor_];
    if (letter == quotes.close[0] && (quotes.close.size() == 1 || rest().starts_with(quotes.close))) break;
    if (letter == '\\') {
      if (!read_escape(quotes)) return false;
    } else if (static_cast<unsigned char>(letter) < ' ') {
      note(RepairCode::control_character);
      const std::string escaped = json::quoted({&letter, 1});
      replace(1, std::string_view(escaped).substr(1, escaped.size() - 2));
    } else if (!is_standard && is_doubtful_within(quotes)) {
      return fail("the quotes of a string do not match");
    } else if (letter == '"') {
      replace(1, "\\\"");
    } else {
      ++cursor_;
    }
  }
  // In "C:\new\dir" the first backslash is as literal as the second, but that cannot be known.
  if (has_literal_backslash_ && has_real_escape_) return fail("a backslash in a string must be doubled");
  pass_quote(quotes.close.size(), is_standard);
  return true;
}

void Normaliser::pass_quote(std::size_t size, bool is_standard) {
  if (is_standard) {
    ++cursor_;
  } else {
    replace(size, "\"");
  }
}

/// Whether the string may really have ended here with another kind of quote, or is a template with a hole.
bool Normaliser::is_doubtful_within(const Quotes& quotes) const {
  if (quotes.open[0] == '`') return rest().starts_with("${");
  if (quotes.open[0] != '\xE2') return false;
  return rest().starts_with(quotes.open) || (peek() == '"' && leading_word(rest().substr(1), ":|,|}|]") != 0);
}

/// The value of the hexadecimal digits after a backslash and a letter, or -1.
std::int64_t Normaliser::escaped_number(std::size_t digits) const {
  std::int64_t number = 0;
  for (std::size_t index = 0; index < digits; ++index) {
    const int digit = hex_value(peek(2 + index));
    if (digit < 0) return -1;
    number = number * 16 + digit;
  }
  return number;
}

bool Normaliser::read_escape(const Quotes& quotes) {
  if (cursor_ + 1 >= text_.size()) return cut_off();
  const char letter = peek(1);
  if (std::string_view("\"\\/bfnrt").find(letter) != std::string_view::npos ||
      (letter == 'u' && escaped_number(4) >= 0)) {
    has_real_escape_ = has_real_escape_ || (letter != '"' && letter != 'u');
    has_literal_backslash_ = has_literal_backslash_ || is_doubtful_escape(rest());
    cursor_ += 2;
    return true;
  }
  note(RepairCode::escape);
  if (letter == '\'' || (letter == '`' && quotes.open[0] == '`')) {
    replace(2, {&letter, 1});
    return true;
  }
  const bool is_python = quotes.open[0] == '\'';
  const std::size_t digits = letter == 'x' ? 2 : 8;
  const std::int64_t code_point = letter == 'x' || letter == 'U' ? escaped_number(digits) : -1;
  if (is_python && code_point >= 0 && code_point <= 0x10FFFF) {
    std::string character;
    utf8::append(character, static_cast<char32_t>(code_point));
    character = json::quoted(character);
    replace(2 + digits, std::string_view(character).substr(1, character.size() - 2));
    return true;
  }
  // Each of these is an escape in some language, so it may or may not stand for itself.
  if (code_point >= 0 || letter == '\n' || letter == '\r' || (letter == 'u' && (is_digit(peek(2)) || peek(2) == '{')) ||
      (is_python && (is_digit(letter) || letter == 'a' || letter == 'v'))) {
    return rest().find(quotes.close) == std::string_view::npos ? cut_off() : fail("unknown escape in a string");
  }
  has_literal_backslash_ = true;
  replace(1, "\\\\");
  return true;
}

Normalised normalise(std::string_view text, std::size_t start, std::string& json) {
  return Normaliser(start, json).read(text);
}

bool has_doubtful_escape(std::string_view json) {
  for (std::size_t place = 0; place < json.size();) {
    const unsigned run = json::simd::run_without('\\', json.data() + place);
    if (run == json::simd::width) {
      place += json::simd::width;
    } else if (place + run < json.size() && is_doubtful_escape(json.substr(place + run))) {
      return true;
    } else {
      place += run + 2;
    }
  }
  return false;
}

}  // namespace gatehouse::reply
