#include <bit>

#include "base/inlining.hpp"
#include "base/utf8.hpp"
#include "json/equality.hpp"
#include "json/number.hpp"
#include "schema/errors/collector.hpp"
#include "schema/evaluate/context.hpp"
#include "schema/evaluate/file.hpp"

namespace gatehouse::schema {

using json::Value;

GATEHOUSE_SMALL_FRAME bool Context::is_listed(const Step& step, const Value& string, Depth depth) {
  return load(string, depth) && step.constants->find_string(string, budget) != nullptr;
}

// In a header, the linker might keep the copy of a file that is compiled for size.
bool Context::matches(const regex::Pattern& pattern, const std::string_view& text) {
  return decide(cache.matcher_for(pattern).search(text, budget));
}

bool Context::holds(const Step& step, const Value& value, Depth depth) {
  const auto order = [&] { return json::compare_numbers(value, *step.number, budget); };
  switch (step.op) {
    case Op::constants:
      if (value.is_string()) return is_listed(step, value, depth);
      return load_whole(value, depth) ? step.constants->find(value, budget) != nullptr : document.excuses_foreign();
    case Op::minimum: return order() >= 0;
    case Op::maximum: return order() <= 0;
    case Op::exclusive_minimum: return order() > 0;
    case Op::exclusive_maximum: return order() < 0;
    case Op::multiple_of: return decide(json::is_multiple_of(value, *step.number, budget));
    case Op::min_length:
    case Op::max_length: return has_length(step, value, depth);
    // A host says how long an array is before it is loaded.
    case Op::min_size: return (value.is_array() || load(value, depth)) && value.content.size >= step.count;
    case Op::max_size: return (value.is_array() || load(value, depth)) && value.content.size <= step.count;
    case Op::unique_items: return value.content.size < 2 || has_unique_items(value, depth);
    case Op::pattern: return load(value, depth) && matches(*step.pattern, value.string());
    case Op::format:
      if (!value.is_string()) return step.format->accepts_number(value);
      return load(value, depth) && spend(8 + step.format->steps_per_byte * std::int64_t{value.content.size}) &&
             step.format->accepts_string(value.string());
    case Op::format_bound:
      return load(value, depth) &&
             spend(32 + std::int64_t{value.content.size} + std::ssize(step.format_bound->limit)) &&
             step.format_bound->bound.admits(value.string(), step.format_bound->limit);
    case Op::file:
      if (!is_file(value)) return true;
      return file_of(value).original.is_foreign() &&
             (step.media_types == nullptr || has_media_type(file_of(value), step.media_types->string()));
    case Op::charge: return spend(step.count);
    case Op::custom_format:
    case Op::custom_keyword: return holds_for_user(step, value, depth);
    default: return false;
  }
}

// Code points are counted only if the size, in bytes or in a host's UTF-16 units, leaves the answer open.
GATEHOUSE_RARE bool Context::has_length(const Step& step, const Value& string, Depth depth) {
  if (is_file(string)) [[unlikely]] {
    // A file may be larger than any count.
    const double excess = file_of(string).size - step.operand->number();
    return step.op == Op::min_length ? excess >= 0 : excess <= 0;
  }
  const std::uint32_t most = string.content.size;
  const std::uint32_t least = string.is_pending() ? (most + 1) / 2 : (most + 3) / 4;
  const auto fits = [&](std::size_t length) {
    return step.op == Op::min_length ? length >= step.count : length <= step.count;
  };
  if (fits(least) == fits(most)) return fits(most);
  return load(string, depth) && spend(most / 8) && fits(utf8::count_code_points(string.string()));
}

GATEHOUSE_RARE bool Context::has_unique_items(const Value& array, Depth depth) {
  constexpr std::uint32_t most_for_pairs = 8;
  if (!load_whole(array, depth)) return document.excuses_foreign();
  const std::span<const Value> items = array.items();
  const auto count = static_cast<std::uint32_t>(items.size());
  const auto differ = [&](std::uint32_t earlier, std::uint32_t later) {
    equal_items = {earlier, later};
    return !json::equal(items[earlier], items[later], budget) && spend(1);
  };
  if (count <= most_for_pairs) {
    for (std::uint32_t later = 1; later < count; ++later) {
      for (std::uint32_t earlier = 0; earlier < later; ++earlier) {
        if (!differ(earlier, later)) return false;
      }
    }
    return true;
  }

  // Each slot holds the top half of an item's hash, and its position plus one.
  std::vector<std::uint64_t> slots(std::bit_ceil(std::size_t{count} + count / 2));
  for (std::uint32_t later = 0; later < count; ++later) {
    const std::uint64_t hash = json::hash_of(items[later], budget) >> 32;
    auto slot = static_cast<std::size_t>(hash * slots.size() >> 32);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.size() - 1)) {
      if (slots[slot] >> 32 == hash ? !differ(static_cast<std::uint32_t>(slots[slot]) - 1, later) : !spend(1))
        return false;
    }
    slots[slot] = hash << 32 | (later + 1);
  }
  return true;
}

GATEHOUSE_RARE bool Context::holds_for_user(const Step& step, const Value& value, Depth depth) {
  if (!load_whole(value, depth) || !spend(16)) return false;
  auto [truth, message] =
      step.op == Op::custom_format
          ? step.custom_format->check(value.string())
          : step.custom_keyword->keyword->check(step.custom_keyword->location, value, step.custom_keyword->argument);
  if (collector != nullptr) collector->set_users_message(std::move(message));
  return truth == Truth::undecided ? stop(Halt::callback_failed) : truth == Truth::yes;
}

}  // namespace gatehouse::schema
