// Holding and hiding what voters write, in a form that is moderated.
//
// A word that is held or hidden has a node {"text", "state"}, which only the tabulator reads. A word that has been
// judged has a record. While a poll has `approval`, every word in its log has one or the other.
#pragma once

#include "kinds/poll/forms/form.h"
#include "kinds/write.h"

namespace plenum::poll {

// The parts of those nodes start with this.
constexpr std::string_view withheld_word_prefix = "-w";

Field approval_setting(std::string_view about);
// Equal for texts that count as one word.
std::string key_of_word(Counting counting, std::string_view text);

void hold_unless_judged(Item& item, std::string_view word);
// For each word in the log, when approval is turned on.
void hold_unjudged_words(Item& item);
void copy_hidden_words(const Item& from, Item& to);

// Its verdict holds in every round of the poll.
WriteRoute verdict_route();
Shape verdict_node();

bool withholds_words(const Item& item);
bool is_withheld(const Item& item, std::string_view word);
// {"texts", "next"}: a page of those that are held or hidden, from the argument "from" on.
Value withheld_words_page(const Query& query);

}  // namespace plenum::poll
