// WebSocket frames (RFC 6455, section 5), with no extensions.
#pragma once

#include <cstdint>
#include <string_view>

#include "common/buffer.h"

namespace plenum::websocket {

// Those of section 7.4.1 that a frame can call for.
constexpr uint16_t normal_closure = 1000;
constexpr uint16_t protocol_error = 1002;
constexpr uint16_t invalid_payload = 1007;
constexpr uint16_t message_too_big = 1009;

// What one frame from a client calls for.
struct Decoded {
  enum class Sort : uint8_t { nothing, message, ping, close };

  size_t used = 0;  // 0 until the frame is whole
  Sort sort = Sort::nothing;
  std::string_view payload;  // of the message or the ping, or the reason to close with
  uint16_t close_code = 0;
};

// One socket's. All that it keeps between frames is the start of a fragmented message.
class Decoder {
 public:
  // Decodes the frame that `bytes` starts with. `scratch` is overwritten, and holds the payload.
  Decoded decode(std::string_view bytes, Buffer& scratch);
  size_t held_bytes() const { return fragments_.size(); }

 private:
  Buffer fragments_;
  uint8_t fragments_opcode_ = 0;  // 0 between messages
};

constexpr size_t short_header_size = 2;
constexpr size_t longest_header_size = 10;
// Writes the header of a text frame, and returns its size.
size_t write_text_header(char* header, size_t payload_size);
void write_pong(Buffer& out, std::string_view payload);
void write_close(Buffer& out, uint16_t code, std::string_view reason);

}  // namespace plenum::websocket
