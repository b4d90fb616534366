#include "storage/replica/replica.h"

#include <rapidcheck.h>

#include <list>

#include "common/encoding.h"
#include "storage/replica/stream.h"
#include "tests/support/folder.h"
#include "tests/support/matchers.h"

namespace plenum::replica {
namespace {

using Messages = std::vector<std::string>;

const Signer& validator() {
  static const Signer signer(digest_of("validator"));
  return signer;
}

// A batch with no requests, which storage still applies and answers.
Delivery batch(uint64_t counter, bus::Lane lane = bus::Lane::writes, const std::string& seed = "seed") {
  const bus::RequestWriter<bus::SignedHead> requests;
  return {0, 0, bus::sign_batch(validator(), bus::packed(bus::SignedBatch{{7, lane, counter, 1000, seed}, requests}))};
}

// A replica on a real store, with a vector for its stream.
class Node {
 public:
  Node(Messages& stream, std::string name) : stream_(stream), name_(std::move(name)) { restart(); }
  Node(const Node&) = delete;

  void restart() {
    replica.reset();
    storage.reset();
    storage.emplace(folder.path, std::string(validator().public_key()), DiffLog::Bounds{1 << 20, 1 << 20},
                    &bookmark.emplace());
    replica.emplace(*storage, *bookmark, name_, from_key(random_bytes(8)) >> 1,
                    Replica::Wires{[this](std::string_view message) { stream_.emplace_back(message); },
                                   [this](Outcome& outcome) { answered += outcome.answers.size(); }});
    wanted_ = bookmark->reread_from;
  }

  void append(int64_t now_ms) { replica->pump(now_ms); }
  void exchange(int64_t now_ms) {
    append(now_ms);
    for (; wanted_ <= stream_.size(); ++wanted_) replica->take_message(wanted_, stream_[wanted_ - 1], now_ms);
    replica->pump(now_ms);
  }

  TemporaryFolder folder;
  std::optional<Bookmark> bookmark;
  std::optional<Storage> storage;
  std::optional<Replica> replica;
  size_t answered = 0;

 private:
  Messages& stream_;
  std::string name_;
  Position wanted_ = 1;
};

struct Trio {
  Messages stream;
  Node first{stream, "first"};
  Node second{stream, "second"};
  Node third{stream, "third"};

  // The first applies a batch of its own making in place of the stream's.
  void lead_first_astray() {
    const Delivery stray = batch(0, bus::Lane::writes, "stray");
    first.storage->process({&stray, 1});
    second.replica->take_batch(batch(0));
    second.exchange(1000);
  }
};

TEST_CASE_METHOD(Trio, "A replica answers neither a write nor a read until the stream gives its entry back") {
  first.replica->take_batch(batch(0, GENERATE(bus::Lane::writes, bus::Lane::reads)));
  first.append(1000);
  CHECK(first.answered == 0);
  first.exchange(1001);
  second.exchange(1001);
  CHECK(first.answered == 1);
  CHECK(second.answered == 0);
}

TEST_CASE_METHOD(Trio, "A replica stops serving when nothing of its own comes back") {
  first.exchange(1000);
  CHECK(first.replica->is_serving(2000));
  for (int64_t now_ms = 1500; now_ms <= 5000; now_ms += 500) first.append(now_ms);
  CHECK_FALSE(first.replica->is_serving(5000));
  first.exchange(5000);
  CHECK(first.replica->is_serving(5000));
}

TEST_CASE_METHOD(Trio, "A batch that two replicas append is applied once, also over a restart") {
  for (Node* node : {&first, &second}) {
    node->replica->take_batch(batch(0));
    node->exchange(1000);
  }
  first.restart();
  for (Node* node : {&first, &second, &third}) {
    node->exchange(2000);
    CHECK(node->bookmark->claim().batches == 1);
    CHECK(node->bookmark->claim().digest == first.bookmark->claim().digest);
  }
  CHECK(second.answered == 1);
}

TEST_CASE_METHOD(Trio, "A replica that differs from both its peers stops, and they go on") {
  lead_first_astray();
  for (const int64_t now_ms : {2000, 3000}) {
    second.exchange(now_ms);
    third.exchange(now_ms);
  }
  CHECK_THROWS_WITH(first.exchange(3000), has_text("differs from second and third"));
  for (Node* node : {&second, &third}) {
    node->exchange(3500);
    CHECK(node->replica->is_serving(3500));
  }
}

TEST_CASE_METHOD(Trio, "Of two replicas that differ, neither serves until a third decides") {
  lead_first_astray();
  for (const int64_t now_ms : {2000, 3000}) {
    first.exchange(now_ms);
    second.exchange(now_ms);
  }
  CHECK_FALSE(first.replica->is_serving(3000));
  CHECK_FALSE(second.replica->is_serving(3000));
  third.exchange(3000);
  third.exchange(3500);
  second.exchange(3500);
  CHECK(second.replica->is_serving(3500));
}

TEST_CASE_METHOD(Trio, "A replica stops if the stream no longer holds the message that it applied last") {
  first.replica->take_batch(batch(0));
  first.exchange(1000);
  stream.clear();
  second.exchange(1000);
  first.restart();
  CHECK_THROWS_WITH(first.exchange(2000), has_text("message 1 of the stream is not the one"));
}

TEST_CASE("Parts that alternate and go missing join the same way, wherever a replica restarts") {
  REQUIRE(rc::check([] {
    std::map<std::pair<uint64_t, uint64_t>, std::string> sent;
    std::array<std::list<std::string>, 2> queues;
    for (uint64_t entry = 0; entry < 4; ++entry) {
      const size_t size = *rc::gen::element<size_t>(1, part_bytes, part_bytes + 1, 2 * part_bytes + 9);
      const std::string& bytes = sent[{entry % 2, entry}] = std::string(size - 1, static_cast<char>(entry)) + 'z';
      split(entry % 2, entry, bytes, [&](std::string_view message) { queues[entry % 2].emplace_back(message); });
    }
    const bool lossy = *rc::gen::arbitrary<bool>();
    Messages stream;
    while (!queues[0].empty() || !queues[1].empty()) {
      auto& queue = queues[queues[0].empty() ? 1 : queues[1].empty() ? 0 : *rc::gen::element(0, 1)];
      if (!lossy || *rc::gen::element(true, true, true, false)) stream.push_back(std::move(queue.front()));
      queue.pop_front();
    }

    Joiner steady;
    Joiner restarting;
    size_t joined = 0;
    for (Position position = 1; position <= stream.size(); ++position) {
      const auto entry = steady.take(position, stream[position - 1]);
      RC_ASSERT(restarting.take(position, stream[position - 1]).has_value() == entry.has_value());
      const bool is_intact = !entry || entry->bytes == sent.at({entry->incarnation, entry->number});
      RC_ASSERT(is_intact);
      joined += entry ? 1 : 0;
      const Position reread_from = std::exchange(restarting, {}).oldest_incomplete().value_or(position);
      for (Position again = reread_from; again <= position; ++again) restarting.take(again, stream[again - 1]);
    }
    RC_ASSERT(lossy || joined == sent.size());
  }));
}

TEST_CASE("Only NATS 2.10.23 and later can sync") {
  for (const char* version : {"2.10.23", "2.10.100", "2.11.0-RC.1", "3.0.0"}) CHECK(can_sync(version));
  for (const char* version : {"2.9.25", "2.10.3", "2.10.22", "1.99.99", "", "next"}) CHECK_FALSE(can_sync(version));
}

}  // namespace
}  // namespace plenum::replica
