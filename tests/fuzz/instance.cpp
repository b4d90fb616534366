#include "tests/fuzz/instance.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <absl/strings/str_replace.h>

#include <array>
#include <future>
#include <thread>

#include "common/accounts.h"
#include "common/json.h"
#include "gateway/run.h"
#include "gateway/socket/frames.h"
#include "storage/run.h"
#include "tabulator/run.h"
#include "validator/run.h"

namespace plenum::fuzzing {
namespace {

constexpr size_t inputs_per_items = 300;

struct Sample {
  std::string_view name;  // as long as an id, so that it can stand in msgpack
  const char* path;
  std::string_view settings;
};

constexpr Sample samples[] = {
    {"pMULTIPLE_______", "/api/polls", R"({"title":"A","options":["a","b","c"],"kind":"multiple","public":true})"},
    {"pRANKED_________", "/api/polls", R"({"title":"A","options":["a","b","c"],"kind":"ranked"})"},
    {"pWORDS__________", "/api/polls", R"({"title":"A","kind":"words"})"},
    {"pINVITE_________", "/api/polls", R"({"title":"A","options":["a","b"],"voting":"invite"})"},
    {"bBOARD__________", "/api/boards", R"({"title":"A"})"},
    {"cCANVAS_________", "/api/canvases", R"({"title":"A","width":16,"height":16,"cooldownSeconds":0})"},
    {"rROOM___________", "/api/rooms", R"({"title":"A"})"},
};

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  ensure(value != nullptr, "run the fuzzers with scripts/fuzz");
  return value;
}

// A stage's `run` builds it on the stack and runs the loop, so each is started from the first turn of the one before.
void serve(const Settings& settings, std::promise<void>& listening) {
  EventLoop loop;
  for (const auto run : {run_validator, run_storage, run_tabulator, run_indexer}) {
    loop.after(0, [&, run] { run(loop, settings); });
  }
  loop.after(0, [&] { listening.set_value(); });
  run_gateway(loop, settings);
}

}  // namespace

// A mask of zeros leaves the payload as it is.
std::string frame_of(std::string_view message) {
  std::string frame(websocket::longest_header_size, '\0');
  frame.resize(websocket::write_text_header(frame.data(), message.size()));
  frame[1] = static_cast<char>(frame[1] | 0x80);
  return frame.append(4, '\0').append(message);
}

std::string socket_opening() {
  return "GET /socketcluster/ HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
         "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n" +
         frame_of(R"({"event":"#handshake","cid":1})");
}

Link::Link(uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
  const linger reset_on_close{1, 0};  // or the ports would run out
  setsockopt(socket_.number(), SOL_SOCKET, SO_LINGER, &reset_on_close, sizeof reset_on_close);
  const int at_once = 1;
  setsockopt(socket_.number(), IPPROTO_TCP, TCP_NODELAY, &at_once, sizeof at_once);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  while (::connect(socket_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    ensure(errno == EINTR || errno == EALREADY || errno == EISCONN, "the gateway takes no connections");
    if (errno == EISCONN) break;
  }
}

void Link::send(std::string_view bytes) { ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL); }

const std::string& Link::read_until(std::string_view text) {
  std::array<char, 16384> bytes;
  while (text.empty() || received_.find(text) == std::string::npos) {
    const ssize_t size = recv(socket_.number(), bytes.data(), bytes.size(), 0);
    if (size < 0 && errno == EINTR) continue;
    if (size <= 0) break;
    received_.append(bytes.data(), static_cast<size_t>(size));
  }
  return received_;
}

void Link::finish() {
  shutdown(socket_.number(), SHUT_WR);
  read_until("text/event-stream");
}

Instance& Instance::get() {
  static Instance instance;
  return instance;
}

Instance::Instance() : port_(static_cast<uint16_t>(std::stoi(from_environment("PLENUM_FUZZ_PORT")))) {
  settings_.data = from_environment("PLENUM_FUZZ_DATA");
  settings_.listen = "127.0.0.1:" + std::to_string(port_);
  settings_.diff_log_bytes = 256 * 1024;
  prepare_data_folder(settings_.data);
  std::promise<void> listening;
  std::thread(serve, std::cref(settings_), std::ref(listening)).detach();
  listening.get_future().wait();
  make_items();
}

std::string Instance::request(std::string_view method_and_path, std::string_view bearer, std::string_view body) const {
  Link link = connect();
  link.send(std::string(method_and_path) +
            " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer " + std::string(bearer) +
            "\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + std::string(body));
  return link.read_until();
}

Value Instance::post(const std::string& path, std::string_view bearer, std::string_view body) const {
  const std::string response = request("POST " + path, bearer, body);
  ensure(response.starts_with("HTTP/1.1 201"), "a sample item was refused");
  return *from_json(response.substr(response.find("\r\n\r\n")));
}

void Instance::make_items() {
  names_.clear();
  const std::string token(post("/api/voters", "", "")["token"].text());
  names_.emplace_back("VOTER", token);
  for (const Sample& sample : samples) {
    const Value item = post(sample.path, "", sample.settings);
    const std::string id(item["id"].text());
    names_.emplace_back(sample.name, id);
    names_.emplace_back("KEY:" + std::string(sample.name), item["hostKey"].text());
    if (id.starts_with('b')) post("/api/boards/" + id + "/posts", token, R"({"text":"First"})");
    if (id.starts_with('r')) {
      const Value inner = post("/api/rooms/" + id + "/items", item["hostKey"].text(),
                               R"({"type":"poll","title":"A","options":["a","b"]})");
      names_.emplace_back("pINROOM_________", inner["id"].text());
    }
  }
}

std::string Instance::fill(std::string_view input) {
  // The stages never stop, so static objects must outlive them. Registered last, this runs before any is destroyed.
  if (filled_ == 0) std::atexit([] { std::_Exit(EXIT_SUCCESS); });
  if (++filled_ % inputs_per_items == 0) make_items();
  return absl::StrReplaceAll(std::string(input), names_);
}

}  // namespace plenum::fuzzing
