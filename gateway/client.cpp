#include "gateway/client.h"

#include "common/json.h"

namespace plenum {

std::string_view Publication::packet_json() const {
  if (packet_json_.empty()) {
    Buffer out;
    out.append(R"({"event":"#publish","data":{"channel":)");
    write_json(out, Value(channel_));
    out.append(R"(,"data":)");
    data_offset_ = out.size();
    write_json(out, data_);
    out.append("}}");
    packet_json_ = out.view();
  }
  return packet_json_;
}

std::string_view Publication::data_json() const {
  const std::string_view packet = packet_json();
  return packet.substr(data_offset_, packet.size() - data_offset_ - 2);
}

std::string_view Publication::packet_msgpack() const {
  if (packet_msgpack_.empty()) {
    Packer out;
    out.object(2).text("event").text("#publish").text("data");
    packet_msgpack_ = out.object(2).text("channel").text(channel_).text("data").value(data_).view();
  }
  return packet_msgpack_;
}

Clients::Clients() : last_origin_(random_number()) {}

Clients::Handle Clients::add(Client& client) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<uint32_t>(slots_.size()));
    slots_.push_back(nullptr);
  }
  const uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  slots_[slot] = &client;
  return {slot, ++last_origin_};
}

void Clients::remove(Handle handle) {
  slots_[handle.slot] = nullptr;
  free_slots_.push_back(handle.slot);
}

}  // namespace plenum
