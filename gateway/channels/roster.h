// The people on one item, each counted once however many sockets they have on however many gateways.
#pragma once

#include <list>
#include <unordered_map>
#include <vector>

#include "common/value.h"
#include "kinds/identity.h"

namespace plenum {

class Roster {
 public:
  struct Member {
    Pseudonym id;
    uint32_t sockets_here = 0;
    std::vector<uint64_t> other_gateways;
    std::string state;  // as msgpack, or empty
    int64_t stamp = 0;  // of the state: the later wins
  };

  void add_socket(const Pseudonym& id) { ++member(id).sockets_here; }
  void remove_socket(const Pseudonym& id);
  void set_elsewhere(const Pseudonym& id, uint64_t gateway, bool is_there);
  void forget(uint64_t gateway);
  void set_state(const Pseudonym& id, std::string_view state, int64_t stamp);

  // Null if they are not there.
  const Member* find(const Pseudonym& id) const;
  // Those who set a state most recently come first, and then the rest in order of arrival.
  const std::list<Member>& members() const { return members_; }
  // Rises whenever `message` may have changed.
  uint64_t revision() const { return revision_; }
  Value message(bool lists_members) const;

 private:
  Member& member(const Pseudonym& id);
  void drop_if_gone(const Member& member);

  std::list<Member> members_;
  std::unordered_map<Pseudonym, std::list<Member>::iterator, Pseudonym::Hash> by_id_;
  size_t with_state_ = 0;
  uint64_t revision_ = 1;
};

}  // namespace plenum
