// A member of a message that holds many others, which are packed as they come and read one at a time.
#pragma once

#include "bus/message.h"

namespace plenum::bus {

// How many items of the list's array each element takes.
template <typename Element>
constexpr size_t width_in_list = detail::Flat<Element> ? member_count<Element> : 1;

template <typename Element>
class ListWriter {
 public:
  void add(const Element& element) {
    if constexpr (detail::Flat<Element>) {
      detail::pack_members(elements_, element, member_count<Element>);
    } else {
      bus::pack(elements_, element);
    }
    ++size_;
  }
  void add(PackedValue element) {
    element.pack(elements_);
    ++size_;
  }
  void clear() {
    elements_.clear();
    size_ = 0;
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  size_t bytes() const { return elements_.size(); }
  void pack(Packer& out) const { out.array(size_ * width_in_list<Element>).packed(elements_.view()); }

 private:
  Packer elements_;
  size_t size_ = 0;
};

template <typename Element>
class List {
 public:
  class Iterator {
   public:
    explicit Iterator(View::Range<View> rest) : rest_(rest) {}
    bool operator==(const Iterator& other) const = default;
    Element operator*() const {
      if constexpr (auto in = rest_; detail::Flat<Element>) {
        return detail::take_members<Element>(in);
      } else {
        return bus::read<Element>(*in);
      }
    }
    Iterator& operator++() {
      for (size_t item = 0; item < width_in_list<Element>; ++item) rest_.take();
      return *this;
    }

   private:
    View::Range<View> rest_;
  };

  List() = default;
  // Such a list is only for packing, while `writer` lasts.
  List(const ListWriter<Element>& writer) : array_(Any::of(writer)) {}

  Iterator begin() const { return Iterator(array_.items()); }
  Iterator end() const { return Iterator(array_.items().end()); }
  size_t size() const { return array_.size() / width_in_list<Element>; }
  bool empty() const { return size() == 0; }

  void pack(Packer& out) const { array_.pack(out); }
  static List read(View packed) { return List(packed); }

 private:
  explicit List(View packed) : array_(packed) {}
  Any array_;
};

// Walks a list that names only some of a batch's requests, by their rising `place`.
template <typename Element>
class ByPlace {
 public:
  explicit ByPlace(const List<Element>& list) : at_(list.begin()), end_(list.end()) { advance(); }

  // Ask for each place in turn.
  std::optional<Element> take(size_t place) {
    if (!next_ || next_->place != place) return std::nullopt;
    const std::optional<Element> taken = next_;
    advance();
    return taken;
  }

 private:
  void advance() {
    next_.reset();
    if (at_ == end_) return;
    next_ = *at_;
    ++at_;
  }

  typename List<Element>::Iterator at_;
  typename List<Element>::Iterator end_;
  std::optional<Element> next_;
};

}  // namespace plenum::bus
