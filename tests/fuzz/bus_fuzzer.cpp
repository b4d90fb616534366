// Bus messages: as msgpack, as a raw batch for a validator, and as an admin's packets to the running gateway.
#include <zmq.h>

#include "bus/socket.h"
#include "common/accounts.h"
#include "common/json.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/instance.h"
#include "validator/validator.h"

namespace plenum::fuzzing {
namespace {

void check_as_batch(const std::string& data, std::string_view bytes) {
  static const Signer signer = load_signer(data, "validator");
  static Validator validator(load_secret(data), signer, load_accounts(data));
  const auto checked = validator.check(bytes, 1, "0123456789abcdef");
  ensure(static_cast<bool>(Document().parse_msgpack(checked.verdict)), "a verdict is no msgpack");
  ensure(!bus::open_signed_batch(signer.public_key(), bytes), "a batch was forged");
}

void wait_for(bus::Socket& socket, short event) {
  zmq_pollitem_t item{socket.handle(), -1, event, 0};
  while (zmq_poll(&item, 1, -1) <= 0) continue;
}

bool has_last_answer(const bus::Frames& frames) {
  if (frames.size() != 1) return false;
  Document document;
  const auto packets = document.parse_msgpack(frames[0]);
  if (!packets) return false;
  for (const View packet : packets->items()) {
    if (packet["rid"].integer() == last_call) return true;
  }
  return false;
}

void send_as_packets(const std::string& data, std::string_view bytes) {
  // Never destroyed, like the stages that share its context.
  static auto* socket = new bus::Socket(bus::Socket::connect(
      bus::local_endpoint(data, 0), "admin", load_signer(data, "admin"), load_account(data, "gateway").public_key));
  static const std::string last = to_msgpack(*from_json(last_packet));
  for (const std::string_view message : {bytes, std::string_view(last)}) {
    wait_for(*socket, ZMQ_POLLOUT);
    socket->send({message});
  }
  do {
    wait_for(*socket, ZMQ_POLLIN);
  } while (!has_last_answer(socket->receive()));
}

}  // namespace

void fuzz(std::string_view input) {
  Instance& instance = Instance::get();
  const std::string bytes = instance.fill(input);
  Document document;
  const auto parsed = document.parse_msgpack(bytes);
  if (!parsed) return;
  const std::string packed = Packer().value(*parsed).str();
  ensure(to_msgpack(from_msgpack(packed)) == packed, "msgpack changed on its way through a Value");
  if (parsed->at(0).type() == Type::array) return check_as_batch(instance.settings().data, bytes);
  send_as_packets(instance.settings().data, bytes);
}

}  // namespace plenum::fuzzing
