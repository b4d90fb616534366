#include "tests/support/rules.h"

#include <deque>

#include "common/encoding.h"
#include "storage/storage.h"
#include "tests/support/connection.h"
#include "tests/support/folder.h"
#include "validator/validator.h"

namespace plenum {
namespace {

constexpr int64_t now_ms = 1'800'000'000'000;

}  // namespace

struct Rulebook::Stages {
  Value publish(std::string_view channel, Value message, std::string_view key, int voter) {
    if (!key.empty()) message.add("hostKey", key);
    client.caller.identity.voter = VoterId::from(digest_of(std::to_string(voter)).view().substr(0, sizeof(VoterId)));
    std::optional<Value> answer;
    client.publish(requests, channel, Packed(message), [&](const Result<Value>& result) {
      answer = result ? *result : Value::object({{"error", to_value(result.error())}});
    });
    for (requests.pump(); !steps.empty(); requests.pump()) {
      steps.front()();
      steps.pop_front();
    }
    return answer.value();
  }

  bool to_validator(std::string_view raw_batch) {
    steps.emplace_back([this, checked = validator.check(raw_batch, now_ms, to_key(++seeds))] {
      Document document;
      const auto verdict = bus::read<bus::Verdict>(document.unpack(checked.verdict));
      requests.lane(verdict.lane).take_verdict(verdict, checked.signed_batch);
    });
    return true;
  }

  bool to_storage(uint64_t settled_below, std::string_view batch) {
    const Delivery delivery{0, settled_below, std::string(batch)};
    steps.emplace_back([this, answers = storage.process({&delivery, 1}).answers.at(0)] {
      Document document;
      for (const auto answered : bus::List<bus::BatchAnswers>::read(document.unpack(answers))) {
        requests.lane(answered.lane).take_answers(answered);
      }
    });
    return true;
  }

  TemporaryFolder folder;
  Secret secret{digest_of("secret")};
  Signer signer{digest_of("validator")};
  Validator validator{secret, signer, {}};
  Storage storage{folder.path, std::string(signer.public_key()), {1 << 20, 3'600'000}};
  Clients clients;
  Requests requests{
      clients,
      secret,
      "/",
      {[this](std::string_view batch) { return to_validator(batch); },
       [this](uint64_t settled_below, std::string_view batch) { return to_storage(settled_below, batch); },
       [](auto&&...) {}, [] { return now_ms; }}};
  TestConnection client{clients};
  std::deque<std::function<void()>> steps;
  uint64_t seeds = 0;
};

Rulebook::Rulebook() : stages_(std::make_unique<Stages>()) {}

Rulebook::~Rulebook() = default;

Value Rulebook::put(std::string_view method, const std::string& path, const Value& body, std::string_view key,
                    int voter) {
  return stages_->publish("poll/put", Value::object({{"method", method}, {"path", path}, {"body", body}}), key, voter);
}

Value Rulebook::node(const std::string& id, std::string_view key) {
  const Value answer = stages_->publish("poll/get", Value::object({{"node", id}}), key, 0);
  return answer["error"].is_null() ? answer["fields"] : answer;
}

std::string outcome_of(const Value& answer) {
  const Value& error = answer["error"];
  return error.is_null() ? "accepted"
                         : std::string(error["reason"].text()) + ": " + std::string(error["message"].text());
}

}  // namespace plenum
