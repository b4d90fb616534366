#include "common/buffer.h"

#include <algorithm>

#include "common/error.h"

namespace plenum {

void Buffer::drop_front(size_t size) {
  if (size == 0) return;
  std::memmove(begin_, begin_ + size, this->size() - size);
  end_ -= size;
}

void Buffer::grow(size_t extra) {
  const size_t used = size();
  const size_t capacity = std::max({used + extra, used * 2, size_t{240}});
  auto* grown = static_cast<char*>(std::realloc(begin_, capacity));
  ensure(grown != nullptr, "out of memory");
  begin_ = grown;
  end_ = grown + used;
  limit_ = grown + capacity;
}

}  // namespace plenum
