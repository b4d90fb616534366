#include "cli/client/remote.h"

#include "cli/client/wire.h"

// After wire.h, which prepares for Asio.
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>

namespace plenum {

Remote::Remote(ServerUrl url, const Trust& trust) : url_(std::move(url)), shared_(std::make_unique<Shared>()) {
  if (url_.is_secure) shared_->credentials = TlsCredentials::for_client(trust.authorities_file);
  if (trust.checks_certificate) shared_->certified_host = url_.host;
}

Remote::~Remote() = default;

void Remote::after(int64_t delay_ms, std::function<void()> then) {
  const auto timer = std::make_shared<boost::asio::steady_timer>(shared_->context, std::chrono::milliseconds(delay_ms));
  timer->async_wait([timer, then = std::move(then)](Wire::ErrorCode) { then(); });
}

bool Remote::run_until(const std::function<bool()>& is_done, int64_t most_ms) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(most_ms);
  const auto keeps_waiting = boost::asio::make_work_guard(shared_->context);
  shared_->context.restart();
  while (!is_done()) {
    if (shared_->context.run_one_until(deadline) == 0) return false;
  }
  return true;
}

void Remote::on_interrupt(std::function<void()> then) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) shared_->signals.add(number);
  shared_->signals.async_wait([this, then = std::move(then)](Wire::ErrorCode, int) {
    shared_->signals.clear();
    then();
  });
}

}  // namespace plenum
