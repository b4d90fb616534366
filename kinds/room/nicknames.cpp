#include "kinds/room/nicknames.h"

#include "common/encoding.h"
#include "kinds/room/leaderboard.h"
#include "kinds/room/limits.h"
#include "kinds/routes.h"
#include "kinds/scores.h"

// A player's node has `nickname`, `state`, `_namedAt` (a seq) and, once one of their nicknames has been hidden,
// `_distrusted`. A record for each folded nickname holds its player.
namespace plenum::room {
namespace {

constexpr TextRules nickname_rules{.most_characters = limits::nickname_characters};
constexpr std::string_view count_key = "nicknames";
// In place of a player: the nickname was hidden and then given up, and nobody gets it again.
constexpr std::string_view retired = "-";

// Hashed, because folding can make a text many times longer.
std::string record_key(std::string_view nickname) {
  return "nickname:" + std::string(digest_of(fold_text(nickname)).view());
}

Value describe(const Pseudonym& player, const Value& node) {
  Value fields = Value::object({{"player", to_hex(player.view())}});
  if (!node["nickname"].is_null()) fields.add("nickname", node["nickname"]).add("state", node["state"]);
  if (node["_distrusted"].flag()) fields.add("needsApproval", true);
  return fields;
}

Result<Pseudonym> named_player(const Write& write) {
  const Role role = write.sender.role;
  if (const auto relayed = Pseudonym::from(write.body["player"].text())) {
    if (role == Role::host || role == Role::relay) return relayed;
    return refused<Code::forbidden, "relayKeyNeeded",
                   "Naming a relayed voter needs the room's host key or a relay key.">();
  }
  if (write.sender.voter) return write.sender.voter;
  return refused<Code::unauthorized, "tokenNeeded",
                 "A nickname needs a voter's token, or a key and the field voter.">();
}

Refusal admit_player(Write& write) {
  const auto stored = write.item.record(count_key);
  const uint64_t count = stored ? from_key(*stored) : 0;
  if (count >= limits::nicknames) {
    return refused<Code::too_large, "tooMany", "A room has at most {most} nicknames.">(limits::nicknames);
  }
  if (write.body["player"].is_null()) {
    if (Refusal refusal = write.admit_voter()) return refusal;
  }
  write.item.put_record(count_key, to_key(count + 1));
  return {};
}

// Approval is of the exact text that the moderator saw. Returns whether anything changed.
bool review(Item& room, std::string_view nickname, bool approve) {
  const auto player = Pseudonym::from(room.record(record_key(nickname)).value_or(""));
  if (!player) return false;
  const std::string part = player_part(player);
  const Value node = room.node(part);
  const std::string_view state = approve ? "approved" : "hidden";
  if (node["state"].text() == state || (approve && node["nickname"].text() != nickname)) return false;
  room.set(part, Value::object({{"state", state}, {"_distrusted", approve ? Value() : Value(true)}}));
  return true;
}

// The player keeps their score, and their next nickname waits for approval.
bool erase(Item& room, std::string_view nickname) {
  const auto player = Pseudonym::from(room.record(record_key(nickname)).value_or(""));
  if (!player) return false;
  const std::string part = player_part(player);
  withdraw_nickname(room, room.node(part)["nickname"].text());
  room.erase_record(record_key(nickname));
  room.set(part, Value::object({{"nickname", nullptr}, {"state", nullptr}, {"_distrusted", true}}));
  return true;
}

Refusal pack_nickname(Validation& validation) {
  Value body = Value::object({{"nickname", validation.body["nickname"].text()}});
  if (const View name = validation.body["voter"]; name.present()) {
    body.add("player", Value::bytes(relayed_player(validation.secret, validation.item, name.text()).view()));
  }
  validation.out.value(body);
  return {};
}

Refusal apply_nickname(Write& write) {
  const auto player = named_player(write);
  if (!player) return player.error();
  Item& room = write.item;
  const std::string_view nickname = write.body["nickname"].text();
  const std::string part = player_part(*player);
  const Value before = room.node(part);
  if (before["nickname"].text() != nickname) {
    const bool was_hidden = before["state"].text() == "hidden";
    const std::string key = record_key(nickname);
    if (const auto holder = room.record(key); holder && (*holder != player->view() || was_hidden)) {
      return refused<Code::conflict, "nicknameTaken", "The nickname {nickname:q} is taken. Choose another.">(nickname);
    }
    if (before.is_null()) {
      if (Refusal refusal = admit_player(write)) return refusal;
    } else if (was_hidden) {
      room.put_record(record_key(before["nickname"].text()), retired);
    } else {
      room.erase_record(record_key(before["nickname"].text()));
    }
    if (!before["nickname"].is_null()) withdraw_nickname(room, before["nickname"].text());
    room.put_record(key, player->view());
    room.set(part, Value::object({{"nickname", nickname}, {"state", "pending"}, {"_namedAt", write.world.seq()}}));
  }
  write.answer.value(describe(*player, room.node(part)));
  return {};
}

Refusal pack_review(Validation& validation) {
  validation.out.array(3);
  for (const char* ruling : {"approve", "hide", "erase"}) validation.out.value(validation.body[ruling]);
  return {};
}

Refusal apply_review(Write& write) {
  if (write.body.at(2).size() > 0 && write.sender.role != Role::host) {
    return refused<Code::forbidden, "hostOnly", "Only the host may erase a nickname. A moderator can hide it.">();
  }
  int64_t changed = 0;
  for (const View nickname : write.body.at(0).items()) changed += review(write.item, nickname.text(), true) ? 1 : 0;
  for (const View nickname : write.body.at(1).items()) changed += review(write.item, nickname.text(), false) ? 1 : 0;
  for (const View nickname : write.body.at(2).items()) changed += erase(write.item, nickname.text()) ? 1 : 0;
  write.answer.object(1).text("changed").integer(changed);
  return {};
}

}  // namespace

std::string player_part(const Pseudonym& player) { return '-' + to_hex(player.view()); }

Pseudonym player_in(std::string_view part) {
  return part.starts_with('-') ? Pseudonym::from(from_hex(part.substr(1)).value_or("")) : Pseudonym();
}

Result<Value> own_player(const Query& query) {
  if (!query.reader.voter)
    return refused<Code::unauthorized, "tokenNeeded", "Only a voter has a player. Send a voter's token.">();
  return describe(query.reader.voter, query.item.node(player_part(query.reader.voter)));
}

Result<Value> nicknames_page(const Query& query) {
  if (!query.reader.moderates())
    return refused<Code::forbidden, "moderatorOnly", "Listing nicknames needs a host's or moderator's key.">();
  const std::string after = '-' + std::string(query.arguments["after"].text());
  if (after.size() > 1 && !player_in(after)) {
    return refused<Code::invalid_input, "badCursor", "after must be the next of an earlier page.">();
  }
  Value players = Value::array();
  bool more = false;
  query.item.scan_nodes(after, [&](std::string_view part, const Value& node) {
    const Pseudonym player = player_in(part);
    if (!player) return false;
    if (node["nickname"].is_null()) return true;
    more = players.size() == limits::players_per_page;
    if (!more && part != after) players.push(describe(player, node));
    return !more;
  });
  Value page = Value::object({{"players", players}});
  if (more) page.add("next", players.items().back()["player"]);
  return page;
}

Shape player_node() {
  return shape::object({{"nickname", shape::text(nickname_rules), is::erased},
                        {"state", shape::one_of({"pending", "approved", "hidden"})}})
      .named("PlayerName");
}

Fields player_fields() {
  return Fields{
             {"player", shape::string(), is::required},
             {"needsApproval", shape::flag(), 0, "one of their nicknames was hidden or erased, so the next is held"}} +
         player_node().fields;
}

WriteRoute nickname_route() {
  using namespace shape;
  return WriteRoute{
      "PUT",
      "/api/rooms/:id/nickname",
      "Choose a nickname",
      Need::voter,
      object({{"nickname", text(nickname_rules), is::required}, relayed_name_field()}).named("NewNickname"),
      object(player_fields()).named("Player"),
      on_item<apply_nickname>}
      .packed_by(pack_nickname)
      .light();
}

WriteRoute review_route() {
  using namespace shape;
  const Shape nicknames = list(text(nickname_rules), 0, limits::nicknames_per_review);
  return WriteRoute{"POST",
                    "/api/rooms/:id/nicknames",
                    "Approve, hide or erase nicknames",
                    Need::moderator,
                    object({{"approve", nicknames}, {"hide", nicknames}, {"erase", nicknames, 0, "only the host may"}}),
                    object({{"changed", count(), is::required}}),
                    on_item<apply_review>}
      .packed_by(pack_review)
      .upkeep();
}

ReadRoute nicknames_route() {
  using namespace shape;
  const auto serve = [](const ExchangePointer& exchange) {
    reply_with_read(exchange, exchange->query("nicknames").add("after", exchange->parameters()["after"]));
  };
  const Fields page{
      {"players", list(object(player_fields()).named("Player")), is::required}, {"next", string()}, seq_field()};
  return {"/api/rooms/:id/nicknames", "A page of a room's nicknames", serve, object(page).named("PlayerPage"),
          object({{"after", string(), 0, "the `next` of the page before"}})};
}

}  // namespace plenum::room
