#include "schema/image/toolkit.hpp"

namespace gatehouse::schema {

const Toolkit tiny_toolkit{Tier::tiny, common_format_numbered, nullptr};
const Toolkit small_toolkit{Tier::small, common_format_numbered, nullptr};
const Toolkit medium_toolkit{Tier::medium, tableless_format_numbered, regex::make_linear_engine};
const Toolkit large_toolkit{Tier::large, format_numbered, regex::make_any_engine};
const Toolkit patterns_toolkit{Tier::large, nullptr, regex::make_any_engine};

Tier tier_of(std::span<const Step> steps) {
  const auto is_tiny = [](const Step& step) {
    return step.op <= last_tiny_op && !(step.op == Op::members && step.members->has_patterns());
  };
  return std::ranges::all_of(steps, is_tiny) ? Tier::tiny : Tier::small;
}

Tier tier_of(const Format& format) {
  const std::size_t number = number_of(format);
  if (tiny_toolkit.format_numbered(number) != nullptr) return Tier::tiny;
  return medium_toolkit.format_numbered(number) != nullptr ? Tier::medium : Tier::large;
}

Tier tier_of(const regex::Pattern& pattern, Budget& budget) {
  const regex::EngineMaker maker = regex::least_engine_for(pattern, budget);
  if (maker == tiny_toolkit.make_engine) return Tier::tiny;
  return maker == medium_toolkit.make_engine ? Tier::medium : Tier::large;
}

}  // namespace gatehouse::schema
