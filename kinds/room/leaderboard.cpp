#include "kinds/room/leaderboard.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "common/encoding.h"
#include "kinds/agenda.h"
#include "kinds/room/limits.h"
#include "kinds/room/nicknames.h"
#include "kinds/room/parts.h"
#include "kinds/scores.h"

namespace plenum::room {
namespace {

enum class State : uint8_t { unnamed, pending, approved, hidden };

struct Player {
  Pseudonym id;
  std::string nickname;
  State state = State::unnamed;
  bool distrusted = false;
  Seq named_at = 0;
  // Over the scored quizzes.
  int64_t score = 0;
  int64_t correct = 0;
  int64_t answered = 0;
};

struct Quiz {
  bool is_scored() const { return closed && is_latest; }

  bool closed = false;
  bool is_latest = false;  // on the agenda, and not replaced by a later round
  bool was_shown = false;
  std::unordered_map<Player*, int64_t> points;
};

// `sign` is 1 to count an answer and -1 to take it back.
void credit(Player& player, int64_t points, int64_t sign) {
  player.score += sign * points;
  player.correct += points > 0 ? sign : 0;
  player.answered += sign;
}

State state_named(std::string_view name) {
  if (name == "approved") return State::approved;
  return name == "hidden" ? State::hidden : State::pending;
}

class Leaderboard : public Derivation {
 public:
  void node(std::string_view part, View changes) override {
    if (part.empty()) {
      if (changes["approval"].present()) approval_ = changes["approval"].flag();
    } else if (part == closed_part) {
      for (const auto quiz : changes.members()) set_flag(quiz_named(quiz.key), &Quiz::closed, quiz.value.flag());
    } else if (part == console_part) {
      if (changes["items"].present()) follow_agenda(changes["items"]);
    } else if (const Pseudonym id = player_in(part)) {
      update(player(id), changes);
    }
    changed_ = true;
  }

  void entry(LogIndex /*index*/, View entry, View /*replaced*/) override {
    const Answer answer = Answer::from(entry);
    Quiz& quiz = quiz_named(answer.quiz);
    Player& author = player(answer.player);
    const auto [held, is_first] = quiz.points.try_emplace(&author, 0);
    if (quiz.is_scored()) {  // only while being built
      if (!is_first) credit(author, held->second, -1);
      credit(author, answer.points, 1);
      changed_ = scores_changed_ = true;
    }
    held->second = answer.points;
  }

  bool publish(Output& output) override {
    if (!std::exchange(changed_, false)) return true;
    output.node(leaderboard_part, leaderboard());
    output.node(players_part, waiting());
    return true;
  }

  size_t workload() const override { return scores_changed_ ? players_.size() : 0; }

  Result<Value> ask(View question) override {
    rank_players();
    const auto found = players_.find(Pseudonym::from(from_hex(question["player"].text()).value_or("")));
    const Player asked = found == players_.end() ? Player() : found->second;
    Value standing = Value::object({{"score", asked.score}, {"correct", asked.correct}, {"players", ranked_.size()}});
    if (asked.answered > 0) standing.add("rank", rank_of(asked));
    return standing;
  }

  Value leaderboard() {
    rank_players();
    Value top = Value::array();
    for (const Player* ranked : std::span(ranked_).first(std::min(ranked_.size(), limits::leaderboard_rows))) {
      top.push(row_of(*ranked));
    }
    const auto closed = std::ranges::count_if(quizzes_, [](const auto& quiz) {
      return quiz.second.is_scored() && (quiz.second.was_shown || !quiz.second.points.empty());
    });
    return Value::object({{"quizzes", closed}, {"players", ranked_.size()}, {"top", top}});
  }

  Value waiting() const {
    Value oldest = Value::array();
    for (auto next = pending_.begin(); next != pending_.end() && oldest.size() < limits::pending_shown; ++next) {
      oldest.push(next->second);
    }
    return Value::object({{"count", nicknames_}, {"waiting", pending_.size()}, {"pending", oldest}});
  }

 private:
  Player& player(const Pseudonym& id) { return players_.try_emplace(id, Player{id}).first->second; }

  Quiz& quiz_named(std::string_view id) {
    const auto found = quizzes_.find(id);
    return found != quizzes_.end() ? found->second : quizzes_[std::string(id)];
  }

  void set_flag(Quiz& quiz, bool Quiz::*flag, bool value) {
    const bool was_scored = quiz.is_scored();
    quiz.*flag = value;
    if (quiz.is_scored() == was_scored) return;
    for (const auto& [author, points] : quiz.points) credit(*author, points, was_scored ? -1 : 1);
    scores_changed_ = true;
  }

  void follow_agenda(View items) {
    std::set<std::string_view> latest;
    for (const View item : items.items()) {
      latest.insert(item["id"].text());
      quiz_named(item["id"].text()).was_shown = item["shown"].flag() || item["withdrawn"].flag();
    }
    for (const View item : items.items()) latest.erase(item["previous"].text());
    for (auto& [id, quiz] : quizzes_) set_flag(quiz, &Quiz::is_latest, latest.contains(id));
  }

  void update(Player& player, View changes) {
    if (player.state != State::unnamed) --nicknames_;
    if (player.state == State::pending) pending_.erase(pending_.find({player.named_at, player.nickname}));
    if (changes["nickname"].present()) player.nickname = changes["nickname"].text();
    if (changes["_namedAt"].present()) player.named_at = changes["_namedAt"].natural();
    if (changes["_distrusted"].present()) player.distrusted = changes["_distrusted"].flag();
    if (changes["state"].present() || player.state == State::unnamed) {
      player.state = state_named(changes["state"].text());
    }
    if (player.nickname.empty()) player.state = State::unnamed;
    if (player.state != State::unnamed) ++nicknames_;
    if (player.state == State::pending) pending_.emplace(player.named_at, player.nickname);
  }

  void rank_players() {
    if (!std::exchange(scores_changed_, false)) return;
    ranked_.clear();
    for (const auto& [id, player] : players_) {
      if (player.answered > 0) ranked_.push_back(&player);
    }
    std::ranges::sort(ranked_, [](const Player* left, const Player* right) {
      return left->score != right->score ? left->score > right->score : left->id.view() < right->id.view();
    });
  }

  int64_t rank_of(const Player& player) const {
    const auto is_ahead = [&](const Player* other) { return other->score > player.score; };
    return std::ranges::partition_point(ranked_, is_ahead) - ranked_.begin() + 1;
  }

  Value row_of(const Player& player) const {
    const bool approved = player.state == State::approved;
    Value row = Value::object({{"player", to_hex(player.id.view())}});
    if (approved || (player.state == State::pending && !approval_ && !player.distrusted)) {
      row.add("nickname", player.nickname);
    }
    row.add("approved", approved).add("score", player.score).add("correct", player.correct);
    return row.add("rank", rank_of(player));
  }

  std::unordered_map<Pseudonym, Player, Pseudonym::Hash> players_;  // its elements never move
  std::map<std::string, Quiz, std::less<>> quizzes_;
  std::multiset<std::pair<Seq, std::string>> pending_;
  std::vector<const Player*> ranked_;
  size_t nicknames_ = 0;
  bool approval_ = false;
  bool changed_ = true;
  bool scores_changed_ = false;
};

}  // namespace

void seed_leaderboard(Item& room) {
  Leaderboard empty;
  room.seed(leaderboard_part, empty.leaderboard());
  room.seed(players_part, empty.waiting());
}

void withdraw_nickname(Item& room, std::string_view nickname) {
  Value scores = room.node(leaderboard_part);
  Value top = Value::array();
  for (Value row : scores["top"].items()) {
    if (row["nickname"].text() == nickname) row.set("approved", false).erase("nickname");
    top.push(std::move(row));
  }
  if (top != scores["top"]) room.seed(leaderboard_part, scores.set("top", top));
  Value players = room.node(players_part);
  std::vector<Value> pending = players["pending"].items();
  if (std::erase(pending, Value(nickname)) > 0)
    room.seed(players_part, players.set("pending", Value::array_of(pending)));
}

std::unique_ptr<Derivation> make_leaderboard() { return std::make_unique<Leaderboard>(); }

std::vector<Shape> leaderboard_nodes() {
  using namespace shape;
  const Fields row{{"player", string(), is::required}, {"nickname", string(), 0, "absent while it is held or hidden"},
                   {"approved", flag(), is::required}, {"score", count(), is::required},
                   {"correct", count(), is::required}, {"rank", integer(1), is::required}};
  const Fields scores{
      {"quizzes", count(), is::required, "scored so far"},
      {"players", count(), is::required, "who answered one of them"},
      {"top", list(object(row).named("LeaderboardRow"), 0, limits::leaderboard_rows), is::required | is::erased}};
  const Fields players{{"count", count(), is::required, "of nicknames"},
                       {"waiting", count(), is::required, "neither approved nor hidden"},
                       {"pending", list(string(), 0, limits::pending_shown), is::required | is::erased}};
  return {object(scores).named("Leaderboard"), object(players).named("RoomPlayers")};
}

ReadRoute standing_route() {
  using namespace shape;
  const auto serve = [](const ExchangePointer& exchange) {
    exchange->read(exchange->query("me"), [exchange](View me) {
      exchange->ask(Stage::tabulator, exchange->id(), Value::object({{"player", me["player"].text()}}),
                    [exchange](View standing) { exchange->reply(Value(standing)); });
    });
  };
  const Fields standing{{"score", count(), is::required},
                        {"correct", count(), is::required},
                        {"players", count(), is::required},
                        {"rank", integer(1), 0, "once a quiz that they answered has closed"}};
  return {"/api/rooms/:id/standing", "The caller's score and rank", serve, object(standing).named("Standing")};
}

}  // namespace plenum::room
