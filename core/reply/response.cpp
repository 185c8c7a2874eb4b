#include "gatehouse/reply/response.hpp"

#include <algorithm>

#include "gatehouse/json/text.hpp"
#include "gatehouse/reply/words.hpp"

namespace gatehouse::reply {
namespace {

using json::Value;

// Why a model stopped, in lower case, in the words of all the APIs and of servers that imitate them. A reason that is
// in none of the lists is a failure: providers add new ones, and none so far has meant a finished answer.
constexpr std::string_view finished_reasons =
    "stop|tool_calls|function_call|completed|end_turn|tool_use|requires_action|eos|eos_token";
constexpr std::string_view refusal_reasons =
    "content_filter|refusal|safety|recitation|blocklist|prohibited_content|spii|model_armor|escalation|"
    "pup_limited_disabled|image_safety|image_prohibited_content|image_recitation";
constexpr std::string_view cut_reasons =
    "length|model_length|incomplete|max_output_tokens|max_tokens|model_context_window_exceeded|pause_turn|"
    "stop_sequence|compaction|server_timeout|continuation|budget_exceeded|requires_continuation|in_progress|queued";

const Value& either(const Value& first, const Value& second) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): both live in the document
  return first.exists() && !first.is_null() ? first : second;
}

class Opener {
 public:
  explicit Opener(std::string_view tool_name) : tool_name_(tool_name) {}

  Response open(const Value& root) {
    count_tokens(either(root["usage"], root["usageMetadata"]));
    if (root["choices"].is_array()) {
      for (const Value& choice : root["choices"].items()) read_chat_choice(choice);
    } else if (root["candidates"].is_array() || root["promptFeedback"].is_object()) {
      read_gemini(root);
    } else if (const Value& steps = either(root["output"], either(root["steps"], root["outputs"])); steps.is_array()) {
      read_steps(root, steps);
    } else if (root["stop_reason"].exists()) {
      read_stop(root["stop_reason"], root["stop_details"]["explanation"].string());
      read_parts(root["content"]);
    } else if (root["role"].string() == "assistant") {
      read_stop(either(root["stopReason"], root["status"]));
      read_message(root);
    } else if (root["error"].is_object()) {
      settle(Reading::failure(Outcome::invalid, "provider_failure", "is an error from the provider"));
    } else if (!root.is_null()) {
      settle(Reading::failure(Outcome::invalid, "unknown_response",
                              "is neither text nor a response of OpenAI, Anthropic or Gemini"));
    }
    end_choice();
    if (response_.answers.empty() && saw_other_tool_) {
      settle(Reading::failure(Outcome::invalid, "other_tool",
                              join({"does not call the tool ", json::quoted(tool_name_)})));
    }
    return std::move(response_);
  }

 private:
  /// A refusal outranks every other verdict; among the others, the first stands.
  void settle(Reading verdict) {
    const bool outranks = verdict.outcome == Outcome::refusal && !verdict.refusal.empty();
    if (!response_.verdict || outranks ||
        (verdict.outcome == Outcome::refusal && response_.verdict->outcome != Outcome::refusal)) {
      response_.verdict = std::move(verdict);
    }
  }

  void settle_unfinished() { settle(Reading::failure(Outcome::truncated, "truncated", "is not finished")); }

  void read_stop(const Value& reason, std::string_view explanation = {}) {
    if (!reason.exists()) return;
    const std::string name = folded(reason.string());
    if (is_among(name, finished_reasons)) return;
    if (is_among(name, refusal_reasons))
      return settle(Reading::refused(explanation.empty() ? reason.string() : explanation));
    // A stream that is still running has no reason yet.
    if (name.empty()) return settle_unfinished();
    const std::string stop = join({"the provider stopped it with ", json::quoted(reason.string().substr(0, 64))});
    settle(is_among(name, cut_reasons)
               ? Reading::failure(Outcome::truncated, "truncated", join({"is cut off: ", stop}))
               : Reading::failure(Outcome::invalid, "provider_failure", join({"failed: ", stop})));
  }

  void read_chat_choice(const Value& choice) {
    read_stop(choice["finish_reason"]);
    // A gateway may say "stop" where the provider behind it did not.
    if (const Value& native = choice["native_finish_reason"]; is_among(folded(native.string()), cut_reasons))
      read_stop(native);
    if (choice["delta"].exists()) settle(Reading::failure(Outcome::truncated, "truncated", "is one chunk of a stream"));
    text_ = choice["text"].string();
    read_message(choice["message"]);
    end_choice();
  }

  void read_message(const Value& message) {
    if (const std::string_view words = message["refusal"].string(); !words.empty()) settle(Reading::refused(words));
    text_.append(message["content"].string());
    read_parts(message["content"]);
    for (const Value& call : message["tool_calls"].items()) read_call(either(call["function"], call["custom"]));
    if (message["function_call"].is_object()) read_call(message["function_call"]);
  }

  /// OpenAI's Responses and Gemini's Interactions.
  void read_steps(const Value& root, const Value& steps) {
    if (const Value& reason = root["incomplete_details"]["reason"]; is_among(reason.string(), refusal_reasons)) {
      read_stop(reason);
    }
    read_stop(root["status"]);
    for (const Value& step : steps.items()) {
      const std::string_view type = step["type"].string();
      if (type == "user_input") text_.clear();
      if (!is_among(type, "message|model_output|function_call|text") || step["phase"].string() == "commentary")
        continue;
      if (step["status"].is_string()) read_stop(step["status"]);
      if (!text_.empty()) text_ += '\n';
      read_part(step);
      read_parts(step["content"]);
    }
  }

  void read_gemini(const Value& root) {
    const Value& feedback = root["promptFeedback"];
    if (feedback["blockReason"].is_string()) {
      settle(Reading::refused(either(feedback["blockReasonMessage"], feedback["blockReason"]).string()));
    }
    for (const Value& candidate : root["candidates"].items()) {
      const Value& reason = candidate["finishReason"];
      if (!reason.exists()) settle_unfinished();
      read_stop(reason, candidate["finishMessage"].string());
      read_parts(candidate["content"]["parts"]);
      end_choice();
    }
  }

  void read_parts(const Value& parts) {
    for (const Value& part : parts.items()) read_part(part);
  }

  void read_part(const Value& part) {
    const std::string_view type = part["type"].string();
    if (type == "refusal") {
      settle(Reading::refused(part["refusal"].string()));
    } else if (type == "tool_use" || type == "function_call") {
      read_call(part);
    } else if (part["functionCall"].is_object()) {
      read_call(part["functionCall"]);
    } else if ((type.empty() || type == "text" || type == "output_text") && !part["thought"].is_true()) {
      text_.append(part["text"].string());
    }
  }

  void read_call(const Value& call) {
    if (!tool_name_.empty() && call["name"].string() != tool_name_) {
      saw_other_tool_ = true;
      return;
    }
    if (call["willContinue"].is_true()) settle_unfinished();
    const Value& given = either(call["arguments"], either(call["input"], call["args"]));
    response_.answers.push_back(given.is_string() ? std::string(given.string())
                                : given.exists()  ? json::to_text(given)
                                                  : "{}");
    has_call_ = true;
  }

  /// Text beside a tool call only announces it.
  void end_choice() {
    if (!has_call_ && !saw_other_tool_ && !text_.empty()) response_.answers.push_back(std::move(text_));
    text_.clear();
    has_call_ = false;
  }

  void count_tokens(const Value& usage) {
    double total = either(usage["total_tokens"], usage["totalTokenCount"]).number();
    constexpr std::string_view parts =
        "input_tokens|output_tokens|cache_creation_input_tokens|cache_read_input_tokens|prompt_tokens|"
        "completion_tokens|promptTokenCount|candidatesTokenCount|thoughtsTokenCount";
    if (total <= 0) {
      for (std::string_view names = parts; !names.empty();) total += usage[take_word(names)].number();
    }
    response_.tokens = static_cast<std::uint64_t>(std::clamp(total, 0.0, 1e12));
  }

  std::string_view tool_name_;
  Response response_;
  std::string text_;
  bool has_call_ = false;
  bool saw_other_tool_ = false;
};

}  // namespace

Response open_response(const Value& response, std::string_view tool_name) { return Opener(tool_name).open(response); }

std::string_view response_content_key(const Value& value) {
  for (const json::Member& member : value.members()) {
    const std::string_view key = member.key.string();
    if (key == "stop_reason" && value["role"].string() == "assistant") return "content";
    if (key == "promptFeedback" && member.value["blockReason"].is_string()) return key;
    if (key == "error" && member.value["message"].is_string() && value.members().size() <= 3) return key;
    if (!member.value.is_array() || member.value.items().empty()) continue;
    const Value& first = member.value.items()[0];
    if ((key == "choices" && first["finish_reason"].exists()) ||
        (key == "candidates" && first["finishReason"].exists()) ||
        (key == "output" && value["object"].string() == "response")) {
      return key;
    }
  }
  return {};
}

}  // namespace gatehouse::reply
