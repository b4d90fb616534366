#include "kinds/room/answers.h"

#include <algorithm>

#include "common/csv.h"
#include "common/encoding.h"
#include "kinds/agenda.h"
#include "kinds/kind.h"
#include "kinds/room/limits.h"
#include "kinds/room/nicknames.h"
#include "kinds/scores.h"

namespace plenum::room {
namespace {

std::string header_row() {
  Csv csv;
  csv.start_file();
  for (const char* column : {"nickname", "player", "question", "round", "answer", "correct", "points"}) {
    csv.text(column);
  }
  return csv.end_row().take();
}

// Empty if the player has replaced that answer. Only an answer that is scored has points.
std::string row_of(const Query& query, const Item& quiz, int64_t round, bool is_scored, const Answer& answer) {
  const Value chosen = ask_item(query.world, quiz, answer_query, Value::object({{"index", answer.ballot}}))["answer"];
  if (chosen.is_null()) return {};
  Csv csv;
  csv.text(query.item.node(player_part(answer.player))["nickname"].text()).text(to_hex(answer.player.view()));
  csv.text(quiz.fields()["title"].text()).integer(round).text(chosen.text());
  csv.text(answer.points > 0 ? "yes" : "no");
  return (is_scored ? csv.integer(answer.points) : csv.text("")).end_row().take();
}

void send_answers(const ExchangePointer& exchange, uint64_t from) {
  exchange->read(exchange->query("answers").add("from", from), [=](View page) {
    if (from == 0) exchange->begin(csv_type, file_name_for(page["title"].text(), "answers.csv"));
    exchange->write(page["csv"].text(), [exchange, next = page["next"].natural()] {
      if (next == 0) return exchange->end();
      send_answers(exchange, next);
    });
  });
}

}  // namespace

Result<Value> answers_page(const Query& query) {
  if (!query.reader.is_host())
    return refused<Code::forbidden, "hostOnly", "Exporting answers needs the room's host key.">();
  const Item& room = query.item;
  auto next = static_cast<LogIndex>(std::min<uint64_t>(query.arguments["from"].natural(), room.log_size()));
  const uint64_t until = std::min<uint64_t>(next + limits::answers_per_page, room.log_size());
  const Value closed = room.node(closed_part);
  Agenda agenda(room);
  Document document;
  std::string rows = next == 0 ? header_row() : "";
  for (; next < until && rows.size() < limits::export_page_bytes; ++next) {
    const Answer answer = Answer::from(document.unpack(room.entry(next).packed));
    const Slot* slot = agenda.find(answer.quiz);
    const Item* quiz = slot != nullptr ? query.world.find(slot->id) : nullptr;
    if (quiz == nullptr || !quiz->fields()["closed"].flag()) continue;
    rows +=
        row_of(query, *quiz, slot->round, closed[answer.quiz].flag() && agenda.next_round(*slot) == nullptr, answer);
  }
  Value page = Value::object({{"csv", rows}, {"title", room.fields()["title"]}});
  if (next < room.log_size()) page.add("next", next);
  return page;
}

ReadRoute answers_route() {
  return {"/api/rooms/:id/answers.csv", "Each player's answers to the closed quizzes",
          [](const ExchangePointer& exchange) { send_answers(exchange, 0); }, file("text/csv")};
}

}  // namespace plenum::room
