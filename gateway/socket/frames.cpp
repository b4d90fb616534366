#include "gateway/socket/frames.h"

#include <string>

#include "common/encoding.h"
#include "common/limits.h"
#include "common/text.h"

namespace plenum::websocket {
namespace {

using Sort = Decoded::Sort;

enum Opcode : uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

constexpr uint8_t final_bit = 0x80;
constexpr uint8_t reserved_bits = 0x70;
constexpr uint8_t opcode_bits = 0x0F;
constexpr uint8_t mask_bit = 0x80;
constexpr uint8_t length_bits = 0x7F;
constexpr uint8_t length_in_two_bytes = 126;
constexpr uint8_t length_in_eight_bytes = 127;
constexpr size_t mask_size = 4;

uint16_t two_bytes_of(std::string_view bytes) {
  return static_cast<uint16_t>(static_cast<uint8_t>(bytes[0]) << 8 | static_cast<uint8_t>(bytes[1]));
}

// What is wrong with a frame's first two bytes, or nothing.
std::string_view fault_in(uint8_t first, uint8_t second, bool inside_message) {
  if ((first & reserved_bits) != 0) return "A reserved bit is set";
  if ((second & mask_bit) == 0) return "A frame is not masked";
  switch (first & opcode_bits) {
    case continuation:
      return inside_message ? "" : "A fragment continues no message";
    case text:
    case binary:
      return inside_message ? "A message starts inside another" : "";
    case close:
    case ping:
    case pong:
      if ((first & final_bit) == 0) return "A control frame is fragmented";
      return (second & length_bits) < length_in_two_bytes ? "" : "A control frame is too long";
    default:
      return "The opcode is reserved";
  }
}

// `masked` is the mask and then the payload.
void append_unmasked(Buffer& out, std::string_view masked) {
  const size_t size = masked.size() - mask_size;
  char* const plain = out.extend(size);
  uint32_t mask = 0;
  std::memcpy(&mask, masked.data(), mask_size);
  size_t at = 0;
  for (uint32_t word = 0; at + mask_size <= size; at += mask_size) {
    std::memcpy(&word, &masked[mask_size + at], mask_size);
    word ^= mask;
    std::memcpy(plain + at, &word, mask_size);
  }
  for (; at < size; ++at) plain[at] = static_cast<char>(masked[mask_size + at] ^ masked[at % mask_size]);
}

// Section 7.4, and 1012 to 1014 from IANA's registry.
bool may_be_sent(uint16_t code) {
  return (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) || (code >= 3000 && code <= 4999);
}

Decoded answer_close(size_t used, std::string_view payload) {
  if (payload.empty()) return {used, Sort::close, "", normal_closure};
  const uint16_t code = payload.size() >= 2 ? two_bytes_of(payload) : 0;
  if (!may_be_sent(code)) return {used, Sort::close, "The close code is invalid", protocol_error};
  if (!is_utf8(payload.substr(2))) return {used, Sort::close, "The reason is not valid UTF-8", invalid_payload};
  return {used, Sort::close, "", code};
}

void write_control_header(Buffer& out, Opcode opcode, size_t payload_size) {
  out.append(static_cast<char>(final_bit | opcode));
  out.append(static_cast<char>(payload_size));
}

}  // namespace

// A header is judged as soon as it is there, so nothing is held for a frame that will be refused.
Decoded Decoder::decode(std::string_view bytes, Buffer& scratch) {
  if (bytes.size() < short_header_size) return {};
  const auto fail = [&](uint16_t code, std::string_view why) { return Decoded{bytes.size(), Sort::close, why, code}; };
  const auto first = static_cast<uint8_t>(bytes[0]);
  const auto second = static_cast<uint8_t>(bytes[1]);
  if (const std::string_view fault = fault_in(first, second, fragments_opcode_ != 0); !fault.empty()) {
    return fail(protocol_error, fault);
  }

  uint64_t length = second & length_bits;
  const size_t length_bytes = length == length_in_eight_bytes ? 8 : length == length_in_two_bytes ? 2 : 0;
  if (bytes.size() < short_header_size + length_bytes) return {};
  if (length_bytes > 0) {
    const std::string_view spelled = bytes.substr(short_header_size, length_bytes);
    length = length_bytes == 8 ? from_key(spelled) : two_bytes_of(spelled);
    if (length < (length_bytes == 8 ? UINT16_MAX + 1U : length_in_two_bytes) || length > INT64_MAX) {
      return fail(protocol_error, "A frame's length is malformed");
    }
  }
  const uint8_t opcode = first & opcode_bits;
  const bool is_control = opcode >= close;
  if (!is_control && length > limits::message_bytes - fragments_.size()) {
    static const std::string why = "TooLarge: at most " + std::to_string(limits::message_bytes) + " bytes";
    return fail(message_too_big, why);
  }
  const std::string_view masked = bytes.substr(short_header_size + length_bytes, mask_size + length);
  if (masked.size() < mask_size + length) return {};
  const size_t used = short_header_size + length_bytes + masked.size();

  bool is_text = opcode == text;
  if (opcode == continuation || (first & final_bit) == 0) {
    append_unmasked(fragments_, masked);
    if (opcode != continuation) fragments_opcode_ = opcode;
    if ((first & final_bit) == 0) return {used};
    is_text = std::exchange(fragments_opcode_, 0) == text;
    scratch = std::exchange(fragments_, {});
  } else {
    scratch.clear();
    append_unmasked(scratch, masked);
  }
  const std::string_view payload = scratch.view();
  if (opcode == close) return answer_close(used, payload);
  if (is_text && !is_utf8(payload)) return fail(invalid_payload, "The text is not valid UTF-8");
  return {used, !is_control ? Sort::message : opcode == ping ? Sort::ping : Sort::nothing, payload};
}

size_t write_text_header(char* header, size_t payload_size) {
  header[0] = static_cast<char>(final_bit | text);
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

void write_pong(Buffer& out, std::string_view payload) {
  write_control_header(out, pong, payload.size());
  out.append(payload);
}

void write_close(Buffer& out, uint16_t code, std::string_view reason) {
  write_control_header(out, close, sizeof code + reason.size());
  out.append(static_cast<char>(code >> 8));
  out.append(static_cast<char>(code));
  out.append(reason);
}

}  // namespace plenum::websocket
