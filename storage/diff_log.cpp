#include "storage/diff_log.h"

#include <algorithm>

#include "common/encoding.h"

namespace plenum {
namespace {

// Searching the bytes costs a pass for each id. Past this many, one pass that parses is cheaper.
constexpr size_t most_searched_ids = 4;
constexpr int most_trimmed_at_once = 256;
constexpr size_t stretch_bytes = 32 * 1024;

uint32_t hash_of(std::string_view item) { return static_cast<uint32_t>(std::hash<std::string_view>()(item)); }

std::string pack_diff(Seq seq, int64_t time_ms, size_t count, std::string_view item_changes) {
  return Packer().array(3).natural(seq).integer(time_ms).array(count).packed(item_changes).str();
}

// The home's nodes repeat the titles of public items, beside their ids.
bool mentions(View packed, const std::set<std::string_view>& ids) {
  return std::any_of(packed.token(), packed.token()->next(), [&](const Token& token) {
    const std::string_view text = View(&token).text();
    return text.size() >= item_id_size && ids.contains(text.substr(text.size() - item_id_size));
  });
}

void pack_without(Packer& out, View item_change, const std::set<std::string_view>& ids) {
  const View nodes = bus::ItemChange(item_change).nodes;
  std::vector<View> kept;
  for (const View node : nodes.items()) {
    if (!mentions(node, ids)) kept.push_back(node);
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

}  // namespace

std::string DiffLog::append(int64_t time_ms, std::span<const std::string> items, std::string_view item_changes) {
  if (stretches_.empty() || stretches_.back().bytes >= stretch_bytes) stretches_.push_back({progress_.seq, 0});
  std::string diff = pack_diff(++progress_.seq, time_ms, items.size(), item_changes);
  store_.put(Table::diffs, to_key(progress_.seq), diff);
  progress_.diff_bytes += static_cast<int64_t>(diff.size());
  Stretch& stretch = stretches_.back();
  stretch.through = progress_.seq;
  stretch.bytes += diff.size();
  for (const std::string& item : items) stretch.item_hashes.insert(hash_of(item));
  return diff;
}

void DiffLog::blank(std::span<const std::string> items, bool from_home) {
  const std::set<std::string_view> ids(items.begin(), items.end());
  std::vector<uint32_t> hashes(from_home ? 1 : 0, hash_of(home_id));
  std::transform(items.begin(), items.end(), std::back_inserter(hashes), hash_of);
  blank_between(0, unindexed_through_, ids);
  for (const Stretch& stretch : stretches_) {
    const auto is_there = [&](uint32_t hash) { return stretch.item_hashes.contains(hash); };
    if (std::any_of(hashes.begin(), hashes.end(), is_there)) blank_between(stretch.after, stretch.through, ids);
  }
}

void DiffLog::blank_between(Seq after, Seq through, const std::set<std::string_view>& ids) {
  std::vector<std::string> keys;
  store_.scan(Table::diffs, "", to_key(after + 1), [&](std::string_view key, std::string_view diff) {
    if (from_key(key) > through) return false;
    const auto is_named = [&](std::string_view id) {
      return memmem(diff.data(), diff.size(), id.data(), id.size()) != nullptr;
    };
    bool found = ids.size() <= most_searched_ids && std::any_of(ids.begin(), ids.end(), is_named);
    if (ids.size() > most_searched_ids) {
      for (const View change : bus::Diff(document_.unpack(diff)).items.items()) {
        const std::string_view id = bus::ItemChange(change).id;
        found |= ids.contains(id) || (id == home_id && mentions(change, ids));
      }
    }
    if (found) keys.emplace_back(key);
    return true;
  });
  for (const std::string& key : keys) {
    const std::string_view stored = *store_.get(Table::diffs, key);
    const bus::Diff diff(document_.unpack(stored));
    Packer kept;
    size_t count = 0;
    for (const View change : diff.items.items()) {
      const std::string_view id = bus::ItemChange(change).id;
      if (ids.contains(id)) continue;
      if (id == home_id) {
        pack_without(kept, change, ids);
      } else {
        kept.value(change);
      }
      ++count;
    }
    const std::string blanked = pack_diff(diff.seq, diff.time_ms, count, kept.view());
    progress_.diff_bytes -= static_cast<int64_t>(stored.size() - blanked.size());
    store_.put(Table::diffs, key, blanked);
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
  return since;
}

}  // namespace plenum
