// What a crowd does. bench/README.md describes each field.
#pragma once

#include <string>
#include <vector>

#include "common/buffer.h"
#include "common/value.h"

namespace plenum::bench {

struct Plan {
  explicit Plan(const Value& json);

  std::vector<uint16_t> ports;
  size_t sockets;
  size_t senders;
  size_t window;
  std::vector<std::string> items;
  std::vector<std::string> tokens;
  std::string subscribe;
  std::string stream;
  std::string channel;
  std::string message;
  std::string http;
  int64_t count;
  double seconds;
  double rate;
  int64_t rounds;
  double pause_seconds;
  std::string watch_key;
  int64_t watch_target;
  std::string answer_key;
  bool allow_errors;
  bool tls;
  std::string meeting_folder;
  size_t crowds;
  std::vector<int64_t> pids;
};

// A text with placeholders, split once.
class Template {
 public:
  struct Values {
    std::string_view item;
    std::string_view token;
    uint64_t number;  // of the request, across all sockets
    uint64_t socket;
    uint64_t turn;  // of the request, on its socket
  };

  explicit Template(std::string_view text);
  void fill(Buffer& out, const Values& values) const;

 private:
  enum class Slot { none, item, token, number, scattered, socket, cycle, random, order };
  struct Piece {
    std::string text;
    Slot slot = Slot::none;
    uint64_t range = 1;
  };

  std::vector<Piece> pieces_;
};

}  // namespace plenum::bench
