#include "kinds/board/board.h"

#include "kinds/board/limits.h"
#include "kinds/board/listings.h"
#include "kinds/board/moderation.h"
#include "kinds/board/posting.h"
#include "kinds/board/queries.h"
#include "kinds/board/reading.h"
#include "kinds/board/sorts.h"
#include "kinds/board/tallies.h"
#include "kinds/board/vote.h"
#include "kinds/routes.h"

namespace plenum::board {
namespace {

// Of a post whose text is withheld: only where it stands in the tree.
constexpr Sight outline_sight = 1;

constexpr std::string_view no_public_queue = "A public board can't have an approval queue.";

Value read_settings(Input& input, bool creating) {
  Value fields = Value::object();
  read_item_settings(input, fields, creating);
  set_if(fields, "approval", input.flag("approval"));
  set_if(fields, "locked", input.flag("locked"));
  set_if(fields, "slowModeSeconds", input.integer("slowModeSeconds", 0, limits::slow_mode_seconds));
  if (fields["approval"].flag() && fields["public"].flag()) input.refuse(std::string(no_public_queue));
  return fields;
}

Refusal apply_settings(Write& write) {
  const Value changes(write.body);
  for (const auto& change : changes.members()) {
    const bool moderation = change.key == "approval" || change.key == "locked" || change.key == "slowModeSeconds";
    if (!moderation && write.sender.role != Role::host) {
      return refused<Code::forbidden, "hostOnly", "Only the host can change {field}.">(change.key);
    }
  }
  if (changes["approval"].flag() && write.item.fields()["public"].flag()) {
    return bad_file(std::string(no_public_queue));
  }
  set_item_settings(write.item, changes, write.now_ms);
  return {};
}

constexpr WriteRoute routes[] = {
    {"POST", "/api/boards", "Create a board", Need::creation, 201, validate_settings<read_settings, true>,
     apply_creation},
    upkeep({"PATCH", "/api/boards/:id", "Change a board's settings", Need::moderator, 200,
            validate_settings<read_settings, false>, on_item<apply_settings>}),
    {"DELETE", "/api/boards/:id", "Delete a board", Need::host, 200, validate_nothing, on_item<apply_deletion>},
    key_rotation("/api/boards/:id/keys/rotate"),
    light({"POST", "/api/boards/:id/posts", "Post or reply", Need::voter, 201, validate_post, on_item<apply_post>}),
    upkeep({"PATCH", "/api/posts/:id", "Edit or moderate a post", Need::voter, 200, validate_post_change,
            apply_post_change},
           [](View body) { return !body["text"].text().empty() || !body["name"].text().empty(); }),
    {"DELETE", "/api/posts/:id", "Delete or remove a post", Need::voter, 200, validate_nothing, apply_post_deletion},
    upkeep({"POST", "/api/posts/:id/erase", "Erase a post's text and name for good", Need::host, 200, validate_nothing,
            apply_erasure}),
    light({"PUT", "/api/posts/:id/vote", "Vote a post up or down", Need::voter, 200, validate_vote, apply_vote, nullptr,
           "", spell_vote, expect_vote}),
    upkeep({"PUT", "/api/posts/:id/ban", "Ban a post's author, or lift the ban", Need::moderator, 200, validate_ban,
            apply_ban}),
};

bool may_read_text(const Value& post, const Reader& reader) {
  const Status status = status_of(post);
  if (status == Status::visible) return true;
  if (status == Status::deleted) return false;
  return reader.moderates() || (status == Status::held && is_author(post, reader.voter));
}

class Board : public Kind {
 public:
  std::string_view name() const override { return "board"; }
  std::span<const WriteRoute> write_routes() const override { return routes; }
  std::span<const ReadRoute> read_routes() const override { return reading_routes(); }

  Value read_settings(Input& input) const override { return board::read_settings(input, true); }

  Refusal create(Item& item, const Value& settings, int64_t now_ms) const override {
    Value fields =
        Value::object({{"approval", false}, {"locked", false}, {"slowModeSeconds", 0}, {"pinned", Value::array()}});
    fields.patch(settings);
    set_item_settings(item, fields, now_ms);
    return {};
  }

  Value settings_of(const Item& item) const override {
    return item.fields().only({"title", "public", "approval", "slowModeSeconds", "maxVotersPerAddress"});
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

  void show(const Value& /*item*/, std::string_view /*part*/, Sight sight, Value& fields) const override {
    if (sight != outline_sight) return;
    std::erase_if(fields.members(), [](const Value::Member& member) {
      return member.key != "status" && member.key != "parent" && member.key != "createdAt";
    });
  }

  bool holds_text(std::string_view field) const override {
    return field == "title" || field == "text" || field == "name";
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

  Result<Value> query(const Query& query) const override { return answer_query(query); }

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
