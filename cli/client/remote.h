// A server as a command sees it, and the one-threaded loop in which any number of connections to it run.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cli/client/url.h"

namespace plenum {

struct Trust {
  std::string authorities_file;  // PEM. With none, the system's are trusted
  bool checks_certificate = true;
};

// It must outlive its connections. Callbacks run only inside `run_until`.
class Remote {
 public:
  // Throws if the trusted certificates can't be read.
  Remote(ServerUrl url, const Trust& trust);
  ~Remote();

  const ServerUrl& url() const { return url_; }
  void after(int64_t delay_ms, std::function<void()> then);
  // Returns whether it was done in time.
  bool run_until(const std::function<bool()>& is_done, int64_t most_ms);
  // At the first SIGINT, SIGTERM or SIGHUP. A second one ends the process.
  void on_interrupt(std::function<void()> then);

 private:
  friend class Wire;
  struct Shared;

  ServerUrl url_;
  std::unique_ptr<Shared> shared_;
};

}  // namespace plenum
