#include "cli/rehearse/advice.h"

#include <algorithm>

namespace plenum::rehearse {
namespace {

// A real browser opens more connections than a simulated phone, and a real person writes more often.
constexpr size_t connections_per_person = 4;
constexpr size_t writes_per_person = 12;

Advice raise(const std::string& setting, const std::string& least, const std::string& more = "") {
  return {"Raise " + setting + " on the server to " + least + " or more." + more, setting};
}

Advice own(std::string text) { return {.text = std::move(text), .is_own = true}; }

// `used` is how much of the rate the rehearsal takes by itself.
Advice raise_rate(const std::string& setting, const Fault& fault, size_t used, size_t wanted) {
  if (fault.params["most"].natural() < used) return raise(setting, std::to_string(wanted) + "/1m");
  return {setting + " is enough for this crowd, but was partly used up, perhaps by an earlier rehearsal. Wait " +
              std::to_string(fault.params["seconds"].integer()) + " s and try again, or raise it.",
          setting};
}

}  // namespace

Advice advise(const Fault& fault, const Plan& plan, const Findings& findings) {
  const std::string& reason = fault.reason;
  const std::string_view rate = reason == "tooFast" ? fault.params["what"].text() : "";
  const std::string connections =
      std::to_string(std::max(plan.people * connections_per_person, 2 * fault.params["most"].natural()));
  const std::string files = " Its limit on open files (ulimit -n, or LimitNOFILE) must allow as many.";
  const std::string proxy =
      "A proxy in front has its own limits: nginx's are worker_connections and worker_rlimit_nofile.";

  if (rate == "new voters from one address") return raise_rate("address-voters", fault, plan.people, plan.people);
  if (rate == "writes from one address") {
    return raise_rate("address-writes", fault, 2 * plan.people + plan.askers(), plan.people * writes_per_person);
  }
  if (rate == "writes by one voter") return raise("voter-writes", std::to_string(writes_per_person) + "/1m");
  if (reason == "tooManyConnections") return raise("address-connections", connections);
  if (reason == "serverFull") return raise("connections", connections, files);
  // Over TLS, a full gateway does not spend a handshake on saying so.
  if (reason == "turnedAway") {
    return raise("connections", connections, files + " So must address-connections. " + proxy);
  }
  if (reason == "storageFull") return {"Raise storage-bytes on the server, or delete old items.", "storage-bytes"};
  if (reason == "diskFull") return {"Free some space on the disk that holds the server's data folder."};
  if (reason == "slow" && findings.own_delay_ms > patience_ms / 4) {
    return own("This machine did not keep up with its phones. Use a longer --over, or rehearse from several at once.");
  }
  if (reason == "overloaded" || reason == "slow" || reason == "unanswered") {
    return {"The server did not keep up. Give it more cores and gateways, or a faster disk or network."};
  }
  if (reason == "stageDown" || reason == "wrongCount") return {"See `plenum status` and the server's log."};
  if (reason == "httpStatus") return {"That came from a proxy, which must pass on WebSockets: see its log. " + proxy};
  if (reason == "dropped" || reason == "unreachable") {
    return {"See the server's log for a restart or a lack of memory. " + proxy};
  }
  if (reason == "roomLeft") return {"On the server, run `plenum item delete " + findings.room + "`."};

  if (reason == "ownFiles") return own("Raise `ulimit -n` on this machine, or rehearse from several at once.");
  if (reason == "ownPorts") {
    return own("Widen net.ipv4.ip_local_port_range on this machine, or rehearse from several at once.");
  }
  if (reason == "noAccount") {
    return own("Run `plenum account token admin` on that server, and give the token as PLENUM_TOKEN or --token.");
  }
  if (reason == "noServer") {
    return own("No Plenum answered at " + plan.url + ". Check that it runs, and the URL's scheme, port and path.");
  }
  if (reason == "tlsFailed") {
    return own(
        "That port must speak HTTPS, with a current certificate for this host name and its whole chain. To trust a "
        "certificate of your own, give --ca FILE.");
  }
  if (reason == "interrupted") return own("Let it run to its end for a verdict.");
  return {"See the server's log."};
}

}  // namespace plenum::rehearse
