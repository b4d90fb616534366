#include "gateway/socket/packet_writer.h"

#include <array>

#include "gateway/socket/frames.h"

namespace plenum {

Buffer& PacketWriter::start_packet(bool held) {
  if (connection_.is_closing()) {
    thread_local Buffer nowhere;
    nowhere.clear();
    return nowhere;
  }
  Buffer& out = held ? connection_.held_output() : connection_.output();
  if (packet_count_++ > 0) {
    out.append(',');
  } else {
    frame_start_ = static_cast<uint32_t>(out.size());
    out.extend(websocket::short_header_size);
  }
  return out;
}

Buffer& PacketWriter::start_frame() {
  end_packets();
  return connection_.output();
}

void PacketWriter::end_packets() {
  if (packet_count_ == 0) return;
  const size_t brackets = std::exchange(packet_count_, 0) > 1 ? 1 : 0;
  Buffer& out = connection_.output();
  const size_t size = out.size() - frame_start_ - websocket::short_header_size;
  std::array<char, websocket::longest_header_size + 1> head{};
  size_t head_size = websocket::write_text_header(head.data(), size + 2 * brackets);
  if (brackets > 0) head[head_size++] = '[';
  if (head_size > websocket::short_header_size) {
    out.extend(head_size - websocket::short_header_size);
    std::memmove(out.data() + frame_start_ + head_size, out.data() + frame_start_ + websocket::short_header_size, size);
  }
  std::memcpy(out.data() + frame_start_, head.data(), head_size);
  if (brackets > 0) out.append(']');
}

}  // namespace plenum
