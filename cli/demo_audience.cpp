#include "cli/demo_audience.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace plenum {
namespace {

constexpr size_t audience_size = 60;
// A demo that is left running stops writing.
constexpr size_t most_turns_per_item = 2000;
constexpr size_t steps_per_board_turn = 8;

constexpr std::array animals{"Otter", "Heron", "Lynx",  "Gecko", "Puffin", "Marten", "Ibis", "Tapir",
                             "Newt",  "Finch", "Okapi", "Stoat", "Wren",   "Bison",  "Koi"};
constexpr std::array words{"curious", "awake",    "hungry",  "excited", "calm",    "sleepy", "ready",
                           "focused", "cheerful", "puzzled", "hopeful", "chatty",  "late",   "inspired",
                           "cold",    "brave",    "busy",    "relaxed", "nervous", "lucky"};
constexpr std::array questions{
    "Will the slides be shared afterwards?",  "Does this work without an internet connection?",
    "How many people can join one room?",     "Can the host see how I voted?",
    "How is a tie in a ranked poll broken?",  "Can I export the results to a spreadsheet?",
    "What happens if my phone goes to sleep?"};
constexpr std::array rainbow{"#E5484D", "#F76B15", "#FFC53D", "#30A46C", "#0090FF", "#8E4EC6"};

}  // namespace

void DemoAudience::step() {
  if (tokens_.size() < audience_size) join();
  if (tokens_.empty()) return;
  const Value room = api_.call("GET", "/api/rooms/" + room_).body;
  const bool boards_too = ++steps_ % steps_per_board_turn == 0;
  for (const Value& item : room["items"].items()) {
    const std::string_view type = item["type"].text();
    if (item["id"] == room["current"] || (type == "board" && boards_too)) {
      take_part(std::string(item["id"].text()), type);
    }
  }
}

void DemoAudience::join() {
  const std::string token(api_.call("POST", "/api/voters").body["token"].text());
  if (token.empty()) return;
  const size_t number = tokens_.size();
  const std::string nickname =
      std::string(animals[number % animals.size()]) + " bot " + std::to_string(number / animals.size() + 1);
  api_.call("PUT", "/api/rooms/" + room_ + "/nickname", Value::object({{"nickname", nickname}}), token);
  tokens_.push_back(token);
}

void DemoAudience::take_part(const std::string& item, std::string_view type) {
  const size_t turn = turns_[item]++;
  if (turn >= most_turns_per_item) return;
  if (type == "poll") vote(item, turn);
  if (type == "board") discuss(item, turn);
  if (type == "canvas") paint(item, turn);
}

void DemoAudience::vote(const std::string& poll_id, size_t turn) {
  const std::string path = "/api/polls/" + poll_id;
  const Value poll = api_.call("GET", path).body;
  if (poll["closed"].flag() || (turn >= audience_size && !poll["changeable"].flag())) return;
  Value ballot = poll["options"].size() == 0 ? Value::object({{"text", words[favour(words.size())]}})
                                             : Value::object({{"choice", choose(poll)}});
  if (!poll["room"].is_null()) ballot.add("room", poll["room"]);
  api_.call("POST", path + "/votes", ballot, voter(turn));
}

Value DemoAudience::choose(const Value& poll) {
  std::vector<size_t> left(poll["options"].size());
  std::iota(left.begin(), left.end(), 0);
  if (poll["options"].at(0).text() == "1") std::ranges::reverse(left);  // a rating
  size_t wanted = std::max(poll["minChoices"].natural(), 1 + favour(poll["maxChoices"].natural()));
  if (!poll["method"].is_null()) wanted = left.size();
  Value choice = Value::array();
  while (choice.size() < wanted && !left.empty()) {
    const auto picked = left.begin() + static_cast<std::ptrdiff_t>(favour(left.size()));
    choice.push(*picked);
    left.erase(picked);
  }
  return choice;
}

void DemoAudience::discuss(const std::string& board, size_t turn) {
  std::vector<std::string>& posts = posts_[board];
  if (turn % 3 == 0 && turn / 3 < questions.size()) {
    const Value question = Value::object({{"text", questions[turn / 3]}});
    const Value posted = api_.call("POST", "/api/boards/" + board + "/posts", question, voter(turn)).body;
    if (!posted["id"].is_null()) posts.emplace_back(posted["id"].text());
  } else if (!posts.empty()) {
    api_.call("PUT", "/api/posts/" + posts[favour(posts.size())] + "/vote", Value::object({{"value", 1}}), voter(turn));
  }
}

// Together they paint stripes.
void DemoAudience::paint(const std::string& canvas_id, size_t turn) {
  const std::string path = "/api/canvases/" + canvas_id;
  const Value canvas = api_.call("GET", path).body;
  const size_t width = canvas["width"].natural();
  const size_t height = canvas["height"].natural();
  if (width == 0 || height == 0) return;
  const size_t y = random_() % height;
  const Value pixel =
      Value::object({{"x", random_() % width}, {"y", y}, {"color", rainbow[y * rainbow.size() / height]}});
  api_.call("POST", path + "/pixels", pixel, voter(turn));
}

size_t DemoAudience::favour(size_t count) {
  if (count == 0) return 0;
  const size_t first = random_() % count;
  return std::min<size_t>(first, random_() % count);
}

}  // namespace plenum
