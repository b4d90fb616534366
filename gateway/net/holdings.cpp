#include "gateway/net/holdings.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "common/clock.h"
#include "common/metrics.h"
#include "gateway/net/connection.h"

namespace plenum {
namespace {

constexpr metrics::Metric closed{metrics::Sort::counter, "shed_connections_total", "Closed for holding too much"};

// What a page of posts or a download takes. The limit on connections bounds that.
constexpr size_t usual_bytes = 48 * 1024;
constexpr size_t most_bytes = 160 * 1024 * 1024;
constexpr size_t growth_between_sweeps = 24 * 1024 * 1024;
constexpr int64_t check_interval_ms = 5;
constexpr int64_t rest_factor = 30;

struct Holder {
  Connection* connection;
  size_t bytes;
  bool is_downloading;
};

struct Address {
  size_t bytes = 0;
  std::vector<Holder> holders;
  std::map<std::string, size_t, std::less<>> bytes_by_sender;

  // The greatest goes first. A download goes last, and a light sender's after a heavy one's, whatever its own size.
  auto rank(const Holder& holder) const {
    const size_t senders_bytes = bytes_by_sender.find(holder.connection->payer().sender.view())->second;
    return std::tuple(!holder.is_downloading, senders_bytes, holder.bytes);
  }
};

void sweep(std::span<const std::unique_ptr<Connection>> connections, int64_t now_ms) {
  std::map<std::string, Address> addresses;
  size_t total = 0;
  for (const auto& connection : connections) {
    const size_t bytes = connection ? connection->held_bytes() : 0;
    if (bytes <= usual_bytes) continue;
    const Payer payer = connection->payer();
    Address& address = addresses[std::string(payer.address.view())];
    address.bytes_by_sender[std::string(payer.sender.view())] += bytes;
    address.holders.push_back({connection.get(), bytes, connection->is_downloading(now_ms)});
    address.bytes += bytes;
    total += bytes;
  }
  if (total <= most_bytes) return;
  std::multimap<size_t, Address*> by_bytes;
  for (auto& [name, address] : addresses) {
    std::ranges::sort(address.holders, {}, std::bind_front(&Address::rank, &address));
    by_bytes.emplace(address.bytes, &address);
  }
  while (total > most_bytes) {
    Address& heaviest = *by_bytes.extract(std::prev(by_bytes.end())).mapped();
    const Holder worst = heaviest.holders.back();
    heaviest.holders.pop_back();
    worst.connection->close();
    closed.add();
    total -= worst.bytes;
    by_bytes.emplace(heaviest.bytes -= worst.bytes, &heaviest);
  }
}

}  // namespace

// A sweep visits every subscription, so unless the process grows it takes a small share of the time.
void Holdings::check(std::span<const std::unique_ptr<Connection>> connections) {
  const int64_t now_ms = steady_ms();
  if (now_ms < next_check_ms_) return;
  if (next_check_ms_ == 0) closed.add(0);
  next_check_ms_ = now_ms + check_interval_ms;
  const size_t bytes = metrics::resident_bytes();
  if (bytes < most_bytes || (now_ms < next_sweep_ms_ && bytes < swept_at_bytes_ + growth_between_sweeps)) return;
  swept_at_bytes_ = bytes;
  sweep(connections, now_ms);
  next_sweep_ms_ = now_ms + (steady_ms() + 1 - now_ms) * rest_factor;
}

}  // namespace plenum
