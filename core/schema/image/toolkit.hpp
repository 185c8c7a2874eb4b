#pragma once

#include "gatehouse/schema/image.hpp"
#include "regex/pattern.hpp"
#include "schema/formats/formats.hpp"
#include "schema/program/program.hpp"

namespace gatehouse::schema {

struct Toolkit {
  Tier tier;
  /// Null for a toolkit without formats.
  const Format* (*format_numbered)(std::size_t number);
  regex::EngineMaker make_engine;
};

/// Every pattern, and no format: for the product's own schemas.
extern const Toolkit patterns_toolkit;

/// For their operations alone.
Tier tier_of(std::span<const Step> steps);
Tier tier_of(const Format& format);
Tier tier_of(const regex::Pattern& pattern, Budget& budget);

}  // namespace gatehouse::schema
