// An image is compiled schemas as bytes that are the same on every machine: parts name each other by number, and
// patterns are stored as their trees. Loading one needs neither the schemas' text nor the compiler.
//
//   envelope     the version that made it, and a checksum of the rest
//   constants    the keys and values that the verdict compares with, as one JSON array
//   tier         the toolkit that it needs
//   parts        the settings, the number of programs, and then the programs, their nodes and their rules
//   diagnostics  optional: an excerpt of each source document, and the place in it of each node and keyword
//
// This file has the fields of each part, in the order in which an image holds them. It is written once for both
// directions: `Archive` is the writer in save.cpp or the reader in load.cpp, and has these calls.
//
//   number(field)     an integer, a flag or an enum
//   limits(field)     the limits, of which some may be unset
//   text(field)       a string_view
//   constant(field)   a JSON value
//   link(field)       a pointer to a part that others may share; each part is transferred once, later
//   list(field, each) a span that the part owns
//   table(field, each), pattern(field)
//   import(field)     a pointer to a format or to a function of the user's, which the image only names
//   source(field)     a pointer into the schema's source, which only the diagnostics hold
//   document(field)   the same, for the root of a source document
#pragma once

#include <cstdint>
#include <type_traits>

#include "gatehouse/schema/form.hpp"
#include "schema/program/program.hpp"

namespace gatehouse::schema {

template <class Archive>
struct Layout {
  /// The writer sees each part as const.
  template <class Part>
  using Of = std::conditional_t<Archive::is_writer, const Part, Part>;

  static void transfer(Archive& archive, Of<form::Settings>& settings) {
    archive.number(settings.coercion);
    archive.number(settings.defaults);
    archive.number(settings.removal);
    archive.number(settings.ajv);
  }

  static void transfer(Archive& archive, Of<Program>& program) {
    archive.limits(program.limits);
    archive.number(program.base_work);
    archive.number(program.work_per_byte);
    archive.number(program.has_dynamic_scope);
    archive.number(program.has_unevaluated);
    archive.number(program.stops_at_last_error);
    archive.link(program.root);
  }

  static void transfer(Archive& archive, Of<Node>& node) {
    for (const auto kinds : {&Node::accepted, &Node::allowed, &Node::only_members, &Node::types}) {
      archive.number(node.*kinds);
    }
    const auto each_step = [&](Of<Step>& step) { transfer(archive, step); };
    archive.list(node.quick_steps, each_step);
    archive.link(node.resource);
    if (!archive.has_diagnostics()) return;
    archive.list(node.steps, each_step);
    archive.source(node.source);
  }

  /// To the verdict, a resource is only a place in the dynamic scope.
  static void transfer(Archive& archive, Of<Resource>& resource) {
    if (!archive.has_diagnostics()) return;
    archive.text(resource.uri);
    archive.text(resource.document_name);
    archive.document(resource.document_root);
    archive.source(resource.root);
  }

  static void transfer(Archive& archive, Of<Step>& step) {
    archive.number(step.op.stored);
    archive.number(step.kinds);
    transfer_payload(archive, step);
    if (!archive.has_diagnostics()) return;
    archive.number(step.keyword);
    archive.source(step.operand);
    archive.link(step.owner);
  }

  static void transfer_payload(Archive& archive, Of<Step>& step) {
    switch (step.op) {
      case Op::members: return archive.link(step.members);
      case Op::items: return archive.link(step.items);
      case Op::all:
      case Op::negation:
      case Op::property_names: return archive.link(step.node);
      case Op::any:
      case Op::one: return archive.link(step.branches);
      case Op::condition: return archive.link(step.condition);
      case Op::dispatch: return archive.link(step.dispatch);
      case Op::dependent: return archive.link(step.dependent);
      case Op::contains: return archive.link(step.contains);
      case Op::dynamic_reference: return archive.link(step.targets);
      case Op::unevaluated: return archive.link(step.unevaluated);
      case Op::constants: return archive.link(step.constants);
      case Op::minimum:
      case Op::maximum:
      case Op::exclusive_minimum:
      case Op::exclusive_maximum:
      case Op::multiple_of: return archive.link(step.number);
      case Op::min_length:
      case Op::max_length:
      case Op::min_size:
      case Op::max_size:
      case Op::charge: return archive.number(step.count);
      case Op::unique_items: return;
      case Op::pattern: return archive.link(step.pattern);
      case Op::format: return archive.import(step.format);
      case Op::format_bound: return archive.link(step.format_bound);
      case Op::file: return archive.link(step.media_types);
      case Op::custom_format: return archive.import(step.custom_format);
      case Op::custom_keyword: return archive.link(step.custom_keyword);
    }
  }

  static void transfer(Archive& archive, Of<MemberRules>& rules) {
    archive.table(rules.table, [&](Of<Entry>& entry) {
      archive.link(entry.node);
      archive.number(entry.required);
      archive.number(entry.accepted);
    });
    archive.number(rules.required_count);
    archive.link(rules.additional);
    archive.list(rules.patterns, [&](Of<PatternProperty>& property) {
      archive.link(property.pattern);
      archive.link(property.node);
    });
    archive.source(rules.properties);
    archive.source(rules.required);
  }

  static void transfer(Archive& archive, Of<ItemRules>& rules) {
    archive.list(rules.prefix, [&](auto& node) { archive.link(node); });
    archive.link(rules.rest);
  }

  static void transfer(Archive& archive, Of<UnionRules>& rules) {
    archive.list(rules.branches, [&](Of<Branch>& branch) { archive.link(branch.node); });
    if constexpr (!Archive::is_writer) chain(rules.branches);
    archive.link(rules.tag);
    archive.table(rules.by_tag, [&](Of<Entry>& entry) { archive.link(entry.branches); });
    archive.link(rules.untagged);
    archive.number(rules.tag_decides);
    archive.number(rules.value_is_tag);
    archive.link(rules.object_index);
    archive.link(rules.string_index);
  }

  static void transfer(Archive& archive, Of<BranchIndex>& index) {
    archive.table(index.table, [&](Of<Entry>& entry) { archive.link(entry.branches); });
    archive.link(index.others);
    archive.list(index.lengths, [&](auto& length) { archive.number(length); });
    archive.link(index.property);
  }

  static void transfer(Archive& archive, Of<DispatchRules>& rules) {
    archive.link(rules.property);
    archive.table(rules.cases, [&](Of<Entry>& entry) { archive.link(entry.node); });
    archive.link(rules.unlisted);
    archive.link(rules.absent);
    archive.link(rules.whole);
  }

  static void transfer(Archive& archive, Of<Branch>& branch) {
    archive.link(branch.node);
    archive.link(branch.next);
  }

  static void transfer(Archive& archive, Of<ConditionRules>& rules) {
    archive.link(rules.condition);
    archive.link(rules.then);
    archive.link(rules.otherwise);
  }

  static void transfer(Archive& archive, Of<DependentRules>& rules) {
    archive.constant(rules.key);
    archive.link(rules.node);
  }

  static void transfer(Archive& archive, Of<ContainsRules>& rules) {
    archive.link(rules.node);
    archive.number(rules.least);
    archive.number(rules.most);
    archive.number(rules.annotates);
    archive.source(rules.written_least);
    archive.source(rules.written_most);
  }

  static void transfer(Archive& archive, Of<DynamicTargets>& targets) {
    archive.link(targets.fallback);
    archive.list(targets.anchored, [&](auto& node) { archive.link(node); });
  }

  static void transfer(Archive& archive, Of<UnevaluatedRules>& rules) {
    archive.link(rules.others);
    archive.link(rules.properties);
    archive.link(rules.items);
  }

  static void transfer(Archive& archive, Of<FormatBoundRules>& rules) {
    archive.number(rules.bound.number);
    archive.number(rules.bound.counts_offset);
    archive.text(rules.limit);
  }

  static void transfer(Archive& archive, Of<CustomKeywordRules>& rules) {
    archive.import(rules.keyword);
    archive.text(rules.location);
    archive.constant(rules.argument);
  }

  static void transfer(Archive& archive, Of<Table>& constants) {
    archive.table(constants, [](Of<Entry>& /*entry*/) {});
  }

  static void transfer(Archive& archive, Of<json::Value>& value) { archive.constant(value); }
  static void transfer(Archive& archive, Of<regex::Pattern>& pattern) { archive.pattern(pattern); }
};

/// limits() writes each of these plus one, or zero if it is unset.
inline constexpr std::size_t Limits::* stored_limits[] = {&Limits::document_bytes, &Limits::depth, &Limits::errors,
                                                          &Limits::work, &Limits::memory_bytes};
/// How link() writes a pointer: one of these, or `first_earlier` plus the number of parts met since its own.
enum LinkCode : std::uint8_t { no_part, new_part, first_earlier };
/// How source() does: one of these, or `first_place` plus the value's position in the excerpts, parents first.
enum SourceCode : std::uint8_t { no_source, missing_source, first_place };

}  // namespace gatehouse::schema
