#include "base/address_map.hpp"
#include "base/bytes.hpp"
#include "regex/syntax/stored_syntax.hpp"
#include "schema/image/envelope.hpp"
#include "schema/image/excerpt.hpp"
#include "schema/image/layout.hpp"
#include "schema/image/toolkit.hpp"

namespace gatehouse::schema {
namespace {

using json::Value;

constexpr std::int64_t steps_for_patterns = 1'000'000'000;

class ImageWriter {
 public:
  static constexpr bool is_writer = true;

  ImageWriter(const ImageSettings& settings, bool with_diagnostics)
      : settings_(settings), with_diagnostics_(with_diagnostics) {}

  Result<SavedImage> write(std::span<const Validator> validators) {
    constants_.begin_array();
    Layout<ImageWriter>::transfer(*this, settings_.form);
    out_.number(validators.size());
    for (const Validator& validator : validators) {
      if (settings_.form.ajv || validator.program().has_dynamic_scope) need(Tier::small);
      Layout<ImageWriter>::transfer(*this, validator.program());
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (std::size_t next = 0; next < parts_.size(); ++next) parts_[next].transfer(*this, parts_[next].part);

    ByteWriter content;
    content.text(constants_.end_array().text());
    content.number(static_cast<unsigned>(saved_.tier));
    content.text(out_.bytes());
    if (with_diagnostics_) write_diagnostics(validators.front().program(), content);
    Result<SavedImage> result;
    if (budget_.exhausted()) {
      result.findings.error("work_limit", "", "has patterns that take more work to compile than the limit allows");
    } else {
      saved_.bytes = seal_image(content.bytes());
      result.emplace(std::move(saved_));
    }
    return result;
  }

  // The calls of layout.hpp.

  bool has_diagnostics() const { return with_diagnostics_; }
  template <class Number>
  void number(Number number) {
    out_.number(static_cast<std::uint64_t>(number));
  }
  void text(std::string_view text) { out_.text(text); }
  void constant(const Value& value) { constants_.value(value); }
  void limits(const Limits& limits) {
    for (const auto limit : stored_limits) {
      out_.number(limits.*limit == settings_.unset.*limit ? 0 : std::uint64_t{limits.*limit} + 1);
    }
  }
  void pattern(const regex::Pattern& pattern) {
    out_.text(regex::store_syntax(pattern, budget_).value_or(""));
    need(tier_of(pattern, budget_));
  }
  void import(const Format* format) {
    out_.number(number_of(*format));
    need(tier_of(*format));
  }
  void import(const CustomFormat* format) { import_callback(format->name, saved_.formats); }
  void import(const CustomKeyword* keyword) { import_callback(keyword->name, saved_.keywords); }

  template <class Part>
  void link(const Part* part) {
    if (part == nullptr) return out_.number(no_part);
    std::uintptr_t& count_when_met = numbers_.at(part);
    if (count_when_met != 0) return out_.number(first_earlier + parts_.size() - count_when_met);
    out_.number(new_part);
    parts_.push_back({part, [](ImageWriter& writer, const void* waiting) {
                        Layout<ImageWriter>::transfer(writer, *static_cast<const Part*>(waiting));
                      }});
    count_when_met = parts_.size();
    if constexpr (std::is_same_v<Part, Node>) {
      need(tier_of(part->quick_steps));
      if (!with_diagnostics_) return;
      need(tier_of(part->steps));
      excerpt_.keep_schema(*part->source);
    }
  }

  template <class Item, class Each>
  void list(std::span<Item> items, Each each) {
    out_.number(items.size());
    for (const Item& item : items) each(item);
  }

  template <class Each>
  void table(const Table& table, Each each) {
    list(table.entries(), [&](const Entry& entry) {
      constant(entry.key);
      each(entry);
    });
  }

  void source(const Value* value) {
    if (!with_diagnostics_) return;
    sources_.push_back(value);
    if (value != nullptr && value->exists()) excerpt_.keep(*value);
  }

  void document(const Value* root) {
    if (std::ranges::find(documents_, root) == documents_.end()) documents_.push_back(root);
    // Unlike source(), this keeps nothing of it but the way to its subschemas.
    sources_.push_back(root);
  }

 private:
  struct Waiting {
    const void* part;
    void (*transfer)(ImageWriter& writer, const void* part);
  };

  void need(Tier tier) { saved_.tier = std::max(saved_.tier, tier); }

  void import_callback(const std::string& name, std::vector<std::string>& named) {
    out_.text(name);
    if (std::ranges::find(named, name) == named.end()) named.push_back(name);
  }

  void write_diagnostics(const Program& program, ByteWriter& content) {
    content.text(program.messages.replacements());
    content.number(documents_.size());
    for (const Value* root : documents_) content.text(excerpt_.write(*root));
    for (const Value* value : sources_) {
      if (value == nullptr || !value->exists()) {
        content.number(value == nullptr ? no_source : missing_source);
      } else {
        content.number(first_place + excerpt_.position_of(*value));
      }
    }
  }

  const ImageSettings& settings_;
  bool with_diagnostics_;
  SavedImage saved_;
  Budget budget_{steps_for_patterns};
  ByteWriter out_;
  json::Writer constants_;
  std::vector<Waiting> parts_;
  AddressTable numbers_;
  Excerpt excerpt_;
  std::vector<const Value*> documents_;
  std::vector<const Value*> sources_;
};

}  // namespace

Result<SavedImage> save_image(std::span<const Validator> validators, const ImageSettings& settings) {
  if (validators.empty()) {
    Result<SavedImage> result;
    result.findings.error("invalid_option", "", "there is no schema to build");
    return result;
  }
  const auto has_diagnostics = [](const Validator& validator) { return validator.program().has_diagnostics(); };
  return ImageWriter(settings, settings.with_errors && std::ranges::all_of(validators, has_diagnostics))
      .write(validators);
}

}  // namespace gatehouse::schema
