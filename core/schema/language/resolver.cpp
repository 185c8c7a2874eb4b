#include "schema/language/resolver.hpp"

#include <algorithm>
#include <generated/schemas.hpp>
#include <utility>

#include "base/inlining.hpp"
#include "base/text.hpp"
#include "json/pointer.hpp"
#include "schema/language/shared_documents.hpp"
#include "schema/language/subschemas.hpp"
#include "schema/language/uri.hpp"

namespace gatehouse::schema {
namespace {

using json::Value;

constexpr std::string_view library_name = "_lib.json";
constexpr std::string_view ambiguous = "names several different schemas";

/// What a value on the way of a pointer is to the document's index.
enum class Position : std::uint8_t { schema, list_of_schemas, outside_keywords };

Position position_of(const Value& child, std::string_view token, Position parent, Language language) {
  if (parent != Position::schema) return parent == Position::list_of_schemas ? Position::schema : parent;
  const Keyword keyword = keyword_named(token);
  if (!language.knows(keyword) || !has_subschemas(keyword)) return Position::outside_keywords;
  return lists_subschemas(keyword, child) ? Position::list_of_schemas : Position::schema;
}

}  // namespace

Resolver::Resolver(const Options& options)
    : store_(options.registry ? options.registry->store_ : std::make_shared<DocumentStore>()),
      request_{{.dialect = options.dialect.value_or(Dialect::draft_2020_12),
                .lenient = !options.dialect,
                .ref_siblings = options.ref_siblings,
                .heeds_openapi = options.ajv == nullptr},
               options.limits,
               nullptr},
      names_dialect_(options.dialect.has_value()) {
  if (options.registry) return;
  for (const Source& source : options.schemas) store_->add(source);
}

bool Resolver::open(std::string_view text, Findings& findings) {
  request_.findings = &findings;
  auto document = parse_shared({}, text, request_.limits, findings);
  if (document == nullptr) return false;
  const auto index = std::make_shared<SchemaIndex>();
  StoredMetaSchemas meta_schemas(*store_, request_);
  index->add_document(std::move(document), {}, request_.language, meta_schemas);
  reach(index, {});
  // Failing all else, a schema is read like the main one.
  if (!names_dialect_) request_.language = root_resource().language;
  request_.language.vocabularies = Language::usual_vocabularies;
  return true;
}

void Resolver::close() {
  const bool stays_open = hides_main_ || std::ranges::any_of(reached_, &SchemaIndex::is_part);
  request_.findings = stays_open ? &later_findings_ : nullptr;
  // The indexes keep the documents that were reached. The other sources, and their functions, are not needed again.
  if (!stays_open && store_.use_count() == 1) store_->clear();
}

Named Resolver::reach(DocumentStore::Index index, std::string_view uri) {
  if (index == nullptr) return {};
  const SchemaIndex& found = *index;
  if (is_reached_.find(found) == nullptr) {
    is_reached_.set(found, found);
    reached_.push_back(std::move(index));
    for (const DynamicAnchor& anchor : found.dynamic_anchors()) dynamic_anchors_.push_back(anchor);
    if (!found.is_complete()) budget.spend(compile_steps);
  }
  return found.find(uri);
}

Named Resolver::find_among_reached(const Resource& from, std::string_view uri) {
  if (!budget.spend(std::ssize(reached_))) return {};
  Named found;
  for (std::size_t number = 1; number < reached_.size() && found.schema == nullptr; ++number) {
    found = reached_[number]->find(uri);
  }
  if (found.schema == nullptr) found = outside_keywords_.find(uri);
  const bool is_hidden =
      hides_main_ && found.schema != nullptr && found.resource->is_in_main_document() && !from.is_in_main_document();
  return is_hidden ? Named{} : found;
}

Named Resolver::find_document(const Resource& from, std::string_view uri) {
  Named found = from.index->find(uri);
  if (found.schema == nullptr && !hides_main_) found = reached_.front()->find(uri);
  if (found.schema == nullptr && is_open()) found = reach(store_->find_added(uri, request_), uri);
  if (found.schema == nullptr) found = find_among_reached(from, uri);
  if (found.schema == nullptr && is_open() && budget.spend(8 * static_cast<std::int64_t>(store_->size()))) {
    found = reach(store_->search(uri, request_), uri);
  }
  return found;
}

Resolution Resolver::resolve(const Resource& from, std::string_view reference) {
  const Resource* resource = &from;
  if (!reference.empty() && !reference.starts_with('#') && budget.spend(std::ssize(from.uri))) {
    Named document = find_document(from, resolve_uri(from.uri, reference));
    // Only that very spelling means ours, and only if the user has no such schema.
    if (document.schema == nullptr && reference.substr(0, reference.find('#')) == library_name) {
      document = find_document(from, library_name);
      if (document.schema == nullptr && is_open()) {
        document = reach(store_->find_built_in(library_name, generated::lib, request_), library_name);
      }
    }
    if (document.schema == nullptr) {
      return {.cause = "names a schema that is not in the option \"schemas\"; nothing is fetched"};
    }
    if (document.is_ambiguous) return {.cause = std::string(ambiguous)};
    resource = document.resource;
  }
  const std::string fragment = fragment_of(reference);
  if (fragment.starts_with('/') && resource->index->is_part() && resource->root == resource->document_root) {
    const std::string_view name = resource->document_name;
    resource = reach(store_->find_part(name, fragment, request_), name).resource;
    if (resource == nullptr) return {.cause = "points to a part that could not be read"};
  }
  if (fragment.empty() || fragment[0] == '/') return follow_pointer(*resource, fragment);
  Named anchor = resource->index->find_anchor(*resource, fragment);
  if (anchor.schema == nullptr) anchor = outside_keywords_.find_anchor(*resource, fragment);
  if (anchor.schema == nullptr) return nothing_in(*resource, "names an anchor that does not exist");
  if (anchor.is_ambiguous) return {.cause = std::string(ambiguous)};
  return {anchor.schema, anchor.resource};
}

Resolution Resolver::follow_pointer(const Resource& start, std::string_view pointer) {
  const Resource* resource = &start;
  const Value* target = start.root;
  Position position = Position::schema;
  while (!pointer.empty()) {
    const std::string token = json::take_token(pointer);
    target = &start.index->child_at(*target, token);
    if (!target->exists()) return nothing_in(start, "points to nothing");
    position = position_of(*target, token, position, resource->language);
    if (pointer.empty() && position != Position::schema) index_outside_keywords(*target, *resource);
    resource = &resource_at(*target, *resource);
  }
  return {target, resource};
}

GATEHOUSE_RARE void Resolver::index_outside_keywords(const Value& schema, const Resource& parent) {
  if (!is_open() || is_indexed_.find(schema) != nullptr) return;
  is_indexed_.set(schema, schema);
  const std::vector<DynamicAnchor>& anchors = outside_keywords_.dynamic_anchors();
  const std::size_t known = anchors.size();
  StoredMetaSchemas meta_schemas(*store_, request_);
  outside_keywords_.add_schema(schema, parent, meta_schemas);
  for (const DynamicAnchor& anchor : std::span(anchors).subspan(known)) dynamic_anchors_.push_back(anchor);
  if (!outside_keywords_.is_complete()) budget.spend(compile_steps);
}

// Some generators give every property an `$id`, which moves what "#" means.
GATEHOUSE_RARE Resolution Resolver::nothing_in(const Resource& resource, std::string_view cause) {
  if (resource.root == resource.document_root || !budget.spend(1000)) return {.cause = std::string(cause)};
  const std::string location = resource.location_of(*resource.root);
  budget.spend(16 * std::ssize(location));
  return {.cause = join({cause, ": the ", resource.language.dialect == Dialect::draft_04 ? "id" : "$id", " at ",
                         location, " changes the base, so that \"#\" means that subschema"})};
}

const Resource& Resolver::resource_at(const Value& schema, const Resource& parent) const {
  const Resource* own = parent.index->has_inner_resources() ? parent.index->resource_at(schema) : nullptr;
  if (own == nullptr) own = outside_keywords_.resource_at(schema);
  return *(own != nullptr ? own : &parent);
}

const Resource& Resolver::resource_of(const Value& schema) const {
  const auto index = std::ranges::find_if(reached_, [&](const auto& other) { return other->holds(schema); });
  if (index == reached_.end()) return root_resource();
  const Resource* resource = &(*index)->root();
  if (!(*index)->has_inner_resources() && !outside_keywords_.has_inner_resources()) return *resource;
  for (const Value* value = resource->root; value != &schema && value->exists();) {
    value = &json::child_towards(*value, schema);
    resource = &resource_at(*value, *resource);
  }
  return *resource;
}

}  // namespace gatehouse::schema
