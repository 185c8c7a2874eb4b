// The answers of bound functions that keep nothing between calls; src/runtime/service.ts is the other side.
// They answer `{"value": ...}`, or refuse with boundary::answer_report.
#pragma once

#include "common/boundary.hpp"
#include "gatehouse/schema/own_schema.hpp"

namespace gatehouse::boundary {

/// Write one value, then return answer_value().
inline json::Writer& begin_value() { return begin_answer().begin_object().key("value"); }

inline Address answer_value(json::Writer& out) {
  out.end_object();
  return answer();
}

/// A report that is the result, not a refusal.
template <class Report>
Address answer_report_as_value(const Report& report) {
  json::Writer& out = begin_value();
  report.write_members(out.begin_object());
  return answer_value(out.end_object());
}

/// False, with findings under "/options", unless the text meets the schema.
inline bool read_options(json::Document& options, std::string_view text, std::string_view schema, Findings& findings) {
  schema::read_against_own(schema, options, text, "/options", findings);
  return findings.valid();
}

}  // namespace gatehouse::boundary
