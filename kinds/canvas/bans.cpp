#include "kinds/canvas/bans.h"

#include "kinds/canvas/limits.h"
#include "kinds/canvas/rollback.h"
#include "kinds/canvas/surface.h"
#include "kinds/routes.h"

namespace plenum::canvas {
namespace {

constexpr std::string_view ban_prefix = "X";
std::string ban_key(const Pseudonym& painter) { return std::string(ban_prefix).append(painter.view()); }

void set_banned(Item& item, const Pseudonym& painter, bool banned) {
  if (banned == is_banned(item, painter)) return;
  if (banned) {
    item.put_record(ban_key(painter), "banned");
  } else {
    item.erase_record(ban_key(painter));
  }
  item.set("", Value::object({{"bans", item.fields()["bans"].integer() + (banned ? 1 : -1)}}));
}

Result<std::string> tidy_painter(std::string_view text, std::string_view field) {
  if (parse_painter(text)) return std::string(text);
  return refused<Code::invalid_input, "badPainter",
                 "{field} must be 20 hexadecimal digits, as a pixel's history gives them.">(field);
}

Refusal pack_ban(Validation& validation) {
  const View ban = validation.body;
  validation.out.array(3)
      .bytes(parse_painter(ban["painter"].text()).view())
      .value(ban["banned"])
      .value(ban["rollBack"]);
  return {};
}

Refusal apply_ban(Write& write) {
  const auto painter = Pseudonym::from(write.body.at(0).text());
  if (surface_of(write.item).last_change_of(painter).stamp == 0) {
    return refused<Code::not_found, "noSuchPainter",
                   "That painter has painted nothing on this canvas. Take one from a pixel's history.">();
  }
  set_banned(write.item, painter, write.body.at(1).flag());
  const bool done = !write.body.at(2).flag() || start_rollback(write.item, painter, write.now_ms);
  // The counts can't tell watchers to read again: one ban made and another lifted leave them as they were.
  write.item.set("", Value::object({{"banRevision", write.item.fields()["banRevision"].integer() + 1}}));
  write.answer.object(1).text("done").flag(done);
  return {};
}

}  // namespace

bool is_banned(const Item& item, const Pseudonym& painter) { return item.record(ban_key(painter)).has_value(); }

WriteRoute ban_route() {
  using namespace shape;
  const Fields ban{{"painter", spelled("painter", tidy_painter), is::required},
                   {"banned", flag(), 0, "", true},
                   {"rollBack", flag(), 0, "undoes all their pixels", false}};
  return WriteRoute{"POST",
                    "/api/canvases/:id/bans",
                    "Ban a painter, lift a ban, or roll back their pixels",
                    Need::moderator,
                    object(ban).named("CanvasBan"),
                    object({{"done", flag(), is::required, "`false` while a rollback goes on"}}),
                    on_item<apply_ban>}
      .packed_by(pack_ban)
      .upkeep();
}

Result<Value> list_bans(const Query& query) {
  const View cursor = query.arguments["cursor"];
  const Pseudonym from = parse_painter(cursor.text());
  if (!cursor.is_null() && !from)
    return refused<Code::invalid_input, "badCursor", "cursor must come from the page before.">();
  Value page = Value::object();
  Value painters = Value::array();
  query.item.scan_records(ban_prefix, from.view(), [&](std::string_view key, std::string_view) {
    Value painter = painter_value(Pseudonym::from(key));
    if (painters.size() == limits::bans_per_page) {
      page.add("cursor", std::move(painter));
      return false;
    }
    painters.push(std::move(painter));
    return true;
  });
  page.add("painters", std::move(painters));
  return page;
}

}  // namespace plenum::canvas
