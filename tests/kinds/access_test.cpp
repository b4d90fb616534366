#include "kinds/access.h"

#include "common/json.h"
#include "kinds/registry.h"
#include "tests/support/catch.h"

namespace plenum {
namespace {

const std::string poll_id = "p123456789abcdef";
const std::string room_id = "r123456789abcdef";
const std::string other_id = "rOTHER6789abcdef";

Value json(std::string_view text) { return *from_json(text); }

TEST_CASE("a key holds on its own item and on the items of its room, while its serial is current") {
  const Value alone = Value::object();
  const Value member = Value::object({{"_room", room_id}});
  const Value room = json(R"({"_hostSerial": 3, "_keySerials": [1, 4]})");
  struct Row {
    const char* what;
    KeyClaim claim;
    Value item;
    Value room;
    Role expected;
  };
  for (const Row& row : std::vector<Row>{
           {"its first host key", {poll_id, Role::host, 0}, alone, {}, Role::host},
           {"a host key that was never current", {poll_id, Role::host, 1}, alone, {}, Role::none},
           {"a moderator key that was never issued", {poll_id, Role::moderator, 0}, alone, {}, Role::none},
           {"no key", {}, alone, {}, Role::none},
           {"a room's key on an item outside it", {room_id, Role::host, 3}, alone, room, Role::none},
           {"the room's host key", {room_id, Role::host, 3}, member, room, Role::host},
           {"the room's key from before a rotation", {room_id, Role::host, 0}, member, room, Role::none},
           {"another room's key", {other_id, Role::host, 3}, member, room, Role::none},
           {"the key of a room that is gone", {room_id, Role::host, 0}, member, {}, Role::none},
           {"an issued moderator key", {room_id, Role::moderator, 1}, member, room, Role::moderator},
           {"an issued relay key", {room_id, Role::relay, 4}, member, room, Role::relay},
           {"a revoked key", {room_id, Role::relay, 2}, member, room, Role::none},
           {"a host key with an issued key's serial", {room_id, Role::host, 1}, member, room, Role::none},
       }) {
    INFO(row.what);
    const Header of_room(row.room);
    CHECK(role_on(row.claim, poll_id, Header(row.item), row.room.is_null() ? nullptr : &of_room) == row.expected);
  }
}

TEST_CASE("a key reads back only as it was made, and only under its own secret") {
  const Secret secret(digest_of("secret"));
  const std::string key = make_host_key(secret, {room_id, Role::moderator, 12});
  const auto claim = read_host_key(secret, key);
  REQUIRE(claim);
  CHECK((claim->item == room_id && claim->role == Role::moderator && claim->serial == 12));
  CHECK_FALSE(read_host_key(Secret(digest_of("another")), key));
  for (size_t place = 0; place < key.size(); ++place) {
    std::string altered = key;
    altered[place] = altered[place] == '3' ? '1' : '3';
    CHECK_FALSE(read_host_key(secret, altered));
    CHECK_FALSE(read_host_key(secret, key.substr(0, place)));
  }
}

TEST_CASE("each reader sees as much of a node as their role allows, and nobody a private field") {
  const std::array<Reader, 5> readers{{{}, {Role::relay}, {Role::moderator}, {Role::host}, {.sees_all = true}}};
  const Value fields = json(R"({"voters": 1, "correct": [0], "keys": [], "_room": "r"})");
  // "-" is nothing; otherwise the initials of the fields that are shown.
  struct Row {
    const char* kind;
    const char* item;
    const char* part;
    const char* to_voter_relay_moderator_host_admin;
  };
  for (const Row& row : std::vector<Row>{
           {"poll", R"({"results": "live"})", "/tally", "vck vck vck vck vck"},
           {"poll", R"({"results": "live", "_hidden": true})", "/tally", "- - vck vck vck"},
           {"poll", R"({"results": "hidden", "closed": true})", "/tally", "v v v vck vck"},
           {"poll", R"({"results": "afterClose"})", "/tally", "v v v vck vck"},
           {"poll", R"({"results": "afterClose", "closed": true})", "/tally", "vck vck vck vck vck"},
           {"poll", R"({"results": "afterClose", "voting": "invite"})", "/tally", "v v v v vck"},
           {"poll", R"({"correct": [0]})", "", "vk vk vk vck vck"},
           {"poll", R"({"correct": [0], "closed": true})", "", "vck vck vck vck vck"},
           {"poll", R"({"correct": [0], "closed": true, "_hidden": true})", "", "- - vck vck vck"},
           {"room", "{}", "", "vck vck vck vck vck"},
           {"room", "{}", "/console", "- - vc vck vck"},
           {"room", "{}", "/players", "- - vck vck vck"},
           {"room", "{}", "/closed", "- - - - vck"},
           {"room", "{}", "-000000000000000000000000", "- - vck vck vck"},
       }) {
    const Kind& kind = *kind_named(row.kind);
    const Value item = json(row.item);
    std::string seen;
    for (const Reader& reader : readers) {
      seen += seen.empty() ? "" : " ";
      const Sight sight = sight_of(kind, {item, Header(item), row.part, fields}, reader);
      const Value shown = sight == no_sight ? json(R"({"-": 0})") : shown_fields(kind, sight, fields);
      for (const auto& member : shown.members()) seen += member.key.front();
    }
    INFO(row.kind << row.part << ' ' << row.item);
    CHECK(seen == row.to_voter_relay_moderator_host_admin);
  }
}

}  // namespace
}  // namespace plenum
