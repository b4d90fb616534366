#include "kinds/home/catalogue.h"

#include <array>
#include <map>
#include <set>

#include "common/clock.h"
#include "kinds/read.h"

namespace plenum::home {
namespace {

constexpr size_t listed_items = 30;
// A use that follows the noted one sooner than this is not noted.
constexpr int64_t use_resolution_ms = 10'000;

struct Sort {
  std::string_view part;
  std::string_view field;  // a time in UTC, which sorts as text does
};

constexpr std::array<Sort, 2> sorts{{{"/new", "createdAt"}, {"/active", "usedAt"}}};

std::string entry_part(std::string_view item) { return '-' + std::string(item); }

class Listings : public Derivation {
 public:
  void node(std::string_view part, View changes) override {
    if (!part.starts_with('-')) return;
    const std::string id(part.substr(1));
    Value& entry = entries_[id];
    for (size_t sort = 0; sort < sorts.size(); ++sort) orders_[sort].erase(position(sort, id, entry));
    if (changes.is_null()) return static_cast<void>(entries_.erase(id));
    entry.patch(Value(changes));
    for (size_t sort = 0; sort < sorts.size(); ++sort) orders_[sort].insert(position(sort, id, entry));
  }

  void entry(LogIndex /*index*/, View /*entry*/, View /*replaced*/) override {}
  bool reads_log() const override { return false; }

  bool publish(Output& output) override {
    for (size_t sort = 0; sort < sorts.size(); ++sort) {
      Value listing = first_page(orders_[sort]);
      if (listing != written_[sort]) output.node(sorts[sort].part, listing);
      written_[sort] = std::move(listing);
    }
    return true;
  }

 private:
  using Position = std::pair<std::string, std::string>;  // a time and an id
  using Order = std::set<Position, std::greater<>>;

  static Position position(size_t sort, const std::string& id, const Value& entry) {
    return {std::string(entry[sorts[sort].field].text()), id};
  }

  Value first_page(const Order& order) const {
    Value ids = Value::array();
    Value items = Value::array();
    for (auto at = order.begin(); at != order.end() && ids.size() < listed_items; ++at) {
      Value item = Value::object({{"id", at->second}});
      for (const char* field : {"type", "title", "createdAt"}) item.add(field, entries_.at(at->second)[field]);
      ids.push(at->second);
      items.push(std::move(item));
    }
    return Value::object({{"ids", ids}, {"items", items}});
  }

  std::map<std::string, Value> entries_;
  std::array<Order, sorts.size()> orders_;
  std::array<Value, sorts.size()> written_;
};

}  // namespace

void note_use(World& world, const Item& item) {
  const Value& fields = item.fields();
  const std::string part = entry_part(item.id());
  const Value entry = world.home().node(part);
  const int64_t used_ms = parse_time(entry["usedAt"].text()).value_or(0);
  const bool recent = world.now_ms() < used_ms + use_resolution_ms && !was_clock_wrong(used_ms, world.now_ms());
  if (recent && entry["title"] == fields["title"]) return;
  world.home().set(part, Value::object({{"type", fields["type"]},
                                        {"title", fields["title"]},
                                        {"createdAt", fields["createdAt"]},
                                        {"usedAt", format_time(world.now_ms())}}));
}

void note_deletion(World& world, std::string_view item) { world.home().remove(entry_part(item)); }

std::vector<Shape> catalogue_nodes() {
  using namespace shape;
  const Fields entry{{"type", string(), is::required},
                     {"title", string(), is::required | is::erased},
                     {"createdAt", time(), is::required}};
  return {object().named("Home"), object(entry + Fields{{"usedAt", time(), is::required}}).named("HomeEntry"),
          object({{"ids", list(string()), is::required},
                  {"items", list(with_id(object(entry))), is::required | is::erased}})
              .named("HomeListing")};
}

bool is_listing(std::string_view part) { return part == sorts[0].part || part == sorts[1].part; }

Value blank_listing() { return Value::object({{"ids", Value::array()}, {"items", Value::array()}}); }

std::unique_ptr<Derivation> derive_listings() { return std::make_unique<Listings>(); }

}  // namespace plenum::home
