// Each subschema that applies replaces the value by a new one and leaves the old one's children alone, so a union's
// branch can be tried on a copy and thrown away. What is undeclared is known only once all have spoken: until then,
// `Declarations` keeps what was said of each object.
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "json/equality.hpp"
#include "json/pointer.hpp"
#include "schema/evaluate/file.hpp"
#include "schema/form/checkboxes.hpp"
#include "schema/form/declarations.hpp"
#include "schema/form/defaults.hpp"
#include "schema/form/values.hpp"
#include "schema/workspace_state.hpp"

namespace gatehouse::schema::form {
namespace {

using json::Kind;
using json::Value;

constexpr std::size_t most_levels = 128;
constexpr unsigned most_links_to_default = 32;

/// Steps are taken in rounds. What depends on the value comes last, when it has its types and its defaults. Ajv has
/// another order, in which the members and items come last.
unsigned round_of(const Step& step, bool as_ajv) {
  if (!as_ajv) return is_conditional(step.op) ? 1 : 0;
  if (step.kinds != kinds::all) return 2;
  return step.keyword == Keyword::all_of || step.op == Op::condition ? 1 : 0;
}

/// Each round goes through these too, so that the order of an `allOf` has no meaning.
bool includes_subschema(const Step& step) {
  return step.op == Op::all || step.op == Op::dynamic_reference || step.op == Op::unevaluated;
}

/// Whether the schema has a keyword for numbers, and none for strings.
bool looks_only_at_numbers(const Node& node) {
  const auto has_step_for = [&](Kinds kinds) { return std::ranges::count(node.steps, kinds, &Step::kinds) != 0; };
  return has_step_for(kinds::number) && !has_step_for(kinds::string);
}

/// A caller that needs only part of the settings says so, and a binary with no other caller leaves the rest out.
enum class Purpose : std::uint8_t { any, defaults, parameters };

template <Purpose Task>
class Preparation {
 public:
  Preparation(Context& context, Settings settings, const Value& sent)
      : context_(context), settings_(settings), sent_(sent) {}

  Value run() {
    Value value = sent_;
    if (coercion() >= Coercion::query)
      value = with_nested_names(context_, without_empty_fields(context_, value, settings_, lists_with_gaps_));
    apply(*context_.program.root, value, Depth::start());
    return removal() == Removal::undeclared ? declarations_.without_undeclared(context_, value) : value;
  }

 private:
  Coercion coercion() const {
    if constexpr (Task == Purpose::any) return settings_.coercion;
    return Task == Purpose::parameters ? Coercion::lists : Coercion::none;
  }
  Removal removal() const { return Task == Purpose::any ? settings_.removal : Removal::none; }
  bool is_ajv() const { return Task == Purpose::any && !is_tiny_tier && settings_.ajv; }
  const Environment* environment() const { return Task == Purpose::any ? settings_.environment : nullptr; }

  bool convert(Value& value, Kinds wanted) {
    if constexpr (Task == Purpose::any) return form::convert(context_, value, wanted, settings_);
    return Task == Purpose::parameters && !value.is_foreign() && convert_exactly(context_, value, wanted);
  }

  void apply(const Node& node, Value& value, Depth depth) {
    const bool outer = std::exchange(needs_next_round_, true);
    for (unsigned round = 0; std::exchange(needs_next_round_, false); ++round) apply_round(node, value, depth, round);
    needs_next_round_ = outer;
  }

  Kinds wanted_types(const Node& node, const Value& value) const {
    if (node.types != kinds::all) return node.types;
    // A file input gives a list even if it takes one file, and the schema for that may have no `type`.
    if (value.is_array() && takes_file(node)) return kinds::string;
    // A field is always text, so a bound without a `type` would check nothing.
    const bool is_field = value.is_string() && (Task == Purpose::parameters || coercion() >= Coercion::query);
    return is_field && looks_only_at_numbers(node) ? kinds::number : kinds::all;
  }

  /// False if nothing can save the value: it is in a branch of another type.
  bool give_type(const Node& node, Value& value) {
    const Kinds types = wanted_types(node, value);
    if ((types & bit_of(value.kind())) == 0 && convert(value, types)) ++cost_;
    if (!value.is_foreign()) return !is_in_branch_ || (node.types & bit_of(value.kind())) != 0;
    if (environment() != nullptr && convert_foreign(context_, value, node, settings_)) ++cost_;
    return true;
  }

  void apply_round(const Node& node, Value& value, Depth depth, unsigned round) {
    if (depth.is_past_limit() || depth.level() > most_levels) context_.stop(Halt::nesting_limit);
    if (context_.halt != Halt::none || !context_.spend(4)) return;
    if (value.is_foreign() ? environment() == nullptr
                           : coercion() == Coercion::none && !value.is_array() && !value.is_object()) {
      return;
    }
    if (round == 0 && !give_type(node, value)) return;
    if (context_.program.keeps_scope()) context_.scope.push_back(node.resource);
    for (const Step& step : node.steps) {
      const unsigned due = !is_ajv() && includes_subschema(step) ? round : round_of(step, is_ajv());
      needs_next_round_ = needs_next_round_ || due > round;
      if (due == round && (step.kinds & bit_of(value.kind())) != 0) take(step, value, depth, round);
    }
    if (context_.program.keeps_scope()) context_.scope.pop_back();
  }

  void include(const Node& node, Value& value, Depth depth, unsigned round) {
    is_ajv() ? apply(node, value, depth.in_place()) : apply_round(node, value, depth.in_place(), round);
  }

  /// Any number of conversions is better than one lost property.
  static constexpr std::uint64_t cost_of_removal = std::uint64_t{1} << 32;

  /// An object's members as they are rewritten, and for each whether a schema has a rule for it.
  struct Members {
    Children children;
    std::string has_rule;
  };

  /// Verdicts are memoized by address, so each value that is asked about gets its own.
  bool passes(const Node& node, const Value& value, Depth depth) {
    const Value box = container(context_, Kind::array, {&value, 1});
    return context_.halt == Halt::none && context_.passes(node, box.items()[0], depth);
  }

  void take(const Step& step, Value& value, Depth depth, unsigned round) {
    switch (step.op) {
      case Op::all: {
        const bool was_in_branch = is_in_branch_;
        if (step.keyword != Keyword::all_of) is_in_branch_ = false;
        include(*step.node, value, depth, round);
        is_in_branch_ = was_in_branch;
        return;
      }
      case Op::dynamic_reference: return include(context_.dynamic_target(*step.targets), value, depth, round);
      case Op::members: return take_members(*step.members, value, depth.inside());
      case Op::items: return take_items(*step.items, value, depth.inside());
      case Op::constants:
        for (const Kinds wanted : {kinds::number, kinds::boolean, kinds::null}) {
          if (is_ajv() || !value.is_string() || context_.holds(step, value, depth)) break;
          Value constant = value;
          if (!convert(constant, wanted) || !context_.holds(step, constant, depth)) continue;
          value = constant;
          ++cost_;
        }
        return;
      case Op::format:
        if (environment() != nullptr && add_offset(context_, value, *step.format, settings_)) ++cost_;
        return;
      case Op::file:
        // Text would get past the limits on a file. A form without the right `enctype` sends the file's name.
        if (coercion() == Coercion::form && step.media_types == nullptr && !is_file(value)) {
          value = file_value(context_, value, {.size = static_cast<double>(value.content.size)});
        }
        return;
      case Op::unevaluated:
        include(*step.unevaluated->others, value, depth, round);
        // What is left over is known only after the last round.
        if (is_ajv() || round != 0) return take_unevaluated(*step.unevaluated, value, depth);
        needs_next_round_ = true;
        return;
      case Op::any:
      case Op::one: value = best_branch(step, value, depth.in_place()); return;
      case Op::dependent:
        if (context_.find_member(value, step.dependent->key) != nullptr)
          apply(*step.dependent->node, value, depth.in_place());
        return;
      case Op::condition: {
        const auto [condition, then, otherwise] = *step.condition;
        if (is_ajv() && then == nullptr && otherwise == nullptr) return;
        const bool holds = is_ajv() ? adopt(*condition, value, depth.in_place()) : passes(*condition, value, depth);
        if (holds) declare(*condition, value, depth.in_place());
        if (const Node* outcome = holds ? then : otherwise) apply(*outcome, value, depth.in_place());
        return;
      }
      case Op::negation:
        // To Ajv, "5" is an integer under `not` too. The converted value then fails.
        if (is_ajv()) adopt(*step.node, value, depth.in_place());
        return;
      case Op::contains:
        if (is_ajv()) take_contains(*step.contains, value, depth.inside());
        return;
      default: return;
    }
  }

  /// A subschema that the value need not meet.
  void apply_branch(const Node& node, Value& value, Depth depth) {
    const bool was_in_branch = std::exchange(is_in_branch_, true);
    apply(node, value, depth);
    is_in_branch_ = was_in_branch;
  }

  /// Keeps the subschema's changes if the value then passes it.
  bool adopt(const Node& node, Value& value, Depth depth) {
    const std::uint64_t cost_before = cost_;
    Value tried = value;
    apply_branch(node, tried, depth);
    const bool holds = passes(node, tried, depth);
    if (holds) value = tried;
    if (!holds) cost_ = cost_before;
    return holds;
  }

  /// Lets a schema that the value meets keep its properties from removal, and do nothing else.
  void declare(const Node& node, Value& value, Depth depth) {
    if (removal() == Removal::none) return;
    const Settings settings = std::exchange(settings_, {});
    apply(node, value, depth);
    settings_ = settings;
  }

  /// The branch that passes with the least change wins. In Ajv's `anyOf`, conversions do not count.
  Value best_branch(const Step& step, const Value& value, Depth depth) {
    const std::uint64_t cost_before = cost_;
    const Branch* open = context_.open_branches(*step.branches, value, depth);
    // A tag that is a number arrives as a string, which selects nothing.
    if (open == nullptr) open = step.branches->branches.data();
    const bool takes_first = is_ajv() && step.op == Op::any;
    Value best = value;
    Value nearest = value;
    std::uint64_t least_cost = UINT64_MAX;
    std::uint32_t most_conversions = 0;
    for (const Branch* branch = open; branch != nullptr && least_cost != 0; branch = branch->next) {
      cost_ = 0;
      Value tried = value;
      apply_branch(*branch->node, tried, depth);
      const auto conversions = static_cast<std::uint32_t>(cost_);
      if (takes_first) cost_ -= conversions;
      if (cost_ < least_cost && passes(*branch->node, tried, depth)) {
        best = tried;
        least_cost = cost_;
      } else if (conversions > most_conversions || open->next == nullptr) {
        nearest = tried;
        most_conversions = conversions;
      }
    }
    const bool has_winner = least_cost != UINT64_MAX;
    cost_ = cost_before + (has_winner ? least_cost : most_conversions);
    if (has_winner && (step.op == Op::one || removal() == Removal::none)) return best;
    for (const Branch& branch : step.branches->branches) {
      if (!passes(*branch.node, has_winner ? best : nearest, depth)) continue;
      if (!has_winner) return value;
      if (open->next != nullptr) declare(*branch.node, best, depth);
    }
    // `nearest` fails every branch, so it is never handed out; its errors are the true ones, not "must be a number".
    return has_winner ? best : nearest;
  }

  /// Keeps the container's place in the text, for errors.
  void replace_children(Value& value, const Children& children) {
    const char* const source = value.source;
    value = container(context_, value.kind(), children);
    value.source = source;
  }

  void replace_members(Value& object, const Members& members, bool lists_properties) {
    replace_children(object, members.children);
    if (keeps_declarations_) declarations_.record(context_, object, lists_properties, members.has_rule);
  }

  void add_child(Children& children, const Value& child, const Node* node, Depth depth, std::string_view key = {}) {
    path_.push_back({key, children.size(), node});
    children.push_back(child);
    if (node != nullptr) apply(*node, children.back(), depth);
    path_.pop_back();
  }

  /// Whether the value is an unticked checkbox that stands for no value of the node's.
  bool is_left_out(const Value& value, const Node* node) const {
    return Task == Purpose::any && node != nullptr && is_unticked(value, settings_) &&
           (node->allowed & (kinds::boolean | kinds::array)) == 0;
  }

  /// Whether the current object has a checkbox of this name that is absent, not false, until it is ticked.
  bool counts_only_if_ticked(const Entry& entry) {
    if (coercion() != Coercion::form || entry.required) return false;
    const Node* object = path_.empty() ? context_.program.root : path_.back().node;
    return object != nullptr && asks_for_presence(context_, *object, entry.key);
  }

  /// Whether a member is a form library's word for what a browser would not have sent.
  bool is_omitted(const Value& value, const Entry& entry, Depth depth) {
    if (coercion() != Coercion::form) return false;
    if (value.is_null()) return (entry.node->allowed & kinds::null) == 0;
    if (value.is_false()) return is_left_out(value, entry.node) || counts_only_if_ticked(entry);
    Value group = value;
    return !entry.required && is_untouched_group(group) && !adopt(*entry.node, group, depth);
  }

  /// Whether the form sent this member of the current object. If it is absent now, it was empty.
  bool was_sent(const Value& key) {
    if (!sent_by_path_) sent_by_path_ = with_nested_names(context_, sent_);
    const Value* parent = &*sent_by_path_;
    for (const auto& [name, index, node] : path_) {
      context_.spend(std::ssize(parent->members()) / 4);
      parent = &json::child_at(*parent, name.data() != nullptr ? name : std::string_view(decimal(index)));
    }
    context_.spend(std::ssize(parent->members()) / 4);
    return (*parent)[key.string()].exists();
  }

  void add_member(Members& members, const json::Member& member, const Node* node, bool has_rule, bool may_remove,
                  Depth depth) {
    if (may_remove && node != nullptr && node->source->is_false() && removal() != Removal::none) {
      cost_ += cost_of_removal;
      return;
    }
    members.has_rule += static_cast<char>(has_rule || node != nullptr);
    members.children.push_back(member.key);
    add_child(members.children, member.value, node, depth, member.key.string());
  }

  /// Foreign if there is none. Ajv takes only a schema's own, none in a branch, and converts a null.
  Value default_of(const Node& node) {
    if (!settings_.defaults || (is_ajv() && is_in_branch_)) return Value::missing;
    const Value& value = is_ajv() ? own_default(node) : included_default(node, most_links_to_default, context_);
    if (json::contains_foreign(value)) return Value::missing;
    return is_ajv() && value.is_null() ? blank_value(context_, node.types, settings_) : value;
  }

  /// What stands in for a property that was not sent; foreign if nothing does.
  Value stand_in(const Entry& entry) {
    const Node& node = *entry.node;
    const auto kinds = static_cast<Kinds>(node.allowed & ~kinds::foreign);
    if (kinds == 0 && !is_ajv()) return Value::missing;
    if (coercion() == Coercion::form && kinds == kinds::boolean && !(*node.source)["enum"].exists()) {
      return counts_only_if_ticked(entry) ? Value::missing : boolean_value(false);
    }
    const Value value = default_of(node);
    const bool is_nullable = (kinds & kinds::null) != 0 && node.allowed != kinds::all;
    if (value.is_foreign() && coercion() == Coercion::form && entry.required && is_nullable && was_sent(entry.key)) {
      return {};
    }
    // So that the errors are about its fields, which the form has.
    if (value.is_foreign() && coercion() >= Coercion::query && kinds == kinds::object && entry.required) {
      return container(context_, Kind::object, {});
    }
    return value;
  }

  // In the next four, `depth` is the children's.

  void take_members(const MemberRules& rules, Value& object, Depth depth) {
    const std::span<const Entry> entries = rules.table.entries();
    const Declared declared = declarations_.of(object);
    std::string is_present(entries.size(), 0);
    Members members;
    members.children.reserve(2 * (object.members().size() + entries.size()));
    context_.spend(static_cast<std::int64_t>(entries.size()) + object.content.size * rules.table.search_cost());
    const auto add = [&](json::Member member, const Entry* entry, bool has_rule) {
      const Node* node = entry != nullptr ? entry->node : nullptr;
      for (const auto& [pattern, schema] : rules.patterns) {
        if (!context_.spend(1) || !context_.matches(*pattern, member.key.string())) continue;
        if (node != nullptr) apply(*node, member.value, depth);
        node = schema;
      }
      // Ajv removes only what is additional. A property that is forbidden by name fails.
      const bool may_remove = node == nullptr || !is_ajv();
      add_member(members, member, node != nullptr ? node : rules.additional, has_rule, may_remove, depth);
    };
    for (const json::Member& member : object.members()) {
      const Entry* entry = rules.table.find_key(member.key);
      if (entry != nullptr && entry->node != nullptr && is_omitted(member.value, *entry, depth)) continue;
      if (entry != nullptr) is_present[static_cast<std::size_t>(entry - entries.data())] = 1;
      add(member, entry, entry != nullptr || declared.has_rule_for(member));
    }
    for (const json::Member& property : (rules.properties != nullptr ? *rules.properties : Value::missing).members()) {
      const Entry* entry = rules.table.find_key(property.key);
      if (entry == nullptr || is_present[static_cast<std::size_t>(entry - entries.data())] != 0) continue;
      const Value value = stand_in(*entry);
      if (!value.is_foreign()) add({property.key, value}, entry, true);
    }
    replace_members(object, members,
                    declared.lists_properties || rules.properties != nullptr || !rules.patterns.empty());
  }

  void take_items(const ItemRules& rules, Value& array, Depth depth) {
    const bool may_have_gaps = coercion() >= Coercion::query && !array.items().empty();
    const Value* with_gaps = may_have_gaps ? lists_with_gaps_.find(array.items()[0]) : nullptr;
    Children items;
    for (const Value& item : array.items()) {
      const bool has_position = items.size() < rules.prefix.size();
      if (!has_position && is_left_out(item, rules.rest)) continue;
      add_child(items, item, has_position ? rules.prefix[items.size()] : rules.rest, depth);
    }
    while (is_ajv() && items.size() < rules.prefix.size()) {
      const Node& node = *rules.prefix[items.size()];
      const Value item = default_of(node);
      if (item.is_foreign()) break;
      add_child(items, item, &node, depth);
    }
    replace_children(array, items);
    if (with_gaps == nullptr || !needs_gaps(rules, items, *with_gaps, depth)) return;
    array = *with_gaps;
    take_items(rules, array, depth);
  }

  /// Items keep their positions in a tuple, and where an error would else name the wrong row.
  bool needs_gaps(const ItemRules& rules, const Children& items, const Value& with_gaps, Depth depth) {
    std::size_t first_gap = 0;
    while (!with_gaps.items()[first_gap].is_null()) ++first_gap;
    if (first_gap < rules.prefix.size()) return true;
    for (std::size_t index = first_gap; index < items.size() && rules.rest != nullptr; ++index) {
      if (!passes(*rules.rest, items[index], depth)) return true;
    }
    return false;
  }

  /// Ajv stops at the last match that it needs, unless there may be too many.
  void take_contains(const ContainsRules& rules, Value& array, Depth depth) {
    std::int64_t needed = rules.least;
    Children items;
    for (const Value& item : array.items()) {
      items.push_back(item);
      if ((needed > 0 || rules.most != ContainsRules::no_most) && adopt(*rules.node, items.back(), depth)) --needed;
    }
    replace_children(array, items);
  }

  void take_unevaluated(const UnevaluatedRules& rules, Value& value, Depth depth) {
    if (rules.properties == nullptr || !value.is_object()) return;
    const Declared declared = declarations_.of(value);
    Members kept;
    for (const json::Member& member : value.members()) {
      const Node* node = declared.has_rule_for(member) ? nullptr : rules.properties;
      add_member(kept, member, node, true, !is_ajv(), depth.inside());
    }
    replace_members(value, kept, declared.lists_properties);
  }

  Context& context_;
  Settings settings_;
  /// The input with its empty fields, and the same with its names nested, which is made if it is needed.
  const Value& sent_;
  std::optional<Value> sent_by_path_;
  /// From the root to the current value. An item has an index and a null name.
  struct PathPart {
    std::string_view name;
    std::size_t index;
    const Node* node;
  };
  std::vector<PathPart> path_;
  /// Only then does anything ask what was declared.
  const bool keeps_declarations_ = removal() == Removal::undeclared || context_.program.has_unevaluated;
  Declarations declarations_;
  ListsWithGaps lists_with_gaps_;
  /// Some step of the current subschema waits for a later round.
  bool needs_next_round_ = false;
  /// Of the changes so far.
  std::uint64_t cost_ = 0;
  /// Within a subschema that the value need not meet, with no reference since.
  bool is_in_branch_ = false;
};

template <Purpose Task>
const Value* prepare_part(Workspace& workspace, json::Document& document, const Value& part, Settings settings,
                          Error& error) {
  if (!document.failed()) {
    Context context = workspace.state().start(document);
    const Value value = Preparation<Task>(context, settings, part).run();
    const Value box = container(context, Kind::array, {&value, 1});
    if (context.halt == Halt::none && !document.failed()) return box.items().data();
    error.code = context.halt == Halt::nesting_limit     ? "depth_limit"
                 : context.halt == Halt::callback_failed ? "callback_failed"
                                                         : "work_limit";
    error.message = join({"could not be read as the schema's value: ", error.code});
    error.params = "{}";
  }
  if (document.failed()) error = error_of_fault(document);
  return nullptr;
}

}  // namespace

const Value* prepare(Workspace& workspace, json::Document& document, Settings settings, Error& error) {
  if (!document.failed()) document.load_all(document.root());
  return prepare_part<Purpose::any>(workspace, document, document.failed() ? Value::missing : document.root(), settings,
                                    error);
}

const Value* with_defaults(Workspace& workspace, json::Document& document, const Value& part, Error& error) {
  return prepare_part<Purpose::defaults>(workspace, document, part, {.defaults = true}, error);
}

const Value* prepare_parameter(Workspace& workspace, json::Document& document, const Value& part, bool adds_defaults,
                               Error& error) {
  return prepare_part<Purpose::parameters>(workspace, document, part, {.defaults = adds_defaults}, error);
}

}  // namespace gatehouse::schema::form
