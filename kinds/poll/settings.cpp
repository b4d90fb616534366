#include "kinds/poll/settings.h"

#include <algorithm>

#include "common/likeness.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/quiz.h"
#include "kinds/poll/rules.h"
#include "kinds/settings.h"

namespace plenum::poll {
namespace {

Error wrong_number_of_options() {
  return refused<Code::invalid_input, "optionCount", "options must be a list of {least} to {most} texts.">(
      least_options, most_options);
}

Refusal check_differ(View options, View given) {
  std::vector<std::string> looks;
  for (const View option : options.items()) {
    looks.push_back(look_of(option.text()));
    const auto twin = static_cast<size_t>(std::ranges::find(looks, looks.back()) - looks.begin());
    if (twin + 1 == looks.size()) continue;
    return refused<Code::invalid_input, "sameOptions",
                   "options[{first}] {twin:q} and options[{second}] {option:q} look the same. Each option must differ "
                   "from the others.">(twin, given.at(twin).text(), looks.size() - 1,
                                       given.at(looks.size() - 1).text());
  }
  return {};
}

Fields declare_fields() {
  using namespace shape;
  std::vector<std::string_view> forms;
  for (const Form& form : all_forms()) forms.push_back(form.name);
  std::vector<std::string_view> electorates;
  for (const Electorate* electorate : all_electorates()) electorates.push_back(electorate->name);
  Fields of_forms = all_form_settings();
  for (Field& setting : of_forms) setting.traits |= is::implied;  // only a poll of that form has it
  const Shape options = list(text({.most_characters = option_characters, .multiline = true}), 0, most_options)
                            .checked_by(check_differ)
                            .refused_with(wrong_number_of_options);
  const Fields question{{"options", options, worded | is::erased,
                         "at least two, of which no two look the same, unless the kind has none", Value::array()},
                        {"kind", one_of(forms), worded, "the form of the question", forms.front()}};
  const Fields voting{
      {"voting", one_of(electorates), worded, "what has one ballot", electorates.front()},
      {"changeable", flag(), worded, "whether a new ballot replaces the voter's old one. If not, it is a `Conflict`",
       true},
      {"results", one_of({"live", "afterVote", "afterClose", "hidden"}), is::copied, "who sees them, and when", "live"},
      {"closesAt", time(), is::clearable},
      {"closed", flag(), is::state, "", false},
      {"revealed", flag(), is::state | is::clearable, "overrides `results` for now"},
      {"wording", count(), is::served, "rises when a frozen setting changes or a seal is lifted"},
      {"counting", integer(2, 2), is::served | is::sworn,
       "the version of the rules of counting, unless it is the first"}};
  return item_fields({.type = "poll", .title_traits = worded, .title_has_lines = true}) + question + of_forms + voting +
         quiz_fields();
}

// The settings of another form are dropped, unless they were given.
Value merged(const Header& header, const Value& current, const Value& given) {
  Value poll = current;
  if (!given["kind"].is_null() && given["kind"] != current["kind"]) {
    for (const Field& setting : all_form_settings()) poll.erase(setting.name);
    if (!form_of(given).has_options) poll.erase("options");
  }
  if (given["voting"] != current["voting"]) poll.patch(electorate_of(given).defaults());
  if (!given["results"].is_null()) poll.erase("revealed");
  poll.patch(given);
  add_quiz_defaults(header, current, given, poll);
  add_defaults(poll, fields());
  add_defaults(poll, form_of(poll).settings);
  return poll;
}

// Another form's switch may be given, if it is off.
Refusal check_form(const Form& form, const Value& poll) {
  if (form.name.empty()) return unknown_form(poll);
  if (form.has_options && poll["options"].size() < least_options) return wrong_number_of_options();
  if (!form.has_options && poll["options"].size() > 0) {
    return refused<Code::invalid_input, "noOptions", "A {kind} poll has no options.">(form.name);
  }
  for (const Form& other : all_forms()) {
    for (const Field& setting : other.settings) {
      const Value& value = poll[setting.name];
      if (value.is_null() || value == Value(false) || find_field(form.settings, setting.name) != nullptr) continue;
      return refused<Code::invalid_input, "notForThisKind", "{setting} is only for polls whose kind is {kind}.">(
          setting.name, other.name);
    }
  }
  return {};
}

Refusal check_public(const Value& poll) {
  const bool withholds = poll["results"].text() != "live" || poll["revealed"] == Value(false);
  if (!poll["public"].flag() || !(withholds || electorate_of(poll).has_roll() || poll["approval"].flag())) return {};
  return refused<Code::invalid_input, "publicIsLive",
                 "A public poll must have live results, no invites and no approval.">();
}

}  // namespace

const Fields& fields() {
  static const Fields all = declare_fields();
  return all;
}

Result<Value> with_settings(const Header& header, const Value& current, const Value& given) {
  Value poll = merged(header, current, given);
  const Form& form = form_of(poll);
  if (Refusal refusal = check_form(form, poll)) return *refusal;
  if (Refusal refusal = form.complete != nullptr ? form.complete(poll, current, given) : Refusal()) return *refusal;
  if (Refusal refusal = check_public(poll)) return *refusal;
  if (Refusal refusal = check_quiz(poll)) return *refusal;
  return poll;
}

}  // namespace plenum::poll
