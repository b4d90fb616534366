#include "cli/demo.h"

#include <chrono>
#include <cstdio>
#include <stdexcept>

#include "cli/demo_audience.h"
#include "common/json.h"
#include "common/log.h"
#include "gateway/net/address.h"

namespace plenum {
namespace {

constexpr std::chrono::milliseconds step_interval{120};

constexpr std::string_view sample_items =
#include "demo_room.inc"
    ;

// The listener itself, since the public URL may not lead here yet. A wildcard stands for loopback.
std::string own_url_of(const Settings& settings) {
  const auto address = ListenAddress::parse(settings.listen);
  const std::string loopback = settings.listen.starts_with('[') ? "[::1]:" : "127.0.0.1:";
  return (settings.tls_cert.empty() ? "http://" : "https://") +
         (address.wildcard ? loopback + std::to_string(address.port) : settings.listen);
}

Value accepted(ApiAnswer answer) {
  if (answer.failure) throw std::runtime_error(answer.failure->message);
  return std::move(answer.body);
}

// The answer to the room's creation.
Value open_sample_room(ApiClient& api) {
  Value room = accepted(api.call("POST", "/api/rooms", Value::object({{"title", "Demo room"}, {"simulated", true}})));
  const std::string path = "/api/rooms/" + std::string(room["id"].text());
  const std::string_view key = room["hostKey"].text();
  const auto items = from_json(sample_items);
  ensure(static_cast<bool>(items), "the sample items are not JSON");
  Value ids = Value::array();
  for (const Value& item : items->items()) ids.push(accepted(api.call("POST", path + "/items", item, key))["id"]);
  accepted(api.call("PATCH", path, Value::object({{"current", ids.at(0)}}), key));
  return room;
}

void print_links(const Value& room, const std::string& base_url) {
  const std::string page = base_url + std::string(room["id"].text());
  std::string text = "\nDemo room, with a simulated audience:\n";
  text += "  Console    " + page + "/host#key=" + std::string(room["hostKey"].text()) + '\n';
  text += "  Projector  " + page + "/present\n";
  text += "  Join       " + base_url + "j/" + std::string(room["code"].text()) + '\n';
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

void run_demo(const std::stop_token& stop, ApiClient& api, const std::string& base_url) {
  const auto pause = [&] {
    std::this_thread::sleep_for(step_interval);
    return !stop.stop_requested();
  };
  while (api.call("GET", "/readyz").status != 200) {
    if (!pause()) return;
  }
  const Value room = open_sample_room(api);
  print_links(room, base_url);
  DemoAudience audience(api, std::string(room["id"].text()));
  while (pause()) audience.step();
}

}  // namespace

std::jthread start_demo(const Settings& settings) {
  return std::jthread([settings](const std::stop_token& stop) {
    try {
      // The certificate names the public host, and this is the process's own listener.
      ApiClient api(own_url_of(settings), {.authorities_file = settings.tls_cert, .checks_certificate = false});
      run_demo(stop, api, base_url_of(settings));
    } catch (const std::exception& failure) {
      log::error("demo failed", {{"reason", failure.what()}});
    }
  });
}

}  // namespace plenum
