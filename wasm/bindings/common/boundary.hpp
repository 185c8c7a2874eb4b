// What crosses between JavaScript and the core; src/runtime/instance.ts is the other side. Functions are bound with
// embind. Text is not an argument: JavaScript's own encoder writes it into memory, several times as fast as embind's.
//
// An instance runs one call at a time: if a user's callback calls back in, another instance serves it.
#pragma once

#include <emscripten/em_macros.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/layouts.hpp"
#include "gatehouse/json/document.hpp"
#include "gatehouse/json/writer.hpp"
#include "gatehouse/result.hpp"

/// JavaScript calls it as `_name`, without embind's wrapper, so it takes and returns only numbers. It is for what runs
/// once for each document, and for all that a built module calls, since their runtimes have no embind.
#define GATEHOUSE_PLAIN_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE

namespace gatehouse::boundary {

/// A place in memory, or a compiled object's handle.
using Address = std::uintptr_t;

/// Something that JavaScript keeps between calls. It may be released at any time between them, and built again.
struct CompiledObject {
  virtual ~CompiledObject() = default;
};

inline Address handle_of(CompiledObject* object) { return reinterpret_cast<Address>(object); }

template <class Kept>
Kept& object_at(Address handle) {
  return *static_cast<Kept*>(reinterpret_cast<CompiledObject*>(handle));  // NOLINT(performance-no-int-to-ptr)
}

/// The text that `Instance.pass` has just written, given what it returned.
std::span<char> input(std::size_t size);
/// Scans that text into the shared document, which is returned even if it failed().
json::Document& scan_input(std::size_t size, const Limits& limits);
/// The same into a document of the caller's, while the shared one holds something else.
void scan_input(json::Document& into, std::size_t size, const Limits& limits);
/// The shared document, for its other uses.
json::Document& shared_document();

/// The texts that `Instance.send` has just sent, by position. Empty past the last.
std::string_view received(std::size_t index);

/// The writer for this call's answer, emptied.
json::Writer& begin_answer();
/// What a bound function returns for `Instance.answer` to read.
Address answer();
/// Answers `{valid, findings}`.
Address answer_report(const Findings& findings);
/// For `new CompiledObject`: returns the handle, and answers `{valid, findings}` only if there are findings, so that
/// the usual start runs no writer. Null means that they refuse the definition.
Address answer_built(CompiledObject* built, const Findings& findings);

/// Puts a question, in JSON, to the callback of the compiled object in use. Its reply is good until the next
/// question; nothing if it threw.
std::optional<std::string_view> ask(std::string_view question);

/// The limits that hold unless the user sets others: an edge worker has less memory.
Limits default_limits();
std::size_t default_document_bytes();
/// Lets the heap grow as far as these limits need.
void raise_memory_limit(const Limits& limits);

}  // namespace gatehouse::boundary
