// A ballot, as an entry of the poll's log and as a line of its audit file.
#pragma once

#include <string_view>

#include "common/packer.h"
#include "common/value.h"

namespace plenum::poll {

struct Ballot {
  std::string_view voter;    // a pseudonym's bytes
  std::string_view content;  // a word, or a byte for each chosen option
  bool is_word = false;
  bool relayed = false;

  // An entry is [voter, content, relayed], where a word is text and a choice is bytes.
  static Ballot from_entry(View entry) {
    auto parts = entry.items();
    const View voter = parts.take();
    const View content = parts.take();
    return {voter.text(), content.text(), content.type() == Type::text, parts.take().flag()};
  }
  void pack_entry(Packer& out) const;

  // The Merkle leaf. Signed roots depend on these exact bytes.
  void write_leaf(Buffer& out) const;
  // {"choice"} or {"text"}, with "relayed" if it is.
  Value to_value() const;
};

inline size_t option_in(char byte) { return static_cast<uint8_t>(byte); }

}  // namespace plenum::poll
