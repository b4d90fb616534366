#include "gateway/net/certificate.h"

#include <stdexcept>

#include "common/clock.h"
#include "common/files.h"
#include "common/log.h"
#include "common/metrics.h"

namespace plenum {
namespace {

constexpr metrics::Metric expiry{metrics::Sort::gauge, "certificate_expiry_seconds", "When the one in use expires"};

bool is_current(const TlsCredentials& credentials, int64_t now_ms) {
  constexpr int64_t skew_ms = 5 * 60 * 1000;
  return credentials.valid_from_ms <= now_ms + skew_ms && now_ms < credentials.valid_until_ms;
}

}  // namespace

Certificate::Certificate(const Settings& settings, const Secret& secret) : settings_(settings), secret_(secret) {
  if (settings.tls_cert.empty() != settings.tls_key.empty())
    throw std::runtime_error("tls-cert and tls-key go together");
  if (!settings.http_listen.empty() && !is_wanted())
    throw std::runtime_error("http-listen redirects to HTTPS, so it needs tls-cert and tls-key");
  if (!settings.acme_folder.empty() && settings.http_listen.empty())
    throw std::runtime_error("acme-folder needs http-listen");
  if (!is_wanted()) return;
  if (settings.public_url.starts_with("http://"))
    throw std::runtime_error("with tls-cert, public-url starts with https://");
  expiry.set(0);
  if (!settings.acme_folder.empty()) {
    reload();
    return;
  }
  try {
    load(wall_ms());
  } catch (const std::exception& fault) {
    throw std::runtime_error("cannot serve " + settings.tls_cert + ": " + fault.what());
  }
}

// A renewal writes one file and then the other, so a fault counts only when it is seen twice.
void Certificate::reload() {
  try {
    load(wall_ms());
    last_fault_.clear();
  } catch (const std::exception& fault) {
    sightings_ = last_fault_ == fault.what() ? sightings_ + 1 : 1;
    last_fault_ = fault.what();
    if (sightings_ != 2) return;
    log::error(credentials_ ? "certificate refused: the old one stays" : "no certificate yet: HTTPS is off",
               {{"file", settings_.tls_cert}, {"reason", last_fault_}});
  }
}

// One that is out of date is better than none, so that a wrong clock stops no start.
void Certificate::load(int64_t now_ms) {
  const std::string chain = read_file(settings_.tls_cert);
  const std::string key = read_file(settings_.tls_key);
  const Digest both = digest_of(chain + key);
  if (both == loaded_) return;
  auto credentials = TlsCredentials::for_server(chain, key, secret_);
  if (!is_current(*credentials, now_ms)) {
    const std::string fault = "it is valid only from " + format_time(credentials->valid_from_ms) + " until " +
                              format_time(credentials->valid_until_ms);
    if (credentials_) throw std::runtime_error(fault);
    log::warn("certificate out of date", {{"file", settings_.tls_cert}, {"reason", fault}});
  }
  if (credentials_ || !last_fault_.empty())
    log::info("certificate taken up", {{"until", format_time(credentials->valid_until_ms)}});
  expiry.set(static_cast<double>(credentials->valid_until_ms) / 1000);
  credentials_ = std::move(credentials);
  loaded_ = both;
}

}  // namespace plenum
