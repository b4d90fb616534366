// WebSocket handshakes and frames. Boost.Beast does the protocol, on bytes in memory.
#pragma once

#include <functional>
#include <string_view>

#include "common/buffer.h"

namespace plenum::websocket {

// Writes the response to a request's head. False if it is a refusal.
bool accept(std::string_view request_head, Buffer& out);

struct Decoded {
  size_t used = 0;
  bool closed = false;  // by either side
};

// Decodes whole messages, and leaves the rest of the bytes for next time.
class Decoder {
 public:
  // `message` gets each message, and returns false to stop. `reply` gets pong and close frames to send.
  Decoded decode(std::string_view bytes, const std::function<bool(std::string_view)>& message,
                 const std::function<void(std::string_view)>& reply);

 private:
  uint32_t scanned_ = 0;  // the whole frames of a message that is still arriving
};

constexpr size_t short_header_size = 2;
constexpr size_t longest_header_size = 10;
// Writes the header of a text frame, and returns its size.
size_t write_text_header(char* header, size_t payload_size);
void write_close(Buffer& out, uint16_t code, std::string_view reason);

}  // namespace plenum::websocket
