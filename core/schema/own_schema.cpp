#include "gatehouse/schema/own_schema.hpp"

#include <forward_list>

#include "gatehouse/schema/validator.hpp"

namespace gatehouse::schema {

Validation validate_against_own(std::string_view schema_text, json::Document& document, const json::Value& part) {
  struct Compiled {
    const char* text;
    Validator validator;
  };
  thread_local std::forward_list<Compiled> compiled;
  for (const Compiled& known : compiled) {
    if (known.text == schema_text.data()) return known.validator.validate(document, part);
  }
  compiled.push_front({schema_text.data(), std::move(*Validator::compile(schema_text))});
  return compiled.front().validator.validate(document, part);
}

}  // namespace gatehouse::schema
