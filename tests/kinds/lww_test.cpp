#include "kinds/lww.h"

#include <rapidcheck.h>

#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/generators.h"

namespace plenum {
namespace {

// Few fields, stamps and values, so that they often collide.
Stamp any_stamp() { return static_cast<Stamp>(below(4)); }
std::string any_field() { return std::string(1, static_cast<char>('a' + below(4))); }

Value any_value() {
  const Value values = Value::array({nullptr, false, 0, 1, -1, 1.5, "", "x", Value::bytes("x"), Value::array({1})});
  return values.at(static_cast<size_t>(below(static_cast<int>(values.size()))));
}

Value any_patch() {
  Value patch = Value::object();
  for (int left = below(4); left > 0; --left) patch.set(any_field(), any_value());
  return patch;
}

Registers any_node() {
  Registers node;
  for (int left = below(6); left > 0; --left) node.merge(any_field(), {any_stamp(), any_value()});
  return node;
}

Registers merged(Registers left, const Registers& right) {
  left.merge(right);
  return left;
}

Value patched(Value fields, const Value& patch) {
  fields.patch(patch);
  return fields;
}

bool same_fields(const Value& left, const Value& right) { return left.changes_to(right).size() == 0; }

TEST_CASE("merging commutes, associates and is idempotent") {
  REQUIRE(rc::check([] {
    const Registers first = any_node();
    const Registers second = any_node();
    const Registers third = any_node();
    RC_ASSERT(merged(first, second) == merged(second, first));
    RC_ASSERT(merged(merged(first, second), third) == merged(first, merged(second, third)));
    RC_ASSERT(merged(first, first) == first);
    RC_ASSERT(merged(merged(first, second), second) == merged(first, second));
  }));
}

TEST_CASE("the later stamp wins, and a merge says whether the value changed") {
  REQUIRE(rc::check([] {
    const Register earlier{any_stamp(), any_value()};
    const Register later{stamp_at(1), any_value()};
    Registers node;
    node.merge("a", earlier);
    RC_ASSERT(node.merge("a", later) == (later.value != earlier.value));
    RC_ASSERT(!node.merge("a", earlier));
    RC_ASSERT(node.fields()["a"] == later.value);
  }));
}

TEST_CASE("an admitted write lands however slow its clock, and reports only what changed") {
  REQUIRE(rc::check([] {
    const Registers before = any_node();
    const Value patch = any_patch();
    Registers node = before;
    const Value changed = node.write(patch, any_stamp());
    RC_ASSERT(same_fields(node.fields(), patched(before.fields(), patch)));
    RC_ASSERT(same_fields(node.fields(), patched(before.fields(), changed)));
    for (const auto& member : changed.members()) RC_ASSERT(before.fields()[member.key] != member.value);
    RC_ASSERT(merged(node, before) == node);
  }));
}

TEST_CASE("a derived node ends as its newest version, in whatever order and however often the versions arrive") {
  REQUIRE(rc::check([] {
    std::vector<Value> versions(5);
    for (Value& version : versions) version = patched(Value::object({{"size", below(9)}}), any_patch());
    Registers node;
    Value watched = Value::object();
    size_t newest = 0;
    for (int left = 1 + below(10); left > 0; --left) {
      const auto number = static_cast<size_t>(below(5));
      newest = std::max(newest, number);
      watched.patch(node.replace(versions[number], static_cast<Stamp>(number)));
      RC_ASSERT(same_fields(node.fields(), versions[newest]));
      RC_ASSERT(same_fields(watched, versions[newest]));
    }
  }));
}

TEST_CASE("a stored node keeps its stamps and its removals") {
  REQUIRE(rc::check([] {
    const Registers node = any_node();
    Packer packed;
    node.pack(packed);
    RC_ASSERT(Registers(Document().unpack(packed.view())) == node);
  }));
}

}  // namespace
}  // namespace plenum
