#include "cli/rehearse/host.h"

#include "common/clock.h"
#include "common/encoding.h"
#include "common/json.h"

namespace plenum::rehearse {
namespace {

constexpr int64_t retry_pause_ms = 250;

bool claims_account(std::string_view token) {
  token.remove_prefix(token.find('.') + 1);
  const auto claims = from_json(from_base64url(token.substr(0, token.find('.'))).value_or(""));
  return claims && !(*claims)["account"].is_null();
}

}  // namespace

Host::Host(Remote& remote, std::string token)
    : remote_(remote), token_(std::move(token)), socket_(remote, [this](const Fault& fault) { failure_ = fault; }) {}

void Host::sign_in() {
  if (!claims_account(token_)) {
    throw Halt{{"noAccount", token_.empty() ? "No token was given." : "This token is not an account's."}};
  }
  failure_.reset();
  const Value status = answer_to([this](SocketClient::Then then) { socket_.open(token_, std::move(then)); });
  if (!status["isAuthenticated"].flag()) throw Halt{{"noAccount", std::string(status["authError"]["message"].text())}};
}

std::string Host::open_room() {
  const Value room = write("POST", "/api/rooms", Value::object({{"title", "Rehearsal"}, {"simulated", true}}));
  std::string id(room["id"].text());
  room_path_ = "/api/rooms/" + id;
  key_ = room["hostKey"].text();
  return id;
}

std::string Host::add_item(Value settings) {
  return std::string(write("POST", room_path_ + "/items", std::move(settings))["id"].text());
}

void Host::show(const std::string& item) { write("PATCH", room_path_, Value::object({{"current", item}})); }

void Host::watch(const std::string& node, Value& fields) {
  socket_.watch(
      node, [&fields](const Value& latest) { fields = latest; }, Value::object({{"hostKey", key_}}));
}

void Host::delete_room() {
  const int64_t deadline_ms = steady_ms() + patience_ms;
  for (;;) {
    try {
      if (!socket_.is_open()) sign_in();
      write("DELETE", room_path_, Value::object());
      return;
    } catch (const Halt& halt) {
      if (halt.fault.reason == "noSuchNode") return;  // an earlier try did it
      if (steady_ms() > deadline_ms) throw;
      remote_.run_until([] { return false; }, retry_pause_ms);
    }
  }
}

Value Host::write(std::string_view method, const std::string& path, Value body) {
  Value request = Value::object({{"method", method}, {"path", path}, {"body", std::move(body)}});
  if (!key_.empty()) request.add("hostKey", key_);
  return answer_to([&](SocketClient::Then then) { socket_.publish("poll/put", request, std::move(then)); });
}

Value Host::answer_to(const std::function<void(SocketClient::Then)>& ask) {
  std::optional<Value> answer;
  ask([&answer](const Value& given) { answer = given; });
  remote_.run_until([&] { return answer || failure_; }, patience_ms);
  if (answer) return *answer;
  socket_.close();
  throw Halt{failure_.value_or(Fault::of_silence())};
}

}  // namespace plenum::rehearse
