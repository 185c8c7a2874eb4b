// The reply guard: finds the one answer in what a model sent, and validates it. The library never calls a model itself.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gatehouse/json/text.hpp"
#include "gatehouse/json/writer.hpp"
#include "gatehouse/result.hpp"
#include "gatehouse/schema/error.hpp"
#include "gatehouse/schema/form.hpp"
#include "gatehouse/schema/options.hpp"

namespace gatehouse::reply {

enum class Provider : std::uint8_t { none, openai, anthropic, gemini };

struct Options {
  static constexpr std::array<std::string_view, 7> names{"provider", "coerce", "defaults",   "removeUndeclared",
                                                         "refusal",  "name",   "description"};
  /// Those that Toolbox::create and lint() take.
  static constexpr std::array<std::string_view, 4> toolbox_names{"provider", "coerce", "defaults", "removeUndeclared"};
  static constexpr std::array<std::string_view, 1> lint_names{"provider"};

  /// How the schema is compiled.
  schema::Options schema;
  /// Without one, replies are expected to follow the schema as it is written.
  Provider provider = Provider::none;
  /// Lets the model answer with a Refusal in place of the value. False also makes the schema's own `refusal` property
  /// data.
  std::optional<bool> refusal;
  /// Of the format or the tool. If it is set, calls of other tools are not answers.
  std::string name;
  std::string description;
  /// For a host that has no other numbers: refuses an integer that a double would round, and a value that is not valid
  /// once its fractions are rounded.
  bool only_doubles = false;
  /// What may be changed in a value before it is validated. Each change is listed as a repair.
  schema::form::Settings changes;
  /// For a host that checks each value again, with the library that the schema was converted from. Patterns and formats
  /// are left to it, because it may read them in its own way.
  bool host_checks_strings = false;

  /// Takes over what an object such as `{"provider": "openai"}` sets, and reports what is wrong in it.
  /// Members that are not among `names` are ignored.
  void read(const json::Value& settings, Findings& findings);
};

enum class Outcome : std::uint8_t { value, refusal, truncated, ambiguous, invalid, no_json };

/// The changes that the guard may make. None can alter what the reply says, except the last three, which
/// Options::changes must ask for.
enum class RepairCode : std::uint8_t {
  reasoning,
  code_fence,
  surrounding_text,
  repeated_value,
  comment,
  trailing_comma,
  quotes,
  bare_key,
  python_literal,
  control_character,
  escape,
  unusual_space,
  double_encoding,
  enum_case,
  written_call,
  coercion,
  default_value,
  removed_property
};

std::string_view name_of(Outcome outcome);
std::string_view name_of(RepairCode code);

struct Repair {
  RepairCode code;
  /// A JSON Pointer into the reply's JSON. Empty for a repair of the text, which is listed once for its kind.
  std::string instance_location;
};

/// What the guard makes of one reply.
struct Reading {
  Outcome outcome = Outcome::no_json;
  /// JSON text that is valid against the original schema. Empty unless the outcome is `value`.
  std::string value;
  /// The model's or the provider's words, if the outcome is `refusal`.
  std::string refusal;
  std::vector<Repair> repairs;
  /// Why there is no value.
  std::vector<schema::Error> errors;

  static Reading failure(Outcome outcome, std::string_view code, std::string_view message);
  static Reading refused(std::string_view words);

  /// Writes the object that the npm package gives.
  void write(json::Writer& out) const;
  void write_members(json::Writer& out) const;
};

/// A value as a model would have to write it: for examples in a prompt, and for mocks.
struct Encoding {
  /// JSON text.
  std::string reply;
  /// JSON Pointers to the members that the provider's schema has no field for. They are left out.
  std::vector<std::string> omitted;
  /// JSON Pointers to the values whose type it has no place for. They are written as they are.
  std::vector<std::string> unfit;

  /// Writes the object that the npm package gives.
  void write(json::Writer& out) const;
};

/// How a request offers the schema.
enum class Use : std::uint8_t { output_format, tool };

/// What a model call gave back.
struct Reply {
  /// The model's text, or the JSON text of the provider's response.
  std::string_view content;
  bool is_response = false;
};

/// A reading, with what a retry needs to know.
struct Exchange {
  Reading reading;
  /// The model's own text or tool arguments.
  std::string said;
  /// Input and output, as the provider counted them. Zero if it did not say.
  std::uint64_t tokens = 0;
  /// The service failed or paused, so the model has nothing to correct.
  bool is_service_fault = false;
};

/// Stands between a schema and a model: gives the schema that a provider can take, and reads the replies.
/// It keeps working memory, which its copies and its streams share, so use them all from one thread at a time.
///
///   auto guard = Guard::create(schema_text, {.provider = Provider::openai});
///   if (!guard) return report(guard.findings);
///   const Reading reading = guard->read(call_model(guard->provider_schema()));
///   if (reading.outcome == Outcome::value) use(reading.value);
class Guard {
 public:
  static Result<Guard> create(json::Text schema_text, const Options& options = {});

  /// The schema to send. Without a provider or a refusal carrier, it is the original.
  const std::string& provider_schema() const;
  /// What the provider would still object to in that schema: a size limit, for instance.
  Findings findings() const;
  /// What the original seems to ask for, and nothing checks: a misspelt keyword, for instance.
  Findings warnings() const;
  /// A JSON object whose members go into a request. `api` is "openai-chat", "openai-responses", "anthropic", "gemini"
  /// or "gemini-interactions", and must be one of the guard's provider.
  Result<std::string> request(std::string_view api, Use use) const;
  /// The reply that stands for this JSON text.
  Result<Encoding> encode(json::Text value) const;

  Reading read(std::string_view text) const;
  /// Right after read(): the value as it was scanned, if that is the whole text as it stands. Otherwise null.
  const json::Value* verbatim_value() const;
  /// For a host that has the text already: as read(), but the value is left empty if there is a verbatim_value().
  Reading read_without_copy(std::string_view text) const;
  /// For the JSON text of a provider's response.
  Reading read_response(json::Text response) const { return exchange({response, true}).reading; }
  Exchange exchange(const Reply& reply) const;

  const Limits& limits() const;
  /// The original schema.
  const json::Value& source() const;

  // For the rest of the core:
  struct Parts;
  explicit Guard(std::shared_ptr<Parts> parts) : parts_(std::move(parts)) {}
  Parts& parts() const { return *parts_; }

 private:
  std::shared_ptr<Parts> parts_;
};

/// A step in building a partial value.
struct Change {
  /// `value` is a whole one, `string` starts one that may grow, and `append` adds to the latest string.
  enum class Kind : std::uint8_t { reset, object, array, close, key, value, string, append };

  Kind kind;
  /// JSON for a value. For a key or a piece of a string, the same without the quotes.
  std::string_view text;
};

/// Reads one reply while it arrives, in linear time. Give it either text or events.
///
///   Stream stream(*guard);
///   while (more(chunk) && stream.push(chunk) == Stream::Status::open) show(stream.partial());
///   const Reading reading = stream.end().reading;
class Stream {
 public:
  enum class Status : std::uint8_t {
    open,
    /// No continuation of the answer can be valid. It is `open` again if the model starts another answer.
    failed
  };

  explicit Stream(Guard guard);
  Stream(Stream&& other) noexcept;
  Stream& operator=(Stream&& other) noexcept;
  ~Stream();

  /// More of the model's text. It may end within a character.
  Status push(std::string_view text);
  /// One event of a provider's stream.
  Status push_event(json::Text event);

  /// Why the answer has failed; null while it is open.
  const Reading* failure() const;
  /// The answer has failed, and it is neither a part of the model's reasoning nor the start of a refusal.
  bool should_abort() const;

  /// JSON text for the answer so far, in the schema's own shape. It is not validated. Empty until an answer has begun.
  /// Strings grow; numbers, literals and members of an enum appear when they are whole.
  std::string partial() const;
  /// For a host that builds the partial value itself: what is new since the last call. It lasts until the next call of
  /// any kind.
  std::span<const Change> take_changes();
  bool has_changes() const;

  /// What the guard makes of the whole reply. Nothing may be pushed after it.
  Exchange end();
  /// In place of end(), if the reply is given up after a failure: the reading is that failure.
  Exchange abort();
  /// Frees the reply, and makes ready for another.
  void reset();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Asking again after a bad reply.

struct RetryLimits {
  /// No setting allows more.
  static constexpr std::size_t most_retries = 5;

  std::size_t max_retries = 1;
  /// Input and output of all calls together. Zero is no budget.
  std::uint64_t token_budget = 0;

  /// Takes over what an object such as `{"maxRetries": 2}` sets, and reports what is wrong in it.
  void read(const json::Value& settings, Findings& findings);
};

/// What the earlier attempts have spent.
struct Progress {
  std::size_t attempts = 0;
  std::uint64_t tokens = 0;
};

/// What follows an attempt.
struct FollowUp {
  enum class Next : std::uint8_t { value, refusal, retry, retries_exhausted, token_budget, unknown_response };

  Next next = Next::value;
  /// What the attempt cost.
  std::uint64_t tokens = 0;
  /// For a retry: the user's next message. If it is empty, the same request is to be sent again.
  std::string correction;
  /// The model's message that goes before the correction. Empty if it was blank, which providers reject.
  std::string said;

  /// Both messages as one text, for a client that takes only a prompt.
  std::string as_prompt() const;
};

std::string_view name_of(FollowUp::Next next);

/// Where the provider gave no count, the cost is estimated from the size of the reply and `bytes_sent`.
FollowUp follow_up_to(const Exchange& exchange, std::size_t bytes_sent, const Progress& before,
                      const RetryLimits& limits);

struct Attempt {
  Exchange exchange;
  FollowUp follow_up;
};

/// Makes one model call. `earlier` has the attempts so far, the last with the correction to send. The reply must last
/// until the next call. Returning no reply ends the run.
using Call = std::function<std::optional<Reply>(const std::vector<Attempt>& earlier)>;

/// Every attempt, in order. The last one's follow-up says how the run ended; `retry` there means that the call gave up.
/// It never sees the prompt, so where a reply has no count of tokens, the estimate covers the reply alone.
std::vector<Attempt> run(const Guard& guard, const Call& call, const RetryLimits& limits = {});

}  // namespace gatehouse::reply
