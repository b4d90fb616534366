// A ballot, as an entry of the poll's log and as a line of its audit file.
#pragma once

#include <string_view>

#include "common/packer.h"
#include "kinds/poll/forms/form.h"

namespace plenum::poll {

struct Ballot {
  std::string_view voter;  // a pseudonym's bytes
  std::string_view content;
  const Format* format = nullptr;  // null if this build lacks it
  bool relayed = false;

  // An entry is [voter, content, relayed].
  static Ballot from_entry(View entry);
  void pack_entry(Packer& out) const;
  // The content alone, with its format.
  static Ballot from_content(View packed);
  void pack_content(Packer& out) const;

  // Whether it answers that question, whose form takes that format.
  Refusal check(const Format* wanted, const Question& question) const;
  // The Merkle leaf. Signed roots depend on these exact bytes.
  void write_leaf(Buffer& out) const;
  // Its format's field, with "relayed" if it is.
  Value to_value() const;
};

// Of every format. A ballot has one of them.
Fields content_fields();
Shape ballot_shape();
Shape receipt_shape();

}  // namespace plenum::poll
