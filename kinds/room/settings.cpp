#include "kinds/room/settings.h"

#include "kinds/room/limits.h"
#include "kinds/settings.h"

namespace plenum::room {
namespace {

using namespace shape;

Shape agenda() {
  const Fields slot{{"id", item_id(), is::required},
                    {"type", string(), is::required},
                    {"shown", flag(), is::required},
                    {"round", integer(1), is::required},
                    {"previous", item_id(), 0, "the round before"},
                    {"withdrawn", flag(), 0, "it was shown, and is hidden now"}};
  return list(object(slot).named("AgendaEntry"), 0, limits::items);
}

}  // namespace

const Fields& fields() {
  static const Fields all =
      item_fields({.type = "room", .about_cap = "how many voters from one address may take a nickname"}) +
      Fields{
          {"approval", flag(), is::copied, "`true` holds each nickname until it is approved", false},
          {"simulated", flag(), is::fixed, "`true` marks the room's pages as having a simulated audience"},
          {"current", item_id(), is::state | is::clearable, "the item that the show is on"},
          {"screen", one_of({"join", "item", "leaderboard"}), is::state, "what the projector shows", "join"},
          {"blank", flag(), is::state | is::moderated, "`true` blanks the projector and the overlay", false},
          {"code", string(), is::served | is::required, "the join code"},
          {"items", agenda(), is::served, "those that are shown, in order", Value::array()},
          {"wantsNicknames", flag(), is::served, "it has a quiz"},
          {"hasQuiz", flag(), is::served, "a quiz has been shown"},
      };
  return all;
}

Fields issued_key_fields() {
  return {{"serial", integer(1, UINT32_MAX), is::served | is::required},
          {"role", one_of({"moderator", "relay"}), is::required},
          {"label", text({.most_characters = limits::key_label_characters, .may_be_empty = true}), 0, "", ""}};
}

std::vector<Shape> agenda_nodes() {
  const Fields console{
      {"items", agenda(), is::required},
      {"place", item_id(), 0, "the item that the show had reached, if `current` was hidden or deleted"},
      {"keys", list(node_of(issued_key_fields()).named("IssuedKey")), is::erased, "for the host only"}};
  return {node_of(fields()).named("Room"), object(console).named("RoomConsole")};
}

}  // namespace plenum::room
