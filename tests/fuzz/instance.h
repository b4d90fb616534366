// Every real stage, on a thread of the fuzzer's process, so that an input is followed from the socket to the store.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/files.h"
#include "common/settings.h"
#include "common/value.h"

namespace plenum::fuzzing {

// A blocking connection to the instance, on loopback.
class Link {
 public:
  explicit Link(uint16_t port);

  void send(std::string_view bytes);
  // Reads until `text` has come or the other side has closed, and returns all that has come.
  const std::string& read_until(std::string_view text = {});
  // Forgets what has come so far.
  void clear() { received_.clear(); }
  // Says that nothing more will be sent, and waits for the other side to close or to start an event stream.
  void finish();

 private:
  Descriptor socket_;
  std::string received_;
};

class Instance {
 public:
  // PLENUM_FUZZ_DATA names its data folder, and PLENUM_FUZZ_PORT a free port.
  static Instance& get();

  const Settings& settings() const { return settings_; }
  Link connect() const { return Link(port_); }
  // The whole response.
  std::string request(std::string_view method_and_path, std::string_view bearer, std::string_view body) const;
  // Puts live items in place of the names in tests/fuzz/seeds.js. The items are made afresh now and then.
  std::string fill(std::string_view input);

 private:
  Instance();
  Value post(const std::string& path, std::string_view bearer, std::string_view body) const;
  void make_items();

  uint16_t port_;
  Settings settings_;
  std::vector<std::pair<std::string, std::string>> names_;
  size_t filled_ = 0;
};

// A text frame from a client.
std::string frame_of(std::string_view message);
// The upgrade to a WebSocket, and SocketCluster's handshake.
std::string socket_opening();

// A write that goes through every stage and changes nothing. Its answer shows that the writes before it are done.
constexpr std::string_view last_packet =
    R"({"event":"#publish","cid":987654321,"data":{"channel":"poll/vote","data":{"poll":"p000000000000000","choice":[0]}}})";
constexpr int64_t last_call = 987654321;

}  // namespace plenum::fuzzing
