// An operation, and what is compiled of it when it is first used.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "api/description/description.hpp"
#include "api/http/media_type.hpp"

namespace gatehouse::api {

enum class Style : std::uint8_t { simple, label, matrix, form, space_delimited, pipe_delimited, deep_object };

/// How a value is spelt as text.
struct Serialization {
  Style style = Style::form;
  bool explode = true;
};

/// A parameter, or a response's header.
struct Parameter : Serialization {
  Part in = Part::header;
  std::string_view name;
  /// The name by which it is looked for: a header's is in lower case.
  std::string key;
  Schema* schema = nullptr;
  bool is_required = false;
  /// An empty value means that it is absent.
  bool allows_empty = false;
  /// Its `content` is JSON.
  bool is_json = false;
  /// Its `content` is something else, and its text is one value.
  bool is_text = false;
  /// Until OpenAPI 3.0.4 and 3.1.1, the items of a label were set apart by dots without `explode` too.
  bool may_have_dots = false;
  /// It is a piece of the path, whose schema takes every string as it is.
  bool is_any_segment = false;
  /// In a path: how many of the template's variables follow it.
  std::size_t from_end = 0;
  const json::Value* default_value = nullptr;
  /// The Parameter Object, or the Media Type Object in its `content`. Missing for a variable that has neither.
  Place place;

  /// Its text is not split, and is not JSON.
  bool is_one_string() const {
    return !is_json && (is_text || (!schema->outline.is_list && !schema->outline.is_object));
  }
  /// It is an object whose members are fields of their own.
  bool is_spread() const {
    return explode && style != Style::deep_object && !is_json && !is_text && schema->outline.is_object;
  }
};

/// What an Encoding Object says of one field of a form.
struct Encoding : Serialization {
  std::string_view name;
  /// A list of media ranges, or empty.
  std::string_view content_type;
  /// It has `style` or `explode`.
  bool has_style = false;
};

struct Media {
  /// As it was written.
  std::string_view name;
  MediaType type;
  Schema* schema;
  std::vector<Encoding> encodings;
  Place place;
};

/// What a request or a response may have.
struct Contents {
  /// Those that are spread come last.
  std::vector<Parameter> parameters;
  std::vector<Media> media;
  /// The type of the first, without its parameters. Empty unless a body of that type is sure to fit the first best.
  std::string first_type;
  bool needs_body = false;
};

/// Where a request has the credentials of a security scheme.
struct Credential {
  /// `document` if no request shows them.
  Part in = Part::document;
  std::string key;
  /// For the Authorization header: its scheme, in lower case.
  std::string prefix;
  /// A client's certificate, of which only the TLS layer knows.
  bool is_certificate = false;
};

struct Operation {
  Signature signature;
  /// The Operation Object, which may be a reference until it is compiled.
  Place place;
  /// Those of its Path Item Object.
  Place shared_parameters;

  bool is_compiled = false;
  /// If they are not valid, the rest is not to be used.
  Findings findings;
  Contents request;
  /// In the order of Signature::schemes.
  std::vector<Credential> credentials;
  bool reads_query = false;
  bool reads_cookies = false;
};

void compile_operation(Operation& operation, Description& description);
/// From a Response Object, or a reference to one.
Contents compile_response(Place response, Description& description, Findings& findings);

}  // namespace gatehouse::api
