#include "api/description/operation.hpp"

#include <algorithm>

#include "api/description/fields.hpp"
#include "api/http/path_tree.hpp"
#include "api/http/text.hpp"
#include "base/text.hpp"
#include "schema/language/keyword.hpp"
#include "schema/workspace_state.hpp"

namespace gatehouse::api {
namespace {

using json::Value;
using schema::Direction;

constexpr std::string_view part_names = "path|query|header|cookie";
constexpr std::string_view style_names = "simple|label|matrix|form|spaceDelimited|pipeDelimited|deepObject";

/// The word's position in the list, or -1.
int position_in(std::string_view list, std::string_view word) {
  for (int position = 0; !list.empty(); ++position) {
    if (take_word(list) == word) return position;
  }
  return -1;
}

class Compiler {
 public:
  Compiler(Description& description, Direction direction, Findings& findings)
      : description_(description), direction_(direction), findings_(findings) {}

  void add_parameters(Place list, std::span<const std::string_view> variables) {
    if (list->exists() && !list->is_array()) refuse(list, "must be an array");
    const std::size_t own_start = contents.parameters.size();
    for (const Value& item : list->items()) {
      const Place place = description_.follow(list.at(item), findings_);
      if (!place->exists()) continue;
      const int part = position_in(part_names, place["in"]->string());
      if (part < 0 || !place["name"]->is_string()) {
        refuse(place, R"(must have a "name", and "path", "query", "header" or "cookie" for "in")");
        continue;
      }
      Parameter parameter = named(static_cast<Part>(part), place["name"]->string(), place);
      const Parameter* same = find(parameter);
      // The operation's own come first, and override those of its path.
      if (same != nullptr && same < contents.parameters.data() + own_start) continue;
      if (parameter.in == Part::header && is_among(parameter.key, "accept|content-type|authorization")) {
        warn(place, "ignored_parameter", "is ignored, as OpenAPI demands of Accept, Content-Type and Authorization");
      } else if (parameter.in == Part::path && std::ranges::find(variables, parameter.name) == variables.end()) {
        warn(place, "ignored_parameter", "is ignored: the path has no such variable");
      } else {
        if (same != nullptr) warn(place, "repeated_parameter", "is declared twice; both schemas apply");
        add(std::move(parameter));
      }
    }
  }

  /// Gives each variable of the path its parameter: one that takes any text, if none is declared.
  void place_variables(std::span<const std::string_view> variables, Place operation) {
    for (std::size_t index = 0; index < variables.size(); ++index) {
      Parameter parameter = named(Part::path, variables[index], operation.at(Value::missing));
      if (const Parameter* declared = find(parameter); declared == nullptr) {
        warn(operation, "undeclared_parameter", join({"has no parameter for {", parameter.name, "}: any text passes"}));
        add(std::move(parameter));
      } else if (std::ranges::find(variables, variables[index]) !=
                 variables.begin() + static_cast<std::ptrdiff_t>(index)) {
        // A variable that stands twice is checked twice.
        contents.parameters.push_back(Parameter(*declared));
        contents.parameters.back().from_end = variables.size() - 1 - index;
        continue;
      }
      for (Parameter& other : contents.parameters) {
        if (other.in == Part::path && other.name == variables[index]) other.from_end = variables.size() - 1 - index;
      }
    }
  }

  void add_headers(Place headers) {
    for (const auto& [name, header] : members_of(headers)) {
      Parameter parameter = named(Part::header, name.string(), description_.follow(headers.at(header), findings_));
      if (parameter.key != "content-type") add(std::move(parameter));
    }
  }

  void add_content(Place content) {
    for (const auto& [name, entry] : members_of(content)) {
      // The place of a null is kept, since `application/json:` alone is usual in YAML.
      const Place place = entry.is_null() ? content.at(entry) : description_.follow(content.at(entry), findings_);
      check_fields(place, "schema|encoding");
      Media media{name.string(), MediaType(name.string()), schema_in(place), {}, place};
      for (const auto& [field, rules] : members_of(place["encoding"])) {
        refuse_misspelt(place.at(rules), "contentType|style|explode", description_, findings_);
        Encoding& encoding = media.encodings.emplace_back();
        encoding.name = field.string();
        encoding.content_type = rules["contentType"].string();
        encoding.has_style = rules["style"].exists() || rules["explode"].exists();
        read_style(place.at(rules), Part::query, encoding);
      }
      // Only parameters choose between entries for one type.
      if (media.type.essence == contents.first_type) contents.first_type.clear();
      const bool is_exact = media.type.is_well_formed && media.type.essence.find('*') == std::string::npos;
      if (contents.media.empty() && is_exact) contents.first_type = media.type.essence;
      contents.media.push_back(std::move(media));
    }
  }

  /// Fails closed on a flag such as `required: "true"`.
  bool flag(Place place) {
    if (place->exists() && !place->is_boolean()) refuse(place, "must be true or false");
    return place->is_true();
  }

  Contents contents;

 private:
  void refuse(Place place, std::string_view message) { description_.refuse(place, message, findings_); }
  void warn(Place place, std::string_view code, std::string_view message) {
    description_.warn(place, code, message, findings_);
  }

  std::span<const json::Member> members_of(Place map) {
    if (map->exists() && !map->is_object()) refuse(map, "must be an object");
    return map->members();
  }

  /// For an object that holds a schema. A `type` or `format` beside one usually repeats it, and is left to the review.
  void check_fields(Place holder, std::string_view checks) {
    refuse_misspelt(holder, checks, description_, findings_);
    for (const auto& [key, value] : holder->members()) {
      const std::string_view name = key.string();
      if (!schema::is_compiled(schema::keyword_named(name)) || is_among(name, checks)) continue;
      if (!holder["schema"]->exists() || !is_among(name, "type|format|nullable"))
        refuse(holder.at(value), R"(checks nothing outside a "schema")");
    }
  }

  Schema* schema_in(Place holder) { return description_.schema_at(holder["schema"], direction_, findings_); }

  static Parameter named(Part part, std::string_view name, Place place) {
    return {
        .in = part, .name = name, .key = part == Part::header ? lower_case(name) : std::string(name), .place = place};
  }

  const Parameter* find(const Parameter& wanted) const {
    for (const Parameter& parameter : contents.parameters) {
      if (parameter.in == wanted.in && parameter.key == wanted.key) return &parameter;
    }
    return nullptr;
  }

  void read_style(Place place, Part part, Serialization& serialization) {
    const bool has_names = part == Part::query || part == Part::cookie;
    serialization.style = has_names ? Style::form : Style::simple;
    if (const Place style = place["style"]; style->exists()) {
      const std::string_view allowed = part == Part::path    ? "simple|label|matrix"
                                       : part == Part::query ? "form|spaceDelimited|pipeDelimited|deepObject"
                                       : has_names           ? "form"
                                                             : "simple";
      if (is_among(style->string(), allowed)) {
        serialization.style = static_cast<Style>(position_in(style_names, style->string()));
      } else {
        refuse(style, join({"must be one of ", allowed, " here"}));
      }
    }
    serialization.explode = place["explode"]->exists() ? flag(place["explode"]) : serialization.style == Style::form;
  }

  void add(Parameter parameter) {
    const Place place = parameter.place;
    check_fields(place, "required|schema|content|style|explode");
    parameter.is_required = flag(place["required"]) || parameter.in == Part::path;
    parameter.allows_empty = parameter.in == Part::query && flag(place["allowEmptyValue"]);
    parameter.may_have_dots = is_among(description_.root()["openapi"]->string(), "3.0.0|3.0.1|3.0.2|3.0.3|3.1.0");
    const std::span<const json::Member> content = members_of(place["content"]);
    if (content.empty()) {
      read_style(place, parameter.in, parameter);
    } else {
      if (content.size() > 1 || place["schema"]->exists()) refuse(place, R"(must have a "schema" or one "content")");
      read_style(place.at(Value::missing), parameter.in, parameter);
      parameter.is_json = MediaType(content[0].key.string()).syntax == Syntax::json;
      parameter.is_text = !parameter.is_json;
      parameter.place = place.at(content[0].value);
      check_fields(parameter.place, "schema");
    }
    parameter.schema = schema_in(parameter.place);
    if (parameter.schema == nullptr) return;
    parameter.is_any_segment = parameter.in == Part::path && parameter.style == Style::simple &&
                               parameter.is_one_string() &&
                               (parameter.schema->outline.kinds & ~schema::kinds::foreign) == schema::kinds::string &&
                               (parameter.schema->root.accepted & schema::kinds::string) != 0;
    if (const Value* value = parameter.schema->outline.default_value()) {
      json::Document unused;
      unused.begin();
      if (parameter.schema->validator.check(unused, *value) == Truth::yes) {
        parameter.default_value = value;
      } else {
        warn(parameter.place, "invalid_default", "has a default that its schema refuses, and that is not used");
      }
    }
    contents.parameters.push_back(std::move(parameter));
  }

  Description& description_;
  Direction direction_;
  Findings& findings_;
};

Credential credential_of(Place scheme) {
  const std::string_view type = scheme["type"]->string();
  if (type == "http") return {Part::header, "authorization", lower_case(scheme["scheme"]->string())};
  if (type == "oauth2" || type == "openIdConnect") return {Part::header, "authorization", "bearer"};
  const int part = type == "apiKey" ? position_in(part_names, scheme["in"]->string()) : -1;
  if (part <= 0) return {.is_certificate = type == "mutualTLS"};
  const std::string_view name = scheme["name"]->string();
  return {static_cast<Part>(part), static_cast<Part>(part) == Part::header ? lower_case(name) : std::string(name)};
}

void compile_security(Operation& operation, Description& description) {
  Findings& findings = operation.findings;
  const Place own = operation.place["security"];
  const Place list = own->exists() ? own : description.root()["security"];
  if (list->exists() && !list->is_array()) description.refuse(list, "must be an array", findings);
  operation.signature.requirements = list->items();
  std::vector<std::string_view>& schemes = operation.signature.schemes;
  for (const Value& requirement : list->items()) {
    if (!requirement.is_object()) description.refuse(list.at(requirement), "must be an object", findings);
    for (const auto& [name, scopes] : requirement.members()) {
      if (std::ranges::find(schemes, name.string()) != schemes.end()) continue;
      schemes.push_back(name.string());
      const Place declared = description.root()["components"]["securitySchemes"][name.string()];
      const Credential& credential = operation.credentials.emplace_back(
          credential_of(declared->exists() ? description.follow(declared, findings) : declared));
      if (credential.in == Part::document && !credential.is_certificate) {
        description.warn(list.at(scopes), "unknown_scheme", "names no security scheme that a request could meet",
                         findings);
      }
    }
  }
}

void note_source(Operation& operation, Part part, std::string_view key) {
  operation.reads_query = operation.reads_query || part == Part::query;
  operation.reads_cookies = operation.reads_cookies || part == Part::cookie;
  if (part != Part::header && part != Part::cookie) return;
  const std::string_view header = part == Part::cookie ? "cookie" : key;
  std::vector<std::string>& headers = operation.signature.headers;
  if (std::ranges::find(headers, header) == headers.end()) headers.emplace_back(header);
}

}  // namespace

void compile_operation(Operation& operation, Description& description) {
  operation.is_compiled = true;
  if (!operation.findings.valid()) return;
  operation.place = description.follow(operation.place, operation.findings);
  if (!operation.place->exists()) return;
  refuse_misspelt(operation.place, "parameters|requestBody|security", description, operation.findings);
  Compiler compiler(description, Direction::request, operation.findings);
  const std::vector<std::string_view> variables = variables_of(operation.signature.path);
  compiler.add_parameters(operation.place["parameters"], variables);
  compiler.add_parameters(operation.shared_parameters, variables);
  if (operation.findings.valid()) compiler.place_variables(variables, operation.place);
  if (operation.place["requestBody"]->exists()) {
    const Place body = description.follow(operation.place["requestBody"], operation.findings);
    refuse_misspelt(body, "required|content", description, operation.findings);
    compiler.contents.needs_body = compiler.flag(body["required"]);
    compiler.add_content(body["content"]);
  }
  compile_security(operation, description);
  if (!operation.findings.valid()) return;

  operation.request.media = std::move(compiler.contents.media);
  operation.request.first_type = std::move(compiler.contents.first_type);
  operation.request.needs_body = compiler.contents.needs_body;
  // Each takes the fields that those before it have left: first the named, then the spread, then the free-form.
  for (const int rank : {0, 1, 2}) {
    for (const Parameter& parameter : compiler.contents.parameters) {
      if (rank != (!parameter.is_spread() ? 0 : parameter.schema->outline.is_free_form() ? 2 : 1)) continue;
      operation.request.parameters.push_back(parameter);
      operation.signature.parameters.push_back({parameter.in, parameter.name, parameter.default_value});
      note_source(operation, parameter.in, parameter.key);
    }
  }
  for (const Credential& credential : operation.credentials) note_source(operation, credential.in, credential.key);
  if (operation.request.media.empty()) return;
  note_source(operation, Part::header, "content-type");
  note_source(operation, Part::header, "content-encoding");
}

Contents compile_response(Place response, Description& description, Findings& findings) {
  response = description.follow(response, findings);
  refuse_misspelt(response, "headers|content", description, findings);
  Compiler compiler(description, Direction::response, findings);
  compiler.add_headers(response["headers"]);
  compiler.add_content(response["content"]);
  compiler.contents.needs_body = !compiler.contents.media.empty();
  return std::move(compiler.contents);
}

}  // namespace gatehouse::api
