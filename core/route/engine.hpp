// What stands behind a Router: the compiled map, and the working memory for one state at a time.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "gatehouse/route/router.hpp"
#include "gatehouse/schema/workspace.hpp"
#include "route/choose/chooser.hpp"
#include "route/choose/decision_table.hpp"

namespace gatehouse::route {

/// router.hpp describes the calls that a Router passes on.
class Engine {
 public:
  /// For the states that a host lists.
  struct Lists {
    explicit Lists(Chooser& chooser) : listing(chooser.map()), table(listing, chooser) {}

    Listing listing;
    DecisionTable table;
  };

  /// Null if the findings have an error.
  static std::unique_ptr<Engine> compile(std::string_view map_text, Findings& findings, const Limits& limits = {});
  explicit Engine(std::unique_ptr<Map> map) : map_(std::move(map)), chooser_(*map_) {}

  // These two parse into documents of the engine's own, so an input lasts until the next call of either.
  Input parse_trusted(std::string_view state_text);
  Input parse_untrusted(std::string_view client_text, std::string_view trusted_facts_text);

  CompactDecision route(const Input& input) { return admit(input) ? choose(input.document) : CompactDecision{}; }
  /// For the state that the chooser has begun.
  CompactDecision choose(const json::Document& document) {
    CompactDecision decision = chooser_.choose();
    if (document.failed() && !is_sound(document)) decision = {};
    return decision;
  }
  RouteDecision expand(const CompactDecision& compact) const;

  void explain(const Input& input, json::Writer& out);
  Verdict check_transition(const Input& input, const json::Value& transition, json::Writer& out);
  Hop traverse(const Input& input, const json::Value& journey);
  Hop go_back(json::Document& document, const json::Value& journey);

  const Map& map() const { return *map_; }
  Chooser& chooser() { return chooser_; }
  /// They are made when they are first needed, which ends the chooser's current state.
  const Lists& lists() { return lists_ ? *lists_ : make_lists(); }

 private:
  const Lists& make_lists();
  /// Begins the chooser with the state. False leaves the errors in `validation_`.
  bool admit(const Input& input);
  /// The same for a state that needs trusted facts, defaults or a schema's check first.
  bool complete_and_admit(const Input& input);
  bool refuse(std::string_view message);
  /// False if a limit was reached while the document was read.
  bool is_sound(const json::Document& document);
  bool admit_journey(json::Document& document, const json::Value& journey);
  Hop hop_after(const CompactDecision& decision, NodeId own_return, const json::Value& journey);

  std::unique_ptr<Map> map_;
  Chooser chooser_;
  std::unique_ptr<Lists> lists_;
  /// A state, and its trusted facts.
  std::unique_ptr<std::array<json::Document, 2>> documents_;
  schema::Validation validation_;
  std::optional<schema::Workspace> defaults_workspace_;
  /// The state with its trusted facts and defaults.
  json::Value completed_{};
};

}  // namespace gatehouse::route
