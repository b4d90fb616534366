#include "storage/replica/parts.h"

#include "bus/stream.h"

namespace plenum::replica {
namespace {

// An entry that is still incomplete this many messages after its first part has lost its sender.
constexpr Position longest_span = 1000;

}  // namespace

void split(uint64_t incarnation, uint64_t number, std::string_view entry,
           const std::function<void(std::string_view message)>& send) {
  const size_t parts = (entry.size() + part_bytes - 1) / part_bytes;
  Packer message;
  for (size_t part = 0; part < parts; ++part) {
    bus::pack(message.clear(),
              bus::StreamPart{incarnation, number, part, parts, entry.substr(part * part_bytes, part_bytes)});
    send(message.view());
  }
}

std::optional<Joiner::Entry> Joiner::take(Position position, std::string_view message) {
  std::erase_if(incomplete_, [&](const auto& open) { return position > open.second.first + longest_span; });
  const auto parsed = document_.parse_msgpack(message);
  if (!parsed || parsed->size() != bus::member_count<bus::StreamPart>) return std::nullopt;
  const auto [incarnation, number, part, parts, bytes] = bus::read<bus::StreamPart>(*parsed);

  if (part == 0) incomplete_.insert_or_assign(incarnation, Incomplete{{incarnation, number}, position});
  const auto found = incomplete_.find(incarnation);
  if (found == incomplete_.end() || found->second.entry.number != number || found->second.next_part != part) {
    return std::nullopt;
  }
  found->second.entry.bytes.append(bytes);
  if (++found->second.next_part < parts) return std::nullopt;
  return std::move(incomplete_.extract(found).mapped().entry);
}

std::optional<Position> Joiner::oldest_incomplete() const {
  std::optional<Position> oldest;
  for (const auto& [incarnation, open] : incomplete_) oldest = std::min(open.first, oldest.value_or(open.first));
  return oldest;
}

}  // namespace plenum::replica
