#include "route/choose/host_tables.hpp"

namespace gatehouse::route {
namespace {

using json::Value;

template <class Code>
void write_names(json::Writer& out, std::string_view key, Code last) {
  out.key(key).begin_array();
  for (unsigned code = 0; code <= static_cast<unsigned>(last); ++code) out.name(name_of(static_cast<Code>(code)));
  out.end_array();
}

}  // namespace

void write_host_tables(json::Writer& out, Engine& engine) {
  const Map& map = engine.map();
  write_names(out, "outcomes", Outcome::stop);
  write_names(out, "verdicts", Verdict::fail);
  write_names(out, "reasons", Reason::no_reason);
  out.key("nodes").begin_array();
  for (NodeId node = 0; node < map.nodes.size(); ++node) out.string(map.node_id(node));
  out.end_array().key("gates").begin_array();
  for (GateId gate = 0; gate < map.gates.size(); ++gate) {
    const RouteDecision named = engine.expand({.reason = Reason::no_reason, .gate = gate});
    out.begin_object().key("gate").name(named.gate).key("edgeType").name(named.edge_type);
    out.key("preserve").name(named.preserve).end_object();
  }
  engine.lists().listing.write(out.end_array().key("facts"), map.conditions);
}

// The length of a path bounds the recursion.
bool load_facts(json::Document& document, const Map& map, const Value& value, Fact fact) {
  if (map.is_read_whole[fact] != 0) return document.load_all(value);
  if (!document.load(value)) return false;
  for (const Value& item : value.items()) {
    if (item.is_string() && !document.load(item)) return false;
  }
  for (const json::Member& member : value.members()) {
    if (!document.load(member.key)) return false;
    const Fact child = map.conditions.facts().find_string(member.key, member.key.head, fact);
    if (child != none && !load_facts(document, map, member.value, child)) return false;
  }
  return true;
}

}  // namespace gatehouse::route
