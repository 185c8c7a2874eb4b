#include "gatehouse/route/graph.hpp"

#include <utility>

#include "gatehouse/json/text.hpp"
#include "gatehouse/route/router.hpp"

namespace gatehouse::route {
namespace {

using json::Value;

std::string_view name_of_node(const Map& map, NodeId node) {
  return map.source.root()["nodes"].items()[node]["name"].string();
}

void write_edge(json::Writer& out, const Map& map, GateId gate, NodeId node, std::string_view role) {
  write_name(out.begin_object(), "gate", map.gate_id(gate));
  write_name(out, "node", map.node_id(is_declared(node) ? node : none));
  out.key("role").string(role).end_object();
}

void write_gate(json::Writer& out, const Map& map, GateId id) {
  const Gate& gate = map.gates[id];
  const Value& source = map.source_of_gate(id);
  write_name(out.begin_object(), "id", map.gate_id(id));
  write_name(out, "name", source["name"].string());
  write_name(out, "openIf",
             source["open_if"].is_string() ? source["open_if"].string() : map.conditions.text_of(gate.open_if));
  write_name(out, "edgeType", name_of(gate.edge));
  write_name(out, "status", gate.active ? "active" : source["status"].string());
  out.key("requiredKeys").begin_array();
  for (const Fact key : gate.keys) out.string(map.conditions.path_of(key).substr(4));
  out.end_array().end_object();
}

void write_facts(json::Writer& out, const Map& map) {
  const ConditionSet& set = map.conditions;
  // A list that starts with `none` is that of a fact in use.
  std::vector<Ids> values(set.facts().size());
  const auto note = [&](Fact fact, std::span<const Literal> literals) {
    if (values[fact].empty()) values[fact].push_back(none);
    for (const Literal literal : literals) values[fact].push_back(literal);
  };
  for (TermId id = 0; id < set.term_count(); ++id) {
    const Term& test = set.term(id);
    bool is_switch = false;
    for (const Switch* flag : {&map.portcullis, &map.owner_conflict, &map.edge_conflict, &map.service_intent}) {
      is_switch = is_switch || flag->term == id;
    }
    if (!test.is_test() || is_switch) continue;
    note(test.fact, set.operands(test).first(test.has_literals() ? test.count : 0));
    if (test.has_other_fact()) note(set.operands(test)[0], {});
  }
  for (const Gate& gate : map.gates) {
    for (const Fact key : gate.keys) note(key, {&ConditionSet::true_literal, 1});
  }
  Ids written_for(set.literals().size(), none);
  for (Fact fact = 1; fact < values.size(); ++fact) {
    if (values[fact].empty()) continue;
    out.begin_object().key("path").string(set.path_of(fact)).key("values").begin_array();
    for (const Literal literal : values[fact]) {
      if (literal != none && std::exchange(written_for[literal], fact) != fact) out.value(set.literals()[literal]);
    }
    Fact part = fact;
    while (part != none && map.trust[part] != Trust::trusted) part = set.facts().scope_of(part);
    out.end_array().key("trusted").boolean(part != none).end_object();
  }
}

/// Whatever Mermaid, Markdown or HTML could read as more than text becomes a character code.
std::string label(std::string_view name, std::string_view id) {
  const std::string_view text = name.empty() ? id : name;
  const auto is_plain = [&](std::size_t at) { return at < text.size() && (is_letter(text[at]) || is_digit(text[at])); };
  std::string escaped = "\"";
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool joins = (byte == '_' || byte == '-' || byte == '.') && is_plain(at - 1) && is_plain(at + 1);
    // Mermaid finds "direction TB" anywhere in a line, with any of Unicode's spaces.
    const bool ends_keyword = text.substr(0, at + 1).ends_with("direction");
    if ((is_plain(at) && !ends_keyword) || joins || byte == ' ' || byte == '/' || byte >= 0x80) {
      escaped += text[at];
    } else {
      append(escaped, {"#", decimal(byte < ' ' ? ' ' : byte), ";"});
    }
  }
  escaped += '"';
  return escaped;
}

std::string mermaid_id(NodeId node) {
  if (is_declared(node)) return join({"n", decimal(node)});
  return node == current_owner ? "owner([\"current owner\"])" : "back([\"latest return target\"])";
}

}  // namespace

void write_graph(json::Writer& out, const Map& map) {
  write_name(out.begin_object(), "gatehouse", map.node_id(map.gatehouse));
  write_name(out, "validation", map.node_id(map.validation));
  out.key("nodes").begin_array();
  for (NodeId id = 0; id < map.nodes.size(); ++id) {
    const Node& node = map.nodes[id];
    write_name(out.begin_object(), "id", map.node_id(id));
    write_name(out, "name", name_of_node(map, id));
    write_name(out, "owner", map.node_id(node.owner));
    out.key("shared").boolean(node.shared).key("service").boolean(node.service);
    out.key("private").boolean(node.is_private).end_object();
  }
  out.end_array().key("gates").begin_array();
  for (GateId gate = 0; gate < map.gates.size(); ++gate) write_gate(out, map, gate);
  out.end_array().key("edges").begin_array();
  for (GateId gate = 0; gate < map.gates.size(); ++gate) {
    for (const NodeId node : map.gates[gate].destinations) write_edge(out, map, gate, node, "destination");
    if (const NodeId node = map.gates[gate].return_target; node != none) write_edge(out, map, gate, node, "return");
  }
  write_facts(out.end_array().key("facts").begin_array(), map);
  out.end_array().end_object();
}

std::string to_mermaid(const Map& map) {
  std::string text = "flowchart LR\n";
  for (NodeId node = 0; node < map.nodes.size(); ++node) {
    const bool is_gatehouse = node == map.gatehouse;
    append(text, {"  ", mermaid_id(node), is_gatehouse ? "[[" : "[", label(name_of_node(map, node), map.node_id(node)),
                  is_gatehouse ? "]]\n" : "]\n"});
  }
  for (GateId id = 0; id < map.gates.size(); ++id) {
    const Gate& gate = map.gates[id];
    const std::string from = join({"  g", decimal(id)});
    append(text, {from, "{{", label(map.source_of_gate(id)["name"].string(), map.gate_id(id)), "}}\n"});
    const std::string_view arrow = !gate.active ? " -.-x|" : gate.edge == EdgeType::bridge ? " ==>|" : " -->|";
    for (const NodeId node : gate.destinations)
      append(text, {from, arrow, name_of(gate.edge), "| ", mermaid_id(node), "\n"});
    if (gate.return_target != none) append(text, {from, " -.->|return| ", mermaid_id(gate.return_target), "\n"});
  }
  return text;
}

}  // namespace gatehouse::route
