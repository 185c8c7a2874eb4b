#include "schema/formats/formats.hpp"

#include <cmath>
#include <limits>
#include <span>

#include "gatehouse/schema/options.hpp"
#include "json/number.hpp"
#include "schema/formats/checks.hpp"

namespace gatehouse::schema {
namespace {

using namespace formats;

template <typename Integer>
bool fits(const json::Value& number) {
  return number.is_integer() && number.numeric >= std::numeric_limits<Integer>::min() &&
         number.numeric <= std::numeric_limits<Integer>::max();
}

/// Compares with an integer that no double spells.
int compare_with(const json::Value& number, const char* digits, double nearest) {
  json::Value bound = json::number_value(nearest);
  bound.head |= json::Value::long_number_flag;
  bound.source = digits;
  return json::compare_numbers(number, bound);
}

bool is_int64(const json::Value& number) {
  return number.is_integer() && compare_with(number, "-9223372036854775808", -0x1p63) >= 0 &&
         compare_with(number, "9223372036854775807", 0x1p63) <= 0;
}

bool is_uint64(const json::Value& number) {
  return number.is_integer() && number.numeric >= 0 && compare_with(number, "18446744073709551615", 0x1p64) <= 0;
}

bool is_float(const json::Value& number) {
  constexpr double rounds_to_infinity = 0x1.ffffffp127;
  return std::abs(number.numeric) < rounds_to_infinity;
}

// Whoever writes `format: uuid` in draft-07 means it, so every dialect knows the next three lists. They are apart
// so that a built module can leave some out.
constexpr Format common_formats[] = {
    {"date", is_date},   {"date-time", is_date_time}, {"date-time-local", is_local_date_time},
    {"email", is_email}, {"time", is_time},           {"time-local", is_local_time},
    {"uuid", is_uuid},
};

constexpr Format unicode_formats[] = {
    {"hostname", is_hostname},
    {"idn-email", is_idn_email},
    {"idn-hostname", is_idn_hostname},
    {"regex", is_regex, nullptr, 32},
};

constexpr Format further_formats[] = {
    {"duration", is_duration},
    {"ipv4", is_ipv4},
    {"ipv6", is_ipv6},
    {"iri", is_iri},
    {"iri-reference", is_iri_reference},
    {"json-pointer", is_json_pointer},
    {"relative-json-pointer", is_relative_json_pointer},
    {"uri", is_uri},
    {"uri-reference", is_uri_reference},
    {"uri-template", is_uri_template},
};

// `double` is not here, because a number that a double cannot hold is refused when it is read.
constexpr Format openapi_formats[] = {
    {"base64url", is_base64url},
    {"byte", is_base64},
    {"float", nullptr, is_float},
    {"int8", nullptr, fits<std::int8_t>},
    {"int16", nullptr, fits<std::int16_t>},
    {"int32", nullptr, fits<std::int32_t>},
    {"int64", nullptr, is_int64},
    {"uint8", nullptr, fits<std::uint8_t>},
    {"uint16", nullptr, fits<std::uint16_t>},
    {"uint32", nullptr, fits<std::uint32_t>},
    {"uint64", nullptr, is_uint64},
};

bool is_whole(const json::Value& number) { return number.is_integer(); }
bool is_any_number(const json::Value& /*number*/) { return true; }

// Four of these check nothing, and are here to be known. They look only at numbers, which costs the least.
constexpr Format formats_of_ajv[] = {
    {"binary", nullptr, is_any_number},
    {"double", nullptr, is_any_number},
    {"float", nullptr, is_any_number},
    {"password", nullptr, is_any_number},
    {"byte", is_base64},
    {"date-time", is_zoned_iso_date_time},
    {"duration", is_iso_duration},
    {"email", is_common_email},
    {"hostname", is_dotted_hostname},
    {"int32", nullptr, fits<std::int32_t>},
    {"int64", nullptr, is_whole},
    {"iso-date-time", is_iso_date_time},
    {"iso-time", is_iso_time},
    {"json-pointer-uri-fragment", is_pointer_fragment},
    {"time", is_zoned_iso_time},
    {"uri", is_uri_with_path},
    {"uri-template", is_plain_uri_template},
    {"url", is_public_url},
    {"uuid", is_uuid_or_urn},
};

// Draft-07 was the first to give "xn--" a meaning.
constexpr Format old_hostname{"hostname", is_plain_hostname};

const Format* find_among(std::span<const Format> known, std::string_view name) {
  for (const Format& format : known) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

const Format* find_standard(std::string_view name) {
  const Format* format = find_among(common_formats, name);
  if (format == nullptr) format = find_among(further_formats, name);
  return format != nullptr ? format : find_among(unicode_formats, name);
}

const Format* find_ajv_format(std::string_view name, Dialect dialect) {
  // Whoever names OpenAPI's dialect means its ranges.
  const Format* format = is_openapi(dialect) ? find_among(openapi_formats, name) : nullptr;
  if (format == nullptr) format = find_among(formats_of_ajv, name);
  return format != nullptr ? format : find_standard(name);
}

constexpr std::size_t tableless_count =
    std::size(common_formats) + std::size(further_formats) + std::size(openapi_formats) + std::size(formats_of_ajv) + 1;

}  // namespace

const Format* find_format(std::string_view name, Dialect dialect, const FormatSet* set) {
  if (set != nullptr) return set->find(name, dialect);
  if (dialect < Dialect::draft_07 && name == old_hostname.name) return &old_hostname;
  const Format* format = find_standard(name);
  return format == nullptr && is_openapi(dialect) ? find_among(openapi_formats, name) : format;
}

const Format* common_format_numbered(std::size_t number) {
  return number < std::size(common_formats) ? &common_formats[number] : nullptr;
}

const Format* tableless_format_numbered(std::size_t number) {
  using Formats = std::span<const Format>;
  for (const Formats list :
       {Formats(common_formats), Formats(further_formats), Formats(openapi_formats), Formats(formats_of_ajv)}) {
    if (number < list.size()) return &list[number];
    number -= list.size();
  }
  return number == 0 ? &old_hostname : nullptr;
}

const Format* format_numbered(std::size_t number) {
  if (number < tableless_count) return tableless_format_numbered(number);
  return number - tableless_count < std::size(unicode_formats) ? &unicode_formats[number - tableless_count] : nullptr;
}

std::size_t number_of(const Format& format) {
  std::size_t number = 0;
  while (format_numbered(number) != &format) ++number;
  return number;
}

const FormatSet ajv_formats{find_ajv_format};

}  // namespace gatehouse::schema
