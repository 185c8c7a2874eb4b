// Loads the image of a built module; src/built/image.ts is the other side. Each runtime compiles this file with its own
// two definitions, and the linker then takes only the code that they name.
#include <forward_list>

#include "common/memory.hpp"
#include "gatehouse/schema/image.hpp"
#include "options/callbacks.hpp"
#include "validate/validator.hpp"

#ifndef GATEHOUSE_TOOLKIT
#define GATEHOUSE_TOOLKIT large_toolkit
#define GATEHOUSE_LOAD load
#endif

namespace gatehouse::boundary {
namespace {

struct KeptImage final : CompiledObject {
  explicit KeptImage(schema::Image image) : image(std::move(image)) {}

  schema::Image image;
};

/// Each only asks JavaScript under its name, so all images can share it.
class JavaScriptCallbacks final : public schema::Callbacks {
 public:
  const schema::CustomFormat* format_named(std::string_view name) override {
    return find(formats_, name, format_asking);
  }
  const schema::CustomKeyword* keyword_named(std::string_view name) override {
    return find(keywords_, name, keyword_asking);
  }

 private:
  template <class Callback>
  static const Callback* find(std::forward_list<Callback>& known, std::string_view name,
                              Callback (*make)(const std::string& name)) {
    for (const Callback& callback : known) {
      if (callback.name == name) return &callback;
    }
    return &known.emplace_front(make(std::string(name)));
  }

  std::forward_list<schema::CustomFormat> formats_;
  std::forward_list<schema::CustomKeyword> keywords_;
} callbacks;

}  // namespace

/// Passed: the image as text, in which each byte is a code point.
GATEHOUSE_PLAIN_EXPORT Address load_image(std::size_t size) {
  const std::span<char> text = input(size);
  if (text.data() == nullptr) gatehouse_out_of_memory();
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto lead = static_cast<std::uint8_t>(text[at]);
    text[count++] = static_cast<char>(lead < 0x80 ? lead : lead << 6 | (text[++at] & 0x3F));
  }
  const schema::Toolkit& toolkit = schema::GATEHOUSE_TOOLKIT;
  // No image of the tiny tier calls a function of the user's.
  const schema::ImageImports imports{toolkit, &toolkit == &schema::tiny_toolkit ? nullptr : &callbacks,
                                     default_limits()};
  Result<schema::Image> image = schema::Image::GATEHOUSE_LOAD({text.data(), count}, imports);
  return answer_built(image ? new KeptImage(std::move(*image)) : nullptr, image.findings);
}

GATEHOUSE_PLAIN_EXPORT Address validator_in_image(Address handle, std::size_t index) {
  schema::Image& image = object_at<KeptImage>(handle).image;
  if (index >= image.size()) __builtin_trap();
  auto* kept = new KeptValidator(image.validator(index), image.form_settings());
  raise_memory_limit(kept->validator.limits());
  return answer_built(kept, {});
}

}  // namespace gatehouse::boundary
