// A subschema's type is the intersection of what its steps say. Each target of a reference becomes an alias, which is
// how recursion ends. The kinds that a value can still have are handed down, so that `properties` without `type`
// describes an object wherever another keyword has said that it is one.
#include "gatehouse/schema/typescript.hpp"

#include <algorithm>

#include "base/address_map.hpp"
#include "base/text.hpp"
#include "gatehouse/json/writer.hpp"
#include "schema/program/program.hpp"

namespace gatehouse::schema {
namespace {

using json::Value;

constexpr Kinds json_kinds = kinds::all & ~kinds::foreign;

struct Type {
  std::string text;
  /// It has a `|` or a `&` outside any brackets.
  bool is_compound = false;

  std::string operand() const { return is_compound ? join({"(", text, ")"}) : text; }
};

/// `neutral` adds nothing to the others, and `absorbing` swallows them.
Type combine(const std::vector<Type>& types, std::string_view sign, const char* neutral, const char* absorbing) {
  std::vector<const Type*> kept;
  for (const Type& type : types) {
    if (type.text == absorbing) return type;
    if (type.text != neutral && (kept.empty() || kept.back()->text != type.text)) kept.push_back(&type);
  }
  if (kept.size() < 2) return kept.empty() ? Type{neutral} : *kept[0];
  Type combined{.is_compound = true};
  for (const Type* type : kept) {
    append(combined.text, {combined.text.empty() ? "" : sign, sign == " & " ? type->operand() : type->text});
  }
  return combined;
}

Type union_of(const std::vector<Type>& types) { return combine(types, " | ", "never", "unknown"); }
Type intersection_of(const std::vector<Type>& types) { return combine(types, " & ", "unknown", "never"); }

bool is_word_letter(char letter) { return is_letter(letter) || is_digit(letter); }

std::string pascal_case(std::string_view words) {
  std::string name;
  bool starts_word = true;
  for (const char letter : words) {
    if (is_word_letter(letter)) name += starts_word && letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    starts_word = !is_word_letter(letter);
  }
  return name.empty() || is_digit(name[0]) ? "Schema" + name : name;
}

std::string property_name(std::string_view key) {
  const bool is_plain = !key.empty() && !is_digit(key[0]) &&
                        std::ranges::all_of(key, [](char letter) { return is_word_letter(letter) || letter == '_'; });
  return is_plain ? std::string(key) : json::quoted(key);
}

std::string comment_of(const Node& node, std::string_view indent) {
  const Value& description = (*node.source)["description"];
  const std::string_view text = (description.exists() ? description : (*node.source)["title"]).string();
  if (text.empty()) return {};
  std::string comment = join({indent, "/** "});
  for (const char letter : text) {
    if (letter == '/' && comment.back() == '*') comment += '\\';
    if (letter != '\r') comment += letter;
    if (letter == '\n') append(comment, {indent, " * "});
  }
  return comment + " */\n";
}

/// Its key among the definitions, or else its document's title or file name.
std::string name_of(const Node& node) {
  const bool is_document = node.source == node.resource->document_root;
  if (is_document && (*node.source)["title"].is_string()) return pascal_case((*node.source)["title"].string());
  std::string name = is_document ? std::string(node.resource->uri) : node.resource->location_of(*node.source);
  name.erase(0, name.rfind('/') + 1);
  return pascal_case(is_document ? name.substr(0, name.find('.')) : name);
}

Kinds kinds_of(const Node& node, Kinds given) { return given & node.types & node.allowed & json_kinds; }

const Step* step_with(const Node& node, Op op) {
  const auto found = std::ranges::find_if(node.steps, [&](const Step& step) { return step.op == op; });
  return found != node.steps.end() ? &*found : nullptr;
}

bool is_false(const Node* node) { return node != nullptr && kinds_of(*node, json_kinds) == 0; }

class TypeWriter {
 public:
  /// Without `settings` it describes the input.
  TypeWriter(const form::Settings* settings, std::string_view suffix, std::vector<std::string>& taken)
      : settings_(settings), suffix_(suffix), taken_(taken) {}

  std::vector<std::string> write(std::span<const Validator> validators, std::span<const std::string> names,
                                 std::string& text) {
    std::vector<std::string> roots;
    for (std::size_t index = 0; index < validators.size(); ++index) {
      const Node* root = validators[index].program().root;
      // A root that only refers gives its own name to the target, unless that has one.
      const bool only_refers = root->steps.size() == 1 && root->steps[0].keyword == Keyword::ref;
      const Kinds possible = kinds_of(*root, json_kinds);
      if (only_refers && latest_.find(root->steps[0].node) == 0) root = root->steps[0].node;
      roots.push_back(add_alias(*root, possible, pascal_case(names[index])));
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (std::size_t next = 0; next < aliases_.size(); ++next) {
      const Alias alias = aliases_[next];
      append(text, {comment_of(*alias.node, ""), "export type ", alias.name, " = ",
                    type_of(*alias.node, alias.kinds, false).text, ";\n\n"});
    }
    return roots;
  }

 private:
  struct Alias {
    const Node* node;
    Kinds kinds;
    std::string name;
    /// The position, from 1, of the same node's alias for other kinds.
    std::size_t earlier;
  };

  const std::string& add_alias(const Node& node, Kinds possible, const std::string& wanted) {
    std::string name = join({wanted, suffix_});
    for (unsigned number = 2; std::ranges::find(taken_, name) != taken_.end(); ++number) {
      name = join({wanted, decimal(number), suffix_});
    }
    taken_.push_back(name);
    aliases_.push_back({&node, possible, std::move(name), latest_.find(&node)});
    latest_.at(&node) = aliases_.size();
    return aliases_.back().name;
  }

  Type alias_of(const Node& node, Kinds given) {
    const Kinds possible = kinds_of(node, given);
    if (possible == 0) return {"never"};
    for (std::size_t at = latest_.find(&node); at != 0; at = aliases_[at - 1].earlier) {
      if (aliases_[at - 1].kinds == possible) return {aliases_[at - 1].name};
    }
    return {add_alias(node, possible, name_of(node))};
  }

  /// An alias may name itself only inside an object or an array, so a way back to it in place says nothing.
  Type reference_to(const Node& target, Kinds possible) {
    AddressTable seen;
    return depth_ == 0 && leads_in_place(target, *declared_, seen) ? Type{"unknown"} : alias_of(target, possible);
  }

  static bool leads_in_place(const Node& from, const Node& to, AddressTable& seen) {
    if (&from == &to) return true;
    if (seen.at(&from)++ != 0) return false;
    const auto leads = [&](const Node* next) { return next != nullptr && leads_in_place(*next, to, seen); };
    return std::ranges::any_of(from.steps, [&](const Step& step) {
      if (step.is_union()) return std::ranges::any_of(step.branches->branches, leads, &Branch::node);
      if (step.op == Op::condition) return leads(step.condition->then) || leads(step.condition->otherwise);
      return leads(step.op == Op::all ? step.node : step.op == Op::unevaluated ? step.unevaluated->others : nullptr);
    });
  }

  Type child_type(const Node* node) {
    if (node == nullptr) return {"unknown"};
    ++depth_;
    Type type = type_of(*node, json_kinds);
    --depth_;
    return type;
  }

  Type type_of(const Node& node, Kinds given, bool is_inner = true) {
    if (!is_inner) declared_ = &node;
    const Kinds possible = kinds_of(node, given);
    if (possible == 0) return {"never"};
    if (const Step* listed = step_with(node, Op::constants)) return constants_of(*listed->constants, possible);
    std::vector<Type> parts(1, {"unknown"});
    for (const Step& step : node.steps) parts.push_back(applied_type(step, possible));
    const bool says_more = std::ranges::any_of(parts, [](const Type& part) { return part.text != "unknown"; });
    const bool has_own = step_with(node, Op::members) != nullptr || step_with(node, Op::items) != nullptr ||
                         step_with(node, Op::file) != nullptr;
    if (has_own || (!says_more && possible != json_kinds)) parts[0] = own_type(node, possible);
    return intersection_of(parts);
  }

  static Type constants_of(const Table& constants, Kinds possible) {
    std::vector<Type> literals;
    for (const Entry& entry : constants.entries()) {
      if ((bit_of(entry.key.kind()) & possible) != 0) literals.push_back({json::to_text(entry.key)});
    }
    return union_of(literals);
  }

  Type applied_type(const Step& step, Kinds possible) {
    std::vector<Type> choices;
    if (step.op == Op::all) {
      return is_reference(step.keyword) ? reference_to(*step.node, possible) : type_of(*step.node, possible);
    }
    if (step.op == Op::unevaluated) return type_of(*step.unevaluated->others, possible);
    if (step.is_union()) {
      for (const Branch& branch : step.branches->branches) choices.push_back(type_of(*branch.node, possible));
      // A discriminator's mapping may name schemas that are no branch.
      for (const Entry& entry :
           step.branches->tag_decides ? step.branches->by_tag.entries() : std::span<const Entry>()) {
        const Node* mapped = entry.branches->node;
        const auto& branches = step.branches->branches;
        if (std::ranges::find(branches, mapped, &Branch::node) == branches.end()) return {"unknown"};
      }
    } else if (step.op == Op::condition && step.condition->then != nullptr && step.condition->otherwise != nullptr) {
      choices = {type_of(*step.condition->then, possible), type_of(*step.condition->otherwise, possible)};
    } else {
      return {"unknown"};
    }
    return union_of(choices);
  }

  Type own_type(const Node& node, Kinds possible) {
    std::vector<Type> choices;
    if ((possible & kinds::object) != 0) choices.push_back(object_type(step_with(node, Op::members)));
    if ((possible & kinds::array) != 0) choices.push_back(array_type(node));
    if ((possible & kinds::string) != 0) {
      const Step* file = settings_ != nullptr ? step_with(node, Op::file) : nullptr;
      if (file != nullptr) choices.push_back({"gatehouse.Upload"});
      const bool must_be_file =
          file != nullptr && file->media_types == nullptr && settings_->coercion == form::Coercion::form;
      if (!must_be_file) choices.push_back({"string"});
    }
    if ((possible & kinds::number) != 0) choices.push_back({"number"});
    if ((possible & kinds::boolean) != 0) choices.push_back({"boolean"});
    if ((possible & kinds::null) != 0) choices.push_back({"null"});
    return union_of(choices);
  }

  bool is_filled_in(const Node* node) const {
    return settings_ != nullptr && settings_->defaults && !settings_->ajv && node != nullptr &&
           (*node->source)["default"].exists();
  }

  Type object_type(const Step* step) {
    if (step == nullptr) return {"{ [key: string]: unknown }"};
    const MemberRules& rules = *step->members;
    if (rules.table.entries().empty()) {
      std::vector<Type> values{child_type(rules.additional)};
      for (const PatternProperty& property : rules.patterns) values.push_back(child_type(property.node));
      return {join({"{ [key: string]: ", union_of(values).text, " }"})};
    }
    std::string text = "{\n";
    indent_ += "  ";
    for (const Entry& entry : rules.table.entries()) {
      if (entry.node != nullptr) text += comment_of(*entry.node, indent_);
      const std::string type = child_type(entry.node).text;
      append(text, {indent_, property_name(entry.key.string()),
                    entry.required || is_filled_in(entry.node) ? ": " : "?: ", type, ";\n"});
    }
    // TypeScript holds the named properties to this type too, so it cannot be narrower.
    if (!is_false(rules.additional) || !rules.patterns.empty()) append(text, {indent_, "[key: string]: unknown;\n"});
    indent_.resize(indent_.size() - 2);
    return {join({text, indent_, "}"})};
  }

  Type array_type(const Node& node) {
    const Step* step = step_with(node, Op::items);
    if (step == nullptr) return {"unknown[]"};
    const ItemRules& rules = *step->items;
    const std::string rest = child_type(rules.rest).operand() + "[]";
    if (rules.prefix.empty()) return {rest};
    const auto least = std::ranges::find(node.steps, Keyword::min_items, &Step::keyword);
    std::string text;
    for (std::size_t index = 0; index < rules.prefix.size(); ++index) {
      const bool is_required = least != node.steps.end() && index < least->count;
      append(text, {index == 0 ? "[" : ", ", child_type(rules.prefix[index]).operand(), is_required ? "" : "?"});
    }
    return {is_false(rules.rest) ? text + "]" : join({text, ", ...", rest, "]"})};
  }

  const form::Settings* settings_;
  std::string_view suffix_;
  std::vector<std::string>& taken_;
  std::vector<Alias> aliases_;
  /// By node, the position from 1 of its latest alias.
  AddressTable latest_;
  /// The node whose alias is being written, and how many objects and arrays have been entered since.
  const Node* declared_ = nullptr;
  unsigned depth_ = 0;
  std::string indent_;
};

}  // namespace

Declarations declare_types(std::span<const Validator> validators, std::span<const std::string> names,
                           const form::Settings& settings) {
  Declarations declared;
  std::vector<std::string> taken;
  declared.outputs = TypeWriter(&settings, "", taken).write(validators, names, declared.text);
  const bool differ = std::ranges::any_of(validators, [&](const Validator& validator) {
    return (settings.defaults && form::has_defaults(validator)) || form::has_files(validator);
  });
  declared.inputs =
      differ ? TypeWriter(nullptr, "Input", taken).write(validators, names, declared.text) : declared.outputs;
  return declared;
}

}  // namespace gatehouse::schema
