#include "kinds/board/settings.h"

#include "kinds/board/limits.h"
#include "kinds/board/post.h"
#include "kinds/routes.h"

namespace plenum::board {
namespace {

using namespace shape;

Refusal apply_settings(Write& write) {
  const Value changes(write.body);
  for (const auto& change : changes.members()) {
    if (write.sender.role != Role::host && !find_field(fields(), change.key)->has(is::moderated)) {
      return refused<Code::forbidden, "hostOnly", "Only the host can change {field}.">(change.key);
    }
  }
  Value board = write.item.fields();
  board.patch(changes);
  if (Refusal refusal = check_together(board)) return refusal;
  set_item_settings(write.item, changes, write.now_ms);
  return {};
}

}  // namespace

const Fields& fields() {
  static const Fields all =
      item_fields({"board"}) +
      Fields{
          {"approval", flag(), is::copied | is::moderated,
           "`true` holds new and edited posts until a moderator approves them. Not for a public board", false},
          {"locked", flag(), is::moderated, "with `true`, voters' posts, edits and votes get `Closed`", false},
          {"slowModeSeconds", integer(0, limits::slow_mode_seconds), is::copied | is::moderated,
           "the least time between one voter's posts; an earlier one gets `Cooldown`", 0},
          {"pinned", list(string(), 0, limits::pinned_posts), is::served, "the ids of the pinned posts",
           Value::array()},
      };
  return all;
}

// Of a post whose text is withheld, a reader gets only `status`, `parent` and `createdAt`.
Fields post_fields() {
  return node_of(wording_fields(0)).fields +
         Fields{
             status_field(),
             {"createdAt", time(), is::required},
             {"parent", string(), 0, "only on a reply"},
             {"author", string()},
             {"editedAt", time()},
             {"version", integer(1), 0, "one more with each edit"},
             {"textVersion", integer(1), 0, "the `version` at which the text last changed"},
             {"approved", flag()},
             {"pinned", flag()},
             {"answered", flag()},
             {"locked", flag()},
             {"byHost", flag()},
         };
}

Shape post_tally() {
  return object({{"up", count(), is::required},
                 {"down", count(), is::required},
                 {"score", integer(INT64_MIN), is::required},
                 {"replies", count(), is::required, "visible and direct"},
                 {"comments", count(), is::required, "visible, at any depth"}})
      .named("PostTally");
}

std::vector<Shape> nodes() {
  return {node_of(fields()).named("Board"),
          object(post_fields()).named("Post"),
          post_tally(),
          object({{"posts", count(), is::required}, {"comments", count(), is::required}}).named("BoardTally"),
          object({{"ids", list(string(), 0, limits::listing_posts), is::required}, {"more", flag(), is::required}})
              .named("PostListing"),
          object({{"changes", count(), is::required}}).named("BoardBanChanges")};
}

Refusal check_together(const Value& board) {
  if (!board["approval"].flag() || !board["public"].flag()) return {};
  return refused<Code::invalid_input, "publicQueue", "A public board can't have an approval queue.">();
}

WriteRoute settings_route() {
  return WriteRoute{"PATCH",
                    "/api/boards/:id",
                    "Change a board's settings",
                    Need::moderator,
                    change_of(fields()).named("BoardChange"),
                    {},
                    on_item<apply_settings>}
      .upkeep();
}

}  // namespace plenum::board
