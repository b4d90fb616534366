#include "kinds/room/room.h"

#include "kinds/agenda.h"
#include "kinds/home/codes.h"
#include "kinds/room/answers.h"
#include "kinds/room/hosting.h"
#include "kinds/room/keys.h"
#include "kinds/room/leaderboard.h"
#include "kinds/room/nicknames.h"
#include "kinds/room/parts.h"
#include "kinds/room/settings.h"
#include "kinds/routes.h"
#include "kinds/scores.h"

namespace plenum::room {
namespace {

constexpr Sight moderator_sight = 1;

Declaration declaration(std::span<const Kind* const> held) {
  Declaration room{"room", 'r', fields(), agenda_nodes(), hosting_routes(held)};
  std::ranges::move(leaderboard_nodes(), std::back_inserter(room.nodes));
  room.nodes.push_back(player_node());
  room.writes.insert(room.writes.end(),
                     {deletion_route("/api/rooms/:id", "Delete a room and its items"), key_route(), revocation_route(),
                      key_rotation_route("/api/rooms/:id/keys/rotate"), nickname_route(), review_route()});
  room.reads = {{"/api/rooms/:id", "A room's fields", serve_fields, with_id(node_of(fields()))},
                nicknames_route(),
                standing_route(),
                answers_route()};
  room.queries = {{"me", own_player}, {"nicknames", nicknames_page}, {"answers", answers_page}};
  room.me = shape::object(player_fields() + Fields{seq_field()}).named("RoomMe");
  return room;
}

class Room : public Kind {
 public:
  using Kind::Kind;

  Refusal create(Item& room, const Value& settings, int64_t now_ms) const override {
    if (Refusal refusal = Kind::create(room, settings, now_ms)) return refusal;
    room.set(console_part, Value::object({{"items", Value::array()}, {"keys", Value::array()}}));
    seed_leaderboard(room);
    return {};
  }

  void destroying(World& world, Item& room) const override {
    home::release_code(world, room);
    const Agenda agenda(room);
    for (const Slot& slot : agenda.slots()) {
      if (Item* item = world.find_even_damaged(slot.id)) item->destroy();
    }
  }

  Sight sight(const NodeState& node, const Reader& reader) const override {
    if (node.part.empty() || node.part == leaderboard_part) return full_sight;
    if (node.part == closed_part) return no_sight;
    if (node.part == console_part && reader.role == Role::moderator) return moderator_sight;
    return reader.moderates() || (reader.voter && node.part == player_part(reader.voter)) ? full_sight : no_sight;
  }

  void show(Sight sight, Value& fields) const override {
    if (sight == moderator_sight) fields.erase("keys");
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

const Kind& kind(std::span<const Kind* const> held) {
  static const Room instance(declaration(held));
  return instance;
}

}  // namespace plenum::room
