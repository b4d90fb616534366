#include "bus/bundle.h"

#include "common/limits.h"

namespace plenum::bus {

void Bundle::add(std::string_view packed) {
  if (gathered_.size() + packed.size() > limits::page_bytes) flush();
  gathered_.packed(packed);
  ++count_;
}

void Bundle::flush() {
  if (count_ == 0) return;
  send_(Packer().array(count_).packed(gathered_.view()).view());
  clear();
}

void Bundle::clear() {
  gathered_.clear();
  count_ = 0;
}

}  // namespace plenum::bus
