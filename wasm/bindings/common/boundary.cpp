#include "common/boundary.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "gatehouse/json/host.hpp"

extern "C" int gatehouse_ask(const char* question, std::size_t size);
extern "C" double gatehouse_parse_number(const char* text, std::size_t size);
extern "C" std::size_t gatehouse_print_number(double number, char* out);

namespace gatehouse::boundary {
namespace {

Mailbox mailbox;

constexpr std::size_t largest_kept_answer = Limits::mebibyte;

json::Writer writer;
/// Not a string, which would be filled byte by byte first.
struct Text {
  std::unique_ptr<char[]> bytes;
  std::size_t size;
};
std::vector<Text> texts;
std::string reply;

}  // namespace

GATEHOUSE_PLAIN_EXPORT Address open_mailbox(std::size_t default_memory) {
  mailbox.default_memory = mailbox.wanted_memory = default_memory;
  return reinterpret_cast<Address>(&mailbox);
}

GATEHOUSE_PLAIN_EXPORT Address reserve_text(std::size_t index, std::size_t size) {
  texts.resize(index);
  return reinterpret_cast<Address>(
      texts.emplace_back(Text{std::make_unique_for_overwrite<char[]>(size), size}).bytes.get());
}

GATEHOUSE_PLAIN_EXPORT Address reserve_reply(std::size_t size) {
  reply.resize(size);
  return reinterpret_cast<Address>(reply.data());
}

GATEHOUSE_PLAIN_EXPORT void drop_texts() {
  texts.clear();
  std::string().swap(reply);
  begin_answer();
}

GATEHOUSE_PLAIN_EXPORT void release_object(Address handle) { delete &object_at<CompiledObject>(handle); }

std::string_view received(std::size_t index) {
  return index < texts.size() ? std::string_view(texts[index].bytes.get(), texts[index].size) : std::string_view();
}

json::Writer& begin_answer() {
  if (writer.text().size() > largest_kept_answer) writer.take();
  writer.clear();
  return writer;
}

Address answer() {
  mailbox.answer = writer.text().data();
  mailbox.answer_size = writer.text().size();
  return reinterpret_cast<Address>(&mailbox);
}

Address answer_report(const Findings& findings) {
  findings.write_members(begin_answer().begin_object());
  writer.end_object();
  return answer();
}

Address answer_built(CompiledObject* built, const Findings& findings) {
  mailbox.answer_size = 0;
  if (!findings.all().empty()) answer_report(findings);
  return handle_of(built);
}

std::optional<std::string_view> ask(std::string_view question) {
  if (gatehouse_ask(question.data(), question.size()) == 0) return std::nullopt;
  return reply;
}

Limits default_limits() {
  Limits limits{.memory_bytes = mailbox.default_memory};
  limits.document_bytes = default_document_bytes();
  limits.schema_bytes = std::min(limits.schema_bytes, limits.memory_bytes / 64 * 10);
  return limits;
}

std::size_t default_document_bytes() { return std::min(Limits{}.document_bytes, mailbox.default_memory / 4); }

void raise_memory_limit(const Limits& limits) {
  mailbox.wanted_memory = std::max(mailbox.wanted_memory, limits.memory_bytes);
}

}  // namespace gatehouse::boundary

double gatehouse::json::parse_double(std::string_view text) { return gatehouse_parse_number(text.data(), text.size()); }

std::string gatehouse::json::shortest_decimal(double number) {
  std::array<char, 32> text{};
  return {text.data(), gatehouse_print_number(number, text.data())};
}
