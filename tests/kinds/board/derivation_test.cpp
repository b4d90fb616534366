#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include "common/clock.h"
#include "common/json.h"
#include "kinds/board/board.h"
#include "kinds/board/limits.h"
#include "kinds/board/sorts.h"
#include "kinds/board/vote.h"
#include "tests/support/catch.h"
#include "tests/support/generators.h"

namespace plenum::board {
namespace {

constexpr std::string_view board_id = "b000000000000000";

struct ModelPost {
  PostNumber parent = the_board;
  int64_t created_ms = 0;
  std::string status = "visible";
  bool approved = false;
  bool answered = false;
  TextVersion text_version = 0;
  std::map<int, int> votes;  // by voter, on the present text
};

// A board's whole state, with every count and listing worked out from scratch on each call.
struct Model {
  bool visible(PostNumber post) const { return posts.at(post).status == "visible"; }
  int votes(PostNumber post, int value) const {
    const auto& cast = posts.at(post).votes;
    return static_cast<int>(std::count_if(cast.begin(), cast.end(), [&](auto vote) { return vote.second == value; }));
  }
  std::vector<PostNumber> comments(PostNumber above, bool direct = false) const {
    std::vector<PostNumber> found;
    for (const auto& [number, post] : posts) {
      PostNumber at = post.parent;
      while (!direct && at > above) at = posts.at(at).parent;
      if (at == above && visible(number)) found.push_back(number);
    }
    return found;
  }

  Value tally(PostNumber post) const {
    const size_t replies = comments(post, true).size();
    if (post == the_board) return Value::object({{"posts", replies}, {"comments", comments(post).size()}});
    return Value::object({{"up", votes(post, 1)},
                          {"down", votes(post, -1)},
                          {"score", votes(post, 1) - votes(post, -1)},
                          {"replies", replies},
                          {"comments", comments(post).size()}});
  }

  double rank(std::string_view sort, PostNumber post) const {
    const double up = votes(post, 1);
    const double down = votes(post, -1);
    const double s = up - down;
    const double n = up + down;
    const double t = static_cast<double>(posts.at(post).created_ms) / 1000;
    const double z = 1.281551565545;
    if (sort == "new" || sort == "removed") return post;
    if (sort == "held") return -static_cast<double>(post);
    if (sort == "hot") return ((s > 0) - (s < 0)) * std::log10(std::max(std::abs(s), 1.0)) + t / 45000;
    if (sort == "best") return up == 0 ? 0 : (up + z * z / 2 - z * std::sqrt(up * down / n + z * z / 4)) / (n + z * z);
    if (sort == "controversial") return up * down == 0 ? 0 : std::pow(n, std::min(up, down) / std::max(up, down));
    if (sort == "discussed") return std::log10(static_cast<double>(comments(post).size()) + 1) + t / 45000;
    if (sort != "active") return s;
    const auto below = comments(post);
    return below.empty() ? t : static_cast<double>(posts.at(below.back()).created_ms) / 1000;
  }

  bool lists(PostNumber owner, std::string_view sort, PostNumber number) const {
    const ModelPost& post = posts.at(number);
    if (sort == "held" || sort == "removed") return post.status == sort;
    if (post.parent != owner) return false;
    if (sort == "open") return visible(number) && !post.answered;
    if (sort == "approved") return visible(number) && !post.answered && post.approved;
    return visible(number) || !comments(number).empty();
  }

  std::vector<PostNumber> order(PostNumber owner, std::string_view sort) const {
    std::multimap<double, PostNumber, std::greater<>> ranked;
    for (const auto& post : posts) {
      if (lists(owner, sort, post.first)) ranked.emplace(rank(sort, post.first), post.first);
    }
    std::vector<PostNumber> numbers;
    for (const auto& entry : ranked) numbers.push_back(entry.second);
    return numbers;
  }

  Value listing(PostNumber owner, std::string_view sort) const {
    const auto numbers = order(owner, sort);
    Value ids = Value::array();
    for (const PostNumber number : numbers) {
      if (ids.size() < limits::listing_posts) ids.push(id_for(board_id, number));
    }
    return Value::object({{"ids", ids}, {"more", numbers.size() > ids.size()}});
  }

  Value node(PostNumber number) const {
    const ModelPost& post = posts.at(number);
    return Value::object({{"createdAt", format_time(post.created_ms)},
                          {"parent", post.parent == the_board ? Value() : id_for(board_id, post.parent)},
                          {"status", post.status},
                          {"approved", mark(post.approved)},
                          {"answered", mark(post.answered)},
                          {"textVersion", post.text_version == 0 ? Value() : Value(post.text_version)}});
  }

  std::map<PostNumber, ModelPost> posts;
};

// Both stages' derivations, fed as the stages feed them, and the nodes that storage would hold.
class Derived : private Output {
 public:
  Derived() { restart(); }

  void post(PostNumber parent, int64_t after_ms = 1, const std::string& status = "visible") {
    const auto number = static_cast<PostNumber>(model.posts.size() + 1);
    model.posts[number] = {parent, now_ms_ += after_ms, status};
    feed_node(number, model.node(number));
  }

  void change(PostNumber number, const std::function<void(ModelPost&)>& edit) {
    const Value before = model.node(number);
    edit(model.posts.at(number));
    feed_node(number, before.changes_to(model.node(number)));
  }

  void vote(int voter, PostNumber number, int value) {
    ModelPost& post = model.posts.at(number);
    const Vote cast{{}, number, static_cast<int8_t>(value), post.text_version};
    Packer pair;
    cast.pack(pair.array(2));
    if (const auto last = last_votes_.find({voter, number}); last != last_votes_.end()) {
      last->second.pack(pair);
    } else {
      pair.null();
    }
    post.votes[voter] = value;
    last_votes_[{voter, number}] = cast;
    log_.push_back(pair.str());
    feed_entry(log_.size() - 1);
  }

  // Nodes come back in the order of their parts, so "-10" comes before its parent "-9".
  void restart() {
    stages_ = {kind().derive(Stage::tabulator, board_id), kind().derive(Stage::indexer, board_id)};
    std::map<std::string, PostNumber> parts;
    for (const auto& post : model.posts) parts[part_for(post.first)] = post.first;
    for (const auto& part : parts) feed_node(part.second, model.node(part.second));
    for (size_t index = 0; index < log_.size(); ++index) feed_entry(index);
  }

  // Returns the parts that were written.
  std::vector<std::string> publish(size_t room = SIZE_MAX) {
    room_ = room;
    for (const auto& stage : stages_) {
      const bool finished = stage->publish(*this);
      ensure(finished || full(), "a derivation stopped with room to spare");
    }
    return std::exchange(written_, {});
  }

  Result<Value> page(std::string_view sort, const Value& cursor, size_t limit) {
    const Value question = Value::object({{"owner", the_board}, {"sort", sort}, {"cursor", cursor}, {"limit", limit}});
    return stages_[1]->ask(Document().unpack(to_msgpack(question)));
  }

  // The first node that differs from the model, or "".
  std::string difference() const {
    const Model empty;
    for (PostNumber owner = the_board; owner <= model.posts.size(); ++owner) {
      const Value zero = owner == the_board ? empty.tally(owner) : Model{{{1, {}}}}.tally(1);
      if (!holds(part_for(owner, "tally"), model.tally(owner), zero)) return part_for(owner, "tally");
      for (size_t index = 0; index < sorts_of(owner); ++index) {
        std::string part = part_for(owner, sort_names[index]);
        if (!holds(part, model.listing(owner, sort_names[index]), empty.listing(the_board, "new"))) return part;
      }
    }
    return "";
  }

  Model model;

 private:
  bool holds(const std::string& part, const Value& expected, const Value& blank) const {
    return (nodes_.contains(part) ? nodes_.at(part) : blank) == expected;
  }
  void feed_node(PostNumber number, const Value& changes) {
    for (const auto& stage : stages_) stage->node(part_for(number), Document().unpack(to_msgpack(changes)));
  }
  void feed_entry(size_t index) {
    Document document;
    const View pair = document.unpack(log_[index]);
    for (const auto& stage : stages_) stage->entry(static_cast<LogIndex>(index), pair.at(0), pair.at(1));
  }
  void node(std::string_view part, const Value& fields) override { nodes_[written_.emplace_back(part)] = fields; }
  bool full() const override { return written_.size() >= room_; }
  const Signer& signer() const override { return signer_; }

  std::array<std::unique_ptr<Derivation>, 2> stages_;
  std::vector<std::string> log_;                           // each entry with the one that it replaces
  std::map<std::pair<int, PostNumber>, Vote> last_votes_;  // by voter and post
  std::map<std::string, Value> nodes_;
  std::vector<std::string> written_;
  size_t room_ = SIZE_MAX;
  int64_t now_ms_ = 1'800'000'000'000;
  Signer signer_{Digest()};
};

// Any change that a board's users can make.
void make_random_change(Derived& board) {
  const std::array<std::string, 6> statuses{"visible", "visible", "visible", "held", "removed", "deleted"};
  const auto count = static_cast<PostNumber>(board.model.posts.size());
  const int step = count == 0 ? 0 : below(18);
  if (step < 4) {
    board.post(below(2) == 0 ? the_board : below(count + 1), below(3) * below(20'000'000), statuses[below(4)]);
  } else if (step < 14) {
    board.vote(below(6), below(count) + 1, below(3) - 1);
  } else if (step < 17) {
    board.change(below(count) + 1, [&](ModelPost& post) {
      post.status = statuses[below(6)];
      post.approved = below(2) == 0;
      post.answered = below(4) == 0;
    });
  } else {
    board.change(below(count) + 1, [](ModelPost& post) {
      post.text_version += 2;
      post.votes.clear();
    });
  }
}

void take_random_step(Derived& board) {
  const int step = below(20);
  if (step < 17) {
    make_random_change(board);
  } else if (step < 19) {
    board.publish(below<size_t>(30));
  } else {
    board.restart();
  }
}

TEST_CASE("After any posts, votes, edits, removals, cut-off publications and restarts, a board equals a recount") {
  CHECK(rc::check([] {
    Derived board;
    for (int round = 0; round < 2; ++round) {
      for (int step = below(80); step > 0; --step) take_random_step(board);
      board.publish();
      const std::string wrong_node = board.difference();
      RC_LOG(wrong_node);
      RC_ASSERT(wrong_node.empty());
    }
  }));
}

TEST_CASE("A vote writes its post's tally and only the listings whose first page it changes") {
  Derived board;
  for (int count = 0; count < 120; ++count) board.post(the_board, 45'000'000);
  for (PostNumber post = 1; post <= 55; ++post) {
    for (int voter = 0; voter < 5; ++voter) board.vote(voter, post, voter < 4 ? 1 : -1);
  }
  board.publish();
  CHECK(board.difference().empty());

  board.vote(0, 60, 1);
  CHECK(board.publish() == std::vector<std::string>{"-60/tally"});
  board.vote(4, 1, 0);
  CHECK(board.publish() == std::vector<std::string>{"-1/tally", "/controversial"});
  CHECK(board.publish().empty());
  CHECK(board.difference().empty());
}

TEST_CASE("Cursors walk every listing of a board in its order, and belong to one sort") {
  Derived board;
  for (PostNumber post = 1; post <= 130; ++post) {
    board.post(the_board, post % 3);
    for (int voter = 0; voter < static_cast<int>(post % 5); ++voter) {
      board.vote(voter, post, (post + voter) % 3 ? 1 : -1);
    }
  }
  for (const std::string_view sort : sort_names) {
    std::vector<PostNumber> walked;
    Value cursor;
    do {
      const Value page = *board.page(sort, cursor, 13);
      for (const Value& post : page["posts"].items()) walked.push_back(static_cast<PostNumber>(post.integer()));
      cursor = page["next"];
    } while (!cursor.is_null());
    CHECK(walked == board.model.order(the_board, sort));
  }
  const Value next = (*board.page("top", {}, 10))["next"];
  CHECK_FALSE(board.page("hot", next, 10));
  CHECK_FALSE(board.page("top", "nonsense", 10));
  const Value last_id = id_for(board_id, board.model.order(the_board, "top")[9]);
  CHECK(to_json(*board.page("top", last_id, 10)) == to_json(*board.page("top", next, 10)));
}

// Someone who turns pages, and the posts that they have yet to get.
struct Reading {
  std::string_view sort;
  std::deque<PostNumber> ahead;
  Value cursor = {};
};

TEST_CASE("Whatever changes between their pages, each reader gets the order of their first, less the posts that left") {
  CHECK(rc::check([] {
    Derived board;
    for (int step = 0; step < 80; ++step) make_random_change(board);
    std::array<Reading, 3> readings;
    for (int turn = 0; turn < 30; ++turn) {
      auto& [sort, ahead, cursor] = readings[below(readings.size())];
      if (cursor.is_null()) {
        sort = sort_names[below(sort_names.size())];
        const auto order = board.model.order(the_board, sort);
        ahead.assign(order.begin(), order.end());
      }
      const auto is_listed = [&board, name = sort](PostNumber post) {
        return board.model.lists(the_board, name, post);
      };
      std::vector<PostNumber> expected;
      for (; !ahead.empty() && expected.size() < 2; ahead.pop_front()) {
        if (is_listed(ahead.front())) expected.push_back(ahead.front());
      }
      const Value page = *board.page(sort, cursor, 2);
      cursor = page["next"];
      RC_ASSERT(to_json(page["posts"]) == to_json(Value::array_of(expected)));
      RC_ASSERT(cursor.is_null() == std::ranges::none_of(ahead, is_listed));
      for (int step = below(8); step > 0; --step) make_random_change(board);
    }
  }));
}

TEST_CASE("A page says when its reader's order is forgotten, and goes on from the same place in the present one") {
  Derived board;
  for (int count = 0; count < 4; ++count) board.post(the_board);
  const Value cursor = (*board.page("top", {}, 1))["next"];
  for (size_t change = 0; change < limits::remembered_standings; ++change) {
    board.vote(0, 4, change % 2 == 0 ? -1 : 1);
    REQUIRE(board.page("new", {}, 1));
  }
  CHECK(to_json(*board.page("top", cursor, 5)) == R"({"posts":[2,3,4],"next":null,"reordered":false})");

  SECTION("after too many changes") { board.vote(1, 4, 1); }
  SECTION("after a restart") { board.restart(); }
  const Value page = *board.page("top", cursor, 1);
  CHECK(page["reordered"].flag());
  CHECK(to_json(*board.page("top", page["next"], 5)) == R"({"posts":[3],"next":null,"reordered":false})");
}

TEST_CASE("A post has one spelling") {
  CHECK(post_at("-17") == 17);
  for (const char* part : {"", "-", "-0", "-07", "-+7", "--7", "-7x", "-7/", "-7/tally", "7", "-4294967303"}) {
    CHECK(post_at(part) == the_board);
  }
}

}  // namespace
}  // namespace plenum::board
