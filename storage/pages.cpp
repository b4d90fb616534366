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
constexpr uint8_t stages = bus::right::gateway | bus::right::derives;
const Reader sees_all{.sees_all = true};

struct Page {
  const ReadScope& scope;
  const bus::SignedHead& head;
  const Item* item;
  Packer& out;

  Seq seq() const { return scope.progress.seq; }
  LogIndex within_log(uint64_t index) const {
    return static_cast<LogIndex>(std::min<uint64_t>(index, item->log_size()));
  }
};

std::optional<std::string> unless_empty(std::string id) {
  return id.empty() ? std::nullopt : std::optional(std::move(id));
}

void list_items(const Page& page, bus::ListItems asked) {
  std::vector<std::string> ids;
  std::string id(asked.from);
  while (ids.size() < most_rows && !(id = page.scope.items.id_after(id)).empty()) ids.push_back(id);
  bus::pack(page.out, bus::ItemPage{std::move(ids), unless_empty(id), page.seq()});
}

void list_unused(const Page& page, bus::ListUnused asked) {
  constexpr size_t most_found = 100;
  Items& items = page.scope.items;
  std::vector<std::string> ids;
  std::string id(asked.from);
  for (size_t seen = 0; seen < most_rows && ids.size() < most_found && !(id = items.id_after(id)).empty(); ++seen) {
    const int64_t changed_ms = items.changed_ms(id);
    if (id == home_id || changed_ms == 0 || changed_ms >= asked.before_ms) continue;
    if (items.find_even_damaged(id)->header().room.empty()) ids.push_back(id);
  }
  bus::pack(page.out, bus::ItemPage{std::move(ids), unless_empty(id), page.seq()});
}

void list_changed(const Page& page, bus::ListChanged asked) {
  const auto stage = static_cast<size_t>(*bus::stage_with(page.head.rights));
  const Seq since = asked.from.value_or(page.scope.progress.derived_through.at(stage));
  if (!page.scope.diffs.reaches_back_to(since)) return bus::pack(page.out, bus::ChangedPage{.gone = true});
  std::set<std::string> ids;
  const Seq reached = page.scope.diffs.scan(since, most_scanned_bytes, [&](const bus::Diff& diff) {
    for (const bus::ItemChange change : diff.items) ids.emplace(change.id);
  });
  bus::pack(page.out,
            bus::ChangedPage{{ids.begin(), ids.end()}, reached < page.seq() ? std::optional(reached) : std::nullopt});
}

void list_nodes(const Page& page, bus::ListNodes asked) {
  const Item& item = *page.item;
  bus::NodePage answer{.size = item.log_size(), .seq = page.seq()};
  Packer nodes;
  size_t count = 0;
  item.scan_nodes(asked.from, [&](std::string_view part, const Value& fields) {
    if (nodes.size() >= limits::page_bytes) {
      answer.next = part;
      return false;
    }
    nodes.text(std::string(item.id()).append(part));
    (page.head.rights & stages) != 0 ? nodes.value(fields) : nodes.value(shown_fields(item.kind(), full_sight, fields));
    ++count;
    return true;
  });
  const bus::PackedObject all{count, nodes.view()};
  answer.nodes = bus::Any::of(all);
  bus::pack(page.out, answer);
}

// From `from` up to `until`, or as many as fit a page.
Packer pack_entries(const Item& item, LogIndex from, LogIndex until) {
  Packer entries;
  item.scan_log(from, [&](const LogEntry& entry) {
    if (entry.index >= until) return false;
    entries.packed(entry.packed);
    entry.replaces ? entries.packed(item.entry(*entry.replaces).packed) : entries.null();
    return entries.size() < limits::page_bytes;
  });
  return entries;
}

void list_entries(const Page& page, bus::ListEntries asked) {
  const Item& item = *page.item;
  LogIndex index = page.within_log(asked.from);
  const Packer packed = pack_entries(item, index, index + most_rows);
  Value entries = Value::array();
  Document document;
  for (const bus::LogEntry logged : bus::read_entries(document, packed.view())) {
    Value nodes = Value::object();
    item.kind().describe(item, sees_all, index++, logged.entry, logged.replaced, nodes);
    entries.push(std::move(nodes));
  }
  bus::pack(page.out, bus::EntryPage{bus::Any::of(entries), item.log_size(),
                                     index < item.log_size() ? std::optional(index) : std::nullopt, page.seq()});
}

void read_log(const Page& page, bus::ReadLog asked) {
  const LogIndex size = page.item->log_size();
  bus::pack(page.out,
            bus::LogPage{pack_entries(*page.item, page.within_log(asked.from), size).view(), size, page.seq()});
}

void read_diffs(const Page& page, bus::ReadDiffs asked) { read_diff_page(page.scope, asked, page.out); }

void await_diffs(const Page& page, bus::AwaitDiffs /*asked*/) { page.out.object(0); }

void read_watched(const Page& page, bus::Watch /*asked*/) {
  const Item& item = *page.item;
  const std::string_view part = part_of(page.head.target);
  const Item* room = page.scope.items.find_even_damaged(item.header().room);
  const Value fields = item.kind().streams(part) ? Value::object() : stored_node(item, part);
  bus::pack(page.out, bus::Watched{bus::Any::of(item.fields()),
                                   room != nullptr ? bus::Any::of(room->fields()) : bus::Any(), bus::Any::of(fields)});
}

void read_took_part(const Page& page, bus::AskTookPart asked) {
  bus::pack(page.out, bus::TookPart{page.item->kind().took_part(*page.item, asked.voter)});
}

}  // namespace

struct PageQuery {
  std::string_view name;
  uint8_t rights;  // any one of these
  bool needs_item;
  std::function<void(const Page& page, View request)> read;

  template <typename Query>
  PageQuery(void (*answer)(const Page&, Query), uint8_t rights, bool needs_item)
      : name(Query::query),
        rights(rights),
        needs_item(needs_item),
        read([answer](const Page& page, View request) { answer(page, bus::read<Query>(request)); }) {}
};

const PageQuery* find_page_query(std::string_view name) {
  using namespace bus::right;
  static const auto queries = std::to_array<PageQuery>({
      {list_items, bus::right::sees_all, false},
      {list_nodes, bus::right::sees_all, true},
      {list_entries, bus::right::sees_all, true},
      {read_log, derives, true},
      {list_changed, derives, false},
      {read_diffs, gateway, false},
      {await_diffs, gateway, false},
      {list_unused, gateway, false},
      {read_watched, gateway, true},
      {read_took_part, gateway, true},
  });
  for (const PageQuery& query : queries) {
    if (query.name == name) return &query;
  }
  return nullptr;
}

Refusal read_page(const PageQuery& query, const ReadScope& scope, const bus::SignedHead& head, View request,
                  Packer& answer) {
  // An account may see all of one item; a query across items needs a grant that covers the empty id too.
  if ((head.rights & query.rights) == 0 || (!query.needs_item && !head.target.empty())) {
    return refused<Code::forbidden, "grantNeeded", "The query {query:q} needs an account granted poll/nodes/*{more}.">(
        query.name, query.needs_item ? "" : ", and takes no node");
  }
  const Item* item = query.name == bus::Watch::query ? scope.items.find_even_damaged(item_of(head.target))
                                                     : scope.items.find(head.target);
  if (query.needs_item && item == nullptr) return no_such(head.target);
  query.read({scope, head, item, answer}, request);
  return {};
}

}  // namespace plenum
