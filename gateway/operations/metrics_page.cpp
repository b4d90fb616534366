#include "gateway/operations/metrics_page.h"

#include <prometheus/text_serializer.h>

#include <cstdio>
#include <fstream>
#include <limits>
#include <sstream>

#include "common/clock.h"
#include "common/event_loop.h"
#include "common/metrics.h"
#include "gateway/pipeline/router.h"

namespace plenum {
namespace {

using metrics::Metric;
using metrics::Sort;
using Samples = std::vector<metrics::Sample>;

constexpr Metric queue_bytes{Sort::gauge, "queue_bytes", "Batches that wait for an answer", "lane"};
constexpr Metric unanswered{Sort::gauge, "unanswered_requests", "Requests that wait for an answer", "lane"};
constexpr Metric workers{Sort::gauge, "workers", "Workers that are connected to the gateway", "of"};
constexpr Metric lag{Sort::gauge, "lag_diffs", "How far a stage was behind at its last heartbeat", "of"};
constexpr Metric gateways{Sort::gauge, "gateways", "How many gateways this machine should have"};
constexpr Metric newest_seq{Sort::gauge, "seq", "The newest diff that the gateway has seen"};

constexpr int64_t share_interval_ms = 1000;
constexpr int64_t shared_lifetime_ms = 10'000;

// What a gateway leaves in a file for the others of its machine.
struct Shared {
  int64_t written_ms = 0;
  Samples samples;

  static auto members(auto& self) { return std::tie(self.written_ms, self.samples); }
};

std::string shared_path(const Settings& settings, int index) {
  return settings.data + "/run/gateway-" + std::to_string(index) + ".metrics";
}

Samples measure_gateway(const Services& services) {
  for (const bus::Lane lane : bus::lanes) {
    const std::string_view name = lane == bus::Lane::writes ? "writes" : "reads";
    queue_bytes.set(static_cast<double>(services.requests.lane(lane).queued_bytes()), name);
    unanswered.set(static_cast<double>(services.requests.lane(lane).unanswered()), name);
  }
  gateways.set(services.settings.gateways);
  const Seq seq = services.router.seq();
  newest_seq.set(static_cast<double>(seq));
  for (const std::string_view stage : worker_names) {
    int count = 0;
    for (const Peer& peer : services.router.peers().all()) {
      if (peer.name() != stage || peer.gone) continue;
      ++count;
      const Seq reached = peer.status.seq.value_or(0);
      if (peer.status.follows) lag.set(static_cast<double>(seq - std::min(reached, seq)), stage);
    }
    workers.set(count, stage);
  }
  return metrics::snapshot();
}

// Empty if that gateway has left nothing lately.
Samples read_shared(const Settings& settings, int index) {
  std::ostringstream content;
  content << std::ifstream(shared_path(settings, index), std::ios::binary).rdbuf();
  const std::string packed = content.str();
  Document document;
  const auto parsed = document.parse_msgpack(packed);
  const Shared shared = parsed ? bus::read<Shared>(*parsed) : Shared();
  return std::abs(steady_ms() - shared.written_ms) <= shared_lifetime_ms ? shared.samples : Samples();
}

class Page {
 public:
  void add(std::string_view stage, int process, const Samples& snapshot, std::string_view machine = {}) {
    for (const metrics::Sample& row : snapshot) {
      prometheus::ClientMetric& sample = family_of(row).metric.emplace_back();
      sample.label = {{"stage", std::string(stage)}, {"process", std::to_string(process)}};
      if (!machine.empty()) sample.label.push_back({"machine", std::string(machine)});
      if (row.label) sample.label.push_back({*row.label, row.label_value});
      sample.counter.value = sample.gauge.value = sample.histogram.sample_sum = row.value;
      for (const uint64_t count : row.buckets) {
        const size_t place = sample.histogram.bucket.size();
        sample.histogram.sample_count += count;
        sample.histogram.bucket.push_back(
            {sample.histogram.sample_count, place < metrics::bounds_seconds.size()
                                                ? metrics::bounds_seconds.at(place)
                                                : std::numeric_limits<double>::infinity()});
      }
    }
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  prometheus::MetricFamily& family_of(const metrics::Sample& row) {
    using prometheus::MetricType;
    const std::string name = "plenum_" + row.name;
    for (prometheus::MetricFamily& family : families_) {
      if (family.name == name) return family;
    }
    const MetricType type = row.sort == Sort::counter ? MetricType::Counter
                            : row.sort == Sort::gauge ? MetricType::Gauge
                                                      : MetricType::Histogram;
    return families_.emplace_back(prometheus::MetricFamily{name, row.help, type});
  }

  std::vector<prometheus::MetricFamily> families_;
};

}  // namespace

void serve_metrics(HttpSession& session, std::string_view /*id*/) {
  if (!session.caller.local && !session.caller.is_admin()) {
    constexpr Literal advice = "/metrics needs an admin's token: see `plenum account token admin`.";
    return session.refuse({}, session.request().bearer.empty() ? refused<Code::unauthorized, "adminOnly", advice>()
                                                               : refused<Code::forbidden, "adminOnly", advice>());
  }
  const Services& services = session.services();
  const Settings& settings = services.settings;
  Page page;
  page.add("gateway", settings.gateway_index, measure_gateway(services));
  for (int index = 0; index < settings.gateways; ++index) {
    if (index != settings.gateway_index) page.add("gateway", index, read_shared(settings, index));
  }
  for (const std::string_view stage : worker_names) {
    // The list of peers turns as they take batches. By their own numbers, every scrape finds them in one order, and
    // as each machine's are numbered apart, a restart on one moves no counter to another's series.
    std::map<std::string_view, std::map<uint64_t, const Samples*>> machines;
    for (const Peer& peer : services.router.peers().all()) {
      if (peer.name() != stage || peer.gone) continue;
      const bus::Heartbeat& status = peer.status;
      const std::string_view machine = status.gateways.empty() ? std::string_view() : status.gateways.front();
      machines[machine][status.process] = &status.metrics;
    }
    for (const auto& [machine, snapshots] : machines) {
      int process = 0;
      for (const auto& entry : snapshots) page.add(stage, process++, *entry.second, machine);
    }
  }
  session.respond(200, "text/plain; version=0.0.4; charset=utf-8", page.text());
}

// A failed write, as on a full disk, costs only the shared figures.
void start_metrics(const Services& services) {
  metrics::start_counting_refusals();
  if (services.settings.gateways < 2) return;
  services.loop.every(share_interval_ms, [&services] {
    const std::string path = shared_path(services.settings, services.settings.gateway_index);
    const std::string draft = path + ".new";
    std::ofstream(draft, std::ios::binary) << bus::packed(Shared{steady_ms(), measure_gateway(services)});
    std::rename(draft.c_str(), path.c_str());
  });
}

}  // namespace plenum
