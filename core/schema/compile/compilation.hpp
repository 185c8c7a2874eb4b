// A program, together with the source that it was compiled from.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/address_map.hpp"
#include "schema/language/resolver.hpp"
#include "schema/program/program.hpp"

namespace gatehouse::schema {

struct Compilation;

/// What the validators of a SchemaSet have compiled of its registry. The registry's lock guards it.
struct SharedNodes {
  /// How the documents without `$schema` were read. Unset until a node is shared.
  std::optional<Language> language;
  AddressMap<json::Value, const Node> nodes;
  std::size_t count = 0;
  std::vector<std::shared_ptr<const Compilation>> owners;
  /// The subschemas in which a strict review has found nothing.
  AddressTable reviewed;
};

struct Compilation {
  explicit Compilation(const Options& options)
      : resolver(options), assert_formats(options.assert_formats), nullable(options.nullable), ajv(options.ajv) {}

  // These two may take the resolver's lock.

  /// Null for a subschema that was not compiled.
  const Node* node_of(const json::Value& subschema) const {
    const Node* node = nodes.find(subschema);
    if (node != nullptr || shared == nullptr) return node;
    const auto lock = resolver.lock();
    return shared->nodes.find(subschema);
  }
  const Resource& resource_of(const json::Value& subschema) const {
    if (const Node* node = node_of(subschema)) return *node->resource;
    const auto lock = resolver.lock();
    return resolver.resource_of(subschema);
  }

  /// Tools go on using it, under its lock.
  mutable Resolver resolver;
  Program program;
  /// The program's own nodes, by their subschemas.
  AddressMap<json::Value, Node> nodes;
  /// Null unless the program was compiled to share nodes. Each validator keeps it alive.
  SharedNodes* shared = nullptr;
  /// As in Options.
  bool assert_formats;
  bool nullable;
  const FormatSet* ajv;
};

}  // namespace gatehouse::schema
