// valijson 1.0 as the second opinion on draft-04 and draft-07.
#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "differential/inputs.hpp"
#include "gatehouse/schema/adapters.hpp"
#include "support/valijson_nlohmann.hpp"

using namespace gatehouse;
using valijson::SchemaParser;
using valijson::adapters::NlohmannJsonAdapter;

namespace {

struct KnownFault {
  const char* description;
  const char* schema;
  const char* document;
  bool valid;
};

// without_known_faults() removes the first four from the generated inputs, which never meet the others.
constexpr KnownFault known_faults[] = {
    {"multipleOf cuts off a fraction", R"({"multipleOf": 2})", "2.5", false},
    {"multipleOf reads a string as a number", R"({"multipleOf": 2})", R"("1")", true},
    {"multipleOf divides in binary", R"({"multipleOf": 0.01})", "19.99", true},
    {"propertyNames is lost in a schema that is referred to",
     R"({"propertyNames": {"maxLength": 1}, "properties": {"a": {"$ref": "#"}}})", R"({"long": 1})", false},
    {"1.0 is no integer", R"({"type": "integer"})", "1.0", true},
    {"integers are compared as doubles", R"({"const": 9007199254740993})", "9007199254740992", false},
    {"integers from 2^63 on wrap", R"({"maximum": 10})", "18446744073709551615", false},
    {"patterns match bytes", R"({"pattern": "^.$"})", R"("é")", true},
    {"the siblings of $ref apply",
     R"({"definitions": {"a": true}, "properties": {"a": {"$ref": "#/definitions/a", "type": "string"}}})",
     R"({"a": 1})", true},
};

/// The generator uses neither keyword as a property's name.
void without_known_faults(nlohmann::json& schema, bool has_references) {
  if (!schema.is_structured()) return;
  if (schema.is_object()) schema.erase("multipleOf");
  if (schema.is_object() && has_references) schema.erase("propertyNames");
  for (nlohmann::json& child : schema) without_known_faults(child, has_references);
}

bool their_verdict(const valijson::Schema& schema, const nlohmann::json& document) {
  return valijson::Validator().validate(schema, NlohmannJsonAdapter(document), nullptr);
}

}  // namespace

TEST_CASE("verdicts agree with valijson's on generated schemas") {
  const std::string dialect = GENERATE("draft-04", "draft-07");
  std::array<int, 2> verdicts{};
  for (const std::string& line : generated_inputs(dialect)) {
    auto group = nlohmann::json::parse(line);
    nlohmann::json& source = group["schema"];
    without_known_faults(source, line.find("$ref") != line.npos);
    INFO(source.dump());
    auto ours = schema::compile(source);
    REQUIRE(ours);
    valijson::Schema theirs;
    SchemaParser(dialect == "draft-04" ? SchemaParser::kDraft4 : SchemaParser::kDraft7)
        .populateSchema(NlohmannJsonAdapter(source), theirs);
    for (const nlohmann::json& document : group["documents"]) {
      INFO(document.dump());
      const bool valid = their_verdict(theirs, document);
      ++verdicts.at(valid ? 1 : 0);
      REQUIRE(schema::is_valid(*ours, NlohmannJsonAdapter(document)) == valid);
    }
  }
  CHECK(verdicts[0] > 3000);
  CHECK(verdicts[1] > 3000);
}

TEST_CASE("where valijson is known to be wrong, we are right") {
  for (const auto& [description, source, document, valid] : known_faults) {
    INFO(description);
    auto ours = schema::Validator::compile(source, {.dialect = schema::Dialect::draft_07});
    REQUIRE(ours);
    CHECK(ours->is_valid_json(document) == valid);

    valijson::Schema theirs;
    SchemaParser().populateSchema(NlohmannJsonAdapter(nlohmann::json::parse(source)), theirs);
    // A later valijson may have mended it.
    CHECK_NOFAIL(their_verdict(theirs, nlohmann::json::parse(document)) != valid);
  }
}
