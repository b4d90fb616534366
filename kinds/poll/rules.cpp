#include "kinds/poll/rules.h"

#include "common/clock.h"
#include "kinds/poll/settings.h"
#include "kinds/settings.h"

namespace plenum::poll {

Rules::Rules(const Value& poll)
    : form(&form_of(poll)),
      electorate(&electorate_of(poll)),
      wording(poll["wording"].integer()),
      changeable(poll["changeable"].flag()),
      approval(poll["approval"].flag()),
      closed(poll["closed"].flag()),
      scored(!poll["room"].is_null()) {
  if (!poll["closesAt"].is_null()) closes_at_ms = parse_time(poll["closesAt"].text());
}

Value wording_of(std::string_view id, const Value& poll) {
  Value wording = values_with(is::sworn, fields(), poll);
  wording.members().insert(wording.members().begin(), {"id", id});
  return wording;
}

Error poll_is_closed() { return refused<Code::closed, "pollClosed", "This poll is closed.">(); }

}  // namespace plenum::poll
