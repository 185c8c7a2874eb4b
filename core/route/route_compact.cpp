// The two calls of a Router that run for every state. They stand apart from the others to be compiled for speed.
#include "route/engine.hpp"

namespace gatehouse::route {

CompactDecision Router::route_compact(const Input& input) { return engine_->route(input); }

CompactDecision Router::route_compact(json::Document& document, std::span<const ListedFact> state) {
  const auto& [listing, table] = engine_->lists();
  if (const CompactDecision* decision = table.decide(state)) return *decision;
  Evaluation& evaluation = engine_->chooser().state();
  evaluation.begin_empty(document);
  for (const ListedFact& listed : state) {
    const auto [fact, literal] = listing.forms[listed.form];
    if (literal == Listing::has_value) {
      evaluation.add_member(fact, listed.value);
    } else {
      evaluation.add_string_member(fact, literal);
    }
  }
  return engine_->choose(document);
}

}  // namespace gatehouse::route
