#include "kinds/registry.h"

#include <algorithm>
#include <set>
#include <vector>

#include "common/encoding.h"
#include "kinds/board/board.h"
#include "kinds/canvas/canvas.h"
#include "kinds/home/home.h"
#include "kinds/poll/poll.h"
#include "kinds/room/room.h"

namespace plenum {
namespace {

constexpr std::string_view placeholder = ":id";

std::vector<KindRoute> number_routes() {
  std::vector<KindRoute> routes;
  for (const Kind* kind : all_kinds()) {
    for (const WriteRoute& route : kind->declared.writes) {
      const Digest digest = digest_of(std::string(route.method) + ' ' + std::string(route.pattern));
      const auto number = static_cast<uint32_t>(from_key(digest.view())) | 1U << 31;
      for (const KindRoute& other : routes) ensure(other.number != number, "two routes share a number");
      routes.push_back({kind, &route, number});
    }
  }
  return routes;
}

template <typename Predicate>
const KindRoute* find_route(Predicate predicate) {
  const auto routes = all_write_routes();
  const auto found = std::find_if(routes.begin(), routes.end(), predicate);
  return found == routes.end() ? nullptr : &*found;
}

}  // namespace

std::span<const Kind* const> all_kinds() {
  static const std::vector<const Kind*> kinds = [] {
    std::vector<const Kind*> all{&poll::kind(), &board::kind(), &canvas::kind()};
    all.push_back(&room::kind(all));
    all.push_back(&home::kind());
    ensure(have_distinct_prefixes(all), "two kinds share the prefix of their ids");
    return all;
  }();
  return kinds;
}

bool have_distinct_prefixes(std::span<const Kind* const> kinds) {
  std::set<char> prefixes;
  return std::ranges::all_of(kinds, [&](const Kind* kind) { return prefixes.insert(kind->declared.id_prefix).second; });
}

const Kind* kind_of(std::string_view id) {
  for (const Kind* kind : all_kinds()) {
    if (id.starts_with(kind->declared.id_prefix)) return kind;
  }
  return nullptr;
}

const Kind* kind_named(std::string_view name) {
  for (const Kind* kind : all_kinds()) {
    if (kind->declared.name == name) return kind;
  }
  return nullptr;
}

const NamedQuery* query_of(std::string_view node, std::string_view name) {
  const Kind* kind = kind_of(node);
  if (kind == nullptr) return nullptr;
  return kind->query_named(name.empty() && kind->streams(part_of(node)) ? since_query : name);
}

std::span<const KindRoute> all_write_routes() {
  static const std::vector<KindRoute> routes = number_routes();
  return routes;
}

const KindRoute* write_route(uint32_t number) {
  thread_local const KindRoute* last = nullptr;  // requests come in runs
  if (last == nullptr || last->number != number) {
    last = find_route([&](const KindRoute& row) { return row.number == number; });
  }
  return last;
}

const KindRoute* write_route(std::string_view method, std::string_view path) {
  const auto fits = [&](const KindRoute& row) {
    return row.route->method == method && match_path(row.route->pattern, path);
  };
  thread_local const KindRoute* last = nullptr;
  if (last == nullptr || !fits(*last)) last = find_route(fits);
  return last;
}

const KindRoute* vote_route() {
  static const KindRoute* const found = find_route([](const KindRoute& row) { return !row.route->vote_field.empty(); });
  return found;
}

std::string deletion_path(std::string_view item) {
  const KindRoute* found = find_route([&](const KindRoute& row) {
    return row.kind == kind_of(item) && row.route->method == "DELETE" && row.route->need == Need::host &&
           row.route->pattern.ends_with(placeholder);
  });
  return found != nullptr && item.size() == item_id_size ? fill_path(found->route->pattern, item) : "";
}

std::optional<std::string_view> match_path(std::string_view pattern, std::string_view path) {
  const size_t at = pattern.find(placeholder);
  if (at == std::string_view::npos) return pattern == path ? std::optional<std::string_view>("") : std::nullopt;
  const std::string_view after = pattern.substr(at + placeholder.size());
  if (path.size() <= at + after.size() || !path.starts_with(pattern.substr(0, at)) || !path.ends_with(after)) {
    return std::nullopt;
  }
  const std::string_view id = path.substr(at, path.size() - at - after.size());
  if (id.find('/') != std::string_view::npos) return std::nullopt;
  return id;
}

std::string fill_path(std::string_view pattern, std::string_view id) {
  std::string path(pattern);
  const size_t at = path.find(placeholder);
  return at == std::string::npos ? path : path.replace(at, placeholder.size(), id);
}

}  // namespace plenum
