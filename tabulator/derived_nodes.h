// Derived nodes on their way to storage.
#pragma once

#include "common/packer.h"
#include "kinds/derivation.h"

namespace plenum {

class DerivedNodes final : private Output {
 public:
  struct Added {
    size_t nodes;
    bool is_all;  // the derivation has nothing more to write
  };

  explicit DerivedNodes(const Signer& signer) : signer_(signer) {}

  Added add(std::string_view item, Derivation& derivation);
  size_t node_count() const { return count_; }
  bool full() const override;
  // For poll/put: see bus::Derived.
  Value message(Seq covers, Seq checkpoint) const;

 private:
  void node(std::string_view part, const Value& fields) override;
  const Signer& signer() const override { return signer_; }

  const Signer& signer_;
  std::string_view item_;
  Packer nodes_;
  size_t count_ = 0;
  size_t item_count_ = 0;  // those of `item_`
};

}  // namespace plenum
