// Two WebSockets whose bytes reach the gateway in turns. Each must be understood just as it is when it is alone.
//
// An input is a run of pieces. The first byte of each has the socket in its top bit, and the length in the rest.
#include <array>

#include "common/encoding.h"
#include "common/json.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/instance.h"

namespace plenum::fuzzing {
namespace {

constexpr size_t most_pieces = 32;

using Reactions = std::vector<std::string>;

// Only these refusals depend on nothing but the bytes. The first quotes them.
bool shows_parsing(std::string_view message) {
  return message.starts_with("Unknown event") || message.starts_with("Malformed JSON") ||
         message.starts_with("The JSON");
}

void note_packets(Reactions& reactions, std::string_view text) {
  if (text.empty() || text == "#1") return;  // pings
  const auto parsed = from_json(text.starts_with('[') ? std::string(text) : '[' + std::string(text) + ']');
  ensure(static_cast<bool>(parsed), "the gateway sent a message that is not JSON");
  for (const Value& packet : parsed->items()) {
    const Value& error = packet["event"].text() == "#error" ? packet["data"] : packet["error"];
    if (shows_parsing(error["message"].text())) reactions.push_back(to_json(packet));
  }
}

// Ends the connection, and gives its pongs, its close frame and what it was told about its packets' form.
Reactions reactions_on(Link& link) {
  link.finish();
  std::string_view bytes = link.read_until();
  ensure(bytes.starts_with("HTTP/1.1 101"), "a socket was not opened");
  Reactions reactions;
  for (bytes.remove_prefix(bytes.find("\r\n\r\n") + 4); !bytes.empty();) {
    const size_t length_bytes = bytes.at(1) == 127 ? 8 : bytes.at(1) == 126 ? 2 : 0;
    const size_t size = length_bytes == 0 ? bytes[1] : from_key(to_key(0).append(bytes.substr(2, length_bytes)));
    const std::string_view frame = bytes.substr(0, 2 + length_bytes + size);
    ensure(frame.size() == 2 + length_bytes + size, "the gateway cut a frame short");
    bytes.remove_prefix(frame.size());
    if (frame[0] == '\x81') {
      note_packets(reactions, frame.substr(2 + length_bytes));
    } else {
      reactions.emplace_back(frame);
    }
  }
  return reactions;
}

}  // namespace

void fuzz(std::string_view input) {
  Instance& instance = Instance::get();
  instance.fill("");
  std::array links{instance.connect(), instance.connect()};
  std::array<std::string, 2> sent{socket_opening(), socket_opening()};
  Link pacer = instance.connect();
  const auto send_in_turn = [&](Link& link, std::string_view bytes) {
    link.send(bytes);
    pacer.clear();
    pacer.send("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");  // by its answer, the gateway has read the bytes
    ensure(pacer.read_until("alive").starts_with("HTTP/1.1 200"), "a third connection was disturbed");
  };

  for (Link& link : links) send_in_turn(link, socket_opening());
  for (size_t count = 0; count < most_pieces && !input.empty(); ++count) {
    const auto head = static_cast<uint8_t>(input[0]);
    const std::string_view piece = input.substr(1, head & 0x7FU);
    input.remove_prefix(1 + piece.size());
    send_in_turn(links.at(head >> 7), piece);
    sent.at(head >> 7) += piece;
  }
  const std::array together{reactions_on(links[0]), reactions_on(links[1])};
  for (const size_t side : {0, 1}) {
    Link alone = instance.connect();
    send_in_turn(alone, sent.at(side));
    ensure(reactions_on(alone) == together.at(side), "one socket changed how another was understood");
  }
}

}  // namespace plenum::fuzzing
