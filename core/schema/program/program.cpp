#include "schema/program/program.hpp"

#include "base/address_map.hpp"

namespace gatehouse::schema {
namespace {

class NodeWalk {
 public:
  explicit NodeWalk(const Node& root) {
    add(&root);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (std::size_t next = 0; next < nodes_.size(); ++next) {
      for (const Step& step : nodes_[next]->steps) add_subschemas(step);
    }
  }

  std::vector<const Node*> take() { return std::move(nodes_); }

 private:
  void add(const Node* node) {
    if (node != nullptr && seen_.at(node)++ == 0) nodes_.push_back(node);
  }

  void add_each(std::initializer_list<const Node*> nodes) {
    for (const Node* node : nodes) add(node);
  }

  // A program that shares nodes has no discriminator and no dynamic reference. Jump tables lead only to subschemas that
  // the written steps have too.
  void add_subschemas(const Step& step) {
    switch (step.op) {
      case Op::members:
        for (const Entry& entry : step.members->table.entries()) add(entry.node);
        for (const PatternProperty& property : step.members->patterns) add(property.node);
        return add(step.members->additional);
      case Op::items:
        for (const Node* node : step.items->prefix) add(node);
        return add(step.items->rest);
      case Op::all:
      case Op::negation:
      case Op::property_names: return add(step.node);
      case Op::any:
      case Op::one:
        for (const Branch& branch : step.branches->branches) add(branch.node);
        return;
      case Op::condition: return add_each({step.condition->condition, step.condition->then, step.condition->otherwise});
      case Op::dependent: return add(step.dependent->node);
      case Op::contains: return add(step.contains->node);
      case Op::unevaluated:
        return add_each({step.unevaluated->others, step.unevaluated->properties, step.unevaluated->items});
      default: return;
    }
  }

  AddressTable seen_;
  std::vector<const Node*> nodes_;
};

}  // namespace

std::vector<const Node*> nodes_reached_from(const Node& root) { return NodeWalk(root).take(); }

std::vector<const Node*> Program::reachable_nodes() const {
  return find_nodes != nullptr ? find_nodes(*root) : std::vector<const Node*>(nodes.begin(), nodes.end());
}

void Program::keep_callbacks(std::span<const CustomFormat> given_formats,
                             std::span<const CustomKeyword> given_keywords) {
  formats = std::vector(given_formats.begin(), given_formats.end());
  keywords = std::vector(given_keywords.begin(), given_keywords.end());
}

}  // namespace gatehouse::schema
