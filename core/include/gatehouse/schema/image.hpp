// Compiled schemas as bytes, for a program that checks documents and carries no compiler. Validator::image() and
// Validator::load() are the short way for one schema.
//
//   const Result<SavedImage> saved = save_image(validators);            // while building
//   Result<Image> image = Image::load(saved->bytes, {small_toolkit});   // while running
//   const Validator first = image->validator(0);
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gatehouse/schema/form.hpp"
#include "gatehouse/schema/validator.hpp"

namespace gatehouse::schema {

/// How much code an image needs for its keywords, patterns and formats. Each has all that the one before has.
enum class Tier : std::uint8_t {
  /// Objects, lists, references and assertions. Patterns that are a row of character runs, and the commonest formats.
  tiny,
  /// Every keyword, and the user's functions.
  small,
  /// Patterns without backreferences, and the formats that need no table of Unicode.
  medium,
  large
};

/// The code of one tier. A program carries only the toolkits that it names.
struct Toolkit;
extern const Toolkit tiny_toolkit;
extern const Toolkit small_toolkit;
extern const Toolkit medium_toolkit;
extern const Toolkit large_toolkit;

struct ImageSettings {
  /// Adds what errors and form reading need.
  bool with_errors = true;
  /// Kept for whoever loads the image.
  form::Settings form;
  /// A limit with the value that it has here counts as unset, and takes the default of whoever loads the image.
  Limits unset;
};

struct SavedImage {
  std::string bytes;
  Tier tier = Tier::tiny;
  /// The names of the user's functions that it calls.
  std::vector<std::string> formats;
  std::vector<std::string> keywords;
};

/// The validators have the same options. What those of one SchemaSet share is stored once.
Result<SavedImage> save_image(std::span<const Validator> validators, const ImageSettings& settings = {});

/// Finds the user's functions that an image names. It, and what it returns, must outlive the image's validators.
class Callbacks {
 public:
  /// Null if there is none.
  virtual const CustomFormat* format_named(std::string_view name) = 0;
  virtual const CustomKeyword* keyword_named(std::string_view name) = 0;

 protected:
  ~Callbacks() = default;
};

struct ImageImports {
  const Toolkit& toolkit;
  Callbacks* callbacks = nullptr;
  /// For the limits that the image leaves unset.
  Limits defaults;
};

struct LoadedImage;

class Image {
 public:
  /// Refuses an image that is damaged, is of another version, or needs what `imports` lacks.
  static Result<Image> load(std::string_view bytes, const ImageImports& imports);
  /// The same for an image without errors. A program that calls only this is smaller.
  static Result<Image> load_verdicts(std::string_view bytes, const ImageImports& imports);

  explicit Image(std::shared_ptr<LoadedImage> loaded) : loaded_(std::move(loaded)) {}

  std::size_t size() const;
  /// By its position in what save_image() was given. It may outlive the image. One thread at a time may ask.
  Validator validator(std::size_t index);
  const form::Settings& form_settings() const;

 private:
  std::shared_ptr<LoadedImage> loaded_;
};

}  // namespace gatehouse::schema
