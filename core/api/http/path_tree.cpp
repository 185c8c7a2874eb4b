#include "api/http/path_tree.hpp"

#include <algorithm>

#include "base/simd.hpp"
#include "base/text.hpp"
#include "json/hash.hpp"

namespace gatehouse::api {

unsigned method_named(std::string_view name) {
  const auto is_same = [](char letter, char capital) { return (letter & ~0x20) == capital; };
  unsigned method = 0;
  while (method < method_names.size() && !std::ranges::equal(name, method_names[method], is_same)) ++method;
  return method;
}

const PathTree::Node* PathTree::literal_of(const Node& node, const std::string_view& text) const {
  const char* const bytes = text.data();
  const std::uint32_t hash = json::padded_key_head(bytes, text.size());
  const Literal* const begin = node.literals.data();
  const Literal* const end = begin + node.literals.size();
  // Hashes are spread evenly, so one tells its own place to within a few.
  const Literal* place = begin + (std::uint64_t{hash} * node.literals.size() >> 32);
  while (place != begin && place[-1].hash >= hash) --place;
  while (place != end && place->hash < hash) ++place;
  for (; place != end && place->hash == hash; ++place) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size follows
    if (place->text.size() == text.size() && json::same_padded_bytes(place->text.data(), bytes, text.size())) {
      return &nodes_[place->node];
    }
  }
  return nullptr;
}

const PathTree::Node* PathTree::first_way(std::string_view path, std::vector<std::string_view>& values) const {
  const Node* node = nodes_.data();
  const char* const end = path.data() + path.size();
  for (const char* slash = path.data(); slash != end;) {
    const char* const start = ++slash;
    for (unsigned run = json::simd::width; run == json::simd::width && slash < end; slash += run) {
      run = json::simd::run_without('/', slash);
    }
    slash = std::min(slash, end);
    const std::string_view segment(start, slash);
    if (const Node* child = node->literals.empty() ? nullptr : literal_of(*node, segment)) {
      node = child;
      continue;
    }
    if (node->templates.empty() || !node->templates[0].is_one_variable() || segment.empty()) return nullptr;
    values.push_back(segment);
    node = &nodes_[node->templates[0].node];
  }
  return node;
}

void PathTree::find(const Target& target, unsigned method, Match& match) const {
  match.operation = none;
  match.allowed = 0;
  match.is_ambiguous = false;
  match.values.clear();
  const Node* node = target.has_escapes ? nullptr : first_way(target.path, match.values);
  if (node == nullptr || (node->methods >> method & 1) == 0) return search(target, method, match);
  match.operation = node->operations[method];
}

}  // namespace gatehouse::api
