#include "gatehouse/json/tree.hpp"

#include "gatehouse/json/number.hpp"
#include "gatehouse/json/text.hpp"

namespace gatehouse::json {

Tree to_tree(const Value& value) {
  if (value.is_boolean()) return value.is_true();
  if (value.is_string()) return value.string();
  if (value.is_number()) {
    if (compare_numbers(value, number_value(value.numeric)) == 0) return value.numeric;
    const std::string text = number_text(value);
    return Tree::binary(Tree::binary_t::container_type(text.begin(), text.end()));
  }
  Tree tree;
  if (value.is_array()) {
    tree = Tree::value_t::array;
    for (const Value& item : value.items()) tree.push_back(to_tree(item));
  } else if (value.is_object()) {
    tree = Tree::value_t::object;
    auto& members = *tree.get_ptr<Tree::object_t*>();
    members.reserve(value.members().size());
    // The keys are known to differ, so the search that insertion makes can be skipped.
    for (const Member& member : value.members()) members.emplace_back(member.key.string(), to_tree(member.value));
  }
  return tree;
}

void write(Writer& out, const Tree& tree) {
  if (const auto* members = tree.get_ptr<const Tree::object_t*>()) {
    out.begin_object();
    for (const auto& [key, value] : *members) write(out.key(key), value);
    out.end_object();
  } else if (const auto* items = tree.get_ptr<const Tree::array_t*>()) {
    out.begin_array();
    for (const Tree& item : *items) write(out, item);
    out.end_array();
  } else if (const auto* text = tree.get_ptr<const Tree::string_t*>()) {
    out.string(*text);
  } else if (const auto* truth = tree.get_ptr<const Tree::boolean_t*>()) {
    out.boolean(*truth);
  } else if (const auto* number = tree.get_ptr<const Tree::number_float_t*>()) {
    out.number(*number);
  } else if (const auto* count = tree.get_ptr<const Tree::number_unsigned_t*>()) {
    out.raw(decimal(*count));
  } else if (const auto* integer = tree.get_ptr<const Tree::number_integer_t*>()) {
    const auto bits = static_cast<std::uint64_t>(*integer);
    out.raw(*integer < 0 ? join({"-", decimal(0 - bits)}) : decimal(bits));
  } else if (const auto* digits = tree.get_ptr<const Tree::binary_t*>()) {
    out.raw({reinterpret_cast<const char*>(digits->data()), digits->size()});
  } else {
    out.null();
  }
}

std::string to_text(const Tree& tree) {
  Writer out;
  write(out, tree);
  return out.take();
}

}  // namespace gatehouse::json
