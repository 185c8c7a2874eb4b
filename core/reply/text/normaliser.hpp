// Copies one value from the JSON-like notations that models write into strict JSON.
//
// It accepts only what has a single reading: it never supplies a missing comma, quote or bracket, and never guesses
// where a string ends. Encoding, repeated keys, depth and the range of numbers are left to json::Document.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "reply/repairs.hpp"

namespace gatehouse::reply {

struct Normalised {
  enum class State : std::uint8_t { whole, cut_off, broken };

  State state = State::whole;
  /// After the value, or at the fault.
  std::size_t end = 0;
  /// What is broken.
  std::string_view cause;
  RepairSet repairs = 0;
  /// The brackets that were open at the fault.
  std::size_t depth = 0;
  /// Enough was read to tell that this is meant as JSON, and is no bracket in a sentence.
  bool is_json = false;
  /// It broke where a template would: at a placeholder, or at its first value.
  bool is_template = false;
  /// It broke at a placeholder or the name of a type, with no data before it.
  bool is_unfilled = false;
};

struct Quotes {
  std::string_view open;
  std::string_view close;
};

/// Appends the value at `start` to `json`, either at once or while the text grows.
///
/// Text that needs no change is copied in long runs: `copied_` trails the cursor until something must be replaced. The
/// private functions return false after recording a fault.
class Normaliser {
 public:
  Normaliser(std::size_t start, std::string& json)
      : start_(start),
        cursor_(start),
        copied_(start),
        json_(json),
        checkpoint_{Place::value, start, start, json.size()} {}

  Normalised read(std::string_view text);

  /// Reads on in a text that starts with that of the earlier calls, and does not end within a character. While the
  /// value is cut off, the JSON ends at a checkpoint, and is never taken back. `is_last` says that the text will not
  /// grow.
  Normalised resume(std::string_view text, bool is_last);
  /// After resume(): `0` or a quote if a number or a string has begun that is not in the JSON yet, else zero.
  char next_letter() const;

 private:
  /// Where reading can be resumed.
  enum class Place : std::uint8_t { value, after_opener, string, after_value };

  struct Checkpoint {
    Place place;
    std::size_t cursor;
    std::size_t copied;
    std::size_t json_size;
  };

  char peek(std::size_t ahead = 0) const { return cursor_ + ahead < text_.size() ? text_[cursor_ + ahead] : '\0'; }
  std::string_view rest() const { return {text_.data() + cursor_, text_.size() - cursor_}; }
  /// Fewer bytes than this are left, and more may come.
  bool lacks(std::size_t size) const { return may_grow_ && text_.size() - cursor_ < size; }
  void note(RepairCode code) { result_.repairs |= bit(code); }
  void mark(Place place) {
    if (is_resumable_) checkpoint_ = {place, cursor_, copied_, json_.size()};
  }
  /// Writes `replacement` for the next `size` bytes.
  void replace(std::size_t size, std::string_view replacement);
  bool cut_off();
  bool fail(std::string_view cause);

  bool read_from(Place place);
  bool read_to_next_value();
  bool skip_space();
  bool skip_unusual_space();
  const Quotes* opening_quotes() const;
  bool read_key();
  bool read_bare_key();
  bool read_scalar();
  bool read_digits();
  bool read_number();
  bool read_word();
  bool read_string(const Quotes& quotes, bool is_value);
  void pass_quote(std::size_t size, bool is_standard);
  bool is_doubtful_within(const Quotes& quotes) const;
  std::int64_t escaped_number(std::size_t digits) const;
  bool read_escape(const Quotes& quotes);
  bool read_content(const Quotes& quotes, bool is_value);
  bool end_scalar();
  bool lacks_quotes() const;
  bool lacks_rest_of_character(const Quotes& quotes) const;

  std::string_view text_;
  std::size_t start_;
  std::size_t cursor_;
  std::size_t copied_;
  std::string& json_;
  std::string closers_;
  Normalised result_;
  std::size_t scalar_start_ = 0;
  char first_letter_ = 0;
  bool has_data_ = false;
  bool has_literal_backslash_ = false;
  bool has_real_escape_ = false;

  bool is_resumable_ = false;
  bool may_grow_ = false;
  Checkpoint checkpoint_;
  /// Of the string that the checkpoint is in.
  const Quotes* quotes_ = nullptr;
  /// The size that the text must reach before it is read again.
  std::size_t next_try_ = 0;
};

/// Appends the value at `start` to `json`. What is appended means nothing unless the value is whole.
Normalised normalise(std::string_view text, std::size_t start, std::string& json);

/// The reading of a value that broke at this place in the text.
Reading malformed(std::string_view cause, std::string_view text, std::size_t place);

/// Whether strict JSON has `\b` or `\f` right before a letter. From a model, "\frac" is LaTeX far more often than it is
/// a form feed, so such text is not taken as it stands. The text must be padded.
bool has_doubtful_escape(std::string_view json);

}  // namespace gatehouse::reply
