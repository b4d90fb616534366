// The rules of every kind, in process: a gateway's Requests, a validator, and storage on real LMDB. Each call is
// answered before it returns. The clock stands still, and nothing derives nodes.
#pragma once

#include <memory>
#include <string>

#include "common/json.h"
#include "common/refusal.h"

namespace plenum {

class Rulebook {
 public:
  Rulebook();
  ~Rulebook();

  // A write as a host, with their key, or else as voter number `voter`. A refusal is returned as {"error"}.
  Value put(std::string_view method, const std::string& path, const Value& body, std::string_view key = {},
            int voter = 0);
  // A node's fields, or {"error"}.
  Value node(const std::string& id, std::string_view key = {});

 private:
  struct Stages;
  std::unique_ptr<Stages> stages_;
};

inline Value json(std::string_view text) {
  auto value = from_json(text);
  ensure(static_cast<bool>(value), "a test's JSON is malformed");
  return std::move(*value);
}

// "reason: message", or "accepted".
std::string outcome_of(const Value& answer);

}  // namespace plenum
