// The core's side of `createApi` (src/api/api.ts).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/boundary.hpp"
#include "gatehouse/api/api.hpp"

namespace gatehouse::boundary {

struct KeptApi final : CompiledObject {
  KeptApi(api::Api api, std::size_t max_body_bytes) : api(std::move(api)), max_body_bytes(max_body_bytes) {}

  api::Api api;
  std::size_t max_body_bytes;
  const api::Outcome* outcome = nullptr;
  // These two stay from one request to the next, so that only changes cross.
  std::string method;
  /// By position in Signature::headers.
  std::vector<std::optional<std::string>> header_values;
  /// Room for as many.
  std::vector<api::Header> headers;
};

/// Sent: the parts of a multipart body. They last until the next call.
void receive_parts(api::Message& message);

/// The body has been passed. Its size is negative if it is too large for that.
inline api::Message message_of(int body_size, int parts_state) {
  const std::span<char> body = input(body_size < 0 ? 0 : static_cast<std::size_t>(body_size));
  api::Message message{.body = {body.data(), body.size()},
                       .is_padded = true,
                       .is_too_large = std::ssize(body) != body_size,
                       .parts_state = static_cast<api::Message::Parts>(parts_state)};
  if (message.parts_state == api::Message::Parts::read) receive_parts(message);
  return message;
}

}  // namespace gatehouse::boundary
