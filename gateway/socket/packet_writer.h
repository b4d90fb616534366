// A WebSocket's output. All the packets that wait for one write share a frame, as a JSON array if there are several.
#pragma once

#include "gateway/net/connection.h"

namespace plenum {

class PacketWriter {
 public:
  explicit PacketWriter(Connection& connection) : connection_(connection) {}

  Connection& connection() const { return connection_; }
  // Each gives the buffer to append it to: the JSON of one packet, or a whole frame. A packet that is held leaves with
  // the next that is not.
  Buffer& start_packet(bool held = false);
  Buffer& start_frame();
  // Call it before the output is sent.
  void end_packets();

 private:
  Connection& connection_;
  uint32_t frame_start_ = 0;
  uint32_t packet_count_ = 0;
};

}  // namespace plenum
