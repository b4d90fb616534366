#include "cli/rehearse/phone.h"

#include <algorithm>
#include <utility>

#include "common/clock.h"

namespace plenum::rehearse {

Phone::Phone(Remote& remote, Audience& audience, size_t number)
    : remote_(remote),
      audience_(audience),
      number_(number),
      page_link_(remote),
      socket_(remote, [this](const Fault& fault) { stop(fault); }) {}

void Phone::arrive() {
  if (has_left_) return;
  arrived_ms_ = steady_ms();
  load(0);
}

void Phone::leave() {
  has_left_ = true;
  page_link_.close();
  socket_.close();
}

void Phone::load(size_t index) {
  if (index == audience_.page_paths.size()) {
    got_through(Step::page, arrived_ms_);
    return join();
  }
  page_link_.send(
      {.path = audience_.page_paths[index], .takes_compressed = true},
      [this, index](const HttpAnswer& answer) { answer.failure ? stop(*answer.failure) : load(index + 1); });
}

void Phone::join() {
  socket_.open("", [this](const Value& /*status*/) {
    const std::string& room = audience_.findings.room;
    socket_.watch(room, [this](const Value& fields) { follow(fields); });
    socket_.subscribe("poll/presence/" + room, Value::object({{"members", false}}), nullptr);
  });
}

void Phone::follow(const Value& room) {
  if (room["current"].is_null() || room["current"].text() == poll_) return;
  const bool is_first = poll_.empty();
  if (is_first) {
    const auto board =
        std::ranges::find(room["items"].items(), "board", [](const Value& item) { return item["type"].text(); });
    if (board != room["items"].items().end()) board_ = (*board)["id"].text();
    socket_.watch(board_, nullptr);
  } else {
    socket_.unwatch(poll_ + "/tally");
  }
  poll_ = room["current"].text();
  socket_.watch(poll_, [this, is_first](const Value& /*poll*/) { see_question(is_first); });
  socket_.watch(poll_ + "/tally", [this, is_first](const Value& tally) {
    const bool is_whole = !is_first && tally["voters"].natural() == audience_.plan.people;
    if (is_whole && reached_ < Step::count) got_through(Step::count, audience_.last_ballot_ms);
  });
  socket_.publish("poll/get", Value::object({{"node", poll_}, {"query", "me"}}), nullptr);
}

void Phone::see_question(bool is_first) {
  const Step step = is_first ? Step::question : Step::next_question;
  if (reached_ >= step) return;
  got_through(step, is_first ? arrived_ms_ : audience_.moved_on_ms);
  if (is_first) return vote(Step::ballot);
  remote_.after(audience_.thinking_ms * static_cast<int64_t>(number_) / static_cast<int64_t>(audience_.plan.people),
                [this] { vote(Step::next_ballot); });
}

void Phone::vote(Step step) {
  const int64_t sent_ms = audience_.last_ballot_ms = steady_ms();
  const Value ballot =
      Value::object({{"poll", poll_}, {"choice", Value::array({choice()})}, {"msgId", "ballot " + poll_}});
  socket_.publish("poll/vote", ballot, [this, step, sent_ms](const Value& /*receipt*/) {
    got_through(step, sent_ms);
    if (step == Step::ballot) number_ % Plan::people_per_asker == 0 ? ask() : settle();
  });
}

void Phone::ask() {
  socket_.watch(board_ + "/tally", nullptr);
  socket_.watch(board_ + "/top", nullptr);
  const Value post = Value::object({{"text", "Can you hear me from seat " + std::to_string(number_ + 1) + '?'}});
  socket_.publish("poll/put",
                  Value::object({{"method", "POST"}, {"path", "/api/boards/" + board_ + "/posts"}, {"body", post}}),
                  [this, sent_ms = steady_ms()](const Value& /*posted*/) {
                    got_through(Step::post, sent_ms);
                    settle();
                  });
}

void Phone::got_through(Step step, int64_t since_ms) {
  reached_ = std::max(reached_, step);
  audience_.findings.times_ms[step].push_back(steady_ms() - since_ms);
}

void Phone::settle() {
  if (!std::exchange(is_settled_, true)) ++audience_.settled;
}

void Phone::stop(const Fault& fault) {
  audience_.findings.add_problem(fault, 1);
  settle();
  leave();
}

}  // namespace plenum::rehearse
