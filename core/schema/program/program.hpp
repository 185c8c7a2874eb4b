// A compiled schema: plain data that never changes, which evaluator.hpp interprets and image/ turns into bytes.
//
// Each subschema is a Node with a list of Steps, about one for each keyword. The optimiser then works
// out which kinds of value a node accepts or rejects outright, which settles most values with one
// test of a bit, and merges references, `allOf` and unions by kind into one flat list for the verdict.
//
// The program holds all that the verdict needs. The fields marked "diagnostics" point into the schema's source, for
// errors and for reading forms. An image may leave them out.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/pool.hpp"
#include "gatehouse/schema/options.hpp"
#include "regex/pattern.hpp"
#include "schema/formats/formats.hpp"
#include "schema/language/keyword.hpp"
#include "schema/language/resource.hpp"
#include "schema/program/op.hpp"
#include "schema/program/table.hpp"

namespace gatehouse::schema {

/// A bit for each json::Kind.
using Kinds = std::uint8_t;

constexpr Kinds bit_of(json::Kind kind) { return static_cast<Kinds>(1U << static_cast<unsigned>(kind)); }

namespace kinds {
inline constexpr Kinds null = bit_of(json::Kind::null);
inline constexpr Kinds boolean = bit_of(json::Kind::boolean);
inline constexpr Kinds integer = bit_of(json::Kind::integer);
inline constexpr Kinds number = integer | bit_of(json::Kind::fraction);
inline constexpr Kinds string = bit_of(json::Kind::string);
/// Without null.
inline constexpr Kinds scalar = boolean | number | string;
inline constexpr Kinds array = bit_of(json::Kind::array);
inline constexpr Kinds object = bit_of(json::Kind::object);
inline constexpr Kinds foreign = bit_of(json::Kind::foreign);
inline constexpr Kinds all = 0xFF;
}  // namespace kinds

struct PatternProperty {
  const regex::Pattern* pattern;
  const Node* node;
};

/// `properties`, `patternProperties`, `additionalProperties` and `required`, for one pass over an object.
struct MemberRules {
  Table table;
  /// No object has a key twice, so counting the required ones that are there is enough.
  std::uint32_t required_count;
  const Node* additional;
  std::span<PatternProperty> patterns;
  /// Diagnostics: the lists as they were written. Null if absent.
  const json::Value* properties;
  const json::Value* required;

  bool has_patterns() const { return !is_tiny_tier && !patterns.empty(); }
};

struct ItemRules {
  std::span<const Node*> prefix;
  /// Null if the other items are free.
  const Node* rest;
};

struct ContainsRules {
  const Node* node;
  std::uint32_t least;
  /// `no_most` if there is no bound.
  std::uint32_t most;
  /// Only since 2020-12 do the matching items count as evaluated.
  bool annotates;
  /// Diagnostics: null if absent.
  const json::Value* written_least;
  const json::Value* written_most;

  static constexpr std::uint32_t no_most = UINT32_MAX;
};

/// An object that has the key must meet the node.
struct DependentRules {
  json::Value key;
  const Node* node;
};

struct FormatBoundRules {
  FormatBound bound;
  std::string_view limit;
};

struct CustomKeywordRules {
  const CustomKeyword* keyword;
  /// Of the schema that has the keyword.
  std::string_view location;
  json::Value argument;
};

/// One of a union's branches, in a linked list. The lists of a jump table share their tails.
struct Branch {
  const Node* node;
  const Branch* next;
};

/// Links the branches in their order.
inline void chain(std::span<Branch> branches) {
  for (std::size_t index = 1; index < branches.size(); ++index) branches[index - 1].next = &branches[index];
}

/// Narrows a union's branches for the verdict, by what each demands: a key, or the start of a string. Errors and forms
/// do not use it, since a value may be meant for a branch whose key it lacks.
struct BranchIndex {
  /// The lists end with `others`.
  Table table;
  /// The branches that demand nothing of the kind.
  const Branch* others;
  /// For prefixes: the lengths that they have, longest first.
  std::span<std::uint32_t> lengths;
  /// For prefixes: the property whose string it is. Null for the value itself.
  const json::Value* property;
};

struct UnionRules {
  std::span<Branch> branches;
  /// The key whose value narrows the branches for an object. Null if there is none.
  const json::Value* tag;
  Table by_tag;
  /// The branches that do not constrain the tag. Each list in `by_tag` ends with these.
  const Branch* untagged;
  /// OpenAPI's `discriminator`: an object must have a known tag.
  bool tag_decides;
  /// The branches are constants, as in a list with a title for each: a string or a number is its own tag.
  bool value_is_tag;
  /// Null if there is none. The first goes by keys unless it has a property.
  const BranchIndex* object_index;
  const BranchIndex* string_index;
};

/// Either outcome may be null.
struct ConditionRules {
  const Node* condition;
  const Node* then;
  const Node* otherwise;
};

/// A jump table for conditions that each test the same property, or else the value itself, against constants. Each of
/// its nodes has those of the conditions that can hold in its case, and is null if none is left.
struct DispatchRules {
  /// Null for the value itself.
  const json::Value* property;
  /// For a string or a number.
  Table cases;
  const Node* unlisted;
  /// For an object without the property.
  const Node* absent;
  /// For anything else: all the conditions.
  const Node* whole;
};

/// Wraps the schema's other keywords, whose annotations it reads. Either remainder may be null.
struct UnevaluatedRules {
  const Node* others;
  const Node* properties;
  const Node* items;
};

struct DynamicTargets {
  const Node* fallback;
  /// One for each resource with the anchor.
  std::span<const Node*> anchored;
};

struct Step {
  StepOp op;
  /// The kinds of value that it looks at.
  Kinds kinds;
  Keyword keyword;
  /// Diagnostics: the keyword's value.
  const json::Value* operand;
  /// `op` says which; image/layout.hpp has the whole list.
  union {
    std::uint32_t count;
    const json::Value* number;
    const Node* node;
    const Table* constants;
    const regex::Pattern* pattern;
    const Format* format;
    const FormatBoundRules* format_bound;
    /// Null for `format: binary`.
    const json::Value* media_types;
    const CustomFormat* custom_format;
    const CustomKeywordRules* custom_keyword;
    const MemberRules* members;
    const ItemRules* items;
    const ContainsRules* contains;
    const DependentRules* dependent;
    const UnionRules* branches;
    const ConditionRules* condition;
    const DispatchRules* dispatch;
    const UnevaluatedRules* unevaluated;
    const DynamicTargets* targets;
  };
  /// Diagnostics: the schema that holds the keyword.
  const Node* owner;

  bool is_union() const { return op == Op::any || op == Op::one; }
};

struct Node {
  enum class State : std::uint8_t { compiled, being_optimised, optimised };

  /// The kinds that pass whatever their content.
  Kinds accepted;
  /// The kinds that may pass. A foreign value is always among them, so that it is seen.
  Kinds allowed;
  /// The object kind, if the first quick step is `members` and no other looks at objects.
  Kinds only_members;
  /// What the schema's own `type` allows.
  Kinds types;
  State state;
  /// For the verdict on a kind that is allowed.
  std::span<const Step> quick_steps;
  const Resource* resource;
  /// Diagnostics: the steps as they were written, and the subschema itself.
  std::span<const Step> steps;
  const json::Value* source;
};

/// The key of the member whose value this is.
inline const json::Value& key_of(const json::Value& value) { return (&value)[-1]; }

/// Along the steps as they were written.
std::vector<const Node*> nodes_reached_from(const Node& root);

class Program {
 public:
  bool has_diagnostics() const { return root->source != nullptr; }
  /// Whether the evaluator must note each resource that it enters.
  bool keeps_scope() const { return !is_tiny_tier && has_dynamic_scope; }
  /// Those that the root can reach, its own and shared ones.
  std::vector<const Node*> reachable_nodes() const;
  void keep_callbacks(std::span<const CustomFormat> given_formats, std::span<const CustomKeyword> given_keywords);

  const Node* root = nullptr;
  Limits limits;
  Messages messages;
  /// The work budget is `base_work`, and `work_per_byte` for each byte of the document.
  std::int64_t base_work = 0;
  std::int64_t work_per_byte = 0;
  /// Some `$dynamicRef` depends on the path that led to it.
  bool has_dynamic_scope = false;
  /// Some `unevaluated*` may read what the nodes evaluate.
  bool has_unevaluated = false;
  /// The search for errors ends with the last that is wanted, as Ajv's does, without looking whether there are more.
  bool stops_at_last_error = false;
  /// Its own, in the order in which they were reached from the root.
  std::vector<Node*> nodes;
  /// How many nodes its SchemaSet had, if it refers to any of them.
  std::size_t shared_node_count = 0;
  /// Then this is nodes_reached_from(). A program that only loads images does not carry it.
  std::vector<const Node*> (*find_nodes)(const Node& root) = nullptr;

  Pool pool;
  std::vector<CustomFormat> formats;
  std::vector<CustomKeyword> keywords;
};

}  // namespace gatehouse::schema
