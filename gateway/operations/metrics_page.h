// GET /metrics: the figures of this machine's gateways and of every worker, as Prometheus text.
#pragma once

#include "gateway/http/http_session.h"

namespace plenum {

void serve_metrics(HttpSession& session, std::string_view id);
// From then on, gateways that share a port leave their figures in the data folder, as a scrape reaches only one of
// them.
void start_metrics(const Services& services);

}  // namespace plenum
