#include "cli/items.h"

#include <iostream>

#include "cli/bus_client.h"
#include "cli/output.h"
#include "common/accounts.h"
#include "common/clock.h"
#include "common/format.h"
#include "gateway/net/address.h"
#include "kinds/access.h"
#include "kinds/registry.h"
#include "storage/items.h"

namespace plenum {
namespace {

class Snapshot {
 public:
  explicit Snapshot(const std::string& data) : store_(store_of(data), Store::Access::read_only) {
    store_.begin_reading();
    progress_ = Progress::load(store_);
  }

  Items items() { return {store_, progress_}; }

 private:
  static std::string store_of(const std::string& data) {
    require_instance(data);
    return data + "/store";
  }

  Store store_;
  Progress progress_;
};

void require_item(const std::string& id) {
  if (deletion_path(id).empty()) throw std::runtime_error(no_such(id).message);
}

}  // namespace

void list_items(const Settings& settings) {
  Snapshot snapshot(settings.data);
  Value rows = Value::array();
  for (std::string id; !(id = snapshot.items().id_after(id)).empty();) {
    if (id == home_id) continue;
    Items items = snapshot.items();
    const Item& item = *items.find_even_damaged(id);
    const Value& fields = item.fields();
    rows.push(Value::object({{"id", id},
                             {"type", item.kind().declared.name},
                             {"createdAt", fields["createdAt"]},
                             {"changedAt", format_time(items.changed_ms(id))},
                             {"entries", item.log_size()},
                             {"room", item.header().room.empty() ? Value() : item.header().room},
                             {"title", fields["title"]}}));
  }
  print_table(rows);
}

// An item in a room is run from the room's console.
void print_host_link(const Settings& settings, const std::string& id) {
  require_item(id);
  Snapshot snapshot(settings.data);
  Items items = snapshot.items();
  const Item* item = items.find_even_damaged(id);
  if (item == nullptr) throw std::runtime_error(no_such(id).message);
  if (const Item* room = items.find_even_damaged(item->header().room)) item = room;
  const KeyClaim claim{std::string(item->id()), Role::host, static_cast<uint32_t>(item->header().host_serial)};
  std::cout << base_url_of(settings) << item->id() << "/host#key=" << make_host_key(load_secret(settings.data), claim)
            << '\n';
}

void delete_item(const Settings& settings, const std::string& id) {
  require_item(id);
  require_instance(settings.data);
  publish_once(settings, "admin", "poll/put", Value::object({{"method", "DELETE"}, {"path", deletion_path(id)}}));
  std::cout << "Deleted " << id << '\n';
}

void erase_text(const Settings& settings, const std::string& id, const std::string& nickname) {
  require_instance(settings.data);
  Value request = Value::object({{"method", "POST"}, {"path", "/api/posts/" + id + "/erase"}});
  if (!nickname.empty()) {
    request.set("path", "/api/rooms/" + id + "/nicknames")
        .add("body", Value::object({{"erase", Value::array({nickname})}}));
  }
  if (publish_once(settings, "admin", "poll/put", request)["changed"] == Value(0)) {
    throw std::runtime_error("Nobody in that room has the nickname " + in_quotes(nickname) + '.');
  }
  std::cout << "Erased\n";
}

}  // namespace plenum
