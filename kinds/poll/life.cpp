#include "kinds/poll/life.h"

#include "kinds/agenda.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/quiz.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/settings.h"
#include "kinds/poll/sight.h"
#include "kinds/poll/tabulation.h"
#include "kinds/settings.h"

namespace plenum::poll {
namespace {

// Why the poll could not be opened again, once it is closed.
Refusal check_may_reopen(const Header& header, const Value& poll) {
  if (header.is_replaced) {
    return refused<Code::conflict, "roundReplaced", "A later round has replaced this one, so it stays closed.">();
  }
  if (is_quiz(poll)) {
    return refused<Code::conflict, "neverReopens",
                   "A quiz never reopens, because its answer is out. Run it again instead.">();
  }
  if (electorate_of(poll).has_roll())
    return refused<Code::conflict, "neverReopens", "An {voting} poll never reopens.">(poll["voting"].text());
  return {};
}

// A close that is for good must be meant: not a slip in a time, and not of a poll that nobody has seen.
Refusal check_closing(const Item& item, const Value& poll, int64_t now_ms) {
  const Rules rules(poll);
  if (!rules.closed_at(now_ms) || !check_may_reopen(item.header(), poll)) return {};
  if (!rules.closed) {
    return refused<Code::invalid_input, "deadlinePassed",
                   "closesAt has passed, and this poll could never reopen. To close it now, send closed: true.">();
  }
  if (!item.header().is_hidden || item.log_size() > 0) return {};
  return refused<Code::conflict, "notShown",
                 "This poll is not shown, and could never reopen. Show it before closing it.">();
}

Refusal check_seal(const Value& current, const Value& poll) {
  if (!is_sealed(current) || is_sealed(poll) || poll["closed"].flag()) return {};
  return refused<Code::conflict, "sealed",
                 "People have voted under a seal, so nobody sees the results until the close.">();
}

// Whether the edit asks for more voting in a closed poll: outright, or by extending the deadline that closed it.
bool asks_to_reopen(const Value& current, const Value& given, int64_t now_ms) {
  if (!current["closed"].flag() || given["closed"].flag()) return false;
  const auto old_ms = Rules(current).closes_at_ms;
  return !given["closed"].is_null() || (old_ms && *old_ms <= now_ms && Rules(given).closes_at_ms > now_ms);
}

// Words that were judged under one version would not be found under another.
void adopt_current_counting(const Item& item, Value& poll) {
  const Counting latest = form_of(poll).counting;
  if (latest == Counting::first) return poll.erase("counting");
  if (!withholds_words(item)) poll.set("counting", static_cast<int>(latest));
}

// What the tabulator last signed may no longer be true, and must not stand until it has caught up.
void withdraw_tally(Item& item, const Value& before, bool reworded) {
  if (reworded) {
    item.seed(tally_part, empty_tally(item.fields()));
  } else if (before["closed"].flag() && !item.fields()["closed"].flag()) {
    Value tally = item.node(tally_part);
    tally.set("final", false).erase("signature");
    item.seed(tally_part, tally);
  }
}

// Works out what follows from the settings, and writes what differs.
void store(Item& item, Value poll, int64_t now_ms) {
  const Value before = item.fields();
  if (item.header().is_replaced && !Rules(poll).closed_at(now_ms)) {
    if (!results_are_public(poll)) poll.set("revealed", false);  // the host has revealed nothing
    poll.set("closed", true);
  }
  if (item.log_size() == 0 && !poll["closed"].flag()) adopt_current_counting(item, poll);
  keep_quiz_time(poll, life_of(item.header(), poll), item.log_size() > 0, now_ms);
  const Rules rules(poll);
  const bool closed = rules.closed_at(now_ms);
  const bool reworded = wording_of("", poll) != wording_of("", before);
  const bool unsealed = is_sealed(before) && !is_sealed(poll) && !closed;
  if (reworded && poll["revealed"].flag() && !closed) poll.erase("revealed");  // that was said of another question
  poll.set("closed", closed).set("wording", rules.wording + (reworded || unsealed ? 1 : 0));
  set_item_settings(item, before.changes_to(poll), now_ms);
  item.wake_at(closed ? std::nullopt : rules.closes_at_ms);
  if (rules.approval && !before["approval"].flag()) hold_unjudged_words(item);
  withdraw_tally(item, before, reworded);
}

}  // namespace

Life life_of(const Header& header, const Value& poll) {
  if (header.is_replaced) return Life::replaced;
  if (poll["closed"].flag()) return Life::closed;
  return header.is_hidden ? Life::prepared : Life::running;
}

Refusal check_frozen(const Fields& among, const Value& current, const Value& given) {
  for (const auto& [setting, value] : given.members()) {
    const Field* field = find_field(among, setting);
    if (field == nullptr || !field->has(is::frozen) || value == current[setting]) continue;
    return refused<Code::conflict, "frozen",
                   "{setting} can't change once the poll has a ballot, or the quiz has closed.">(setting);
  }
  return {};
}

Refusal create(Item& item, const Value& settings, int64_t now_ms) {
  auto poll = with_settings(item.header(), item.fields(), settings);
  if (!poll) return poll.error();
  if (auto refusal = check_closing(item, *poll, now_ms)) return refusal;
  store(item, std::move(*poll), now_ms);
  return {};
}

Refusal apply_edit(Write& write) {
  Item& item = write.item;
  const Value given(write.body);
  Value current = item.fields();
  const Rules before(current);
  current.set("closed", before.closed_at(write.now_ms));
  const bool has_ballots = item.log_size() > 0;
  if (auto refusal = has_ballots ? check_frozen(fields(), current, given) : Refusal()) return refusal;
  if (auto refusal = check_quiz_edit(current, given)) return refusal;
  if (asks_to_reopen(current, given, write.now_ms)) {
    if (auto refusal = check_may_reopen(item.header(), current)) return refusal;
    if (before.closes_at_ms && *before.closes_at_ms <= write.now_ms) current.erase("closesAt");
    current.set("closed", false);
  }
  auto poll = with_settings(item.header(), current, given);
  if (!poll) return poll.error();
  if (auto refusal = has_ballots ? check_seal(current, *poll) : Refusal()) return refusal;
  if (auto refusal = current["closed"].flag() ? Refusal() : check_closing(item, *poll, write.now_ms)) return refusal;
  store(item, std::move(*poll), write.now_ms);
  report_quiz(write.world, item);
  return {};
}

void settle(World& world, Item& item) {
  store(item, item.fields(), world.now_ms());
  report_quiz(world, item);
  if (!form_of(item.fields()).is_moderated() || life_of(item.header(), item.fields()) != Life::running) return;
  if (const auto rounds = rounds_of(world, item); rounds.size() > 1 && item.log_size() == 0) {
    copy_hidden_words(*rounds[rounds.size() - 2], item);
  }
}

}  // namespace plenum::poll
