#include "common/metrics.h"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <map>

#include "common/clock.h"

namespace plenum::metrics {
namespace {

constexpr Metric refusals{Sort::counter, "refusals_total", "Requests that were answered with an error", "name"};
constexpr Metric memory{Sort::gauge, "memory_bytes", "Resident memory, without mapped files"};
constexpr Metric cpu{Sort::counter, "cpu_seconds_total", "Processor time"};
constexpr Metric started{Sort::gauge, "start_time_seconds", "When the process started, since 1970"};

const int64_t started_ms = wall_ms();

struct Series {
  double value = 0;
  std::array<uint64_t, bounds_seconds.size() + 1> buckets{};
};

std::map<std::pair<const Metric*, std::string>, Series>& all_series() {
  thread_local std::map<std::pair<const Metric*, std::string>, Series> instance;
  return instance;
}

void measure_process() {
  memory.set(static_cast<double>(resident_bytes()));
  cpu.set(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  started.set(static_cast<double>(started_ms) / 1000);
}

}  // namespace

void Metric::add(double amount, std::string_view label_value) const {
  all_series()[{this, std::string(label_value)}].value += amount;
}

void Metric::set(double value, std::string_view label_value) const {
  all_series()[{this, std::string(label_value)}].value = value;
}

void Metric::observe(double seconds, uint64_t times) const {
  Series& series = all_series()[{this, ""}];
  series.value += seconds * static_cast<double>(times);
  const auto* bound = std::lower_bound(bounds_seconds.begin(), bounds_seconds.end(), seconds);
  series.buckets.at(bound - bounds_seconds.begin()) += times;
}

// The file stays open, so that this works when no descriptor is left.
size_t resident_bytes() {
  static std::ifstream figures("/proc/self/statm");
  size_t mapped_pages = 0;
  size_t resident_pages = 0;
  size_t file_pages = 0;
  figures.seekg(0) >> mapped_pages >> resident_pages >> file_pages;
  return (resident_pages - file_pages) * getpagesize();
}

void count_refusal(Code code) { refusals.add(1, name_of(code)); }

void start_counting_refusals() {
  for (size_t code = 0; code < code_count(); ++code) refusals.add(0, name_of(static_cast<Code>(code)));
}

std::vector<Sample> snapshot() {
  measure_process();
  std::vector<Sample> samples;
  for (const auto& [key, series] : all_series()) {
    const Metric& metric = *key.first;
    Sample sample{metric.sort, std::string(metric.name), std::string(metric.help), series.value};
    if (!metric.label.empty()) sample.label = metric.label;
    sample.label_value = key.second;
    if (metric.sort == Sort::histogram) sample.buckets.assign(series.buckets.begin(), series.buckets.end());
    samples.push_back(std::move(sample));
  }
  return samples;
}

}  // namespace plenum::metrics
