// What the tabulator or the indexer keeps in memory about one item.
#pragma once

#include <string_view>

#include "kinds/item.h"

namespace plenum {

class Output {
 public:
  virtual ~Output() = default;
  // Replaces a whole derived node of this item. Storage keeps and sends on only the fields that differ.
  virtual void node(std::string_view part, const Value& fields) = 0;
  // Whether to stop for now.
  virtual bool full() const = 0;
  // The stage's own key.
  virtual const Signer& signer() const = 0;
};

// To build one, the stage feeds it every node, the item's own first, and then the whole log; after that, each change
// as it is committed. Nodes that the same stage derives are left out. While it is being built, a change can arrive
// that it has seen already, and a node can be newer than the log: only the state at `publish` is consistent.
class Derivation {
 public:
  virtual ~Derivation() = default;

  // `changes` is a patch: all fields of a new node, or the changed ones. It is null when the node is removed.
  virtual void node(std::string_view part, View changes) = 0;
  // While it is being built, before the log: a node that this stage has derived earlier.
  virtual void recall(std::string_view /*part*/, View /*fields*/) {}
  // Each entry comes exactly once, in order. `replaced` is the entry that it overrides, or null.
  virtual void entry(LogIndex index, View entry, View replaced) = 0;
  // Whether it needs the log at all.
  virtual bool reads_log() const { return true; }
  // Writes the nodes that may have changed since the last call, or all of them the first time. Returns false if it
  // stopped because `output` was full. The stage rests between calls.
  virtual bool publish(Output& output) = 0;
  // Roughly how many ballots, pairs, words or players the next `publish` may go through. With many, it runs on another
  // thread.
  virtual size_t workload() const { return 0; }
  // Answers Exchange::ask.
  virtual Result<Value> ask(View /*question*/) {
    return refused<Code::not_found, "noQuestions", "This item answers no questions.">();
  }

  // Set it on finding that the input can't be right, and publish nothing. The item is then set aside.
  std::string_view damage;
};

}  // namespace plenum
