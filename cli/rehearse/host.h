// The host of a rehearsal: an account, which skips the rates, on a socket that is open before the crowd comes.
#pragma once

#include "cli/client/socket_client.h"

namespace plenum::rehearse {

// What ends a rehearsal early.
struct Halt {
  Fault fault;
};

// Each call runs the remote's loop until it is answered, and throws Halt for a fault.
class Host {
 public:
  Host(Remote& remote, std::string token);

  // It has the server vouch for the token, which must be an account's.
  void sign_in();
  // Returns its id.
  std::string open_room();
  // Returns its id.
  std::string add_item(Value settings);
  void show(const std::string& item);
  // Keeps `fields` up to date, as a projector would.
  void watch(const std::string& node, Value& fields);
  // It keeps trying for a while, since a crowded server needs a moment to notice that the crowd has gone.
  void delete_room();
  // What has closed its socket.
  const Failure& failure() const { return failure_; }

 private:
  Value write(std::string_view method, const std::string& path, Value body);
  Value answer_to(const std::function<void(SocketClient::Then)>& ask);

  Remote& remote_;
  std::string token_;
  SocketClient socket_;
  Failure failure_;
  std::string room_path_;
  std::string key_;
};

}  // namespace plenum::rehearse
