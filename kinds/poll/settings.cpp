#include "kinds/poll/settings.h"

#include <algorithm>
#include <vector>

#include "common/likeness.h"
#include "kinds/limits.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/quiz.h"
#include "kinds/poll/rules.h"

namespace plenum::poll {
namespace {

Error wrong_number_of_options() {
  return refused<Code::invalid_input, "optionCount", "options must be a list of {least} to {most} texts.">(
      least_options, most_options);
}

Value read_options(Input& input, View given) {
  Value options = Value::array();
  std::vector<std::string> looks;
  const auto label = [](size_t index) { return "options[" + std::to_string(index) + ']'; };
  for (const View item : given.items()) {
    const size_t index = options.size();
    const auto text = input.text_in(item, label(index), {.most_characters = option_characters, .multiline = true});
    if (!text) break;
    looks.push_back(look_of(*text));
    const auto twin = static_cast<size_t>(std::find(looks.begin(), looks.end(), looks.back()) - looks.begin());
    if (twin < index) {
      input.refuse(refused<Code::invalid_input, "sameOptions",
                           "options[{first}] {twin:q} and options[{second}] {option:q} look the same. Each option must "
                           "differ from the others.">(twin, given.at(twin).text(), index, item.text()));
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
  if (!given["results"].is_null()) poll.erase("revealed");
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
  if (rules.form == Form::words && rules.option_count > 0)
    return refused<Code::invalid_input, "x", "A words poll has no options.">();
  if (rules.form != Form::words && rules.option_count < least_options) {
    return wrong_number_of_options();
  }
  if (rules.form != Form::multiple && !(poll["minChoices"].is_null() && poll["maxChoices"].is_null())) {
    return refused<Code::invalid_input, "x", "minChoices and maxChoices are only for polls whose kind is multiple.">();
  }
  if (rules.form == Form::multiple &&
      (rules.least_choices > rules.most_choices || rules.most_choices > rules.option_count)) {
    return refused<Code::invalid_input, "choiceLimits",
                   "minChoices must be at most maxChoices, and maxChoices at most the number of options, {options}.">(
        rules.option_count);
  }
  if (rules.form != Form::ranked && !poll["method"].is_null()) {
    return refused<Code::invalid_input, "x", "method is only for polls whose kind is ranked.">();
  }
  if (rules.form != Form::words && rules.approval)
    return refused<Code::invalid_input, "x", "approval is only for polls whose kind is words.">();
  const bool withholds = poll["results"].text() != "live" || poll["revealed"] == Value(false);
  if (rules.is_public && (withholds || rules.voting == Voting::invite || rules.approval)) {
    return refused<Code::invalid_input, "publicIsLive",
                   "A public poll must have live results, no invites and no approval.">();
  }
  return check_quiz(poll);
}

}  // namespace

Value read_settings(Input& input, bool creating) {
  Value settings = Value::object();
  read_item_settings(input, settings, creating, {.most_characters = title_characters, .multiline = true});
  if (const View options = input.any("options"); options.type() == Type::array && options.size() <= most_options) {
    settings.set("options", read_options(input, options));
  } else if (!options.is_null()) {
    input.refuse(wrong_number_of_options());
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
  if (creating) return settings;
  set_if(settings, "closed", input.flag("closed"));
  set_if(settings, "revealed", input.flag("revealed"));
  if (input.cleared("revealed")) settings.set("revealed", nullptr);
  return settings;
}

Result<Value> with_settings(const Value& current, const Value& given) {
  Value poll = merged(current, given);
  if (auto refusal = check_together(poll)) return *refusal;
  return poll;
}

Value settings_of(const Item& item) {
  Value settings = wording_of(item.id(), item.fields());
  settings.erase("id");
  settings.patch(
      item.fields().only({"results", "approval", "public", "maxVotersPerAddress", "correct", "timerSeconds"}));
  return settings;
}

}  // namespace plenum::poll
