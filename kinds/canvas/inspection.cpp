#include "kinds/canvas/inspection.h"

#include <algorithm>

#include "common/clock.h"
#include "common/csv.h"
#include "common/encoding.h"
#include "kinds/canvas/bans.h"
#include "kinds/canvas/limits.h"
#include "kinds/canvas/painting.h"
#include "kinds/canvas/rollback.h"
#include "kinds/canvas/surface.h"

namespace plenum::canvas {
namespace {

Value history_row(const Item& item, Stamp stamp, const Change& change) {
  return Value::object({{"index", stamp - 1},
                        {"action", name_of(change.action)},
                        {"color", color_value(change.color)},
                        {"painter", painter_value(change.painter)},
                        {"at", format_time(change.time_ms)},
                        {"undone", is_undone(item, stamp, change)}});
}

void reply_with_page(const ExchangePointer& exchange, std::string_view query) {
  Value request = exchange->query(query);
  request.patch(exchange->parameters());
  reply_with_read(exchange, request);
}

void begin_csv(Exchange& exchange, std::string_view title, Csv& csv) {
  exchange.begin(csv_type, file_name_for(title, "history.csv"));
  csv.start_file();
  for (const char* column : {"index", "time", "action", "x", "y", "color", "painter"}) csv.text(column);
  csv.end_row();
}

// The file ends with the page that covers the history as it was at the start, however fast people paint.
void send_csv(const ExchangePointer& exchange, int64_t after, int64_t until) {
  exchange->read(exchange->query("_csv").add("after", after), [exchange, after, until](View page) {
    Csv heading;
    if (after == 0) begin_csv(*exchange, page["title"].text(), heading);
    const int64_t last = after == 0 ? page["stamp"].integer() : until;
    const int64_t reached = page["reached"].integer();
    exchange->write(heading.take().append(page["rows"].text()), [exchange, reached, last] {
      if (reached < last) return send_csv(exchange, reached, last);
      exchange->end();
    });
  });
}

// With {"x", "y", "cursor"}.
Result<Value> pixel_history(const Query& query) {
  const View x = query.arguments["x"];
  const View y = query.arguments["y"];
  if (x.type() != Type::integer || y.type() != Type::integer) {
    return refused<Code::invalid_input, "badParameter", "x and y are required, and must be whole numbers.">();
  }
  Surface& surface = surface_of(query.item);
  if (auto refusal = surface.settings().check_inside(x.integer(), y.integer())) return *refusal;
  const auto pixel = static_cast<Pixel>(x.integer() + surface.settings().width * y.integer());
  const Register now = surface.at(pixel);
  History history(query.item);

  Stamp stamp = now.stamp;
  if (const View cursor = query.arguments["cursor"]; !cursor.is_null()) {
    const int64_t from = from_decimal(cursor.text()).value_or(0);
    if (from < 1 || from > now.stamp || history.at(static_cast<Stamp>(from)).pixel != pixel) {
      return refused<Code::invalid_input, "badCursor", "cursor must come from the page before, for the same pixel.">();
    }
    stamp = static_cast<Stamp>(from);
  }
  Value rows = Value::array();
  while (stamp != 0 && rows.size() < limits::history_rows_per_page) {
    const Change change = history.at(stamp);
    rows.push(history_row(query.item, stamp, change));
    stamp = change.under;
  }
  const Stamp shown = shown_change(history, now.stamp);
  Value page = Value::object({{"color", color_value(now.color)},
                              {"painter", shown != 0 ? painter_value(history.at(shown).painter) : Value()},
                              {"history", rows}});
  if (stamp != 0) page.add("cursor", std::to_string(stamp));
  return page;
}

// With {"after"}, a stamp: {"rows", "reached", "stamp"}.
Result<Value> csv_page(const Query& query) {
  if (!query.reader.is_host()) return refused<Code::forbidden, "hostOnly", "Reading this takes the host's key.">();
  const Item& item = query.item;
  const int64_t width = item.fields()["width"].integer();
  auto reached = static_cast<Stamp>(std::clamp<int64_t>(query.arguments["after"].integer(), 0, item.log_size()));
  Csv csv;
  History(item).scan(reached, limits::export_rows_per_page, [&](Stamp stamp, const Change& change) {
    csv.integer(stamp - 1).text(format_time(change.time_ms)).text(name_of(change.action));
    csv.integer(change.pixel % width).integer(change.pixel / width).text(color_value(change.color).text());
    csv.name(painter_value(change.painter).text()).end_row();
    reached = stamp;
  });
  return Value::object(
      {{"rows", csv.take()}, {"reached", reached}, {"stamp", item.log_size()}, {"title", item.fields()["title"]}});
}

template <Result<Value> (*answer)(const Query&)>
Result<Value> for_moderators(const Query& query) {
  if (query.reader.moderates()) return answer(query);
  return refused<Code::forbidden, "moderatorOnly", "Reading this takes the host's or a moderator's key.">();
}

}  // namespace

std::vector<NamedQuery> inspection_queries() {
  return {{"pixel", for_moderators<pixel_history>}, {"bans", for_moderators<list_bans>}, {"_csv", csv_page}};
}

std::vector<ReadRoute> inspection_routes() {
  using namespace shape;
  const Field cursor{"cursor", string(), 0, "leads from one page to the next"};
  const Fields paint{{"color", color_shape().or_null(), is::required}, {"painter", string().or_null(), is::required}};
  const Fields change =
      paint + Fields{{"index", count(), is::required},
                     {"action", one_of({name_of(Action::paint), name_of(Action::fill), name_of(Action::rollback)}),
                      is::required},
                     {"at", time(), is::required},
                     {"undone", flag(), is::required}};
  const Fields history =
      paint + Fields{{"history", list(object(change).named("PixelChange")), is::required}, cursor, seq_field()};
  return {
      {"/api/canvases/:id/pixel", "The painter and history of one pixel",
       [](const ExchangePointer& exchange) { reply_with_page(exchange, "pixel"); },
       object(history).named("PixelHistory"), object(position_fields() + Fields{cursor})},
      {"/api/canvases/:id/bans", "The banned painters",
       [](const ExchangePointer& exchange) { reply_with_page(exchange, "bans"); },
       object({{"painters", list(string()), is::required}, cursor, seq_field()}).named("CanvasBans"), object({cursor})},
      {"/api/canvases/:id/history.csv", "Every change to a canvas",
       [](const ExchangePointer& exchange) { send_csv(exchange, 0, 0); }, file("text/csv")},
  };
}

}  // namespace plenum::canvas
