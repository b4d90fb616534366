#include "gateway/http/routes.h"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>

#include "common/clock.h"
#include "common/encoding.h"
#include "common/event_loop.h"
#include "common/refusal.h"
#include "gateway/channels/event_stream.h"
#include "gateway/http/exchange.h"
#include "gateway/http/openapi.h"
#include "gateway/identities.h"
#include "gateway/limits/admission.h"
#include "gateway/net/address.h"
#include "gateway/operations/metrics_page.h"
#include "gateway/pipeline/router.h"
#include "gateway/site/pages.h"
#include "gateway/site/site.h"
#include "gateway/socket/web_session.h"
#include "kinds/access.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

void serve_health(HttpSession& session, std::string_view /*id*/) {
  session.respond_json(200, Value::object({{"alive", true}}));
}

void serve_readiness(HttpSession& session, std::string_view /*id*/) {
  const std::string_view missing = session.services().router.missing_stage();
  if (!missing.empty()) {
    return session.refuse({},
                          refused<Code::unavailable, "stageMissing", "This stage is not serving: {stage}.">(missing));
  }
  session.respond_json(200, Value::object({{"ready", true}}));
}

void serve_server(HttpSession& session, std::string_view /*id*/) {
  const Services& services = session.services();
  session.respond_json(200, Value::object({{"version", PLENUM_VERSION},
                                           {"url", services.base_url},
                                           {"reachable", is_reachable(services.settings)},
                                           {"key", to_hex(services.identities.accounts().at("tabulator")->public_key)},
                                           {"anyoneCreates", services.settings.anyone_creates},
                                           {"now", wall_ms()}}));
}

void serve_new_voter(HttpSession& session, std::string_view /*id*/) {
  const Services& services = session.services();
  if (const Refusal refusal = services.admission.new_voter(session.caller, services.loop.now_ms())) {
    return session.refuse({}, *refusal);
  }
  const int64_t now_ms = wall_ms();
  const std::string token = services.identities.token_for(Identities::new_voter(now_ms), now_ms);
  session.respond_json(201, Value::object({{"token", token}}));
}

void serve_read(HttpSession& session, const Value& message) {
  session.services().requests.get(session, {}, Packed(message));
}

void serve_node(HttpSession& session, std::string_view id) {
  Value message = Value::object({{"node", id}});
  if (!session.host_key().empty()) message.add("hostKey", session.host_key());
  serve_read(session, message);
}

void serve_me(HttpSession& session, std::string_view id) {
  serve_read(session, Value::object({{"node", id}, {"query", "me"}}));
}

void serve_preflight(HttpSession& session) {
  session.add_header("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE");
  session.add_header("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key, Last-Event-ID");
  session.add_header("Access-Control-Max-Age", "86400");
  session.respond(204, "", "");
}

void serve_write(HttpSession& session) {
  const HttpRequest& request = session.request();
  thread_local Document document;
  Request write{.host_key = session.host_key()};
  if (!trim_spaces(request.body).empty()) {
    const auto body = document.parse_json(request.body);
    if (!body) return session.refuse({}, body.error());
    write.body = *body;
  }
  Token key;
  if (request.idempotency_key) {
    key.type = Type::text;
    key.data = request.idempotency_key->data();
    key.size = static_cast<uint32_t>(request.idempotency_key->size());
    write.message_id = View(&key);
  }
  session.services().requests.write(session, {}, request.method, request.path, write);
}

bool serve_kind_read(HttpSession& session) {
  for (const Kind* kind : all_kinds()) {
    for (const ReadRoute& route : kind->declared.reads) {
      const auto id = match_path(route.pattern, session.request().path);
      if (!id) continue;
      if (route.names_node && kind_of(*id) != kind) {
        session.refuse({}, no_such(*id));
      } else if (auto parameters = check_parameters(route.parameters, session.request().parameters)) {
        route.serve(open_exchange(session, kind, *id, std::move(*parameters)));
      } else {
        session.refuse({}, parameters.error());
      }
      return true;
    }
  }
  return false;
}

std::optional<std::string_view> match(const OwnRoute& route, std::string_view path) {
  if (!route.pattern.ends_with(":id")) return match_path(route.pattern, path);
  const std::string_view prefix = route.pattern.substr(0, route.pattern.find(':'));
  if (!path.starts_with(prefix) || path == prefix) return std::nullopt;
  return path.substr(prefix.size());
}

bool is_socket(std::string_view path) { return path == "/socketcluster/" || path == "/socketcluster"; }

bool serve_known(HttpSession& session) {
  const HttpRequest& request = session.request();
  if (is_socket(request.path)) {
    if (request.method != "GET") return false;
    upgrade_to_socket(session);
    return true;
  }
  const std::string_view method = request.method == "HEAD" ? "GET" : std::string_view(request.method);
  for (const OwnRoute& route : own_routes()) {
    const auto id = route.method == method ? match(route, request.path) : std::nullopt;
    if (!id) continue;
    route.serve(session, *id);
    return true;
  }
  if (method == "GET") return serve_kind_read(session) || serve_site(session);
  if (method == "OPTIONS" && (request.path.starts_with("/api/") || request.path == "*")) {
    serve_preflight(session);
    return true;
  }
  if (write_route(method, request.path) == nullptr && request.path != bus::derived_path) return false;
  serve_write(session);
  return true;
}

bool has_route(std::string_view method, std::string_view path) {
  if (method == "HEAD") return !is_socket(path) && has_route("GET", path);
  const auto is_own = [&](const OwnRoute& route) { return route.method == method && match(route, path); };
  if (std::ranges::any_of(own_routes(), is_own) || write_route(method, path) != nullptr) return true;
  const auto reads = [&](const Kind* kind) {
    return std::ranges::any_of(kind->declared.reads,
                               [&](const ReadRoute& route) { return match_path(route.pattern, path).has_value(); });
  };
  return method == "GET" && (is_socket(path) || site::page_at(path) || std::ranges::any_of(all_kinds(), reads));
}

void refuse_unrouted(HttpSession& session) {
  static constexpr std::array methods{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"};
  const HttpRequest& request = session.request();
  const Error error =
      refused<Code::not_found, "noRoute", "There is no route {route:q}.">(request.method + ' ' + request.path);
  if (std::ranges::count(methods, request.method) == 0) return session.reject(501, error);
  std::vector<std::string> allowed;
  for (const char* method : methods) {
    if (has_route(method, request.path)) allowed.emplace_back(method);
  }
  if (allowed.empty()) return session.refuse({}, error);
  session.add_header("Allow", absl::StrJoin(allowed, ", "));
  session.reject(405, error);
}

Shape any_own_state() {
  std::vector<Shape> states;
  for (const Kind* kind : all_kinds()) {
    if (kind->declared.me) states.push_back(*kind->declared.me);
  }
  states.push_back(shape::object({seq_field()}));
  return shape::either(std::move(states));
}

Shape node_message() {
  using namespace shape;
  std::vector<Shape> nodes;
  for (const Kind* kind : all_kinds()) std::ranges::copy(kind->declared.nodes, std::back_inserter(nodes));
  return object({{"id", string(), is::required},
                 seq_field(),
                 {"snapshot", flag(), is::required},
                 {"fields", either(std::move(nodes))},
                 {"image", string(), 0, "in place of the fields of a canvas's pixels: the URL to load them from"}})
      .named("NodeMessage");
}

std::vector<OwnRoute> declare_own_routes() {
  using namespace shape;
  const Fields server{{"version", string(), is::required},
                      {"url", string(), is::required, "the base of links"},
                      {"reachable", flag(), is::required, "whether other devices can use that"},
                      {"key", string(), is::required, "signs tallies"},
                      {"anyoneCreates", flag(), is::required},
                      {"now", count(), is::required, "in ms since 1970"}};
  return {
      {"GET", "/healthz", "Whether the gateway is alive", serve_health, object({{"alive", flag(), is::required}})},
      {"GET", "/readyz", "Whether every stage is serving", serve_readiness, object({{"ready", flag(), is::required}})},
      {"GET", "/metrics", "Every stage's figures as Prometheus text, for admins", serve_metrics, file("text/plain")},
      {"GET", "/api/server", "The server's URL, clock and the key that signs tallies", serve_server,
       object(server).named("Server")},
      {"POST", "/api/voters", "Make a voter, and get their token", serve_new_voter,
       object({{"token", string(), is::required}})},
      {"GET", "/api/nodes/:id", "A node's snapshot message", serve_node, node_message()},
      {"GET", "/api/watch", "The messages of some nodes, as server-sent events", serve_watch, file("text/event-stream"),
       watch_parameters()},
      {"GET", "/api/openapi.json", "This description of the API", serve_openapi,
       object({{"openapi", string(), is::required}})},
      {"GET", "/api/me/:id", "The caller's own ballot, post votes, cooldown or nickname on an item", serve_me,
       any_own_state()},
  };
}

}  // namespace

std::span<const OwnRoute> own_routes() {
  static const std::vector<OwnRoute> routes = declare_own_routes();
  return routes;
}

void serve_http(HttpSession& session) {
  if (serve_known(session) || (session.strip_public_path() && serve_known(session))) return;
  if (!is_socket(session.request().path) && serve_stray_link(session)) return;
  refuse_unrouted(session);
}

}  // namespace plenum
