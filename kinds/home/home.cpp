#include "kinds/home/home.h"

#include "kinds/home/catalogue.h"
#include "kinds/home/codes.h"

namespace plenum::home {
namespace {

Declaration declaration() {
  return {.name = home_id,
          .id_prefix = home_id.front(),
          .nodes = catalogue_nodes(),
          .reads = {code_route()},
          .queries = {{code_query, find_by_code}}};
}

class Home : public Kind {
 public:
  Home() : Kind(declaration()) {}

  Sight sight(const NodeState& node, const Reader& /*reader*/) const override {
    return node.part.empty() || is_listing(node.part) ? full_sight : no_sight;
  }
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
