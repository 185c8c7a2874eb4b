// Finds the operation for a method and a path, in a tree of segments.
//
// At each segment a literal goes first, then the templates with the most literal text. A search that fails goes back,
// and so visits each node at most once.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "api/http/url.hpp"
#include "base/pool.hpp"

namespace gatehouse::api {

/// A method is its index here.
inline constexpr std::array<std::string_view, 8> method_names{"GET",    "POST", "PUT",     "PATCH",
                                                              "DELETE", "HEAD", "OPTIONS", "TRACE"};

/// In any letter case. The number of methods if it is none of them.
unsigned method_named(std::string_view name);

/// The names between the braces of a template, in their order.
std::vector<std::string_view> variables_of(std::string_view path);

class PathTree {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;
  /// Bounds the recursion of a search.
  static constexpr std::size_t most_segments = 256;

  struct Match {
    std::uint32_t operation = none;
    /// Without an operation: a bit for each method that the path has.
    unsigned allowed = 0;
    /// The operation depends on whether escapes are decoded before the path is matched.
    bool is_ambiguous = false;
    /// What stands for each variable, with its escapes.
    std::vector<std::string_view> values;
  };

  /// Returns the operation that now has the template and the method: an earlier one keeps them.
  std::uint32_t add(std::string_view path, unsigned method, std::uint32_t operation);
  void find(const Target& target, unsigned method, Match& match) const;

 private:
  struct Literal {
    std::uint32_t hash;
    std::string_view text;
    std::uint32_t node;
  };

  struct Template {
    /// The literal text before, between and after the variables.
    std::vector<std::string> pieces;
    std::size_t literal_size;
    std::uint32_t node;

    bool is_one_variable() const { return literal_size == 0 && pieces.size() == 2; }
    bool matches(std::string_view segment, std::vector<std::string_view>& values) const;
  };

  struct Node {
    /// In the order of their hashes.
    std::vector<Literal> literals;
    std::vector<Template> templates;
    std::array<std::uint32_t, method_names.size()> operations{};
    unsigned methods = 0;
  };

  class Search;

  /// The text must be padded. Null if no child is spelt so.
  const Node* literal_of(const Node& node, const std::string_view& text) const;
  /// Where a search arrives first, if each segment on its way is a literal or one whole variable. Otherwise null.
  const Node* first_way(std::string_view path, std::vector<std::string_view>& values) const;
  void search(const Target& target, unsigned method, Match& match) const;

  std::uint32_t add_literal(std::uint32_t parent, std::string_view segment);
  std::uint32_t add_template(std::uint32_t parent, std::string_view segment);

  std::vector<Node> nodes_{1};
  Pool pool_;
};

}  // namespace gatehouse::api
