// What a rehearsal is asked to do, and what it finds.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/client/fault.h"

namespace plenum::rehearse {

struct Plan {
  std::string url;
  std::string token;
  std::string authorities_file;
  size_t people = 0;
  int64_t over_seconds = 30;

  static constexpr size_t people_per_asker = 20;
  size_t askers() const { return (people + people_per_asker - 1) / people_per_asker; }
};

// What a phone gets through, in order.
enum class Step : uint8_t { page, question, ballot, post, next_question, next_ballot, count };

struct Problem {
  Fault fault;        // the first of its sort
  size_t phones = 0;  // that it stopped
};

struct Findings {
  std::map<Step, std::vector<int64_t>> times_ms;  // one for each phone that got through. A step not tried is missing
  std::vector<Problem> problems;
  std::string room;  // empty if none was made
  bool is_room_deleted = false;
  int64_t own_delay_ms = 0;  // the most that this machine was late with anything

  bool has_held() const { return problems.empty(); }
  void add_problem(const Fault& fault, size_t phones = 0);
};

}  // namespace plenum::rehearse
