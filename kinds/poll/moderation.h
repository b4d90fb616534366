// Holding and hiding words.
//
// A word that is held or hidden has a node {"text", "state"}, which only the tabulator reads. A word that has been
// judged has a record. While a poll has `approval`, every word in its log has one or the other.
#pragma once

#include "kinds/read.h"
#include "kinds/write.h"

namespace plenum::poll {

// The parts of those nodes start with this.
constexpr std::string_view withheld_word_prefix = "-w";

void hold_unless_judged(Item& item, std::string_view word);
// For each word in the log, when approval is turned on.
void hold_unjudged_words(Item& item);
void copy_hidden_words(const Item& from, Item& to);

Refusal validate_verdict(Validation& validation);
// It holds in every round of the poll.
Refusal apply_verdict(Write& write);

bool withholds_words(const Item& item);
// From the `words` of an earlier tally, if it has any.
void drop_withheld_words(const Item& item, Value& tally);
// {"words", "next"}: a page of those that are held or hidden, from the argument "from" on.
Value withheld_words_page(const Query& query);

}  // namespace plenum::poll
