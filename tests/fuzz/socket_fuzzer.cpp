// WebSocket frames and SocketCluster packets. An input that starts as a frame does is sent as it stands. Of any other,
// each line is a message.
#include <absl/strings/str_split.h>

#include "gateway/socket/frames.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/instance.h"

namespace plenum::fuzzing {
namespace {

constexpr std::string_view upgrade =
    "GET /socketcluster/ HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

// A mask of zeros leaves the payload as it is.
std::string frame_of(std::string_view message) {
  std::string frame(websocket::longest_header_size, '\0');
  frame.resize(websocket::write_text_header(frame.data(), message.size()));
  frame[1] = static_cast<char>(frame[1] | 0x80);
  return frame.append(4, '\0').append(message);
}

}  // namespace

void fuzz(std::string_view input) {
  Instance& instance = Instance::get();
  const std::string text = instance.fill(input);
  std::string bytes = std::string(upgrade) + frame_of(R"({"event":"#handshake","cid":1})");
  Link link = instance.connect();
  if (!text.starts_with('{') && !text.starts_with('[')) {
    link.send(bytes + text);
    return link.finish();
  }
  for (const auto line : absl::StrSplit(text, '\n')) bytes += frame_of({line.data(), line.size()});
  link.send(bytes + frame_of(last_packet));
  link.read_until("\"rid\":" + std::to_string(last_call));
}

}  // namespace plenum::fuzzing
