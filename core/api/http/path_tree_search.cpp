// The whole search, which goes back and knows escapes. path_tree.cpp tries its first way alone.
#include "api/http/path_tree.hpp"
#include "api/http/text.hpp"
#include "gatehouse/json/value.hpp"

namespace gatehouse::api {
namespace {

constexpr unsigned get = 0;
constexpr unsigned head = 5;
static_assert(method_names[get] == "GET" && method_names[head] == "HEAD");

}  // namespace

// No variable is empty, and an earlier one takes as much as it can: "a.b.c" is "a.b" and "c" for "{name}.{type}".
bool PathTree::Template::matches(std::string_view segment, std::vector<std::string_view>& values) const {
  if (segment.size() < literal_size + pieces.size() - 1) return false;
  if (literal_size != 0) {
    if (!segment.starts_with(pieces.front()) || !segment.ends_with(pieces.back())) return false;
    segment = segment.substr(pieces.front().size(), segment.size() - pieces.front().size() - pieces.back().size());
  }
  const std::size_t first = values.size();
  for (std::size_t index = 1; index < pieces.size(); ++index) values.push_back(segment);
  for (std::size_t index = pieces.size() - 2; index != 0; --index) {
    const std::string_view rest = values[first];
    const std::size_t start = rest.substr(0, rest.size() - 1).rfind(pieces[index]);
    if (start == std::string_view::npos || start == 0) return false;
    values[first] = rest.substr(0, start);
    values[first + index] = rest.substr(start + pieces[index].size());
  }
  return true;
}

class PathTree::Search {
 public:
  Search(const PathTree& tree, const Target& target, unsigned method, Match& match)
      : tree_(tree), has_escapes_(target.has_escapes), method_(method), match_(match) {}

  /// True once the outcome is settled. `has_rival`: the search has passed by a template, which could match too.
  bool descend(const Node& node, std::string_view rest, bool has_rival) {
    if (rest.data() == nullptr) return arrive(node);
    const std::string_view segment = take_piece(rest, '/');
    const bool rival_here = has_rival || !node.templates.empty();
    if (!node.literals.empty()) {
      const Node* child = has_escapes_ ? literal_of_escaped(node, segment) : tree_.literal_of(node, segment);
      if (child != nullptr && descend(*child, rest, rival_here)) {
        if (has_escapes_ && rival_here && has_needless_escape(segment)) match_.is_ambiguous = true;
        return true;
      }
    }
    const std::size_t count = match_.values.size();
    for (const Template& candidate : node.templates) {
      const bool matches = candidate.matches(segment, match_.values);
      const bool would_match = !matches && has_escapes_ && matches_decoded(candidate, segment);
      const bool is_last = &candidate == &node.templates.back();
      if ((matches || would_match) && descend(tree_.nodes_[candidate.node], rest, has_rival || !is_last)) {
        match_.is_ambiguous = match_.is_ambiguous || would_match;
        return true;
      }
      match_.values.resize(count);
    }
    return false;
  }

 private:
  bool arrive(const Node& node) {
    // RFC 9110, section 9.3.2: HEAD is GET without the content.
    const unsigned method = method_ == head && (node.methods >> head & 1) == 0 ? get : method_;
    if ((node.methods >> method & 1) != 0) {
      match_.operation = node.operations[method];
      return true;
    }
    match_.allowed |= node.methods;
    // A concrete path hides the templates that fit it, whatever their methods.
    return node.methods != 0 && match_.values.empty();
  }

  const Node* literal_of_escaped(const Node& node, std::string_view segment) const {
    std::string padded = decoded_path(segment);
    const std::size_t size = padded.size();
    padded.append(json::padding, '\0');
    return tree_.literal_of(node, {padded.data(), size});
  }

  bool matches_decoded(const Template& candidate, std::string_view segment) {
    std::vector<std::string_view> unused;
    if (!candidate.matches(as_clients_send(decoded_path(segment)), unused)) return false;
    match_.values.push_back(segment);
    return true;
  }

  const PathTree& tree_;
  bool has_escapes_;
  unsigned method_;
  Match& match_;
};

void PathTree::search(const Target& target, unsigned method, Match& match) const {
  match.values.clear();
  Search(*this, target, method, match).descend(nodes_[0], target.path.substr(1), false);
}

}  // namespace gatehouse::api
