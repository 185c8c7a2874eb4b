// Gives a failure its code, its keyword's locations, its params and its message.
#include <cmath>
#include <optional>

#include "base/text.hpp"
#include "gatehouse/schema/messages.hpp"
#include "json/pointer.hpp"
#include "schema/compile/optimiser.hpp"
#include "schema/errors/annotations.hpp"
#include "schema/errors/choice.hpp"
#include "schema/errors/failure.hpp"
#include "schema/language/uri.hpp"

namespace gatehouse::schema {
namespace {

using json::Value;

std::string path_of(std::span<const Frame> frames) {
  std::string path;
  for (std::size_t index = 1; index < frames.size(); ++index) {
    const Step& step = *frames[index].step;
    const Node* node = frames[index].node;
    const bool is_mapped =
        step.is_union() && node != step.owner &&
        std::ranges::find(step.branches->branches, node, &Branch::node) == step.branches->branches.end();
    if (is_reference(step.keyword) || is_mapped) {
      json::append_token(path, name_of(is_mapped ? Keyword::discriminator : step.keyword));
    } else {
      path += json::pointer_between(*frames[index - 1].node->source, *node->source);
    }
  }
  return path;
}

/// Empty for a format that has none.
std::string_view example_of(std::string_view format) {
  constexpr std::string_view examples =
      "date|2026-03-14|date-time|2026-03-14T09:30:00+01:00|date-time-local|2026-03-14T09:30|time|09:30:00+01:00|"
      "time-local|09:30|iso-date-time|2026-03-14T09:30:00|iso-time|09:30:00|duration|P1DT12H|email|name@example.com|"
      "idn-email|name@example.com|hostname|example.com|idn-hostname|example.com|ipv4|192.0.2.1|ipv6|2001:db8::1|"
      "uri|https://example.com|iri|https://example.com|url|https://example.com|uri-reference|/docs?page=2|"
      "iri-reference|/docs?page=2|uri-template|/users/{id}|uuid|123e4567-e89b-42d3-a456-426614174000|regex|^[a-z]+$|"
      "json-pointer|/items/0|relative-json-pointer|1/name|byte|aGk=|base64url|aGk";
  return paired_word(format, examples);
}

/// In the largest unit that spells it exactly: "2 MB", "1.5 MiB".
std::string size_text(double bytes) {
  static constexpr std::array<std::pair<double, std::string_view>, 6> units{
      {{1e9, "GB"}, {0x1p30, "GiB"}, {1e6, "MB"}, {0x1p20, "MiB"}, {1e3, "kB"}, {0x1p10, "KiB"}}};
  const auto spell = [](double count, std::string_view unit) {
    return join({json::Writer().number(count).text(), " ", unit});
  };
  for (const auto& [size, unit] : units) {
    const double halves = 2 * bytes / size;
    if (halves >= 2 && halves == std::floor(halves)) return spell(halves / 2, unit);
  }
  return spell(bytes, "B");
}

class Description {
 public:
  Description(std::span<const Frame> frames, const Failure& failure, std::string_view key)
      : frames_(frames), failure_(failure), key_(key), node_(frames.back().node), keyword_(node_->source) {
    params_.begin_object();
    if (failure.step != nullptr) {
      code_ = failure.step->op == Op::custom_keyword ? std::string_view(failure.step->custom_keyword->keyword->name)
                                                     : name_of(failure.step->keyword);
      keyword_ = failure.step->operand;
    }
    explain();
  }

  /// The message alone, for a demand.
  std::string sentence(const Messages& messages, bool is_negated) {
    const Value& params = wording_params({});
    std::string sentence = messages.fill(messages.first_sentence(sentence_names(false)), params);
    if (!is_negated) return sentence;
    const bool is_one_property = params["properties"].items().size() == 1 && name() == "required.all";
    const std::string_view opposite =
        messages.sentence_named(is_one_property ? "not.required" : join({"not.", name()}));
    return messages.fill(opposite.empty() ? messages.sentence_named("not.all") : opposite, params, {}, sentence);
  }

  ErrorTemplate finish(const Program& program, std::span<const Demand> demands) {
    const Step* step = failure_.step;
    const bool is_choice =
        !is_tiny_tier && (failure_.cause == Cause::union_overlap ||
                          (failure_.cause == Cause::keyword && (step->is_union() || step->op == Op::negation)));
    std::optional<Choice> choice;
    std::string fields;
    if (is_choice) {
      choice.emplace(failure_, demands, program.messages);
      if (!choice->properties().empty()) params_.key("properties").raw(fields = list_of(choice->properties()));
      if (const auto allowed = allowed_values(failure_, demands); !allowed.empty())
        params_.key("allowedValues").raw(list_of(allowed));
    }
    const std::string_view suggestion(failure_.suggestion, failure_.suggestion_size);
    if (!suggestion.empty()) params_.key("suggestion").string(suggestion);
    Error error{.code = code_, .keyword_location = path_of(frames_), .params = join({params_.text(), "}"})};
    // The paths of `propertyNames` and of a forbidden child end at the keyword already.
    if (keyword_ != node_->source) error.keyword_location += json::pointer_between(*node_->source, *keyword_);
    const bool is_parents = failure_.cause == Cause::forbidden || code_ == "propertyNames";
    const Node& holder = *(is_parents ? frames_.back().step->owner : node_);
    error.schema = holder.source;
    const Resource& resource = *node_->resource;
    error.absolute_keyword_location =
        join({resource.uri, "#", percent_encoded(json::pointer_between(*resource.root, *keyword_))});

    ErrorTemplate error_template{.error = std::move(error), .key_param = key_param_, .fields = std::move(fields)};
    error_template.schema_location = holder.resource->location_of(*holder.source);
    word(error_template, program.messages, wording_params(is_choice ? choice->sentence() : ""),
         is_choice ? &*choice : nullptr);
    return error_template;
  }

 private:
  std::string_view name() const { return message_.empty() ? code_ : message_; }

  /// The error's params, and those that only its sentence has.
  const Value& wording_params(std::string_view demands) {
    params_.key("demands").string(demands);
    if (!example_.empty()) params_.key("example").string(example_);
    if (variant_ == "file") params_.key("size").string(size_text(failure_.step->operand->number()));
    wording_params_.parse(params_.end_object().text());
    return wording_params_.root();
  }

  /// The sentences that would do, the most particular first.
  std::vector<std::string> sentence_names(bool for_field) const {
    std::vector<std::string> names;
    const auto add = [&](std::string_view prefix, std::string_view variant) {
      names.push_back(join({prefix, name(), variant.empty() ? "" : ".", variant}));
    };
    if (!variant_.empty()) {
      if (for_field) add("field.", variant_);
      add("", variant_);
    }
    if (for_field && name() == "format") add("field.", failure_.step->operand->string());
    for (const std::string_view prefix : {"field.", ""}) {
      if (!for_field && !prefix.empty()) continue;
      if (!example_.empty()) add(prefix, "example");
      add(prefix, "");
    }
    return names;
  }

  void word(ErrorTemplate& error_template, const Messages& messages, const Value& params, const Choice* choice) const {
    const Value* missing = failure_.cause == Cause::missing_property ? failure_.subject : nullptr;
    const std::string_view title = title_of(frames_, missing);
    const std::string_view own = own_message_of(frames_, message_ == "dependentRequired" ? message_ : code_, missing);
    if (!own.empty()) {
      error_template.field_message = error_template.error.message = messages.fill(own, params, title);
      return;
    }
    const bool suggests = failure_.suggestion_size != 0;
    const std::string hint =
        suggests ? messages.fill(messages.sentence_named(missing != nullptr ? "misspelt" : "suggestion"), params) : "";
    const auto say = [&](bool for_field) {
      return join({messages.fill(messages.first_sentence(sentence_names(for_field)), params), hint});
    };
    error_template.error.message = say(false);
    if (choice != nullptr && !choice->properties().empty()) {
      error_template.field_message = choice->field_sentence(frames_);
      return;
    }
    const bool is_root = missing == nullptr && std::ranges::none_of(frames_, &Frame::parent);
    const std::string_view outer = !title.empty() ? "titled" : is_root ? "root" : "untitled";
    error_template.field_message = messages.fill(messages.sentence_named(outer), params, title, say(true));
  }

  void explain() {
    // Only unions and negations have the later causes.
    if (is_tiny_tier && failure_.cause > Cause::forbidden) return;
    switch (failure_.cause) {
      case Cause::keyword: return explain_keyword(*failure_.step);
      case Cause::kind:
        code_ = (node_->types | failure_.first) == 0 ? "false" : "type";
        if (code_ == "false") return;
        keyword_ = &(*node_->source)["type"];
        return list_kinds(static_cast<Kinds>(node_->types | failure_.first));
      case Cause::required_properties:
      case Cause::declared_properties: return list_properties();
      case Cause::foreign: code_ = "not_json"; return;
      case Cause::missing_property: return explain_missing(*failure_.step);
      case Cause::forbidden: return explain_forbidden(*frames_.back().step);
      case Cause::union_kind: {
        Kinds allowed = 0;
        for (const Branch& branch : failure_.step->branches->branches) allowed |= branch.node->allowed;
        if (allowed == kinds::foreign) return;
        code_ = "type";
        return list_kinds(allowed);
      }
      case Cause::union_tag:
        if (failure_.step->branches->tag_decides) keyword_ = &(*node_->source)["discriminator"];
        [[fallthrough]];
      case Cause::union_constants: return list_constants();
      case Cause::union_overlap:
        message_ = "oneOf.several";
        params_.key("passingSchemas").begin_array().number(failure_.first).number(failure_.second).end_array();
    }
  }

  void explain_keyword(const Step& step) {
    switch (step.op) {
      case Op::constants:
        // A required checkbox.
        if (one_or_many(*step.operand).size() == 1 && one_or_many(*step.operand)[0].is_true()) variant_ = "true";
        if (step.keyword == Keyword::enumeration) return list_constants();
        params_.key("allowedValue").value(*step.operand);
        return;
      case Op::minimum:
      case Op::maximum:
      case Op::exclusive_minimum:
      case Op::exclusive_maximum:
      case Op::format_bound: {
        static_assert(is_whole_range({Op::minimum, Op::maximum, Op::exclusive_minimum, Op::exclusive_maximum}));
        static constexpr std::array comparisons{">=", "<=", ">", "<"};
        int number = static_cast<int>(step.op.stored) - static_cast<int>(Op::minimum);
        if (step.op == Op::format_bound) {
          number = step.format_bound->bound.number;
          message_ = name_of(static_cast<Keyword>(static_cast<int>(Keyword::minimum) + number));
          code_ = key_of(*step.operand).string();
        }
        params_.key("comparison").string(comparisons[number]);
        [[fallthrough]];
      }
      case Op::min_length:
      case Op::max_length:
      case Op::min_size:
      case Op::max_size:
        if (failure_.first != 0) variant_ = "file";
        params_.key("limit").value(*step.operand);
        return;
      case Op::file:
        code_ = key_of(*step.operand).string();
        if (step.media_types == nullptr) message_ = "format.binary";
        params_.key(code_).value(*step.operand);
        return;
      case Op::format:
        example_ = example_of(step.format->name);
        if (failure_.first != 0) variant_ = "offset";
        [[fallthrough]];
      case Op::multiple_of:
      case Op::pattern:
      case Op::custom_format: params_.key(code_).value(*step.operand); return;
      case Op::custom_keyword: params_.key(message_ = "keyword").string(code_); return;
      case Op::unique_items: params_.key("i").number(failure_.second).key("j").number(failure_.first); return;
      case Op::property_names: key_param_ = "propertyName"; return;
      case Op::items:
        message_ = "maxItems";
        params_.key("limit").number(static_cast<double>(step.items->prefix.size()));
        return;
      case Op::contains: {
        const Value* bound = failure_.first == 0 ? step.contains->written_least : step.contains->written_most;
        params_.key(message_ = failure_.first == 0 ? "minContains" : "maxContains")
            .number(bound != nullptr ? bound->number() : 1);
        if (bound == nullptr) return;
        code_ = message_;
        keyword_ = bound;
        return;
      }
      default: return;
    }
  }

  void explain_missing(const Step& step) {
    params_.key("missingProperty").value(*failure_.subject);
    if (!key_.empty()) params_.key("misspeltProperty").string(key_);
    if (step.op != Op::members || step.keyword == Keyword::required) {
      code_ = "required";
    } else {
      message_ = "dependentRequired";
      params_.key("property").value(key_of(*step.operand));
    }
  }

  void explain_forbidden(const Step& step) {
    code_ = message_ = "false";
    if (step.op == Op::unevaluated && frames_.back().parent->is_array()) code_ = "unevaluatedItems";
    if (frames_.back().parent->is_array()) return;
    if (step.op == Op::unevaluated || node_ == step.members->additional) {
      code_ = step.op == Op::unevaluated ? "unevaluatedProperties" : "additionalProperties";
      message_ = "additionalProperties";
      key_param_ = step.op == Op::unevaluated ? "unevaluatedProperty" : "additionalProperty";
    }
  }

  void list_kinds(Kinds allowed) {
    using enum json::Kind;
    if ((allowed & bit_of(fraction)) != 0) allowed &= ~kinds::integer;
    allowed &= ~kinds::foreign;
    params_.key("type");
    if (!std::has_single_bit(allowed)) params_.begin_array();
    for (const json::Kind kind : {string, integer, fraction, boolean, array, object, null}) {
      if ((allowed & bit_of(kind)) != 0) params_.string(name_of(kind));
    }
    if (!std::has_single_bit(allowed)) params_.end_array();
  }

  void list_properties() {
    const std::vector<const Value*> names = properties_of(failure_);
    params_.key("properties").raw(list_of(names));
    if (failure_.cause == Cause::required_properties || failure_.first == 0) {
      message_ = failure_.cause == Cause::required_properties ? "required.all" : "properties";
    } else if (const auto patterns = (*node_->source)["patternProperties"].members(); !patterns.empty()) {
      message_ = "properties.pattern";
      params_.key("pattern").string(patterns[0].key.string());
    } else {
      message_ = names.empty() ? "maxProperties" : "properties.only";
      params_.key("limit").number(0);
    }
  }

  void list_constants() {
    code_ = "enum";
    params_.key("allowedValues").raw(list_of(allowed_values(failure_)));
  }

  std::span<const Frame> frames_;
  const Failure& failure_;
  std::string_view key_;
  const Node* node_;
  /// The value that the keyword location points to.
  const Value* keyword_;
  std::string_view code_;
  /// The name of the sentence, if it is not the code.
  std::string_view message_;
  /// Names a more particular sentence, as "file" does in "maxLength.file".
  std::string_view variant_;
  std::string_view example_;
  json::Writer params_;
  json::Document wording_params_{Limits{.depth = Limits::max_depth}};
  std::string_view key_param_;
};

void add_constants(const Step* step, std::vector<const Value*>& values) {
  if (step == nullptr) return;
  if (step->keyword == Keyword::constant) return values.push_back(step->operand);
  for (const Value& value : step->operand->items()) values.push_back(&value);
}

}  // namespace

void add_allowed_values(const Failure& failure, std::span<const Demand> demands, std::vector<const Value*>& values) {
  if (is_tiny_tier) return add_constants(failure.step, values);
  if (failure.cause == Cause::union_overlap || failure.step->op == Op::negation) return;
  if (failure.cause == Cause::keyword && failure.step->is_union()) {
    for (const Demand& demand : demands)
      add_constants(demand.lists_constants() ? demand.failure.step : nullptr, values);
  } else if (failure.cause == Cause::keyword) {
    add_constants(failure.step, values);
  } else if (failure.cause == Cause::union_constants) {
    for (const Branch& branch : failure.step->branches->branches) add_constants(constants_of(*branch.node), values);
  } else {
    for (const Entry& entry : failure.step->branches->by_tag.entries()) values.push_back(&entry.key);
  }
}

std::vector<const Value*> allowed_values(const Failure& failure, std::span<const Demand> demands) {
  std::vector<const Value*> values;
  add_allowed_values(failure, demands, values);
  return values;
}

ErrorTemplate describe(const Program& program, std::span<const Frame> frames, const Failure& failure,
                       std::span<const Demand> demands, std::string_view key) {
  return Description(frames, failure, key).finish(program, demands);
}

std::string sentence_of(const Demand& demand, const Messages& messages) {
  const Frame frame{nullptr, demand.node};
  return Description({&frame, 1}, demand.failure, {}).sentence(messages, demand.is_negated != 0);
}

}  // namespace gatehouse::schema
