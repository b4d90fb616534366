// The simulated audience of `plenum up --demo`. It knows only what a phone would.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "cli/api_client.h"

namespace plenum {

class DemoAudience {
 public:
  DemoAudience(ApiClient& api, std::string room) : api_(api), room_(std::move(room)) {}

  // One more voter joins, until the room is full, and one of them takes part in what the room shows.
  void step();

 private:
  void join();
  void take_part(const std::string& item, std::string_view type);
  void vote(const std::string& poll_id, size_t turn);
  void discuss(const std::string& board, size_t turn);
  void paint(const std::string& canvas_id, size_t turn);
  Value choose(const Value& poll);
  // Below `count`, with low numbers likelier, so that charts have a shape.
  size_t favour(size_t count);
  const std::string& voter(size_t turn) const { return tokens_[turn % tokens_.size()]; }

  ApiClient& api_;
  std::string room_;
  std::vector<std::string> tokens_;
  std::map<std::string, size_t> turns_;                    // by item
  std::map<std::string, std::vector<std::string>> posts_;  // by board
  size_t steps_ = 0;
  std::mt19937 random_{std::random_device()()};
};

}  // namespace plenum
