#include "kinds/room/room.h"

#include "kinds/agenda.h"
#include "kinds/room/answers.h"
#include "kinds/room/codes.h"
#include "kinds/room/hosting.h"
#include "kinds/room/keys.h"
#include "kinds/room/leaderboard.h"
#include "kinds/room/nicknames.h"
#include "kinds/room/parts.h"
#include "kinds/routes.h"

namespace plenum::room {
namespace {

constexpr Sight moderator_sight = 1;

Value read_settings(Input& input) {
  Value settings = Value::object();
  read_item_settings(input, settings, true);
  settings.set("approval", input.flag("approval").value_or(false));
  set_if(settings, "simulated", input.flag("simulated"));
  return settings;
}

constexpr WriteRoute writes[] = {
    {"POST", "/api/rooms", "Create a room", Need::creation, 201, validate_settings<read_settings>, apply_opening,
     finish_opening},
    upkeep({"PATCH", "/api/rooms/:id", "Move on, reorder, blank the screens or change settings", Need::moderator, 200,
            validate_change, on_item<apply_change>}),
    {"DELETE", "/api/rooms/:id", "Delete a room and its items", Need::host, 200, validate_nothing,
     on_item<apply_deletion>},
    {"POST", "/api/rooms/:id/items", "Add an item to a room", Need::host, 201, validate_item, on_item<apply_item>},
    {"POST", "/api/rooms/:id/rounds", "Run an item again", Need::host, 201, validate_round, on_item<apply_round>},
    {"POST", "/api/rooms/:id/copies", "Copy a room without its ballots", Need::host, 201, validate_copy,
     on_item<apply_copy>, finish_copy},
    upkeep({"POST", "/api/rooms/:id/code", "Replace a room's join code", Need::host, 200, validate_nothing,
            on_item<apply_new_code>, finish_opening}),
    {"POST", "/api/rooms/:id/keys", "Issue a key that only moderates or only relays", Need::host, 201, validate_issue,
     on_item<apply_issue>, finish_issue},
    upkeep({"POST", "/api/rooms/:id/keys/revoke", "Revoke an issued key", Need::host, 200, validate_revocation,
            on_item<apply_revocation>}),
    key_rotation("/api/rooms/:id/keys/rotate"),
    light({"PUT", "/api/rooms/:id/nickname", "Choose a nickname", Need::voter, 200, validate_nickname,
           on_item<apply_nickname>}),
    upkeep({"POST", "/api/rooms/:id/nicknames", "Approve, hide or erase nicknames", Need::moderator, 200,
            validate_review, on_item<apply_review>}),
};

constexpr ReadRoute reads[] = {
    {"/api/rooms/:id", "A room's fields", serve_fields},
    {.pattern = "/api/codes/:id", .summary = "The room that has a join code", .serve = serve_code, .names_node = false},
    {"/api/rooms/:id/nicknames", "A page of a room's nicknames", serve_nicknames},
    {"/api/rooms/:id/standing", "The caller's score and rank", serve_standing},
    {"/api/rooms/:id/answers.csv", "Each player's answers to the closed quizzes", serve_answers, "text/csv"},
};

class Room : public Kind {
 public:
  std::string_view name() const override { return "room"; }
  std::span<const WriteRoute> write_routes() const override { return writes; }
  std::span<const ReadRoute> read_routes() const override { return reads; }

  Value read_settings(Input& input) const override { return room::read_settings(input); }

  Refusal create(Item& room, const Value& settings, int64_t now_ms) const override {
    set_item_settings(room, settings, now_ms);
    room.set("", Value::object({{"screen", "join"}, {"blank", false}, {"items", Value::array()}}));
    room.set(console_part, Value::object({{"items", Value::array()}, {"keys", Value::array()}}));
    seed_leaderboard(room);
    return {};
  }

  Value settings_of(const Item& room) const override {
    return room.fields().only({"title", "approval", "maxVotersPerAddress"}).add("public", false);
  }

  void destroying(World& world, Item& room) const override {
    release_code(world, room);
    const Agenda agenda(room);
    for (const Slot& slot : agenda.slots()) {
      if (Item* item = world.find_even_damaged(slot.id)) item->destroy();
    }
  }

  void losing(World& world, Item& room, std::string_view item) const override {
    Agenda agenda(room);
    agenda.remove(item);
    agenda.save(world, room);
    forget_quiz(room, item);
  }

  Sight sight(const NodeState& node, const Reader& reader) const override {
    if (node.part.empty() || node.part == leaderboard_part) return full_sight;
    if (node.part == closed_part) return no_sight;
    if (node.part == console_part && reader.role == Role::moderator) return moderator_sight;
    return reader.moderates() || (reader.voter && node.part == player_part(reader.voter)) ? full_sight : no_sight;
  }

  void show(const Value& /*room*/, std::string_view /*part*/, Sight sight, Value& fields) const override {
    if (sight == moderator_sight) fields.erase("keys");
  }

  bool holds_text(std::string_view field) const override {
    return field == "title" || field == "nickname" || field == "keys" || field == "top" || field == "pending";
  }

  Result<Value> query(const Query& query) const override {
    if (query.name == "me") return own_player(query);
    if (query.name == "nicknames") return nicknames_page(query);
    if (query.name == "answers") return answers_page(query);
    return Value();
  }

  Result<Value> home_query(const Query& query) const override {
    return query.name == code_query ? find_by_code(query) : Value();
  }

  std::optional<Stage> derived_by(std::string_view part) const override {
    if (part == leaderboard_part || part == players_part) return Stage::tabulator;
    return std::nullopt;
  }

  std::unique_ptr<Derivation> derive(Stage stage, std::string_view /*item*/) const override {
    return stage == Stage::tabulator ? make_leaderboard() : nullptr;
  }
};

}  // namespace

const Kind& kind() {
  static const Room instance;
  return instance;
}

}  // namespace plenum::room
