// nlohmann/json as the second opinion on a text, for the differential test and the fuzzer.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "gatehouse/json/document.hpp"

namespace gatehouse::test {

inline bool same_value(const json::Value& ours, const nlohmann::json& theirs) {
  if (ours.is_null()) return theirs.is_null();
  if (ours.is_boolean()) return theirs == ours.is_true();
  if (ours.is_number()) return theirs.is_number() && theirs.get<double>() == ours.number();
  if (ours.is_string()) return theirs.is_string() && theirs.get_ref<const std::string&>() == ours.string();
  if (ours.is_array() ? !theirs.is_array() : !theirs.is_object()) return false;
  std::size_t count = 0;
  for (const json::Value& item : ours.items()) {
    if (count == theirs.size() || !same_value(item, theirs[count])) return false;
    ++count;
  }
  for (const auto& [key, value] : ours.members()) {
    const auto found = theirs.find(key.string());
    if (found == theirs.end() || !same_value(value, *found)) return false;
    ++count;
  }
  return count == theirs.size();
}

/// `document` has just read `text`.
inline bool agrees_with_nlohmann(const json::Document& document, std::string_view text) {
  // nlohmann/json takes a NUL for the end of the text.
  if (text.find('\0') != text.npos) return document.failed();
  // It has no limits, and takes repeated keys and numbers that underflow.
  if (document.failed()) {
    return document.fault().code != json::Fault::Code::malformed_json || !nlohmann::json::accept(text);
  }
  try {
    return same_value(document.root(), nlohmann::json::parse(text));
  } catch (const nlohmann::json::parse_error& error) {
    // It refuses an escaped lone surrogate, which RFC 8259's grammar allows.
    return std::string_view(error.what()).find("invalid string: surrogate") != text.npos;
  }
}

}  // namespace gatehouse::test
