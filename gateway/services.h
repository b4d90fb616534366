// The parts of a gateway that its sessions and routes use. Each outlives them.
#pragma once

#include <any>
#include <map>
#include <string>

#include "common/crypto.h"
#include "common/settings.h"

namespace plenum {

class AddressRules;
class Admission;
class Channels;
class Clients;
class Errands;
class EventLoop;
class Identities;
class Kind;
class Requests;
class Router;

struct Services {
  const Settings& settings;
  const Secret& secret;
  const std::string& base_url;
  const AddressRules& addresses;
  EventLoop& loop;
  Clients& clients;
  Identities& identities;
  Requests& requests;
  Router& router;
  Channels& channels;
  Errands& errands;
  Admission& admission;
  std::map<const Kind*, std::any> kind_memory;
};

}  // namespace plenum
