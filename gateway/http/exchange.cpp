#include "gateway/http/exchange.h"

#include <absl/strings/ascii.h>

#include "common/encoding.h"
#include "gateway/identities.h"
#include "gateway/limits/errands.h"
#include "gateway/pipeline/router.h"

namespace plenum {
namespace {

constexpr int most_failures = 10;

// RFC 6266. A client that reads only `filename`, such as curl, gets the name's ASCII.
std::string attachment_named(std::string_view file_name) {
  std::string ascii;
  std::string encoded;
  for (const char byte : file_name) {
    const bool is_plain = absl::ascii_isalnum(byte) || byte == '-' || byte == '.';
    if (is_plain && !(ascii.empty() && byte == '-')) ascii += byte;
    encoded += is_plain ? std::string(1, byte) : '%' + to_hex({&byte, 1});
  }
  return "attachment; filename=\"" + ascii + '"' + (ascii == encoded ? "" : "; filename*=UTF-8''" + encoded);
}

// It keeps its own copy of the request, because its reads go on if the client leaves.
class HttpExchange final : public Exchange, public std::enable_shared_from_this<HttpExchange> {
 public:
  HttpExchange(HttpSession& session, const Kind* kind, std::string_view id, Value parameters)
      : services_(session.services()),
        session_(session.handle()),
        kind_(kind),
        id_(id),
        caller_(session.caller),
        host_key_(session.host_key()),
        parameters_(std::move(parameters)) {}

  std::string_view id() const override { return id_; }
  const Value& parameters() const override { return parameters_; }
  std::string_view base_url() const override { return services_.base_url; }
  const Secret& secret() const override { return services_.secret; }
  std::string_view public_key(Stage stage) const override {
    return services_.identities.accounts().at(std::string(name_of(stage)))->public_key;
  }
  std::any& memory() override { return services_.kind_memory[kind_]; }

  // A download that has begun waits out a crowd, or a stage that is starting again.
  void read(const Value& request, Then then) override {
    if (!has_begun_) return read(request, std::move(then), failing());
    read(
        request,
        [self = shared_from_this(), then](View page) {
          self->failures_ = 0;
          then(page);
        },
        [self = shared_from_this(), request, then](const Error& error) {
          const bool may_pass =
              error.code == Code::unavailable && self->session() != nullptr && ++self->failures_ < most_failures;
          may_pass ? self->read(request, then) : self->fail(error);
        });
  }
  void read(const Value& request, Then then, std::function<void(const Error&)> otherwise) override {
    services_.requests.read_as(caller_, host_key_, request, either(std::move(then), std::move(otherwise)));
  }
  void ask(Stage stage, std::string_view item, const Value& question, Then then) override {
    services_.router.ask(stage, item, question, either(std::move(then), failing()));
  }
  void offload(std::function<void()> work, std::function<void()> then) override {
    services_.errands.run(caller_.payer(), std::move(work), std::move(then));
  }

  void add_header(std::string_view name, std::string_view value) override {
    if (HttpSession* open = session()) open->add_header(name, value);
  }
  void fail(const Error& error) override {
    if (HttpSession* open = take_session()) open->refuse({}, error);
  }
  void reply(const Value& json) override {
    if (HttpSession* open = take_session()) open->respond_json(200, json);
  }
  void reply(std::string_view content_type, std::shared_ptr<const std::string> body) override {
    if (HttpSession* open = take_session()) open->respond(200, content_type, std::move(body));
  }
  void begin(std::string_view content_type, std::string_view file_name) override {
    has_begun_ = true;
    if (!file_name.empty()) add_header("Content-Disposition", attachment_named(file_name));
    if (HttpSession* open = session(); open != nullptr && !open->begin_stream(content_type)) take_session();
  }
  void write(std::string_view bytes, std::function<void()> then) override {
    if (HttpSession* open = session()) open->stream(bytes, std::move(then));
  }
  void end() override {
    if (HttpSession* open = take_session()) open->end_stream();
  }

 private:
  // Null once the client has gone or has its response.
  HttpSession* session() const { return static_cast<HttpSession*>(services_.clients.find(session_)); }
  HttpSession* take_session() {
    HttpSession* open = session();
    session_ = {};
    return open;
  }

  std::function<void(const Error&)> failing() {
    return [self = shared_from_this()](const Error& error) { self->fail(error); };
  }
  AnswerHandler either(Then then, std::function<void(const Error&)> otherwise) {
    return [self = shared_from_this(), then = std::move(then), otherwise = std::move(otherwise)](View answer) {
      if (const Refusal refusal = bus::error_in(answer)) return otherwise(*refusal);
      if (HttpSession* open = self->session()) open->may_hold(bytes_as_value(answer));
      then(answer);
    };
  }

  Services& services_;
  Clients::Handle session_;
  const Kind* kind_;
  std::string id_;
  Caller caller_;
  std::string host_key_;
  Value parameters_;
  bool has_begun_ = false;
  int failures_ = 0;  // in a row
};

}  // namespace

ExchangePointer open_exchange(HttpSession& session, const Kind* kind, std::string_view id, Value parameters) {
  return std::make_shared<HttpExchange>(session, kind, id, std::move(parameters));
}

}  // namespace plenum
