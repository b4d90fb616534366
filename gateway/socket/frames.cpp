#include "gateway/socket/frames.h"

#include <optional>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "common/encoding.h"
#include "common/error.h"
#include "common/limits.h"

namespace plenum::websocket {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using beast::error_code;

constexpr uint8_t final_bit = 0x80;
constexpr uint8_t control_bit = 0x08;
constexpr uint8_t mask_bit = 0x80;
constexpr uint8_t length_in_two_bytes = 126;
constexpr uint8_t length_in_eight_bytes = 127;
// Beast answers control frames on its way to a message, so this empty binary one follows a trailing ping.
constexpr std::string_view filler("\x82\x80\0\0\0\0", 6);

// What Beast takes for a socket.
struct Pipe {
  using executor_type = asio::io_context::executor_type;
  static executor_type get_executor() {
    static asio::io_context context;
    return context.get_executor();
  }

  template <typename Buffers>
  size_t read_some(const Buffers& buffers, error_code& error) {
    if (input.empty()) input = std::exchange(then, {});
    const size_t size = asio::buffer_copy(buffers, asio::buffer(input.data(), input.size()));
    input.remove_prefix(size);
    error = input.empty() && size == 0 ? error_code(asio::error::eof) : error_code();
    return size;
  }
  template <typename Buffers>
  size_t write_some(const Buffers& buffers, error_code& error) {
    const size_t size = asio::buffer_size(buffers);
    error = {};
    return asio::buffer_copy(asio::buffer(output.extend(size), size), buffers);
  }
  // The stream's type requirements name these two, and nothing calls them.
  template <typename Buffers>
  size_t read_some(const Buffers& buffers);
  template <typename Buffers>
  size_t write_some(const Buffers& buffers);

  std::string_view input;
  std::string_view then;
  Buffer output;
};

void teardown(beast::role_type /*role*/, Pipe& /*pipe*/, error_code& error) { error = {}; }

// Between whole messages, and without compression, a stream has no state. So one serves every connection, and a
// socket costs none of its kilobytes.
struct SharedStream {
  SharedStream() { reopen(); }

  // Beast allows no handshake on an open stream, and one that has failed keeps state, such as a cut-off character.
  bool accept(std::string_view request_head) {
    stream.emplace().read_message_max(limits::message_bytes);
    error_code error;
    stream->accept(asio::buffer(request_head.data(), request_head.size()), error);
    return !error;
  }

  void reopen() {
    ensure(accept("GET / HTTP/1.1\r\nHost: x\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
                  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"),
           "Beast refused a handshake");
    stream->next_layer().output.clear();
  }

  std::optional<beast::websocket::stream<Pipe, false>> stream;
  std::string message = std::string(limits::message_bytes + 1, '\0');
};

SharedStream& shared() {
  static SharedStream instance;
  return instance;
}

// The size of the frame at the start, or 0 if its header is not all there.
uint64_t frame_size(std::string_view bytes) {
  if (bytes.size() < short_header_size) return 0;
  const auto byte = [&](size_t at) -> uint64_t { return static_cast<uint8_t>(bytes[at]); };
  const uint64_t length = byte(1) & ~uint64_t{mask_bit};
  const size_t length_bytes = length == length_in_eight_bytes ? 8 : length == length_in_two_bytes ? 2 : 0;
  const size_t header = short_header_size + length_bytes + ((byte(1) & mask_bit) != 0 ? 4 : 0);
  if (bytes.size() < header) return 0;
  if (length_bytes == 8) return header + std::min<uint64_t>(from_key(bytes.substr(2, 8)), UINT32_MAX);
  return header + (length_bytes == 2 ? byte(2) << 8 | byte(3) : length);
}

}  // namespace

bool accept(std::string_view request_head, Buffer& out) {
  const bool accepted = shared().accept(request_head);
  Buffer& response = shared().stream->next_layer().output;
  out.append(response.view());
  response.clear();
  if (!accepted) shared().reopen();
  return accepted;
}

Decoded Decoder::decode(std::string_view bytes, const std::function<bool(std::string_view)>& message,
                        const std::function<void(std::string_view)>& reply) {
  // Find where the last whole message ends.
  size_t whole = 0;
  size_t count = 0;
  bool ends_in_control = false;
  size_t at = scanned_;
  for (uint64_t size = 0; (size = frame_size(bytes.substr(at))) != 0;) {
    if (at - whole + size > limits::message_bytes + limits::header_bytes) {
      Buffer refusal;
      write_close(refusal, beast::websocket::too_big,
                  "TooLarge: at most " + std::to_string(limits::message_bytes) + " bytes");
      reply(refusal.view());
      return {bytes.size(), true};
    }
    if (size > bytes.size() - at) break;
    const auto first = static_cast<uint8_t>(bytes[at]);
    const bool control = (first & control_bit) != 0;
    const bool inside_message = at != whole;
    at += size;
    if (control ? inside_message : (first & final_bit) == 0) continue;
    whole = at;
    count += control ? 0 : 1;
    ends_in_control = control;
  }
  scanned_ = static_cast<uint32_t>(at - whole);

  SharedStream& state = shared();
  Pipe& pipe = state.stream->next_layer();
  pipe.input = bytes.substr(0, whole);
  pipe.then = ends_in_control ? filler : "";
  for (size_t index = 0; index < count + (ends_in_control ? 1 : 0); ++index) {
    error_code error;
    size_t size = 0;
    do {
      size += state.stream->read_some(asio::buffer(&state.message[size], state.message.size() - size), error);
    } while (!error && !state.stream->is_message_done());
    if (!pipe.output.empty()) reply(pipe.output.view());
    pipe.output.clear();
    if (error || (index < count && !message({state.message.data(), size}))) {
      state.reopen();
      return {bytes.size(), true};
    }
  }
  return {whole, false};
}

size_t write_text_header(char* header, size_t payload_size) {
  header[0] = '\x81';
  if (payload_size < length_in_two_bytes) {
    header[1] = static_cast<char>(payload_size);
    return short_header_size;
  }
  const size_t length_bytes = payload_size > UINT16_MAX ? 8 : 2;
  header[1] = static_cast<char>(length_bytes == 8 ? length_in_eight_bytes : length_in_two_bytes);
  for (size_t at = 0; at < length_bytes; ++at) {
    header[short_header_size + at] = static_cast<char>(payload_size >> (8 * (length_bytes - 1 - at)));
  }
  return short_header_size + length_bytes;
}

void write_close(Buffer& out, uint16_t code, std::string_view reason) {
  for (const size_t byte : {size_t{0x88}, reason.size() + 2, size_t{code} >> 8, size_t{code}}) {
    out.append(static_cast<char>(byte));
  }
  out.append(reason);
}

}  // namespace plenum::websocket
