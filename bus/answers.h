// What comes back for a batch: a validator's verdict, and then storage's answers.
#pragma once

#include "bus/batch.h"

namespace plenum::bus {

// An answer is an object, or an error as an array.
template <>
void pack<Error>(Packer& out, const Error& error);
Packed packed_error(const Error& error);
Refusal error_in(View answer);

struct RefusedRequest {
  static constexpr bool is_flat = true;

  size_t place = 0;  // in the raw batch
  Any error;

  static auto members(auto& self) { return std::tie(self.place, self.error); }
};

// Names what a validator has left out of a batch.
struct Verdict {
  Lane lane = Lane::writes;
  uint64_t counter = 0;
  List<RefusedRequest> refusals;

  static auto members(auto& self) { return std::tie(self.lane, self.counter, self.refusals); }
};

// What a request took from storage, where that is worth telling.
struct Cost {
  int64_t time_us = 0;  // of a read
  int64_t bytes = 0;    // that a write stored, or that a read's answer has
  int64_t items = 0;    // that a write made
};

struct RequestCost {
  static constexpr bool is_flat = true;

  size_t place = 0;  // in the signed batch
  Cost cost;

  static auto members(auto& self) { return std::tie(self.place, self.cost.time_us, self.cost.bytes, self.cost.items); }
};
using Costs = ListWriter<RequestCost>;

// Storage sends a List of these, with its news, to the gateway that sent the batches.
struct BatchAnswers {
  Lane lane = Lane::writes;
  uint64_t counter = 0;
  // A packed array, as the outbox keeps it, with null for a read that storage did not get to. None if there was no room
  // for the batch.
  std::optional<Bytes> answers;
  List<RequestCost> costs;

  static auto members(auto& self) { return std::tie(self.lane, self.counter, self.answers, self.costs); }
};

}  // namespace plenum::bus
