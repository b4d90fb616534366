// A node as a CRDT: each field is a last-writer-wins register. Merges commute, associate and are idempotent.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/packer.h"
#include "common/value.h"

namespace plenum {

// A hybrid logical clock: milliseconds, and a counter in the low bits. For a derived node, the seq that it covers.
enum class Stamp : uint64_t {};

constexpr Stamp stamp_at(int64_t time_ms) { return static_cast<Stamp>(static_cast<uint64_t>(time_ms) << 16); }

struct Register {
  Stamp stamp{};
  Value value;  // null once the field is removed
  bool operator==(const Register& other) const = default;
};

class Registers {
 public:
  Registers() = default;
  explicit Registers(View packed);
  void pack(Packer& out) const;

  // The later stamp wins, and at equal stamps the greater encoding. Returns whether the field's value changed.
  bool merge(std::string_view field, const Register& incoming);
  void merge(const Registers& other);

  // An admitted write: its stamp is raised above each register's, so that a slow clock loses nothing. Returns the
  // part of the patch that changed something.
  Value write(const Value& patch, Stamp stamp);
  // A derived node, whole. It is ignored if any register is newer. Returns what changed.
  Value replace(const Value& fields, Stamp stamp);

  Value fields() const;
  // The same, straight from what `pack` wrote.
  static Value fields_in(View packed);
  bool operator==(const Registers& other) const = default;

 private:
  using Entries = std::vector<std::pair<std::string, Register>>;

  // Where the field is, or would go.
  Entries::iterator place_of(std::string_view field);

  Entries registers_;  // in order of field
};

}  // namespace plenum
