// WebSocket frames and SocketCluster packets. An input that starts as a frame does is sent as it stands. Of any other,
// each line is a message.
#include <absl/strings/str_split.h>

#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/instance.h"

namespace plenum::fuzzing {

void fuzz(std::string_view input) {
  Instance& instance = Instance::get();
  const std::string text = instance.fill(input);
  std::string bytes = socket_opening();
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
