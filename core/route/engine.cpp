#include "route/engine.hpp"

#include "gatehouse/schema/form.hpp"
#include "route/choose/overlay.hpp"

namespace gatehouse::route {

using json::Value;

std::unique_ptr<Engine> Engine::compile(std::string_view map_text, Findings& findings, const Limits& limits) {
  auto map = Map::read(map_text, findings, limits);
  return map ? std::make_unique<Engine>(std::move(map)) : nullptr;
}

const Engine::Lists& Engine::make_lists() { return *(lists_ = std::make_unique<Lists>(chooser_)); }

Input Engine::parse_trusted(std::string_view state_text) {
  if (!documents_) documents_ = std::make_unique<std::array<json::Document, 2>>();
  json::Document& document = documents_->front();
  document.set_limits(map_->limits);
  document.parse(state_text);
  return {document, document.root()};
}

Input Engine::parse_untrusted(std::string_view client_text, std::string_view trusted_facts_text) {
  Input input = parse_trusted(client_text);
  json::Document& trusted = documents_->back();
  input.trusted_facts = trusted.parse(trusted_facts_text) ? &trusted.root() : &Value::missing;
  return input;
}

RouteDecision Engine::expand(const CompactDecision& compact) const {
  RouteDecision decision{.outcome = compact.outcome,
                         .gate = map_->gate_id(compact.gate),
                         .destination = map_->node_id(compact.destination),
                         .owner = map_->node_id(compact.owner),
                         .return_target = map_->node_id(compact.return_target),
                         .verdict = compact.verdict,
                         .reason = name_of(compact.reason),
                         .validation = compact.is_refusal() ? validation_ : schema::Validation{}};
  if (compact.gate != none) {
    decision.edge_type = name_of(map_->gates[compact.gate].edge);
    decision.preserve = map_->source_of_gate(compact.gate)["preserve"].string();
  }
  return decision;
}

bool Engine::refuse(std::string_view message) {
  validation_.errors.clear();
  validation_.errors.push_back({.code = "type", .message = std::string(message), .params = R"({"type":"object"})"});
  return false;
}

bool Engine::is_sound(const json::Document& document) {
  if (!document.failed()) return true;
  validation_.errors.clear();
  validation_.errors.push_back(schema::error_of_fault(document));
  return false;
}

bool Engine::admit(const Input& input) {
  if (input.trusted_facts != nullptr || map_->state_schema || input.document.failed()) return complete_and_admit(input);
  chooser_.state().begin(input.document, input.state, input.host_knows_keys);
  return input.state.is_object() || refuse("must be an object");
}

bool Engine::complete_and_admit(const Input& input) {
  json::Document& document = input.document;
  if (!document.failed()) document.load_all(input.state);
  if (!is_sound(document)) return false;
  const auto matches = [&](const std::optional<schema::Validator>& schema, const Value& value) {
    if (!schema || schema->check(document, value) == Truth::yes) return true;
    validation_ = schema->validate(document, value);
    return false;
  };
  if (!input.state.is_object()) return refuse("must be an object");
  completed_ = input.state;
  if (input.trusted_facts != nullptr) {
    if (!input.trusted_facts->is_object()) {
      return refuse("must come with trusted facts that are an object");
    }
    if (!matches(map_->request_schema, input.state)) return false;
    completed_ = with_trusted_facts(document, *map_, input.state, *input.trusted_facts);
  }
  if (map_->has_defaults) {
    schema::Error error;
    if (!defaults_workspace_) defaults_workspace_.emplace(*map_->state_schema);
    const Value* filled = schema::form::with_defaults(*defaults_workspace_, document, completed_, error);
    if (filled == nullptr) {
      validation_.errors.clear();
      validation_.errors.push_back(std::move(error));
      return false;
    }
    completed_ = *filled;
  }
  if (!is_sound(document) || !matches(map_->state_schema, completed_)) return false;
  chooser_.state().begin(document, completed_);
  return true;
}

}  // namespace gatehouse::route
