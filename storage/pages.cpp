#include "storage/pages.h"

#include <array>
#include <set>

#include "common/limits.h"
#include "common/refusal.h"
#include "kinds/access.h"
#include "storage/diff_page.h"

namespace plenum {
namespace {

constexpr size_t most_rows = 1000;
constexpr size_t most_scanned_bytes = 8 * 1024 * 1024;
constexpr uint8_t derivers = bus::right::derives;
constexpr uint8_t stages = bus::right::gateway | derivers;
const Reader sees_all{.sees_all = true};

struct Page {
  const ReadScope& scope;
  const bus::SignedHead& head;
  View request;
  const Item* item;
};

LogIndex first_index(const Page& page) {
  return static_cast<LogIndex>(std::min<uint64_t>(page.request["from"].natural(), page.item->log_size()));
}

// {"items": [id], "next"}. `next` is the `from` of the page after, and is missing on the last.
Value list_items(const Page& page) {
  Value ids = Value::array();
  std::string id(page.request["from"].text());
  while (ids.size() < most_rows && !(id = page.scope.items.id_after(id)).empty()) ids.push(id);
  Value answer = Value::object({{"items", ids}});
  if (!id.empty()) answer.add("next", id);
  return answer;
}

// {"nodes": {id: fields}, "size", "next"}
Value list_nodes(const Page& page) {
  const Item& item = *page.item;
  Value answer = Value::object({{"size", item.log_size()}});
  Value nodes = Value::object();
  size_t bytes = 0;
  item.scan_nodes(page.request["from"].text(), [&](std::string_view part, const Value& fields) {
    if (bytes >= limits::page_bytes) {
      answer.add("next", part);
      return false;
    }
    bytes += to_msgpack(fields).size();
    const bool whole = (page.head.rights & stages) != 0;
    nodes.add(std::string(item.id()).append(part),
              whole ? fields : shown_fields(item.kind(), item.fields(), part, full_sight, fields));
    return true;
  });
  return std::move(answer.add("nodes", std::move(nodes)));
}

// {"entries": [nodes], "size", "next"}: each log entry as poll/diff shows it.
Value list_entries(const Page& page) {
  const Item& item = *page.item;
  LogIndex index = first_index(page);
  const Value packed = log_page(item, index, index + most_rows);
  Value entries = Value::array();
  Document document;
  for (auto in = document.unpack_sequence(packed["entries"].text()).items(); !in.empty(); ++index) {
    Value nodes = Value::object();
    const View entry = in.take();
    item.kind().describe(item, sees_all, index, entry, in.take(), nodes);
    entries.push(std::move(nodes));
  }
  Value answer = Value::object({{"entries", entries}, {"size", item.log_size()}});
  if (index < item.log_size()) answer.add("next", index);
  return answer;
}

Value read_log(const Page& page) { return log_page(*page.item, first_index(page), page.item->log_size()); }

// {"item", "room", "fields"}: all that a gateway needs to decide who sees what of one node.
Value read_watched(const Page& page) {
  const Item& item = *page.item;
  const std::string_view part = part_of(page.head.target);
  const Item* room = page.scope.items.find_even_damaged(item.fields()["_room"].text());
  return Value::object({{"item", item.fields()},
                        {"room", room != nullptr ? room->fields() : Value()},
                        {"fields", item.kind().streams(part) ? Value::object() : stored_node(item, part)}});
}

Value read_took_part(const Page& page) {
  const auto voter = Pseudonym::from(page.request["voter"].text());
  return Value::object({{"tookPart", page.item->kind().took_part(*page.item, voter)}});
}

// {"items", "next"}: those that changed after `from`, or after the asking stage's checkpoint. {"gone": true} if the
// diff log no longer says.
Value list_changed(const Page& page) {
  const auto stage = static_cast<size_t>(*bus::stage_with(page.head.rights));
  const View from = page.request["from"];
  const Seq since = from.is_null() ? page.scope.progress.derived_through.at(stage) : from.natural();
  if (!page.scope.diffs.reaches_back_to(since)) return Value::object({{"gone", true}});
  std::set<std::string> ids;
  const Seq reached = page.scope.diffs.scan(since, most_scanned_bytes, [&](const bus::Diff& diff) {
    for (const bus::ItemChange change : diff.items) ids.emplace(change.id);
  });
  Value answer = Value::object({{"items", Value::array_of(ids)}});
  if (reached < page.scope.progress.seq) answer.add("next", reached);
  return answer;
}

Value list_diffs(const Page& page) { return read_diff_page(page.scope, page.request); }

// {"items", "next"}: those that nothing has changed since `before`. An item in a room lasts as long as the room.
Value list_unused(const Page& page) {
  constexpr size_t most_found = 100;
  Items& items = page.scope.items;
  Value ids = Value::array();
  std::string id(page.request["from"].text());
  for (size_t seen = 0; seen < most_rows && ids.size() < most_found && !(id = items.id_after(id)).empty(); ++seen) {
    const int64_t changed_ms = items.changed_ms(id);
    if (id == home_id || changed_ms == 0 || changed_ms >= page.request["before"].integer()) continue;
    if (items.find_even_damaged(id)->fields()["_room"].is_null()) ids.push(id);
  }
  return Value::object({{"items", ids}, {"next", id.empty() ? Value() : id}});
}

}  // namespace

struct PageQuery {
  std::string_view name;
  uint8_t rights;  // any one of these
  bool needs_item;
  Value (*read)(const Page&);
};

const PageQuery* find_page_query(std::string_view name) {
  static constexpr auto queries = std::to_array<PageQuery>({
      {"items", bus::right::sees_all, false, list_items},
      {"nodes", bus::right::sees_all, true, list_nodes},
      {"entries", bus::right::sees_all, true, list_entries},
      {"#log", derivers, true, read_log},
      {"#changed", derivers, false, list_changed},
      {"#diffs", bus::right::gateway, false, list_diffs},
      {"#seq", bus::right::gateway, false, [](const Page&) { return Value::object(); }},
      {"#unused", bus::right::gateway, false, list_unused},
      {"#watch", bus::right::gateway, true, read_watched},
      {"#tookPart", bus::right::gateway, true, read_took_part},
  });
  for (const PageQuery& query : queries) {
    if (query.name == name) return &query;
  }
  return nullptr;
}

Result<Value> read_page(const PageQuery& query, const ReadScope& scope, const bus::SignedHead& head, View request) {
  // An account may see all of one item; a query across items needs a grant that covers the empty id too.
  if ((head.rights & query.rights) == 0 || (!query.needs_item && !head.target.empty())) {
    return refused<Code::forbidden, "grantNeeded", "The query {query:q} needs an account granted poll/nodes/*{more}.">(
        query.name, query.needs_item ? "" : ", and takes no node");
  }
  const Item* item =
      query.name == "#watch" ? scope.items.find_even_damaged(item_of(head.target)) : scope.items.find(head.target);
  if (query.needs_item && item == nullptr) return no_such(head.target);
  return query.read({scope, head, request, item});
}

}  // namespace plenum
