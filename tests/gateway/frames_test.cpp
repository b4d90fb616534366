#include "gateway/socket/frames.h"

#include <rapidcheck.h>

#include "common/encoding.h"
#include "common/limits.h"
#include "gateway/socket/salvage.h"
#include "tests/support/catch.h"

namespace plenum {
namespace {

using namespace std::string_literals;
using Calls = std::vector<std::string>;
using Sort = websocket::Decoded::Sort;

std::string frame(uint8_t first, std::string_view payload) {
  constexpr std::string_view mask = "\x01\x80\xFE\x55";
  std::string bytes(websocket::longest_header_size, '\0');
  bytes.resize(websocket::write_text_header(bytes.data(), payload.size()));
  bytes[0] = static_cast<char>(first);
  bytes[1] = static_cast<char>(bytes[1] | 0x80);
  bytes += mask;
  for (size_t at = 0; at < payload.size(); ++at) bytes += static_cast<char>(payload[at] ^ mask[at % mask.size()]);
  return bytes;
}

std::string closing(uint16_t code, const std::string& reason = "") {
  return frame(0x88, to_key(code).substr(6) + reason);
}

// Feeds a decoder as a connection does, and notes what the frames call for.
struct Socket {
  void receive(std::string_view bytes, Buffer& scratch) {
    for (unread += bytes; !closed;) {
      const websocket::Decoded decoded = decoder.decode(unread, scratch);
      if (decoded.used == 0) return;
      unread.erase(0, decoded.used);
      closed = decoded.sort == Sort::close;
      if (decoded.sort == Sort::message) calls.emplace_back(decoded.payload);
      if (decoded.sort == Sort::ping) calls.push_back("pong " + std::string(decoded.payload));
      if (closed) calls.push_back("close " + std::to_string(decoded.close_code));
    }
  }

  websocket::Decoder decoder;
  std::string unread;
  Calls calls;
  bool closed = false;
};

struct Row {
  const char* name;
  std::string bytes;
  Calls calls;
};

const std::vector<Row>& rows() {
  const std::string most(limits::message_bytes, 'x');
  static const std::vector<Row> table{
      {"RFC 6455's masked example", "\x81\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58", {"Hello"}},
      {"an empty message", frame(0x81, ""), {""}},
      {"each size of length",
       frame(0x81, most.substr(0, 125)) + frame(0x81, most.substr(0, 126)) + frame(0x81, most.substr(0, 65535)) +
           frame(0x81, most.substr(0, 65536)),
       {most.substr(0, 125), most.substr(0, 126), most.substr(0, 65535), most.substr(0, 65536)}},
      {"binary need not be UTF-8", frame(0x82, "\xFF") + frame(0x02, "\xE2") + frame(0x80, ""), {"\xFF", "\xE2"}},
      {"a character in three fragments", frame(0x01, "\xE2") + frame(0x00, "\x82") + frame(0x80, "\xAC"), {"€"}},
      {"empty fragments", frame(0x01, "") + frame(0x00, "") + frame(0x80, "a") + frame(0x81, "b"), {"a", "b"}},
      {"a ping in an unfinished message", frame(0x01, "\xE2") + frame(0x89, "\xFF"), {"pong \xFF"}},
      {"a pong in a message", frame(0x01, "a") + frame(0x8A, "x") + frame(0x80, "b"), {"ab"}},
      {"a close in an unfinished message", frame(0x01, "a") + closing(1001), {"close 1001"}},
      {"a close with no code", frame(0x88, "") + frame(0x81, "late"), {"close 1000"}},
      {"an application's close", closing(4999, "é"), {"close 4999"}},
      {"half a close code", frame(0x88, "\x03"), {"close 1002"}},
      {"a close code that is never sent", closing(1005), {"close 1002"}},
      {"a reserved close code", closing(2999), {"close 1002"}},
      {"a reason that is not UTF-8", closing(1000, "\xE2"), {"close 1007"}},
      {"a cut-off character, then an empty end", frame(0x01, "\xE2") + frame(0x80, ""), {"close 1007"}},
      {"a surrogate", frame(0x81, "\xED\xA0\x80"), {"close 1007"}},
      {"no mask", "\x81\x00"s, {"close 1002"}},
      {"a reserved bit", frame(0xC1, "a"), {"close 1002"}},
      {"a reserved data opcode", frame(0x83, ""), {"close 1002"}},
      {"a reserved control opcode", frame(0x8B, ""), {"close 1002"}},
      {"a fragment of nothing", frame(0x81, "a") + frame(0x80, "b"), {"a", "close 1002"}},
      {"a message in a message", frame(0x01, "a") + frame(0x81, "b"), {"close 1002"}},
      {"a fragmented ping", frame(0x09, ""), {"close 1002"}},
      {"a long ping", frame(0x89, most.substr(0, 126)), {"close 1002"}},
      {"a length that is spelled too long", "\x81\xFE\x00\x7D"s, {"close 1002"}},
      {"a length with its top bit set", "\x81\xFF" + to_key(1ULL << 63), {"close 1002"}},
      {"the longest message", frame(0x01, most) + frame(0x89, "a") + frame(0x80, ""), {"pong a", most}},
      {"the header of a longer one", frame(0x81, most + 'x').substr(0, 10), {"close 1009"}},
      {"a longer one in fragments", frame(0x01, most) + frame(0x80, "x"), {"close 1009"}},
  };
  return table;
}

TEST_CASE("frames call for what RFC 6455 says") {
  for (const Row& row : rows()) {
    INFO(row.name);
    Buffer scratch;
    Socket socket;
    socket.receive(row.bytes, scratch);
    CHECK((socket.calls == row.calls));
  }
}

TEST_CASE("two sockets' frames mean the same however they are cut up and interleaved") {
  REQUIRE(rc::check([] {
    const auto pick = [] { return &rows()[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, rows().size()))]; };
    const std::array chosen{pick(), pick()};
    std::array<std::string_view, 2> unsent{chosen[0]->bytes, chosen[1]->bytes};
    std::array<Socket, 2> sockets;
    Buffer scratch;
    const auto send = [&](size_t side, size_t most) {
      const std::string_view piece = unsent[side].substr(0, most);
      sockets[side].receive(piece, scratch);
      unsent[side].remove_prefix(piece.size());
    };
    for (const uint8_t step : *rc::gen::arbitrary<std::vector<uint8_t>>()) send(step % 2, step / 2 % 9);
    for (const size_t side : {0, 1}) {
      send(side, SIZE_MAX);
      RC_ASSERT(sockets[side].calls == chosen[side]->calls);
    }
  }));
}

TEST_CASE("a message that is not JSON is cut into its packets") {
  using Texts = std::vector<std::string_view>;
  CHECK(packets_in(R"( [{"a":[1,2]},"],\"\\",x] )") == Texts{R"({"a":[1,2]})", R"("],\"\\")", "x"});
  CHECK(packets_in(R"([1,{"a":"\)") == Texts{"1", R"({"a":"\)"});
  CHECK(packets_in("[1],2") == Texts{"1"});
  CHECK(packets_in("[") == Texts{""});
  CHECK(packets_in("{1,2}") == Texts{"{1,2}"});
}

TEST_CASE("only a packet's own cid is its call") {
  CHECK(call_in(R"({"cid": 7, "data": {"cid": 8, "text": "\ud83d"}})") == 7);
  CHECK(call_in(R"({"data": [100000000000000000000, "\"cid\":8"], "cid" : -7})") == -7);
  CHECK(call_in(R"({"cid":7,"data":{"cut)") == 7);
  for (const char* packet : {R"({"data":{"cid":8}})", R"({"cid":"7"})", R"({"cid":7.5})", R"(["cid":7])", "{", ""}) {
    CHECK(!call_in(packet));
  }
}

}  // namespace
}  // namespace plenum
