#include "storage/diff_log.h"

#include <algorithm>

#include "common/encoding.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

using Ids = absl::flat_hash_set<std::string_view>;

// Searching the bytes costs a pass for each id. Past this many, one pass that parses is cheaper.
constexpr size_t most_searched_ids = 4;
constexpr int most_trimmed_at_once = 256;
constexpr size_t stretch_bytes = 32 * 1024;

uint64_t hash_of(std::string_view item) { return absl::HashOf(item); }

uint64_t hash_of(std::string_view item, std::string_view part, std::string_view field) {
  return absl::HashOf(item, part, field);
}

// The home's nodes repeat the titles of public items, beside texts that end in their ids.
void visit_mentioned_ids(const bus::NodeChange& node, const auto& visit) {
  const auto visit_end = [&](std::string_view text) {
    if (text.size() >= item_id_size) visit(text.substr(text.size() - item_id_size));
  };
  visit_end(node.part);
  std::for_each(node.patch.token(), node.patch.token()->next(),
                [&](const Token& token) { visit_end(View(&token).text()); });
}

void visit_named_ids(const bus::Diff& diff, const auto& visit) {
  for (const bus::ItemChange change : diff.items) {
    visit(change.id);
    if (change.id != home_id) continue;
    for (const bus::NodeChange node : change.nodes) visit_mentioned_ids(node, visit);
  }
}

bus::ListWriter<bus::NodeChange> home_nodes_without(const bus::ItemChange& home, const Ids& ids) {
  bus::ListWriter<bus::NodeChange> kept;
  for (const bus::NodeChange node : home.nodes) {
    bool named = false;
    visit_mentioned_ids(node, [&](std::string_view id) { named |= ids.contains(id); });
    if (!named) kept.add(node);
  }
  return kept;
}

std::string pack_without(const bus::Diff& diff, const Ids& ids) {
  bus::ListWriter<bus::ItemChange> kept;
  bus::ListWriter<bus::NodeChange> home_nodes;
  for (bus::ItemChange change : diff.items) {
    if (ids.contains(change.id)) continue;
    if (change.id == home_id) {
      home_nodes = home_nodes_without(change, ids);
      change.nodes = home_nodes;
    }
    kept.add(change);
  }
  return bus::packed(bus::Diff{diff.seq, diff.time_ms, kept});
}

void visit_texts(const bus::Diff& diff, const auto& visit) {
  for (const bus::ItemChange change : diff.items) {
    const Kind* kind = change.nodes.empty() ? nullptr : kind_of(change.id);
    if (kind == nullptr) continue;
    for (const bus::NodeChange node : change.nodes) {
      if (kind->streams(node.part)) continue;
      for (const auto field : node.patch.members()) {
        if (field.value.type() >= Type::text && kind->holds_text(field.key)) {
          visit(hash_of(change.id, node.part, field.key), field.value);
        }
      }
    }
  }
}

// A copy of `view` whose objects lack the members with these values.
void pack_omitting(Packer& out, View view, const absl::flat_hash_set<const Token*>& omitted) {
  if (view.type() == Type::array) {
    out.array(view.size());
    for (const View item : view.items()) pack_omitting(out, item, omitted);
  } else if (view.type() == Type::object) {
    size_t count = 0;
    for (const auto member : view.members()) count += omitted.contains(member.value.token()) ? 0 : 1;
    out.object(count);
    for (const auto member : view.members()) {
      if (!omitted.contains(member.value.token())) out.text(member.key).value(member.value);
    }
  } else {
    out.value(view);
  }
}

bool may_name(std::string_view diff, const Ids& ids) {
  return ids.size() > most_searched_ids || std::ranges::any_of(ids, [&](std::string_view id) {
           return memmem(diff.data(), diff.size(), id.data(), id.size()) != nullptr;
         });
}

}  // namespace

std::string DiffLog::append(int64_t time_ms, const bus::ListWriter<bus::ItemChange>& changes) {
  std::string diff = bus::packed(bus::Diff{++progress_.seq, time_ms, changes});
  store_.put(Table::diffs, to_key(progress_.seq), diff);
  progress_.diff_bytes += static_cast<int64_t>(diff.size());
  index(stretches_, read(diff), diff.size());
  return diff;
}

void DiffLog::index(std::deque<Stretch>& stretches, const bus::Diff& diff, size_t bytes) {
  if (stretches.empty() || stretches.back().bytes >= stretch_bytes) stretches.push_back({diff.seq - 1, 0});
  Stretch& stretch = stretches.back();
  stretch.through = diff.seq;
  stretch.bytes += bytes;
  visit_named_ids(diff, [&](std::string_view id) { stretch.hashes.insert(hash_of(id)); });
  visit_texts(diff, [&](uint64_t hash, View /*value*/) { stretch.hashes.insert(hash); });
}

void DiffLog::index_older_diffs() {
  if (unindexed_through_ == 0) return;
  std::deque<Stretch> older;
  store_.scan(Table::diffs, "", "", [&](std::string_view key, std::string_view diff) {
    if (from_key(key) > unindexed_through_) return false;
    index(older, read(diff), diff.size());
    return true;
  });
  std::move(older.rbegin(), older.rend(), std::front_inserter(stretches_));
  unindexed_through_ = 0;
}

void DiffLog::blank(std::span<const std::string> items) {
  const Ids ids(items.begin(), items.end());
  std::vector<uint64_t> hashes;
  for (const std::string& item : items) hashes.push_back(hash_of(item));
  rewrite(hashes, [&](std::string_view stored) {
    if (!may_name(stored, ids)) return std::string();
    const bus::Diff diff = read(stored);
    bool named = false;
    visit_named_ids(diff, [&](std::string_view id) { named |= ids.contains(id); });
    return named ? pack_without(diff, ids) : std::string();
  });
}

void DiffLog::forget(std::span<const Field> fields) {
  std::vector<uint64_t> hashes;
  for (const auto& [node, name] : fields) hashes.push_back(hash_of(item_of(node), part_of(node), name));
  const absl::flat_hash_set<uint64_t> wanted(hashes.begin(), hashes.end());
  rewrite(hashes, [&](std::string_view stored) {
    const View diff = document_.unpack(stored);
    absl::flat_hash_set<const Token*> omitted;
    visit_texts(bus::read<bus::Diff>(diff), [&](uint64_t hash, View value) {
      if (wanted.contains(hash)) omitted.insert(value.token());
    });
    Packer kept;
    if (!omitted.empty()) pack_omitting(kept, diff, omitted);
    return kept.str();
  });
}

void DiffLog::rewrite(const std::vector<uint64_t>& hashes,
                      const std::function<std::string(std::string_view)>& rewritten) {
  index_older_diffs();
  for (Stretch& stretch : stretches_) {
    size_t named = 0;
    for (const uint64_t hash : hashes) named += stretch.hashes.erase(hash);
    if (named == 0) continue;
    std::vector<std::pair<std::string, std::string>> rows;
    store_.scan(Table::diffs, "", to_key(stretch.after + 1), [&](std::string_view key, std::string_view stored) {
      if (from_key(key) > stretch.through) return false;
      if (std::string diff = rewritten(stored); !diff.empty()) {
        progress_.diff_bytes += std::ssize(diff) - std::ssize(stored);
        rows.emplace_back(key, std::move(diff));
      }
      return true;
    });
    for (const auto& [key, diff] : rows) store_.put(Table::diffs, key, diff);
  }
}

void DiffLog::trim(int64_t now_ms) {
  for (int count = 0; count < most_trimmed_at_once; ++count) {
    const auto oldest = store_.first_from(Table::diffs, "");
    if (!oldest) return;
    const bool too_many = progress_.diff_bytes > bounds_.bytes;
    if (!too_many && read(oldest->value).time_ms > now_ms - bounds_.age_ms) return;
    progress_.diff_bytes -= static_cast<int64_t>(oldest->value.size());
    progress_.diffs_after = from_key(oldest->key);
    store_.erase(Table::diffs, to_key(progress_.diffs_after));
    if (!stretches_.empty() && stretches_.front().through <= progress_.diffs_after) stretches_.pop_front();
  }
}

Seq DiffLog::scan(Seq since, size_t most_bytes, const std::function<void(const bus::Diff&)>& visit) const {
  size_t bytes = 0;
  store_.scan(Table::diffs, "", to_key(since + 1), [&](std::string_view key, std::string_view diff) {
    visit(read(diff));
    since = from_key(key);
    bytes += diff.size();
    return bytes < most_bytes;
  });
  return bytes < most_bytes ? progress_.seq : since;
}

}  // namespace plenum
