// What the tabulator and the indexer are asked, and what they write.
#pragma once

#include "bus/answers.h"

namespace plenum::bus {

struct Question {
  uint64_t number = 0;  // unique among gateways
  std::string_view item;
  Any question;
  Seq seq = 0;  // the newest diff that the asker may know of

  static auto members(auto& self) { return std::tie(self.number, self.item, self.question, self.seq); }
};

struct Answer {
  uint64_t number = 0;
  Any answer;

  static auto members(auto& self) { return std::tie(self.number, self.answer); }
};

// The body of a signed request on `derived_route`.
struct Derived {
  Seq covers = 0;      // the nodes are right as of this, which is their stamp
  Seq checkpoint = 0;  // every diff up to this has been dealt with
  // Fields by node id. In place of a node, an item's id with the reason says that the stage has found it damaged.
  Any nodes;

  static auto members(auto& self) { return std::tie(self.covers, self.checkpoint, self.nodes); }
};

// The body of the raw request.
struct SignedDerived {
  static constexpr std::array keys{"nodes", "signature"};

  Bytes derived;
  Bytes signature;  // of its digest, by the stage's own key

  static auto members(auto& self) { return std::tie(self.derived, self.signature); }
};

}  // namespace plenum::bus
