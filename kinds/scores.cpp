#include "kinds/scores.h"

#include "common/packer.h"

namespace plenum {

Pseudonym player_of(const Secret& secret, std::string_view room, const VoterId& voter) {
  return Namer(secret, voter_purpose, room).name(voter.view());
}

Pseudonym relayed_player(const Secret& secret, std::string_view room, std::string_view name) {
  return Namer(secret, "relayed player", room).name(name);
}

Field relayed_name_field() {
  constexpr size_t most_characters = 200;
  return {"voter", shape::text({most_characters}), 0, "with a host key or a relay key: any name for the person"};
}

Answer Answer::from(View entry) {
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

}  // namespace plenum
