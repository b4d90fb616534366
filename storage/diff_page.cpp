#include "storage/diff_page.h"

#include <map>

#include "kinds/access.h"

namespace plenum {
namespace {

// As stored. Ballots grow about sixfold when they are spelled out.
constexpr size_t most_scanned_bytes = 128 * 1024;

Value deleted_node() { return Value::object({{"deleted", true}}); }

Value last_of_each_field(View patch) {
  std::map<std::string_view, View> last;
  for (const auto field : patch.members()) last[field.key] = field.value;
  Value fields = Value::object();
  for (const auto& [field, value] : last) fields.add(field, Value(value));
  return fields;
}

// One diff, as one reader may see it.
class ShownDiff {
 public:
  ShownDiff(Items& items, const Reader& reader) : items_(items), reader_(reader) {}

  void add(const bus::ItemChange& change) {
    if (change.fate != bus::Fate::changed) {
      if (reader_.sees_all || change.fate == bus::Fate::deleted_public) add_node(change.id, deleted_node(), 0);
      return;
    }
    const Item* item = items_.find(change.id);
    if (item == nullptr) return;
    if (!reader_.sees_all && !item->header().is_open_to_view()) return;
    add_entries(*item, change);
    // A node that was removed and made again in one batch has two changes.
    std::map<std::string_view, bus::NodeChange> last;
    for (const bus::NodeChange node : change.nodes) last[node.part] = node;
    for (const auto& [part, node] : last) {
      Value fields = shown_change(*item, node);
      if (fields.size() > 0) add_node(std::string(change.id).append(part), std::move(fields), node.origin);
    }
  }

  Value nodes = Value::object();
  Value origins = Value::array();

 private:
  void add_node(std::string_view id, Value fields, bus::Origin origin) {
    nodes.add(id, std::move(fields));
    origins.push(origin);
  }

  void add_entries(const Item& item, const bus::ItemChange& change) {
    LogIndex index = change.first_index;
    for (const auto [entry, replaced] : bus::read_entries(document_, change.entries)) {
      item.kind().describe(item, reader_, index++, entry, replaced, nodes);
    }
    while (origins.size() < nodes.size()) origins.push(change.entries_origin);
  }

  Value shown_change(const Item& item, const bus::NodeChange& node) const {
    const Kind& kind = item.kind();
    const bool streamed = kind.streams(node.part);
    const Value today = streamed || reader_.sees_all ? Value::object() : stored_node(item, node.part);
    const Sight sight = sight_of(kind, {item.fields(), item.header(), node.part, today}, reader_);
    if (sight == no_sight) return {};
    if (node.patch.is_null()) return deleted_node();
    if (today.is_null()) return {};
    // The public was not told of an item while its room hid it.
    const bool revealed = !reader_.sees_all && node.part.empty() && Header::changes_hiding(node.patch);
    Value patch = revealed ? today : streamed ? last_of_each_field(node.patch) : Value(node.patch);
    if (!reader_.sees_all) kind.redact(item, node.part, patch);
    return shown_fields(kind, sight, std::move(patch));
  }

  Items& items_;
  const Reader& reader_;
  Document document_;
};

}  // namespace

void read_diff_page(const ReadScope& scope, bus::ReadDiffs asked, Packer& out) {
  if (!scope.diffs.reaches_back_to(asked.since)) return bus::pack(out, bus::DiffPage{.gone = true});
  const Reader reader{.sees_all = asked.granted};
  bus::ListWriter<bus::ShownDiff> diffs;
  const Seq reached = scope.diffs.scan(asked.since, most_scanned_bytes, [&](const bus::Diff& diff) {
    ShownDiff shown(scope.items, reader);
    for (const bus::ItemChange change : diff.items) shown.add(change);
    if (shown.nodes.size() > 0 || reader.sees_all)
      diffs.add({diff.seq, bus::Any::of(shown.nodes), bus::Any::of(shown.origins)});
  });
  bus::pack(out, bus::DiffPage{diffs, reached});
}

}  // namespace plenum
