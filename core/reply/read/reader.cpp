#include "reply/read/reader.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "json/equality.hpp"
#include "json/key_index.hpp"
#include "reply/provider/envelope.hpp"
#include "reply/text/normaliser.hpp"
#include "reply/text/refusal.hpp"
#include "reply/text/words.hpp"

namespace gatehouse::reply {
namespace {

using Kind = Snippet::Kind;

constexpr std::size_t largest_kept_extraction = Limits::mebibyte;

Reading several_answers() { return Reading::failure(Outcome::ambiguous, "ambiguous", "holds more than one answer"); }

bool is_bracketed(std::string_view text) {
  return !text.empty() && ((text[0] == '{' && text.back() == '}') || (text[0] == '[' && text.back() == ']'));
}

/// Compares JSON texts with one that is read only once.
class Comparer {
 public:
  Comparer(std::string_view first, const Limits& limits) : text_(first), first_(limits), other_(limits) {}

  bool equals(std::string_view other) {
    return other == text_ || (parse_both(other) && json::equal(first_.root(), other_.root()));
  }

  /// Whether the other text could be a try at the same answer: two arrays, or objects with a key in common.
  bool resembles(std::string_view other) {
    if (!parse_both(other)) return true;
    if (!first_.root().is_object()) return first_.root().kind() == other_.root().kind();
    return std::ranges::any_of(other_.root().members(), [&](const json::Member& member) {
      return keys_.find(member.key) != json::KeyIndex::absent;
    });
  }

 private:
  bool parse_both(std::string_view other) {
    if (first_.text().empty() && first_.parse(text_)) {
      for (const json::Member& member : first_.root().members()) keys_.add(member.key);
    }
    return !first_.failed() && other_.parse(other);
  }

  std::string_view text_;
  json::Document first_;
  json::Document other_;
  json::KeyIndex keys_;
};

}  // namespace

Reading Reader::read_text(std::string_view text, std::optional<Response>* opened) {
  verbatim_value_ = nullptr;
  const std::size_t whole_size = text.size();
  std::string_view core = text;
  if (!is_bracketed(text)) {
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    core = trimmed(text);
  }
  const bool is_too_large = core.size() > checker_.validator().limits().document_bytes;
  // Most replies are JSON and nothing else.
  if (is_too_large || is_bracketed(core)) {
    const json::Value* value = checker_.parse(core);
    if (value != nullptr && opened != nullptr) {
      const std::string_view key = response_key(*value);
      if (!key.empty() && !checker_.declares(key)) return read(opened->emplace(parse_response(*value, tool_name_)));
    }
    if (is_too_large || (value != nullptr && !has_doubtful_escape(checker_.parsed_text()))) {
      if (opened == nullptr || core.size() != whole_size) return checker_.reading();
      Reading reading = checker_.reading_without_copy();
      if (reading.outcome == Outcome::value && reading.value.empty()) verbatim_value_ = value;
      return reading;
    }
  }
  extract(text, extraction_);
  Reading reading = choose_snippet(text);
  if (extraction_.json.capacity() > largest_kept_extraction) std::string().swap(extraction_.json);
  return reading;
}

Reading Reader::read(std::string_view text, std::optional<Response>& opened) {
  Reading reading = read_without_copy(text, opened);
  if (verbatim_value_ != nullptr) reading.value = text;
  return reading;
}

Reading Reader::read(const Response& response) {
  if (response.verdict && response.verdict->outcome == Outcome::refusal) return *response.verdict;
  Reading first = read_text(response.answers.empty() ? std::string_view() : response.answers[0]);
  // A refusal in words is one even if the provider cut it short.
  if (response.verdict && first.outcome != Outcome::refusal) return *response.verdict;
  // Without a name to go by, only its arguments can show that a call is another tool's.
  if (!response.calls.empty() && tool_name_.empty() && first.outcome == Outcome::value &&
      checker_.is_unrelated(first.value))
    return Reading::failure(Outcome::invalid, "other_tool", "calls a tool with none of the schema's properties");
  if (response.answers.size() <= 1 || first.outcome == Outcome::refusal) return first;
  Comparer comparer(first.value, checker_.validator().limits());
  bool all_agree = true;
  for (const std::string& answer : std::span(response.answers).subspan(1)) {
    Reading other = read_text(answer);
    if (other.outcome == Outcome::refusal || other.outcome == Outcome::truncated) return other;
    all_agree = all_agree && other.outcome == first.outcome && comparer.equals(other.value);
  }
  if (!all_agree && first.outcome != Outcome::truncated) return several_answers();
  if (first.outcome == Outcome::value) list_text_repairs(first, bit(RepairCode::repeated_value));
  return first;
}

Reading Reader::reading_of(const Snippet& snippet, std::string_view text) {
  if (snippet.kind == Kind::placeholder || snippet.kind == Kind::broken) {
    return malformed(snippet.cause, text, snippet.fault);
  }
  const std::string_view json = extraction_.json_of(snippet);
  checker_.parse(json);
  Reading reading = checker_.reading();
  // A refusal in quotes is still one, unless the schema asks for such a string.
  if (reading.outcome == Outcome::invalid && json.starts_with('"') && json.find('{') == json.npos) {
    const std::string_view words = json.substr(1, std::min<std::size_t>(json.size() - 2, Extraction::kept_prose));
    if (refusal_kind_of(words) != RefusalKind::none) return Reading::refused(words);
  }
  return reading;
}

Reading Reader::choose_snippet(std::string_view text) {
  const std::vector<Snippet>& snippets = extraction_.snippets;
  const auto is_substantial = [](const Snippet& snippet) {
    return snippet.kind == Kind::whole || snippet.kind == Kind::broken;
  };
  const bool has_substance = std::ranges::any_of(snippets, is_substantial);
  if (!has_substance || may_refuse_outright(extraction_.prose)) {
    const RefusalKind refusal = refusal_kind_of(extraction_.prose);
    const bool is_answered =
        extraction_.cut_off || std::ranges::any_of(snippets, [&](const Snippet& snippet) {
          const bool is_empty = snippet.kind == Kind::whole && snippet.json_size <= 2;
          return is_substantial(snippet) && !is_empty && (refusal == RefusalKind::in_part || !snippet.precedes_words);
        });
    if (refusal == RefusalKind::outright || (refusal != RefusalKind::none && !is_answered)) {
      return Reading::refused(trimmed(extraction_.prose));
    }
  }
  if (extraction_.cut_off) return Reading::failure(Outcome::truncated, "truncated", "is cut off before its end");
  if (extraction_.over_budget)
    return Reading::failure(Outcome::ambiguous, "ambiguous", "has too many brackets to find one answer among");

  Reading chosen;
  std::optional<Comparer> comparer;
  std::size_t first = 0;
  std::size_t last = 0;
  RepairSet repairs = extraction_.wrapping;
  // For each snippet, whether it failed as an answer; and the one whose failure is to be reported.
  std::vector<bool> failures(snippets.size());
  const Snippet* to_report = nullptr;
  for (std::size_t index = 0; index < snippets.size(); ++index) {
    const Snippet& snippet = snippets[index];
    bool is_aside = snippet.kind == Kind::placeholder || snippet.kind == Kind::incidental;
    if (!is_aside && snippet.kind != Kind::broken) {
      Reading reading = reading_of(snippet, text);
      if (reading.outcome == Outcome::refusal) return reading;
      if (reading.outcome == Outcome::value) {
        last = index;
        if (comparer && !comparer->equals(reading.value)) return several_answers();
        repairs |= comparer ? bit(RepairCode::repeated_value) : snippet.repairs;
        if (comparer) continue;
        first = index;
        chosen = std::move(reading);
        if (index + 1 < snippets.size()) comparer.emplace(chosen.value, checker_.validator().limits());
        continue;
      }
      if (snippets.size() == 1 && snippet.kind == Kind::whole) return reading;
      is_aside = reading.errors[0].code == schema_echo;
    }
    failures[index] = !is_aside;
    repairs |= bit(RepairCode::surrounding_text);
    if (snippet.kind != Kind::incidental && (to_report == nullptr || !is_aside)) to_report = &snippet;
  }
  if (chosen.outcome != Outcome::value) {
    return to_report != nullptr ? reading_of(*to_report, text)
                                : Reading::failure(Outcome::no_json, "no_json", "holds no JSON");
  }
  if (snippets.size() > 1 && has_competing_failure(first, last, failures)) return several_answers();
  list_text_repairs(chosen, repairs);
  return chosen;
}

// A failed try is ignored only if words separate it from a later, valid answer: `{bad} Sorry, I meant {good}`. In
// `{good} {bad}` the second may be the correction, and in `{bad} {good}` the two may be items of a list.
bool Reader::has_competing_failure(std::size_t first, std::size_t last, const std::vector<bool>& failures) {
  const std::vector<Snippet>& snippets = extraction_.snippets;
  Comparer comparer(extraction_.json_of(snippets[first]), checker_.validator().limits());
  for (std::size_t index = snippets.size(); index-- > 0;) {
    const Snippet& snippet = snippets[index];
    if (failures[index] && (snippet.kind == Kind::broken || comparer.resembles(extraction_.json_of(snippet))))
      return true;
    if (index <= last && snippet.follows_words) break;
  }
  return false;
}

}  // namespace gatehouse::reply
