#include "base/inlining.hpp"
#include "base/text.hpp"
#include "gatehouse/json/writer.hpp"
#include "json/equality.hpp"
#include "schema/compile/compiler.hpp"

namespace gatehouse::schema {

GATEHOUSE_RARE void Compiler::compile_type(const Value& operand, const Keywords& keywords) {
  const Value* nullable = options_.nullable ? &(*node_->source)["nullable"] : keywords[Keyword::nullable];
  node_->types = nullable != nullptr && nullable->is_true() ? kinds::null : 0;
  if (one_or_many(operand).empty()) refuse(operand, "must name at least one type");
  for (const Value& name : one_or_many(operand)) {
    Kinds named = 0;
    for (unsigned number = 0; number < static_cast<unsigned>(json::Kind::foreign) && named == 0; ++number) {
      const auto kind = static_cast<json::Kind>(number);
      if (name.string() == name_of(kind)) named = kind == json::Kind::fraction ? kinds::number : bit_of(kind);
    }
    if (named == 0) refuse(name, R"(must be "null", "boolean", "integer", "number", "string", "array" or "object")");
    node_->types |= named;
  }
}

void Compiler::compile_constants(Keyword keyword, const Value& operand) {
  if (json::contains_foreign(operand)) return refuse(operand, "has a value that JSON cannot hold");
  const std::span<const Value> values = keyword == Keyword::constant ? std::span(&operand, 1) : operand.items();
  Table& table = program_.pool.make<Table>();
  table.reserve(values.size(), program_.pool);
  for (const Value& value : values) table.add(own(value), budget_);
  add_step(Op::constants, kinds::all, keyword, operand).constants = &table;
}

void Compiler::compile_bound(Keyword keyword, const Value& operand, const Keywords& keywords) {
  const bool is_lower = keyword == Keyword::minimum || keyword == Keyword::exclusive_minimum;
  const Keyword exclusive = is_lower ? Keyword::exclusive_minimum : Keyword::exclusive_maximum;
  const Language& language = node_->resource->language;
  // In draft-04 the exclusive keyword is a flag on the other.
  if (operand.is_boolean() && (language.lenient || language.dialect <= Dialect::draft_04)) return;
  if (!operand.is_number()) return refuse(operand, "must be a number; true and false belong to draft-04");
  if (keywords[exclusive] != nullptr && keywords[exclusive]->is_true()) keyword = exclusive;
  const Op inclusive_op = is_lower ? Op::minimum : Op::maximum;
  const Op exclusive_op = is_lower ? Op::exclusive_minimum : Op::exclusive_maximum;
  compile_number(keyword == exclusive ? exclusive_op : inclusive_op, keyword, operand);
}

void Compiler::compile_number(Op op, Keyword keyword, const Value& operand) {
  add_step(op, kinds::number, keyword, operand).number = &(program_.pool.make<Value>() = own(operand));
}

void Compiler::compile_count(Op op, Kinds kinds, Keyword keyword, const Value& operand) {
  const bool always_holds = operand.number() == 0 && (op == Op::min_length || op == Op::min_size);
  if (!always_holds) add_step(op, kinds, keyword, operand).count = count_of(operand);
}

GATEHOUSE_RARE void Compiler::compile_format(const Value& operand) {
  const Language& language = node_->resource->language;
  if (operand.string() == "binary" && options_.ajv == nullptr)
    add_step(Op::file, kinds::string, Keyword::format, operand).media_types = nullptr;
  if (!options_.assert_formats && !language.has(Vocabulary::format_assertion)) return;
  if (!operand.is_string()) return refuse(operand, "must be a string");
  for (const CustomFormat& custom : program_.formats) {
    if (custom.name != operand.string()) continue;
    if (custom.check) {
      add_step(Op::custom_format, kinds::string, Keyword::format, operand).custom_format = &custom;
    } else {
      add_step(Op::pattern, kinds::string, Keyword::format, operand).pattern = pattern_for(custom.pattern, operand);
    }
    return;
  }
  const std::string_view name = operand.string();
  if (const Format* format = find_format(name, language.dialect, options_.ajv)) {
    const Kinds checked = format->accepts_string != nullptr ? kinds::string : kinds::number;
    add_step(Op::format, checked, Keyword::format, operand).format = format;
  }
}

GATEHOUSE_RARE void Compiler::compile_format_bounds() {
  std::string_view names = format_bound_names;
  for (std::uint8_t number = 0; !names.empty(); ++number) {
    const Value& limit = (*node_->source)[take_word(names)];
    if (!limit.exists()) continue;
    const std::string_view format = (*node_->source)["format"].string();
    const bool has_date = is_among(format, "date|date-time|iso-date-time");
    if (!has_date && !is_among(format, "time|iso-time"))
      refuse(limit, "needs a \"format\" of dates or times beside it");
    // Whatever can be read as a date or a time is at least itself.
    const std::string_view text = limit.string();
    if (!FormatBound{}.admits(text, text) || has_date == (text[2] == ':'))
      refuse(limit, "must be in the schema's format");
    add_step(Op::format_bound, kinds::string, Keyword::format, limit).format_bound =
        &(program_.pool.make<FormatBoundRules>() = {{number, format != "iso-time"}, program_.pool.copy(text)});
  }
}

GATEHOUSE_RARE void Compiler::compile_media_types(const Value& operand) {
  // With another encoding, the content is in the string itself.
  const Value& encoding = (*node_->source)["contentEncoding"];
  if (options_.ajv != nullptr || !operand.is_string() || (encoding.exists() && encoding.string() != "binary")) return;
  add_step(Op::file, kinds::string, Keyword::format, operand).media_types =
      &(program_.pool.make<Value>() = own(operand));
}

void Compiler::compile_custom_keywords() {
  for (const CustomKeyword& custom : program_.keywords) {
    const Value& operand = (*node_->source)[custom.name];
    if (!operand.exists()) continue;
    const std::string location = node_->resource->location_of(*node_->source);
    if (!budget_.spend(std::ssize(location))) return;
    const Value argument = json::contains_foreign(operand) ? Value{} : own(operand);
    add_step(Op::custom_keyword, kinds::all, Keyword::unknown, operand).custom_keyword =
        &(program_.pool.make<CustomKeywordRules>() = {&custom, program_.pool.copy(location), argument});
  }
}

const regex::Pattern* Compiler::pattern_for(std::string_view source, const Value& place) {
  const std::uint32_t number = pattern_sources_.add(source);
  if (number < patterns_.size()) return patterns_[number];
  regex::SyntaxError error;
  const std::optional<regex::Pattern> pattern = regex::Pattern::compile(program_.pool.copy(source), error);
  if (!pattern) {
    refuse(place, join({"is not a valid pattern: ", error.cause, " at character ", decimal(error.offset + 1)}),
           "invalid_pattern");
  }
  return patterns_.emplace_back(pattern ? &(program_.pool.make<regex::Pattern>() = *pattern) : nullptr);
}

}  // namespace gatehouse::schema
