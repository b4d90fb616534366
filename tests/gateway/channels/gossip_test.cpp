#include "gateway/channels/gossip.h"

#include <rapidcheck.h>

#include <array>
#include <deque>
#include <set>

#include "common/limits.h"
#include "gateway/channels/roster.h"
#include "tests/support/catch.h"
#include "tests/support/generators.h"

namespace plenum {
namespace {

constexpr size_t gateway_count = 3;

Pseudonym person(int number) { return Pseudonym::from(std::string(sizeof(Pseudonym), static_cast<char>(number))); }

// A gateway that tells the others who is on it.
class Node final : public Gossip::Subject {
 public:
  Node(Gossip::GatewayId id, std::deque<std::string>& relay)
      : gossip(id, [&relay](std::string_view message) { relay.emplace_back(message); }) {
    gossip.add(*this);
  }

  void toggle(int number) {
    const bool leaves = here.erase(number) > 0;
    if (leaves) {
      roster.remove_socket(person(number));
    } else {
      here.insert(number);
      roster.add_socket(person(number));
    }
    if (gossip.has_company()) gossip.tell(*this, Value::array({number, !leaves}));
  }

  void hear(Gossip::GatewayId from, View note) override {
    roster.set_elsewhere(person(static_cast<int>(note.at(0).integer())), from, note.at(1).flag());
  }
  void forget(Gossip::GatewayId gateway) override { roster.forget(gateway); }
  void retell() override {
    for (const int number : here) gossip.tell(*this, Value::array({number, true}));
  }

  Gossip gossip;
  Roster roster;
  std::set<int> here;
};

struct Network {
  Network() {
    for (size_t index = 0; index < gateway_count; ++index) restart(index);
  }

  void restart(size_t index) { nodes.at(index) = std::make_unique<Node>(++last_id, relay); }

  // `deaf` is the gateway that misses the messages, if any does.
  void exchange(size_t deaf = gateway_count) {
    for (const auto& node : nodes) node->gossip.flush();
    for (const std::string& message : std::exchange(relay, {})) {
      for (size_t index = 0; index < gateway_count; ++index) {
        if (index != deaf) nodes.at(index)->gossip.receive(message);
      }
    }
  }

  std::deque<std::string> relay;
  std::array<std::unique_ptr<Node>, gateway_count> nodes;
  Gossip::GatewayId last_id = 0;
};

TEST_CASE("gateways agree on who is there, whatever gossip was lost and whichever of them restarted") {
  REQUIRE(rc::check([] {
    Network network;
    for (int steps = *rc::gen::inRange(0, 200); steps > 0; --steps) {
      const size_t index = below(gateway_count);
      const int choice = 1 + below(20);
      if (choice <= 10) network.nodes.at(index)->toggle(choice);
      if (choice > 10 && choice <= 14) network.nodes.at(index)->gossip.beat();
      if (choice > 14 && choice <= 19) network.exchange(choice > 17 ? index : gateway_count);
      if (choice == 20) network.restart(index);
    }
    for (int64_t ms = 0; ms <= limits::peer_silence_ms + limits::heartbeat_ms; ms += limits::heartbeat_ms) {
      for (const auto& node : network.nodes) node->gossip.beat();
      network.exchange();
    }
    std::set<int> everyone;
    for (const auto& node : network.nodes) everyone.insert(node->here.begin(), node->here.end());
    for (const auto& node : network.nodes) {
      RC_ASSERT(node->roster.members().size() == everyone.size());
      for (const int number : everyone) RC_ASSERT(static_cast<bool>(node->roster.find(person(number))));
    }
  }));
}

TEST_CASE("a member's later state wins, in whichever order the two arrive") {
  const std::string earlier = to_msgpack(Value::object({{"tab", 1}}));
  const std::string later = to_msgpack(Value::object({{"tab", 2}}));
  const bool in_order = GENERATE(true, false);
  Roster roster;
  roster.add_socket(person(1));
  roster.set_state(person(1), in_order ? earlier : later, in_order ? 1 : 2);
  roster.set_state(person(1), in_order ? later : earlier, in_order ? 2 : 1);
  CHECK(roster.message(true)["members"].at(0)["state"]["tab"].integer() == 2);
}

}  // namespace
}  // namespace plenum
