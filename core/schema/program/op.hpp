// The operations of a program's steps.
//
// Most forms need only the first of them, up to `charge`. The tiny runtime of built modules is this layer compiled once
// more, with GATEHOUSE_TINY_TIER. There no step can have a later operation, so the compiler leaves out the code for
// those.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/enum_order.hpp"

namespace gatehouse::schema {

#ifdef GATEHOUSE_TINY_TIER
inline constexpr bool is_tiny_tier = true;
#else
inline constexpr bool is_tiny_tier = false;
#endif

enum class Op : std::uint8_t {
  // Applicators whose subschemas always apply.
  members,
  items,
  all,
  // Assertions about the value itself.
  constants,
  minimum,
  maximum,
  exclusive_minimum,
  exclusive_maximum,
  multiple_of,
  min_length,
  max_length,
  min_size,
  max_size,
  unique_items,
  pattern,
  format,
  /// `format: binary` or `contentMediaType`. It holds for every ordinary string: see evaluate/file.hpp.
  file,
  /// Checks nothing. It is first in a long list of quick steps, and charges the budget for going through the list.
  charge,
  format_bound,
  custom_format,
  custom_keyword,
  // The other applicators.
  any,
  one,
  negation,
  condition,
  dependent,
  property_names,
  contains,
  /// Only among the quick steps, in place of many `condition`s.
  dispatch,
  dynamic_reference,
  unevaluated,
};

static_assert(Op::members == Op{} && is_whole_range({Op::members, Op::items, Op::all, Op::constants}) &&
                  is_whole_range({Op::charge, Op::format_bound, Op::custom_format, Op::custom_keyword, Op::any, Op::one,
                                  Op::negation, Op::condition, Op::dependent, Op::property_names, Op::contains,
                                  Op::dispatch, Op::dynamic_reference, Op::unevaluated}),
              "the tests below depend on this order");

inline constexpr Op last_tiny_op = Op::charge;

constexpr bool is_assertion(Op op) { return op >= Op::constants && op <= Op::custom_keyword; }
/// Which of its subschemas count depends on the value.
constexpr bool is_conditional(Op op) { return op >= Op::any && op <= Op::dependent; }

/// Reads as an Op. The tiny tier refuses an image with a later operation, so its bound changes no step; it only tells
/// the compiler.
struct StepOp {
  StepOp() = default;
  constexpr StepOp(Op op) : stored(op) {}
  [[gnu::always_inline]] constexpr operator Op() const {
    return is_tiny_tier ? std::min(stored, last_tiny_op) : stored;
  }

  Op stored;
};

}  // namespace gatehouse::schema
