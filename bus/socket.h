// ZeroMQ behind a narrow header, and the messages that the stages exchange on it.
#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/crypto.h"
#include "common/settings.h"

namespace plenum::bus {

// A message of one frame holds SocketCluster packets in msgpack, from or to any account. A longer one is between
// stages, and starts with one of these.
namespace tag {
constexpr std::string_view hello = "h";      // to a gateway: Heartbeat. Back: Hello
constexpr std::string_view raw = "r";        // to a validator: RawBatch
constexpr std::string_view validated = "v";  // from a validator: Verdict, SignedBatch
constexpr std::string_view batch = "b";      // to storage: the gateway's oldest unsettled counter, SignedBatch
constexpr std::string_view commit = "c";     // from storage: News, List<BatchAnswers>. To a tabulator: News
constexpr std::string_view gossip = "g";     // to a validator, and from it to the other gateways: GossipMessage
constexpr std::string_view ask = "a";        // to a tabulator: List<Question>. Back: List<Answer>
}  // namespace tag

// Valid until the socket receives again.
using Frames = std::vector<std::string_view>;

enum class Sent { yes, full, gone };

class Socket {
 public:
  // Signs in as an account: by password on ipc, where file modes keep the bytes private, and by CURVE on TCP.
  static Socket connect(const std::string& endpoint, std::string_view account, const Signer& signer,
                        std::string_view gateway_public_key);
  // A ROUTER, which admits only whom the process's `authenticator` approves.
  static Socket listen(const std::string& endpoint, const Signer& gateway);
  // Answers ZAP requests. Make it before `listen`.
  static Socket authenticator();

  Socket(Socket&& other) noexcept;
  Socket& operator=(Socket&& other) noexcept;
  ~Socket();

  // Neither waits. `receive` gives no frames if no message is there.
  Sent send(std::initializer_list<std::string_view> frames, std::string_view route = {});
  const Frames& receive();
  // The account that sent the last message.
  std::string_view sender() const;
  void* handle();

 private:
  struct State;
  Socket(int type, const std::string& endpoint);
  std::unique_ptr<State> state_;
};

// Where gateway `index` of this machine listens.
std::string local_endpoint(const std::string& data, int index);
// Where this machine's gateways listen for other machines, by index. Ports count up from the last one in the settings.
std::vector<std::string> outside_endpoints(const Settings& settings);
// This machine's gateways, and then those named in the settings.
std::vector<std::string> gateway_endpoints(const Settings& settings);

}  // namespace plenum::bus
