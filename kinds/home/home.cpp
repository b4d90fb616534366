#include "kinds/home/home.h"

#include "kinds/home/catalogue.h"
#include "kinds/registry.h"

namespace plenum::home {
namespace {

class Home : public Kind {
 public:
  std::string_view name() const override { return home_id; }
  std::span<const WriteRoute> write_routes() const override { return {}; }
  std::span<const ReadRoute> read_routes() const override { return {}; }
  Value read_settings(Input& /*input*/) const override { return {}; }
  Refusal create(Item& /*item*/, const Value& /*settings*/, int64_t /*now_ms*/) const override {
    return refused<Code::invalid_input, "onlyOneHome", "There is only one home.">();
  }
  Value settings_of(const Item& /*item*/) const override { return {}; }

  void public_item_used(World& world, const Item& item) const override { note_use(world, item); }
  void public_item_deleted(World& world, std::string_view item) const override { note_deletion(world, item); }

  Result<Value> query(const Query& query) const override {
    for (const Kind* kind : all_kinds()) {
      if (auto answer = kind->home_query(query); !answer || !answer->is_null()) return answer;
    }
    return Value();
  }

  Sight sight(const NodeState& node, const Reader& /*reader*/) const override {
    return node.part.empty() || is_listing(node.part) ? full_sight : no_sight;
  }
  bool holds_text(std::string_view field) const override { return field == "title" || field == "items"; }
  Value blank(const Item& /*item*/, std::string_view part) const override {
    return is_listing(part) ? blank_listing() : Value();
  }
  std::optional<Stage> derived_by(std::string_view part) const override {
    return is_listing(part) ? std::optional(Stage::indexer) : std::nullopt;
  }
  std::unique_ptr<Derivation> derive(Stage stage, std::string_view /*item*/) const override {
    return stage == Stage::indexer ? derive_listings() : nullptr;
  }
};

}  // namespace

const Kind& kind() {
  static const Home instance;
  return instance;
}

}  // namespace plenum::home
