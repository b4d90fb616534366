#include "tabulator/derived_nodes.h"

#include "bus/derived.h"
#include "common/limits.h"

namespace plenum {
namespace {

constexpr size_t most_nodes_of_an_item = 1000;

}  // namespace

DerivedNodes::Added DerivedNodes::add(std::string_view item, Derivation& derivation) {
  item_ = item;
  const bool is_all = derivation.publish(*this);
  if (!derivation.damage.empty()) {
    nodes_.text(item).text(derivation.damage);
    ++count_;
  }
  return {std::exchange(item_count_, 0), is_all};
}

bool DerivedNodes::full() const { return item_count_ >= most_nodes_of_an_item || nodes_.size() >= limits::page_bytes; }

Value DerivedNodes::message(Seq covers, Seq checkpoint) const {
  const std::string derived =
      bus::packed(bus::Derived{covers, checkpoint, bus::Any::of(bus::PackedObject{count_, nodes_.view()})});
  Value body = from_msgpack(bus::packed(bus::SignedDerived{derived, signer_.sign(digest_of(derived).view())}));
  return std::move(Value::object({{"method", "PUT"}, {"path", bus::derived_path}}).add("body", std::move(body)));
}

void DerivedNodes::node(std::string_view part, const Value& fields) {
  nodes_.text(std::string(item_).append(part)).value(fields);
  ++count_;
  ++item_count_;
}

}  // namespace plenum
