#include "schema/image/envelope.hpp"

#include "base/bytes.hpp"
#include "base/text.hpp"

namespace gatehouse::schema {
namespace {

constexpr std::string_view signature = "gatehouse image";
/// The number after the plus rises with each change to the layout, so that builds between two releases differ too.
constexpr std::string_view version = GATEHOUSE_VERSION "+2";

/// FNV-1a. It detects damage, not forgery: an image is trusted like the code that it ships with.
std::uint64_t checksum_of(std::string_view bytes) {
  std::uint64_t sum = 0xCBF29CE484222325U;
  for (const char byte : bytes) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3U;
  return sum;
}

}  // namespace

std::string seal_image(std::string_view content) {
  ByteWriter envelope;
  envelope.text(signature);
  envelope.text(version);
  envelope.number(checksum_of(content));
  return join({envelope.bytes(), content});
}

std::optional<std::string_view> open_image(std::string_view image, Findings& findings) {
  ByteReader envelope(image);
  const bool is_image = envelope.text() == signature;
  const std::string_view maker = envelope.text();
  const std::uint64_t checksum = envelope.number();
  if (!is_image || checksum != checksum_of(envelope.rest())) {
    findings.error("damaged_image", "", "this built schema is damaged; run gatehouse build again");
  } else if (maker != version) {
    findings.error(
        "stale_image", "",
        join({"this schema was built by version ", maker, ", not ", version, "; run gatehouse build again"}));
  } else {
    return envelope.rest();
  }
  return std::nullopt;
}

}  // namespace gatehouse::schema
