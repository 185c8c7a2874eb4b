// The router. docs/guides/routing.md introduces it, and docs/reference/route-maps.md has the format of a map.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gatehouse/json/document.hpp"
#include "gatehouse/json/text.hpp"
#include "gatehouse/json/writer.hpp"
#include "gatehouse/limits.hpp"
#include "gatehouse/result.hpp"
#include "gatehouse/schema/error.hpp"

namespace gatehouse::route {

/// From the least cautious to the most.
enum class Outcome : std::uint8_t { open, stay, gatehouse, validation, stop };
enum class Verdict : std::uint8_t { pass, warning, fail };

std::string_view name_of(Outcome outcome);
std::string_view name_of(Verdict verdict);

/// The names last as long as the router. One that does not apply is empty.
struct RouteDecision {
  Outcome outcome = Outcome::stop;
  std::string_view gate;
  std::string_view destination;
  std::string_view edge_type;
  std::string_view owner;
  std::string_view return_target;
  Verdict verdict = Verdict::fail;
  std::string_view reason;
  std::string_view preserve;
  /// Why the state is not valid.
  schema::Validation validation;

  /// Into an open object, in the npm package's form.
  void write_members(json::Writer& out) const;
};

struct Hop {
  RouteDecision decision;
  /// JSON, for the next hop: the facts `owner` and `return_path`.
  std::string journey;

  void write(json::Writer& out) const;
};

/// A state that is parsed already.
struct Input {
  json::Document& document;
  const json::Value& state;
  /// If set, the state is a client's, and these facts replace the ones that it may not supply.
  /// A host's value must have been through Router::load_facts().
  const json::Value* trusted_facts = nullptr;
  /// The document's host was given Router::keys(), so a key that it left pending names no fact.
  bool host_knows_keys = false;
};

// A host, such as JavaScript, has strings of its own. It exchanges numbers with the router, and looks them up in the
// tables of Router::write_host_tables().

/// The number of no gate, node or literal.
inline constexpr std::uint32_t no_number = ~std::uint32_t{0};
/// Why no gate opened. The first one, zero, is "invalid_state".
enum class Reason : std::uint8_t;

/// A decision with numbers for its names. The default is that for a state that is not valid.
struct CompactDecision {
  Outcome outcome = Outcome::stop;
  Verdict verdict = Verdict::fail;
  Reason reason{};
  std::uint32_t gate = no_number;
  std::uint32_t destination = no_number;
  std::uint32_t owner = no_number;
  std::uint32_t return_target = no_number;

  bool is_refusal() const { return reason == Reason{}; }
};

/// A member of a state. Most strings are only compared with a few literals, so the host can say which one a string
/// is, and need not copy it.
struct ListedFact {
  /// The member's `form` in Router::write_host_tables(), if `value` holds it. For a member with `literals`, the next
  /// number stands for any other string, and those after it for the literals.
  std::uint32_t form;
  json::Value value;
};

class Engine;

/// A compiled route map. It keeps working memory, so use it from one thread at a time.
///
///   auto router = Router::compile(map_text);
///   if (!router) return report(router.findings);
///   router->route_trusted(R"({"topic": "refund", "amount": 20})").destination;
class Router {
 public:
  static Result<Router> compile(json::Text map_text, const Limits& limits = {});

  Router(Router&& other) noexcept;
  Router& operator=(Router&& other) noexcept;
  ~Router();

  /// For a state that your own program made: it may hold keys and the other trusted facts.
  RouteDecision route_trusted(json::Text state_text);
  /// For a client's text. Keys, the actor, the owner and the other trusted facts come only from the second text.
  RouteDecision route_untrusted(json::Text client_text, json::Text trusted_facts_text = "{}");
  RouteDecision route(const Input& input);

  /// As JSON text: the decision, why each other gate lost and which facts are missing.
  std::string explain_trusted(json::Text state_text);
  std::string explain_untrusted(json::Text client_text, json::Text trusted_facts_text = "{}");
  /// Writes the same.
  void explain(const Input& input, json::Writer& out);
  /// Judges a proposed `{gate, destination, edgeType, returnTarget, owner}`, and writes the reasons.
  Verdict check_transition(const Input& input, const json::Value& transition, json::Writer& out);
  /// The journey is `{}` or null at first, then that of the hop before. It is a value in the input's document.
  Hop traverse(const Input& input, const json::Value& journey);
  Hop go_back(json::Document& document, const json::Value& journey);

  /// Writes the map's nodes, gates, edges and facts.
  void describe(json::Writer& out) const;
  /// The map as a Mermaid flowchart.
  std::string to_mermaid() const;
  const Limits& limits() const { return limits_; }

  // For hosts:

  /// Writes `{outcomes, verdicts, reasons, nodes, gates, facts}` into an open object. The first five give the names
  /// for a CompactDecision's numbers. `facts` has `[key, form, literals]` for each member of a state that the map
  /// reads, without `literals` if the member's text is needed. It is null if the map needs the state whole.
  void write_host_tables(json::Writer& out) const;
  /// Every key that the map looks for. A host may hand these over ready hashed.
  std::vector<const json::Value*> keys() const;
  /// Loads as much of the document as the map can read, so that the rest is ignored as it is in a trusted state.
  /// False if the document has failed().
  bool load_facts(json::Document& document) const;
  CompactDecision route_compact(const Input& input);
  /// Only if the tables have `facts`. The values are in the document.
  CompactDecision route_compact(json::Document& document, std::span<const ListedFact> state);
  /// For the latest decision.
  RouteDecision expand(const CompactDecision& decision) const;

 private:
  explicit Router(std::unique_ptr<Engine> engine);

  std::unique_ptr<Engine> engine_;
  Limits limits_;
};

/// Takes over what the npm package's options for a router, such as `{"limits": {"depth": 9}}`, set.
void read_options(json::Text options_text, Limits& limits, Findings& findings);

struct Tie {
  /// Its place among the findings.
  std::size_t finding;
  std::string first_gate;
  std::string second_gate;
  /// JSON: a state that the router sends to the gatehouse for this tie.
  std::string state;
};

struct MapReport {
  Findings findings;
  std::vector<Tie> ties;

  /// In the npm package's form, where a tie's finding carries its gates and its state.
  void write(json::Writer& out) const;
};

/// Everything that Router::compile() reports and, for a sound map, warnings of gates that never open or
/// never win, of nodes that nothing reaches, of ties and of values that its schemas rule out. An example of the
/// map that goes elsewhere than it says is an error.
MapReport check_route_map(json::Text map_text, const Limits& limits = {});

/// All three are JSON: a state, and the two maps' decisions on it.
struct RouteChange {
  std::string state;
  std::string before;
  std::string after;
};

struct MapDiff {
  /// One for each pair of gates, or of reasons, with different destinations.
  std::vector<RouteChange> changes;
  /// Sentences that say why there may be further changes.
  std::vector<std::string> doubts;

  void write_members(json::Writer& out) const;
};

/// Searches for trusted states that the two maps send to different places. The findings' locations start with /old
/// or /new.
Result<MapDiff> diff_route_maps(json::Text old_map, json::Text new_map, const Limits& limits = {});

}  // namespace gatehouse::route
