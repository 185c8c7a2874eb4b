#include "schema/compile/compiler.hpp"

#include <bit>

#include "base/inlining.hpp"
#include "base/text.hpp"
#include "gatehouse/json/writer.hpp"
#include "schema/compile/optimiser.hpp"
#include "schema/language/uri.hpp"
#include "schema/review/mistakes.hpp"

namespace gatehouse::schema {
namespace {

constexpr std::int64_t base_work = 20'000'000;
constexpr std::int64_t steps_of_shared_program = 65'536;

const Node* referenced_by(const Node& node) {
  for (const Step& step : node.steps) {
    if (step.keyword == Keyword::ref) return step.node;
  }
  return nullptr;
}

}  // namespace

bool Compiler::compile(std::string_view schema_text) {
  program_.limits = options_.limits;
  program_.messages = options_.messages;
  program_.stops_at_last_error = options_.ajv != nullptr;
  program_.keep_callbacks(options_.formats, options_.keywords);
  if (!resolver_.open(schema_text, findings_)) return true;
  SharedNodes*& shared = compilation_.shared;
  if (shared != nullptr && shared->language && *shared->language != resolver_.default_language()) shared = nullptr;
  if (shared != nullptr) resolver_.hide_main_document();

  program_.root = node_for(resolver_.root(), resolver_.root_resource());
  for (std::size_t next = 0; next < waiting_.size() && !budget_.exhausted(); ++next) {
    compile_node(*waiting_[next]);
    if (next + 1 == waiting_.size() && !dynamic_references_.empty()) find_dynamic_targets();
  }
  resolver_.close();
  if (!resolver_.has_left_main_document()) shared = nullptr;
  // A discriminator changes the subschemas that it names, and a failure may come from the hidden main document.
  if (shared != nullptr && (has_dynamic_reference_ || has_discriminator_ || !findings_.valid())) return false;
  // Any later validator may have an `unevaluated*` around the nodes that are shared.
  if (shared != nullptr) program_.has_unevaluated = true;

  if (has_discriminator_ && findings_.valid()) separate_parents();
  if (budget_.exhausted()) findings_.error("work_limit", "", "takes more work to compile than the limit allows");
  if (findings_.valid()) refuse_reference_loops();
  if (!findings_.valid()) return true;
  optimise(program_, unfinished_, budget_);
  set_work_limit();
  return true;
}

void Compiler::set_work_limit() {
  // With shared nodes, the number of its own steps depends on what was compiled before, and the limit must not.
  const auto steps = compilation_.shared != nullptr ? steps_of_shared_program : static_cast<std::int64_t>(step_count_);
  const auto fixed_work = static_cast<std::int64_t>(options_.limits.work);
  program_.base_work = fixed_work != 0 ? fixed_work : base_work + 16 * steps;
  program_.work_per_byte = fixed_work != 0 ? 0 : 64 + std::min<std::int64_t>(steps / 8, 448);
}

Node& Compiler::new_node(const Value& source, const Resource& resource) {
  Node& node = *program_.nodes.emplace_back(&program_.pool.make<Node>());
  node.source = &source;
  node.resource = &resource;
  node.types = node.allowed = kinds::all;
  return node;
}

const Node* Compiler::node_for(const Value& schema, const Resource& resource) {
  if (const Node* known = compilation_.nodes.find(schema)) return known;
  const SharedNodes* shared = compilation_.shared;
  if (const Node* known = shared != nullptr ? shared->nodes.find(schema) : nullptr) {
    program_.shared_node_count = shared->count;
    program_.find_nodes = nodes_reached_from;
    return known;
  }
  Node& node = *waiting_.emplace_back(&new_node(schema, resource));
  compilation_.nodes.set(schema, node);
  return &node;
}

const Node* Compiler::node_for(const Value* schema) {
  return schema != nullptr ? node_for(*schema, resolver_.resource_at(*schema, *node_->resource)) : nullptr;
}

void Compiler::refuse(const Value& place, std::string_view message, std::string_view code) {
  if (findings_.all().size() < Findings::capacity && budget_.spend(100)) {
    const std::string location = node_->resource->location_of(place);
    budget_.spend(static_cast<std::int64_t>(location.size()));
    findings_.error(code, location, message);
  }
}

Step& Compiler::add_step(Op op, Kinds kinds, Keyword keyword, const Value& operand) {
  const Step step{.op = op, .kinds = kinds, .keyword = keyword, .operand = &operand, .owner = node_};
  steps_.push_back(step);
  return steps_.back();
}

std::span<const Step> Compiler::take_steps() {
  const std::span<const Step> steps = program_.pool.copy<Step>(steps_);
  step_count_ += steps.size();
  steps_.clear();
  return steps;
}

void Compiler::compile_node(Node& node) {
  node_ = &node;
  const Value& schema = *node.source;
  if (!node.resource->fault.empty() && is_fault_reported_.at(node.resource)++ == 0) {
    refuse((*node.resource->root)["$schema"], node.resource->fault, "unknown_dialect");
  }
  if (schema.is_false()) node.types = 0;
  if (schema.is_boolean()) return;
  if (!schema.is_object()) return refuse(schema, "must be a schema: an object or a boolean", "invalid_schema");

  Keywords keywords(schema, node.resource->language);
  // A provider's wrapper has a `type` of its own.
  const bool may_be_wrapper = keywords.present() == 1 && is_among(schema["type"].string(), "function|json_schema");
  if ((keywords.present() == 0 || may_be_wrapper) && is_something_else(schema)) return;
  for (std::uint64_t rest = keywords.present(); rest != 0; rest &= rest - 1) {
    const auto keyword = static_cast<Keyword>(std::countr_zero(rest));
    if (!is_compiled(keyword) || !has_right_type(keyword, *keywords[keyword])) keywords.remove(keyword);
  }
  for (std::uint64_t rest = keywords.present(); rest != 0; rest &= rest - 1) {
    const auto keyword = static_cast<Keyword>(std::countr_zero(rest));
    // Keywords that work together are compiled, and removed, with the first of them.
    if (const Value* operand = keywords[keyword]) compile_keyword(keyword, *operand, keywords);
  }
  if (options_.ajv != nullptr && options_.assert_formats) compile_format_bounds();
  if ((node.types & kinds::string) != 0) {
    if (const Value& media_types = schema["contentMediaType"]; media_types.exists()) compile_media_types(media_types);
  }
  compile_custom_keywords();
  node.steps = take_steps();
}

GATEHOUSE_RARE bool Compiler::is_something_else(const Value& object) {
  for (const CustomKeyword& custom : program_.keywords) {
    if (object[custom.name].exists()) return false;
  }
  const std::string cause = why_no_schema(object, node_ == program_.root);
  if (!cause.empty()) refuse(object, cause, "not_json_schema");
  return !cause.empty();
}

bool Compiler::has_right_type(Keyword keyword, const Value& operand) {
  std::string_view wanted;
  switch (operand_type_of(keyword)) {
    case OperandType::boolean: wanted = operand.is_boolean() ? "" : "true or false"; break;
    case OperandType::number: wanted = operand.is_number() ? "" : "a number"; break;
    case OperandType::count:
      wanted = operand.is_integer() && operand.number() >= 0 ? "" : "a whole number, 0 or more";
      break;
    case OperandType::string: wanted = operand.is_string() ? "" : "a string"; break;
    case OperandType::array: wanted = operand.is_array() ? "" : "an array"; break;
    case OperandType::schema_list: wanted = operand.is_array() ? "" : "an array of schemas"; break;
    case OperandType::object:
    case OperandType::schema_map: wanted = operand.is_object() ? "" : "an object"; break;
    default: break;
  }
  if (!wanted.empty()) refuse(operand, join({"must be ", wanted}));
  return wanted.empty();
}

void Compiler::compile_keyword(Keyword keyword, const Value& operand, Keywords& keywords) {
  using enum Keyword;
  switch (keyword) {
    case type: return compile_type(operand, keywords);
    case constant:
    case enumeration: return compile_constants(keyword, operand);
    case minimum:
    case maximum:
    case exclusive_minimum:
    case exclusive_maximum: return compile_bound(keyword, operand, keywords);
    case multiple_of:
      if (operand.number() <= 0) refuse(operand, "must be greater than 0");
      return compile_number(Op::multiple_of, keyword, operand);
    case min_length: return compile_count(Op::min_length, kinds::string, keyword, operand);
    case max_length: return compile_count(Op::max_length, kinds::string, keyword, operand);
    case min_items: return compile_count(Op::min_size, kinds::array, keyword, operand);
    case max_items: return compile_count(Op::max_size, kinds::array, keyword, operand);
    case min_properties: return compile_count(Op::min_size, kinds::object, keyword, operand);
    case max_properties: return compile_count(Op::max_size, kinds::object, keyword, operand);
    case pattern:
      add_step(Op::pattern, kinds::string, keyword, operand).pattern = pattern_for(operand.string(), operand);
      return;
    case format: return compile_format(operand);
    case unique_items:
      if (operand.is_true()) add_step(Op::unique_items, kinds::array, keyword, operand);
      return;
    case required:
    case properties:
    case pattern_properties:
    case additional_properties: return compile_members(keywords);
    case property_names:
      add_step(Op::property_names, kinds::object, keyword, operand).node = node_for(&operand);
      return;
    case dependent_required:
    case dependent_schemas:
    case dependencies: return compile_dependencies(keyword, operand);
    case prefix_items:
    case items: return compile_items(keywords);
    case contains: return compile_contains(operand, keywords);
    case ref:
    case dynamic_ref:
    case recursive_ref: return compile_reference(keyword, operand);
    case all_of:
      for (const Value& part : operand.items()) add_step(Op::all, kinds::all, keyword, operand).node = node_for(&part);
      return;
    case any_of:
    case one_of: return compile_union(keyword, operand, keywords);
    case negation: add_step(Op::negation, kinds::all, keyword, operand).node = node_for(&operand); return;
    case condition:
      ++unfinished_.conditions;
      add_step(Op::condition, kinds::all, keyword, operand).condition =
          &(program_.pool.make<ConditionRules>() = {node_for(&operand), node_for(keywords[then]),
                                                    node_for(keywords[otherwise])});
      return;
    case unevaluated_properties:
    case unevaluated_items: return compile_unevaluated(keywords);
    default: return;  // it only modifies another keyword
  }
}

const Node* Compiler::resolve(const Value& place, std::string_view reference) {
  const auto [target, resource, cause] = resolver_.resolve(*node_->resource, reference);
  if (target != nullptr) return node_for(*target, *resource);
  refuse(place, join({json::quoted(reference), " ", cause}), "unresolved_reference");
  return nullptr;
}

void Compiler::compile_reference(Keyword keyword, const Value& operand) {
  const Node* target = resolve(operand, operand.string());
  if (target == nullptr) return;
  if (keyword != Keyword::ref) return compile_dynamic_reference(keyword, operand, target);
  add_step(Op::all, kinds::all, keyword, operand).node = target;
}

GATEHOUSE_RARE void Compiler::compile_dynamic_reference(Keyword keyword, const Value& operand, const Node* target) {
  has_dynamic_reference_ = true;
  const Value& searched = *target->source;
  budget_.spend(static_cast<std::int64_t>(searched.members().size()));
  const Value& anchor = searched[keyword == Keyword::dynamic_ref ? "$dynamicAnchor" : "$recursiveAnchor"];
  const bool is_dynamic = keyword == Keyword::dynamic_ref
                              ? !anchor.string().empty() && anchor.string() == fragment_of(operand.string())
                              : anchor.is_true();
  if (is_dynamic) {
    // The root is the outermost of every dynamic scope: if it has the anchor, the target is known now.
    const auto& anchors = resolver_.dynamic_anchors();
    budget_.spend(static_cast<std::int64_t>(anchors.size()));
    const auto outermost = std::ranges::find_if(anchors, [&](const DynamicAnchor& other) {
      return other.name == anchor.string() && other.resource == program_.root->resource;
    });
    if (outermost == anchors.end()) {
      DynamicTargets& targets = program_.pool.make<DynamicTargets>();
      targets.fallback = target;
      dynamic_references_.push_back({anchor.string(), &targets});
      add_step(Op::dynamic_reference, kinds::all, keyword, operand).targets = &targets;
      return;
    }
    target = node_for(*outermost->schema, *outermost->resource);
  }
  add_step(Op::all, kinds::all, keyword, operand).node = target;
}

GATEHOUSE_RARE void Compiler::find_dynamic_targets() {
  std::vector<const Node*> anchored;
  for (const auto& [name, targets] : dynamic_references_) {
    if (!budget_.spend(8 * static_cast<std::int64_t>(resolver_.dynamic_anchors().size()))) return;
    anchored.clear();
    for (const DynamicAnchor& anchor : resolver_.dynamic_anchors()) {
      if (anchor.name == name) anchored.push_back(node_for(*anchor.schema, *anchor.resource));
    }
    targets->anchored = program_.pool.copy<const Node*>(anchored);
    program_.has_dynamic_scope = program_.has_dynamic_scope || anchored.size() > 1;
  }
}

// A loop that passes through other keywords may never be entered; the evaluator stops one that is.
void Compiler::refuse_reference_loops() {
  const Node* node = program_.root;
  const std::size_t node_count = program_.nodes.size() + program_.shared_node_count;
  for (std::size_t links = 0; node != nullptr && links < node_count; ++links) node = referenced_by(*node);
  if (node == nullptr) return;
  findings_.error("reference_loop", node->resource->location_of((*node->source)["$ref"]),
                  "leads back to itself without going into the value");
}

}  // namespace gatehouse::schema
