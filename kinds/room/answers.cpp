#include "kinds/room/answers.h"

#include <algorithm>

#include "common/csv.h"
#include "common/encoding.h"
#include "common/packer.h"
#include "kinds/agenda.h"
#include "kinds/poll/quiz.h"
#include "kinds/room/limits.h"
#include "kinds/room/nicknames.h"
#include "kinds/room/parts.h"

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
std::string row_of(const Item& room, const Item& quiz, int64_t round, bool is_scored, const Answer& answer) {
  const auto chosen = poll::standing_answer(quiz, answer.ballot);
  if (!chosen) return {};
  Csv csv;
  csv.text(room.node(player_part(answer.player))["nickname"].text()).text(to_hex(answer.player.view()));
  csv.text(quiz.fields()["title"].text()).integer(round).text(*chosen);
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

Answer read_answer(View entry) {
  return {Pseudonym::from(entry.at(0).text()), entry.at(1).text(), static_cast<LogIndex>(entry.at(2).integer()),
          entry.at(3).integer()};
}

void record_quiz(Item& room, bool is_shown) {
  room.set("", Value::object({{"wantsNicknames", true}}));
  if (is_shown) room.set("", Value::object({{"hasQuiz", true}}));
}

void record_answer(Item& room, const Answer& answer) {
  Packer entry;
  entry.array(4).bytes(answer.player.view()).text(answer.quiz).integer(answer.ballot).integer(answer.points);
  room.append(entry.view());
}

void record_closing(Item& room, std::string_view quiz) { room.set(closed_part, Value::object().add(quiz, true)); }

void forget_quiz(Item& room, std::string_view item) {
  if (room.node(closed_part)[item].flag()) room.set(closed_part, Value::object().add(item, nullptr));
}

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
    const Answer answer = read_answer(document.unpack(room.entry(next).packed));
    const Slot* slot = agenda.find(answer.quiz);
    const Item* quiz = slot != nullptr ? query.world.find(slot->id) : nullptr;
    if (quiz == nullptr || !quiz->fields()["closed"].flag()) continue;
    rows += row_of(room, *quiz, slot->round, closed[answer.quiz].flag() && agenda.next_round(*slot) == nullptr, answer);
  }
  Value page = Value::object({{"csv", rows}, {"title", room.fields()["title"]}});
  if (next < room.log_size()) page.add("next", next);
  return page;
}

void serve_answers(const ExchangePointer& exchange) { send_answers(exchange, 0); }

}  // namespace plenum::room
