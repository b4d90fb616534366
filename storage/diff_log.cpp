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

std::string pack_diff(Seq seq, int64_t time_ms, size_t count, std::string_view item_changes) {
  return Packer().array(3).natural(seq).integer(time_ms).array(count).packed(item_changes).str();
}

// The home's nodes repeat the titles of public items, beside texts that end in their ids.
std::vector<std::string_view> mentioned_ids(View packed) {
  std::vector<std::string_view> ids;
  std::for_each(packed.token(), packed.token()->next(), [&](const Token& token) {
    const std::string_view text = View(&token).text();
    if (text.size() >= item_id_size) ids.push_back(text.substr(text.size() - item_id_size));
  });
  return ids;
}

void visit_named_ids(const bus::Diff& diff, const auto& visit) {
  for (const View change : diff.items.items()) {
    const std::string_view id = bus::ItemChange(change).id;
    visit(id);
    if (id == home_id) std::ranges::for_each(mentioned_ids(change), visit);
  }
}

void pack_home_without(Packer& out, View item_change, const Ids& ids) {
  const View nodes = bus::ItemChange(item_change).nodes;
  std::vector<View> kept;
  for (const View node : nodes.items()) {
    if (std::ranges::none_of(mentioned_ids(node), [&](auto id) { return ids.contains(id); })) kept.push_back(node);
  }
  out.array(item_change.size());
  for (const View field : item_change.items()) {
    if (field.token() != nodes.token()) {
      out.value(field);
      continue;
    }
    out.array(kept.size());
    for (const View node : kept) out.value(node);
  }
}

std::string pack_without(const bus::Diff& diff, const Ids& ids) {
  Packer kept;
  size_t count = 0;
  for (const View change : diff.items.items()) {
    const std::string_view id = bus::ItemChange(change).id;
    if (ids.contains(id)) continue;
    if (id == home_id) {
      pack_home_without(kept, change, ids);
    } else {
      kept.value(change);
    }
    ++count;
  }
  return pack_diff(diff.seq, diff.time_ms, count, kept.view());
}

void visit_texts(const bus::Diff& diff, const auto& visit) {
  for (const View packed : diff.items.items()) {
    const bus::ItemChange change(packed);
    const Kind* kind = change.nodes.size() > 0 ? kind_of(change.id) : nullptr;
    for (const View packed_node : kind != nullptr ? change.nodes.items() : View().items()) {
      const bus::NodeChange node(packed_node);
      for (const auto field : kind->streams(node.part) ? View().members() : node.patch.members()) {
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

std::string DiffLog::append(int64_t time_ms, size_t count, std::string_view item_changes) {
  std::string diff = pack_diff(++progress_.seq, time_ms, count, item_changes);
  store_.put(Table::diffs, to_key(progress_.seq), diff);
  progress_.diff_bytes += static_cast<int64_t>(diff.size());
  index(stretches_, bus::Diff(document_.unpack(diff)), diff.size());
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
    index(older, bus::Diff(document_.unpack(diff)), diff.size());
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
    const bus::Diff diff(document_.unpack(stored));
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
    visit_texts(bus::Diff(diff), [&](uint64_t hash, View value) {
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
    if (!too_many && bus::Diff(document_.unpack(oldest->value)).time_ms > now_ms - bounds_.age_ms) return;
    progress_.diff_bytes -= static_cast<int64_t>(oldest->value.size());
    progress_.diffs_after = from_key(oldest->key);
    store_.erase(Table::diffs, to_key(progress_.diffs_after));
    if (!stretches_.empty() && stretches_.front().through <= progress_.diffs_after) stretches_.pop_front();
  }
}

Seq DiffLog::scan(Seq since, size_t most_bytes, const std::function<void(const bus::Diff&)>& visit) const {
  size_t bytes = 0;
  store_.scan(Table::diffs, "", to_key(since + 1), [&](std::string_view key, std::string_view diff) {
    visit(bus::Diff(document_.unpack(diff)));
    since = from_key(key);
    bytes += diff.size();
    return bytes < most_bytes;
  });
  return bytes < most_bytes ? progress_.seq : since;
}

}  // namespace plenum
