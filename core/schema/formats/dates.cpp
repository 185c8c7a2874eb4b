// Dates and times: RFC 3339, section 5.6.
#include "gatehouse/json/text.hpp"
#include "gatehouse/schema/formats/characters.hpp"
#include "gatehouse/schema/formats/checks.hpp"

namespace gatehouse::schema::formats {
namespace {

constexpr std::size_t date_length = 10;
constexpr unsigned minutes_a_day = 24 * 60;
/// Above any number that a field may hold.
constexpr unsigned malformed = 10000;

unsigned two_digits(const char* text) {
  return is_digit(text[0]) && is_digit(text[1]) ? static_cast<unsigned>((text[0] - '0') * 10 + text[1] - '0')
                                                : malformed;
}

/// The minutes since midnight of "hh:mm".
unsigned clock_minutes(const char* text) {
  const unsigned hour = two_digits(text);
  const unsigned minute = two_digits(text + 3);
  return hour < 24 && text[2] == ':' && minute < 60 ? hour * 60 + minute : malformed;
}

}  // namespace

bool is_date(std::string_view text) {
  if (text.size() != date_length || text[4] != '-' || text[7] != '-') return false;
  const unsigned century = two_digits(&text[0]);
  const unsigned year = two_digits(&text[2]);
  const unsigned month = two_digits(&text[5]);
  const unsigned day = two_digits(&text[8]);
  if (century == malformed || year == malformed || month < 1 || month > 12 || day < 1) return false;
  if (month == 2) return day <= ((year == 0 ? century : year) % 4 == 0 ? 29U : 28U);
  // Long and short months alternate, and start afresh in August.
  return day <= 30 + (month + month / 8) % 2;
}

bool is_time(std::string_view text) {
  if (text.size() <= std::string_view("hh:mm:ss").size() || text[5] != ':') return false;
  const unsigned minutes = clock_minutes(&text[0]);
  const unsigned second = two_digits(&text[6]);
  Cursor cursor(text);
  cursor.at += 8;
  if (minutes == malformed || (cursor.take('.') && cursor.skip(digit) == 0)) return false;

  const std::string_view zone = cursor.rest();
  unsigned utc_minutes = minutes;
  if (zone.size() != 1 || to_lower(zone[0]) != 'z') {
    if (zone.size() != std::string_view("+hh:mm").size() || (zone[0] != '+' && zone[0] != '-')) return false;
    const unsigned offset = clock_minutes(&zone[1]);
    if (offset == malformed) return false;
    utc_minutes += zone[0] == '+' ? minutes_a_day - offset : offset;
  }
  // A leap second ends a day of UTC.
  return second < 60 || (second == 60 && (utc_minutes + 1) % minutes_a_day == 0);
}

bool is_date_time(std::string_view text) {
  return text.size() > date_length && to_lower(text[date_length]) == 't' && is_date(text.substr(0, date_length)) &&
         is_time(text.substr(date_length + 1));
}

}  // namespace gatehouse::schema::formats
