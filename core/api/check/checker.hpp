// Everything that changes while a message is checked.
//
// checker.cpp has the order of the checks; parameters.cpp and body.cpp what the usual request needs. The other files
// are compiled for size: styles.cpp and containers.cpp for lists and objects, content.cpp for the media types, form.cpp
// for the fields and files of a form, and errors.cpp.
//
// A few hot functions take a string_view by reference. WebAssembly passes one through memory, and a copy of one that
// has just been written stalls the processor.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "api/description/operation.hpp"
#include "api/http/path_tree.hpp"
#include "api/http/url.hpp"

namespace gatehouse::api {

class Checker {
 public:
  explicit Checker(const Options& options);

  /// Starts a new outcome, with a copy of the URL.
  void begin(const std::string_view& url);
  /// `path_values` are those of the path's variables.
  void check_request(const Operation& operation, std::span<const std::string_view> path_values, std::string_view query,
                     const Message& message);
  void check_response(const Contents& response, bool may_lack_body, const Message& message);

  /// Adds an error. A status other than 400 overrides it. Returns false.
  bool fail(int status, Part part, std::string_view name, std::string_view code, std::string_view message);
  void fail_for_path(const PathTree::Match& match);
  void fail_for_document(const Findings& findings);

  Outcome outcome;

 private:
  using Value = json::Value;

  /// A name and a value of a query, a Cookie header, a matrix or a form.
  struct Field {
    std::string_view name;
    /// With its escapes.
    std::string_view text;
    bool is_claimed = false;
  };
  using Fields = std::vector<Field>;

  /// What is being read: errors are about it.
  struct Subject {
    Part in;
    std::string_view name;
    Schema* schema;
    Escaping escaping;
  };

  /// The values of its headers, joined. Nothing if there is none of that name, which is in lower case.
  std::optional<std::string_view> header(const std::string_view& name);
  std::string_view joined_header(std::string_view name);
  void split_fields(std::string_view text, char separator, Fields& fields);
  void check_unclaimed(const Operation& operation);
  void find_credentials(const Operation& operation);
  bool is_present(const Credential& credential);

  // Those that give a value give a foreign one after an error.

  Value refuse(std::string_view code, std::string_view message, int status = 400);
  Value refuse_as_too_many();
  void add_error(schema::Error cause);
  std::string_view copy_of(std::string_view text);
  /// The text must be padded.
  Value string_of(std::string_view text, Escaping escaping);
  Value json_of(std::string_view text);
  Value list_of(std::span<const Value> items);
  /// From names and values in turn. A repeated name gets a list.
  Value object_of(std::span<const Value> children);
  /// Reads names such as `a[b][0]` as paths.
  Value nested(const Value& object);
  /// Gives strings the types that the subject's schema wants.
  Value converted(const Value& value, bool with_defaults);
  bool is_valid(json::Document& document, const Value& value);
  /// For a value that is handed out with its numbers as doubles.
  bool is_valid_as_doubles_too(json::Document& document, const Value& value);
  void add_errors_of(json::Document& document, const Value& value);

  void check_parameters(const Contents& contents, std::span<const std::string_view> path_values);
  /// Nothing if it is absent.
  std::optional<Value> read_parameter(const Parameter& parameter, std::span<const std::string_view> path_values);
  /// For the styles `label` and `matrix`.
  Value read_prefixed(const Parameter& parameter, std::string_view text);
  std::optional<Value> read_fields(const Parameter& parameter, Fields& fields);
  std::optional<Value> read_spread(const Outline& outline, Fields& fields);
  std::optional<Value> read_deep_object(std::string_view name, Fields& fields);
  Value read_single(const Parameter& parameter, std::string_view text, char separator, bool has_equal_signs);
  Value read_joined(const Outline& outline, std::string_view text, char separator, bool has_equal_signs);
  Value read_delimited(const Outline& outline, std::string_view text, Style style);

  void check_body(const Contents& contents, const Message& message);
  void check_content(const Contents& contents, std::string_view content_type, const Message& message);
  void check_json(const Message& message);
  void check_other(const MediaType& type, const Message& message);

  void check_url_encoded(const Media& media, std::string_view body);
  void check_multipart(const Media& media, const Message& message);
  Value read_form_text(const Encoding* encoding, const Outline& outline, std::string_view text);
  Value read_json_field(const Outline& outline, std::string_view text);
  Value read_part(const Encoding* encoding, const FormPart& part, std::uint32_t index);
  Value file_of(const Value& original, std::string_view media_type, std::size_t size);
  void check_form(std::span<const Value> children);

  const Options& options_;
  /// Holds the copies and the values that are made.
  json::Document values_;
  json::Document body_;
  /// For each parameter or field that is JSON.
  std::vector<std::unique_ptr<json::Document>> texts_;
  Value form_{};
  std::span<const Header> headers_;
  Fields query_;
  Fields cookies_;
  Subject subject_{};
  bool is_request_ = true;
};

}  // namespace gatehouse::api
