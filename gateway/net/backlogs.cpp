#include "gateway/net/backlogs.h"

#include "common/limits.h"

namespace plenum {
namespace {

constexpr size_t most_bytes = 512 * 1024 * 1024;

}  // namespace

bool Backlogs::is_large(size_t bytes) { return bytes > 3 * limits::slow_reader_bytes; }

void Backlogs::note(Connection& connection, size_t bytes) {
  auto place = places_.find(&connection);
  if (place != places_.end()) bytes_ -= place->second->bytes;
  if (is_large(bytes)) {
    if (place == places_.end()) {
      place = places_.emplace(&connection, oldest_first_.insert(oldest_first_.end(), {&connection, 0})).first;
    }
    bytes_ += place->second->bytes = bytes;
  } else if (place != places_.end()) {
    oldest_first_.erase(places_.extract(place).mapped());
  }
}

Connection* Backlogs::excess() const { return bytes_ > most_bytes ? oldest_first_.front().connection : nullptr; }

}  // namespace plenum
