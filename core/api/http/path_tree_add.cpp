// Adds a document's paths to the tree, which path_tree.cpp and path_tree_search.cpp search.
#include <algorithm>

#include "api/http/path_tree.hpp"
#include "api/http/text.hpp"
#include "json/hash.hpp"

namespace gatehouse::api {
namespace {

/// Removes the text up to the end of the first variable, and gives its two parts. False if there is no variable.
bool take_variable(std::string_view& rest, std::string_view& before, std::string_view& name) {
  const std::size_t start = rest.find('{');
  const std::size_t end = rest.find_first_of("}/", start);
  if (end == std::string_view::npos || rest[end] == '/') return false;
  before = rest.substr(0, start);
  name = rest.substr(start + 1, end - start - 1);
  rest.remove_prefix(end + 1);
  return true;
}

}  // namespace

std::vector<std::string_view> variables_of(std::string_view path) {
  std::vector<std::string_view> names;
  while (path.data() != nullptr) {
    std::string_view segment = take_piece(path, '/');
    for (std::string_view before, name; take_variable(segment, before, name);) names.push_back(name);
  }
  return names;
}

std::uint32_t PathTree::add(std::string_view path, unsigned method, std::uint32_t operation) {
  std::uint32_t number = 0;
  for (path.remove_prefix(1); path.data() != nullptr;) {
    const std::string_view segment = take_piece(path, '/');
    std::string_view rest = segment;
    std::string_view unused;
    number = take_variable(rest, unused, unused) ? add_template(number, segment) : add_literal(number, segment);
    if (number == nodes_.size()) nodes_.emplace_back();
  }
  Node& node = nodes_[number];
  if ((node.methods >> method & 1) == 0) node.operations[method] = operation;
  node.methods |= 1U << method;
  return node.operations[method];
}

std::uint32_t PathTree::add_literal(std::uint32_t parent, std::string_view segment) {
  const std::string text = decoded_path(segment);
  const std::uint32_t hash = json::key_head(text);
  std::vector<Literal>& literals = nodes_[parent].literals;
  auto place = std::ranges::lower_bound(literals, hash, {}, &Literal::hash);
  for (; place != literals.end() && place->hash == hash; ++place) {
    if (place->text == text) return place->node;
  }
  return literals.insert(place, {hash, pool_.copy(text), static_cast<std::uint32_t>(nodes_.size())})->node;
}

std::uint32_t PathTree::add_template(std::uint32_t parent, std::string_view segment) {
  Template added{.node = static_cast<std::uint32_t>(nodes_.size())};
  for (std::string_view before, name; take_variable(segment, before, name);) {
    added.pieces.push_back(as_clients_send(before));
  }
  added.pieces.push_back(as_clients_send(segment));
  for (const std::string& piece : added.pieces) added.literal_size += piece.size();
  std::vector<Template>& templates = nodes_[parent].templates;
  auto place = templates.begin();
  for (; place != templates.end() && place->literal_size >= added.literal_size; ++place) {
    if (place->pieces == added.pieces) return place->node;
  }
  return templates.insert(place, std::move(added))->node;
}

}  // namespace gatehouse::api
