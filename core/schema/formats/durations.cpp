// Durations: RFC 3339, appendix A.
#include "gatehouse/json/text.hpp"
#include "gatehouse/schema/formats/characters.hpp"
#include "gatehouse/schema/formats/checks.hpp"

namespace gatehouse::schema::formats {
namespace {

/// Reads numbers with units, which must be neighbours in `units`. False if there are none.
bool take_amounts(Cursor& cursor, std::string_view units) {
  std::size_t next = std::string_view::npos;
  while (cursor.skip(digit) > 0) {
    const std::size_t unit = units.find(to_lower(cursor.peek()));
    if (unit == std::string_view::npos || (next != std::string_view::npos && unit != next)) return false;
    ++cursor.at;
    next = unit + 1;
  }
  return next != std::string_view::npos;
}

bool take_letter(Cursor& cursor, char lower) { return to_lower(cursor.peek()) == lower && cursor.take(cursor.peek()); }

}  // namespace

bool is_duration(std::string_view text) {
  Cursor cursor(text);
  if (!take_letter(cursor, 'p')) return false;
  if (to_lower(text.back()) == 'w') return take_amounts(cursor, "w") && cursor.done();
  if (to_lower(cursor.peek()) != 't' && !take_amounts(cursor, "ymd")) return false;
  return (!take_letter(cursor, 't') || take_amounts(cursor, "hms")) && cursor.done();
}

}  // namespace gatehouse::schema::formats
