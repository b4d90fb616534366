// This process's figures for /metrics. A worker's travel to the gateways in its heartbeats.
//
// Each call costs a search of a small map: count batches, not ballots. Only the loop's thread is reported.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "common/value.h"

namespace plenum::metrics {

enum class Sort : uint8_t { counter, gauge, histogram };

// The upper bounds of every histogram's buckets.
inline constexpr std::array bounds_seconds{0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0};

// Declare each as a constant, in the file that measures it. Add 0 to a counter or a histogram at the start, since
// Prometheus sees no increase in a series' first value.
struct Metric {
  Sort sort;
  std::string_view name;  // without "plenum_"
  std::string_view help;
  std::string_view label = {};  // the name of its one label, if it has one

  void add(double amount = 1, std::string_view label_value = {}) const;
  void set(double value, std::string_view label_value = {}) const;
  void observe(double seconds, uint64_t times = 1) const;
};

// Without mapped files.
size_t resident_bytes();

// Counts a refusal that a client has been given.
void count_refusal(Code code);
void start_counting_refusals();

// One series, as a heartbeat carries it: see bus/message.h.
struct Sample {
  static constexpr std::array keys{"sort", "name", "help", "value", "label", "labelValue", "buckets"};

  Sort sort = Sort::counter;
  std::string name;
  std::string help;
  double value = 0;  // for a histogram, the sum
  std::optional<std::string> label;
  std::string label_value;
  std::vector<uint64_t> buckets;  // for a histogram, a count for each bound and one for the rest

  static auto members(auto& self) {
    return std::tie(self.sort, self.name, self.help, self.value, self.label, self.label_value, self.buckets);
  }
};

// With the process's memory and CPU time.
std::vector<Sample> snapshot();

}  // namespace plenum::metrics
