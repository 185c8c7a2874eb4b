#include "gatehouse/schema/options.hpp"

#include "base/text.hpp"
#include "gatehouse/json/document.hpp"

namespace gatehouse::schema {

bool Options::read(std::string_view name, const json::Value& setting, Findings& findings) {
  const auto refuse = [&](std::string_view cause) {
    findings.error("invalid_option", "", join({name, " must be ", cause}));
  };
  if (name == "dialect") {
    dialect = dialect_named(setting.string());
    if (!dialect) refuse(R"("draft-04", "draft-06", "draft-07", "2019-09", "2020-12", "openapi-3.0" or "openapi-3.1")");
  } else if (name == "direction") {
    direction = setting.string() == "request" ? Direction::request : Direction::response;
    if (!is_among(setting.string(), "request|response")) refuse(R"("request" or "response")");
  } else if (name == "assertFormats" || name == "nullable" || name == "refSiblings") {
    (name == "nullable" ? nullable : name == "refSiblings" ? ref_siblings : assert_formats) = setting.is_true();
    if (!setting.is_boolean()) refuse("true or false");
  } else if (name == "ajv") {
    ajv = setting.is_true() ? &ajv_formats : nullptr;
    if (!setting.is_boolean()) refuse("true or false");
  } else if (name == "messages") {
    messages.read(setting, findings);
  } else if (name == "limits") {
    json::read_limits(setting, limits, findings);
  } else {
    return false;
  }
  return true;
}

}  // namespace gatehouse::schema
