// Numbers the forms in which a host can list a member of a state: see ListedFact in router.hpp.
#pragma once

#include <span>
#include <vector>

#include "route/map/map.hpp"

namespace gatehouse::route {

struct Listing {
  /// In place of a literal: the member comes with its value.
  static constexpr Literal has_value = none - 1;

  struct Form {
    Fact fact;
    /// The one that the string equals; `none` for any other string.
    Literal literal;
  };

  explicit Listing(const Map& map);

  /// Writes `facts` of Router::write_host_tables().
  void write(json::Writer& out, const ConditionSet& set) const;
  /// Whether the fact is a member whose strings are listed without their text.
  bool numbers_strings_of(Fact fact) const { return starts[fact + 1] - starts[fact] > 1; }

  /// Those of a member are the one with its value and then, unless the map needs a string's text, one for any other
  /// string and one for each literal. It is empty if the map needs the state whole.
  std::vector<Form> forms;
  /// By fact, and one more: where its forms start.
  Ids starts;
};

}  // namespace gatehouse::route
