#include "kinds/poll/settings.h"

#include <algorithm>
#include <vector>

#include "kinds/poll/limits.h"
#include "kinds/poll/quiz.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/tabulation.h"

namespace plenum::poll {
namespace {

Value read_options(Input& input, View given) {
  Value options = Value::array();
  std::vector<std::string> folded;
  const auto label = [](size_t index) { return "options[" + std::to_string(index) + ']'; };
  for (const View item : given.items()) {
    const size_t index = options.size();
    const auto text = input.text_in(item, label(index), {.most_characters = option_characters, .multiline = true});
    if (!text) break;
    folded.push_back(fold_text(*text));
    const auto twin = static_cast<size_t>(std::find(folded.begin(), folded.end(), folded.back()) - folded.begin());
    if (twin < index) {
      input.refuse(label(twin) + ' ' + in_quotes(given.at(twin).text()) + " and " + label(index) + ' ' +
                   in_quotes(item.text()) + " look the same. Each option must differ from the others.");
    }
    options.push(*text);
  }
  return options;
}

void set_default(Value& poll, std::string_view setting, Value value) {
  if (poll[setting].is_null()) poll.set(setting, std::move(value));
}

// `given` on top of `current`, with defaults. Settings of another kind of poll are dropped, unless they were given.
Value merged(const Value& current, const Value& given) {
  Value poll = current;
  if (poll["maxChoices"].natural() == poll["options"].size()) poll.erase("maxChoices");
  if (!given["kind"].is_null() && given["kind"] != current["kind"]) {
    for (const char* setting : {"minChoices", "maxChoices", "method", "approval"}) poll.erase(setting);
    if (given["kind"].text() == "words") poll.erase("options");
  }
  if (given["voting"].text() == "invite" && given["voting"] != current["voting"]) {
    poll.set("changeable", false).set("results", "afterClose");
  }
  poll.patch(given);
  add_quiz_defaults(current, given, poll);
  set_default(poll, "options", Value::array());
  set_default(poll, "kind", "single");
  set_default(poll, "voting", "device");
  set_default(poll, "changeable", true);
  set_default(poll, "results", "live");
  set_default(poll, "closed", false);
  if (poll["kind"].text() == "multiple") {
    set_default(poll, "minChoices", 1);
    set_default(poll, "maxChoices", poll["options"].size());
  }
  if (poll["kind"].text() == "ranked") set_default(poll, "method", "irv");
  if (poll["kind"].text() == "words") set_default(poll, "approval", false);
  return poll;
}

Refusal check_together(const Value& poll) {
  const Rules rules(poll);
  if (rules.form == Form::words && rules.option_count > 0) return invalid("A words poll has no options.");
  if (rules.form != Form::words && rules.option_count < least_options) {
    return invalid("options must be a list of " + std::to_string(least_options) + " to " +
                   std::to_string(most_options) + " texts.");
  }
  if (rules.form != Form::multiple && !(poll["minChoices"].is_null() && poll["maxChoices"].is_null())) {
    return invalid("minChoices and maxChoices are only for polls whose kind is multiple.");
  }
  if (rules.form == Form::multiple &&
      (rules.least_choices > rules.most_choices || rules.most_choices > rules.option_count)) {
    return invalid("minChoices must be at most maxChoices, and maxChoices at most the number of options, " +
                   std::to_string(rules.option_count) + '.');
  }
  if (rules.form != Form::ranked && !poll["method"].is_null()) {
    return invalid("method is only for polls whose kind is ranked.");
  }
  if (rules.form != Form::words && rules.approval) return invalid("approval is only for polls whose kind is words.");
  if (rules.is_public && (poll["results"].text() != "live" || rules.voting == Voting::invite || rules.approval)) {
    return invalid("A public poll must have live results, no invites and no approval.");
  }
  return check_quiz(poll);
}

Refusal check_frozen(const Value& current, const Value& given) {
  for (const std::string_view setting : frozen_settings) {
    if (given[setting].is_null() || given[setting] == current[setting]) continue;
    return Error{Code::conflict, std::string(setting) + " can't change once the poll has a ballot."};
  }
  return {};
}

// Starts a quiz that is shown, closes the poll if its time has passed, and writes what differs.
void store(Item& item, Value poll, int64_t now_ms) {
  start_quiz(poll, now_ms);
  const Rules rules(poll);
  const bool closed = rules.closed_at(now_ms);
  poll.set("closed", closed);
  set_item_settings(item, item.fields().changes_to(poll), now_ms);
  item.wake_at(closed ? std::nullopt : rules.closes_at_ms);
}

}  // namespace

Value read_settings(Input& input, bool creating) {
  Value settings = Value::object();
  read_item_settings(input, settings, creating);
  if (const View options = input.list("options", 0, most_options); !options.is_null()) {
    settings.set("options", read_options(input, options));
  }
  set_if(settings, "kind", input.one_of("kind", {"single", "multiple", "ranked", "scale", "words"}));
  set_if(settings, "minChoices", input.integer("minChoices", 1, most_options));
  set_if(settings, "maxChoices", input.integer("maxChoices", 1, most_options));
  set_if(settings, "method", input.one_of("method", {"irv", "schulze"}));
  set_if(settings, "results", input.one_of("results", {"live", "afterVote", "afterClose", "hidden"}));
  set_if(settings, "voting", input.one_of("voting", {"device", "address", "invite", "relay"}));
  set_if(settings, "changeable", input.flag("changeable"));
  set_if(settings, "approval", input.flag("approval"));
  if (input.time_ms("closesAt")) set_if(settings, "closesAt", input.text("closesAt", {deadline_characters}));
  if (input.cleared("closesAt")) settings.set("closesAt", nullptr);
  read_quiz_settings(input, settings);
  if (!creating) set_if(settings, "closed", input.flag("closed"));
  return settings;
}

Refusal create(Item& item, const Value& settings, int64_t now_ms) {
  Value poll = merged(item.fields(), settings);
  if (auto refusal = check_together(poll)) return refusal;
  store(item, std::move(poll), now_ms);
  item.seed(tally_part, empty_tally(item.fields()));
  return {};
}

Value settings_of(const Item& item) {
  Value settings = wording_of(item.id(), item.fields());
  settings.erase("id");
  settings.patch(
      item.fields().only({"results", "approval", "public", "maxVotersPerAddress", "correct", "timerSeconds"}));
  return settings;
}

Refusal apply_edit(Write& write) {
  Item& item = write.item;
  const Value given(write.body);
  Value current = item.fields();
  const Rules before(current);
  const bool was_closed = before.closed_at(write.now_ms);
  current.set("closed", was_closed);
  if (item.log_size() > 0) {
    if (auto refusal = check_frozen(current, given)) return refusal;
  }
  if (auto refusal = check_quiz_edit(item, current, given)) return refusal;

  const bool reopens = was_closed && given["closed"] == Value(false);
  if (reopens && before.voting == Voting::invite) return Error{Code::conflict, "An invite poll never reopens."};
  if (reopens && before.closes_at_ms && *before.closes_at_ms <= write.now_ms) current.erase("closesAt");
  Value poll = merged(current, given);
  if (auto refusal = check_together(poll)) return refusal;
  const bool reworded = wording_of(item.id(), poll) != wording_of(item.id(), current);
  store(item, std::move(poll), write.now_ms);
  report_quiz(write.world, item);

  // What the tabulator last signed is no longer true, and must not stand until it has caught up.
  if (reworded) {
    item.seed(tally_part, empty_tally(item.fields()));
  } else if (reopens && !item.fields()["closed"].flag()) {
    Value tally = item.node(tally_part);
    tally.set("final", false).erase("signature");
    item.seed(tally_part, tally);
  }
  return {};
}

void keep_time(World& world, Item& item) {
  store(item, item.fields(), world.now_ms());
  report_quiz(world, item);
}

}  // namespace plenum::poll
