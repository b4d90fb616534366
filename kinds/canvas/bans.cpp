#include "kinds/canvas/bans.h"

#include "kinds/canvas/limits.h"
#include "kinds/canvas/rollback.h"
#include "kinds/canvas/surface.h"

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

}  // namespace

bool is_banned(const Item& item, const Pseudonym& painter) { return item.record(ban_key(painter)).has_value(); }

Refusal validate_ban(Validation& validation) {
  Input& input = validation.input;
  const Pseudonym painter = parse_painter(input.any("painter").text());
  if (!painter) input.refuse("painter must be 20 hexadecimal digits, as a pixel's history gives them.");
  validation.out.array(3).bytes(painter.view()).flag(input.flag("banned").value_or(true));
  validation.out.flag(input.flag("rollBack").value_or(false));
  return input.finish();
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
