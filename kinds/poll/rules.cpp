#include "kinds/poll/rules.h"

#include <bitset>

#include "common/clock.h"
#include "common/refusal.h"

namespace plenum::poll {
namespace {

Form form_named(std::string_view name) {
  if (name == "multiple") return Form::multiple;
  if (name == "ranked") return Form::ranked;
  if (name == "scale") return Form::scale;
  return name == "words" ? Form::words : Form::single;
}

Voting voting_named(std::string_view name) {
  if (name == "address") return Voting::address;
  if (name == "invite") return Voting::invite;
  return name == "relay" ? Voting::relay : Voting::device;
}

Error wrong_number(size_t least, size_t most, size_t given) {
  const std::string allowed =
      least == most ? "exactly " + std::to_string(least) : std::to_string(least) + " to " + std::to_string(most);
  return refused<Code::invalid_input, "choiceCount",
                 "choice must name {allowed} of this poll's options, but names {given}.">(allowed, given);
}

}  // namespace

Rules::Rules(const Value& poll)
    : form(form_named(poll["kind"].text())),
      voting(voting_named(poll["voting"].text())),
      counting(counting_of(poll)),
      wording(poll["wording"].integer()),
      option_count(poll["options"].size()),
      changeable(poll["changeable"].flag()),
      approval(poll["approval"].flag()),
      is_public(poll["public"].flag()),
      closed(poll["closed"].flag()),
      scored(!poll["room"].is_null()) {
  if (form == Form::ranked) most_choices = option_count;
  if (form == Form::multiple) {
    least_choices = poll["minChoices"].natural();
    most_choices = poll["maxChoices"].natural();
  }
  if (!poll["closesAt"].is_null()) closes_at_ms = parse_time(poll["closesAt"].text());
}

Refusal Rules::check_choice(std::string_view choice) const {
  std::bitset<256> seen;
  for (const char byte : choice) {
    const auto option = static_cast<uint8_t>(byte);
    if (option >= option_count) {
      return refused<Code::invalid_input, "noSuchOption",
                     "choice names option {option}, but this poll's options are 0 to {most}.">(option,
                                                                                               option_count - 1);
    }
    if (seen[option]) {
      return refused<Code::invalid_input, "optionTwice",
                     "choice names option {option} twice. Each option may appear once.">(option);
    }
    seen[option] = true;
  }
  if (choice.size() < least_choices || choice.size() > most_choices) {
    return wrong_number(least_choices, most_choices, choice.size());
  }
  return {};
}

Value wording_of(std::string_view id, const Value& poll) {
  Value wording = Value::object({{"id", id}});
  for (const std::string_view setting : frozen_settings) {
    if (!poll[setting].is_null()) wording.add(setting, poll[setting]);
  }
  return wording;
}

Error poll_is_closed() { return refused<Code::closed, "pollClosed", "This poll is closed.">(); }

}  // namespace plenum::poll
