// A growing run of bytes whose appends are inlined, which those of std::string are not.
#pragma once

#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

namespace plenum {

class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(begin_); }

  // Adds `size` bytes for the caller to fill.
  char* extend(size_t size) {
    if (static_cast<size_t>(limit_ - end_) < size) grow(size);
    return std::exchange(end_, end_ + size);
  }
  void write(const char* data, size_t size) {
    if (size > 0) std::memcpy(extend(size), data, size);
  }
  void append(std::string_view bytes) { write(bytes.data(), bytes.size()); }
  void append(char byte) { *extend(1) = byte; }
  void truncate(size_t size) { end_ = begin_ + size; }
  void clear() { end_ = begin_; }
  void drop_front(size_t size);
  // Empties it and gives its memory back.
  void release() { Buffer().swap(*this); }

  char* data() { return begin_; }
  size_t size() const { return static_cast<size_t>(end_ - begin_); }
  bool empty() const { return end_ == begin_; }
  std::string_view view() const { return {begin_, size()}; }

 private:
  void grow(size_t extra);
  void swap(Buffer& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  char* begin_ = nullptr;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

}  // namespace plenum
