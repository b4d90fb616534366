#include "kinds/board/board.h"

#include "kinds/board/listings.h"
#include "kinds/board/moderation.h"
#include "kinds/board/posting.h"
#include "kinds/board/queries.h"
#include "kinds/board/reading.h"
#include "kinds/board/settings.h"
#include "kinds/board/sorts.h"
#include "kinds/board/tallies.h"
#include "kinds/board/vote.h"
#include "kinds/routes.h"

namespace plenum::board {
namespace {

// Of a post whose text is withheld: only where it stands in the tree.
constexpr Sight outline_sight = 1;

Declaration declaration() {
  Declaration board{"board", 'b', fields(), nodes()};
  board.writes = {
      creation_route("/api/boards", "Create a board", creation_of(fields()).named("NewBoard")),
      settings_route(),
      deletion_route("/api/boards/:id", "Delete a board"),
      key_rotation_route("/api/boards/:id/keys/rotate"),
      posting_route(),
      voting_route(),
  };
  std::ranges::move(moderation_routes(), std::back_inserter(board.writes));
  board.reads = reading_routes();
  board.queries = queries();
  board.me = own_state();
  return board;
}

bool may_read_text(const Value& post, const Reader& reader) {
  const Status status = status_of(post);
  if (status == Status::visible) return true;
  if (status == Status::deleted) return false;
  return reader.moderates() || (status == Status::held && is_author(post, reader.voter));
}

class Board : public Kind {
 public:
  Board() : Kind(declaration()) {}

  Refusal create(Item& item, const Value& settings, int64_t now_ms) const override {
    if (Refusal refusal = check_together(settings)) return refusal;
    return Kind::create(item, settings, now_ms);
  }

  Sight sight(const NodeState& node, const Reader& reader) const override {
    const auto place = place_of(node.part);
    if (!place) return no_sight;
    if (place->leaf.empty()) {
      return place->post == the_board || may_read_text(node.fields, reader) ? full_sight : outline_sight;
    }
    const auto sort = sort_named(place->post, place->leaf);
    return sort && is_queue(*sort) && !reader.moderates() ? no_sight : full_sight;
  }

  void show(Sight sight, Value& fields) const override {
    if (sight != outline_sight) return;
    std::erase_if(fields.members(), [](const Value::Member& member) {
      return member.key != "status" && member.key != "parent" && member.key != "createdAt";
    });
  }

  Value blank(const Item& item, std::string_view part) const override {
    if (part == bans_part) return Value::object({{"changes", 0}});
    const auto stage = derived_by(part);
    if (!stage) return {};
    const PostNumber owner = place_of(part)->post;
    if (owner > post_count(item)) return {};
    return *stage == Stage::tabulator ? blank_tally(owner) : blank_listing();
  }

  void describe(const Item& item, const Reader& /*reader*/, LogIndex index, View entry, View replaced,
                Value& nodes) const override {
    const Vote vote = Vote::from(entry);
    Value fields = Value::object({{"post", id_for(item.id(), vote.post)},
                                  {"voter", Value::bytes(vote.voter.view())},
                                  {"value", vote.value},
                                  {"replaced", Vote::from(replaced).value}});
    if (vote.text_version != 0) fields.add("textVersion", vote.text_version);
    nodes.add(id_for(item.id(), the_board, "votes/" + std::to_string(index)), std::move(fields));
  }

  std::optional<Stage> derived_by(std::string_view part) const override {
    const auto place = place_of(part);
    if (place && place->leaf == tally_leaf) return Stage::tabulator;
    if (place && sort_named(place->post, place->leaf)) return Stage::indexer;
    return std::nullopt;
  }

  std::unique_ptr<Derivation> derive(Stage stage, std::string_view item) const override {
    return stage == Stage::tabulator ? derive_tallies(item) : derive_listings(item);
  }
};

}  // namespace

const Kind& kind() {
  static const Board instance;
  return instance;
}

}  // namespace plenum::board
