#include "storage/diff_log.h"

#include <map>

#include "storage/item_changes.h"
#include "tests/support/catch.h"
#include "tests/support/folder.h"
#include "tests/support/generators.h"

namespace plenum {
namespace {

constexpr int item_count = 30;

std::string id_of(int item) { return "p0000000000000" + std::to_string(10 + item); }

// An item's own change, or with `on_home` its entry on the home.
struct Mention {
  std::string id;
  bool on_home;
  bool operator==(const Mention&) const = default;
};

// A diff log on a real store, beside a plain list of what each diff should hold.
class ModelledLog {
 public:
  ModelledLog() {
    store_.begin_writing();
    restart();
  }

  void restart() { log_.emplace(store_, progress_, DiffLog::Bounds{200'000, 1000}); }

  void append(const std::vector<Mention>& mentions, size_t title_bytes) {
    bus::ListWriter<bus::ItemChange> diff;
    for (const auto& [id, on_home] : mentions) {
      ItemChanges changes;
      changes.patch(on_home ? '-' + id : "", Value::object({{"title", std::string(title_bytes, 't')}}), 0);
      changes.add_to(diff, on_home ? home_id : id, bus::Fate::changed);
    }
    log_->append(0, diff);
    log_->trim(0);
    expected_[progress_.seq] = mentions;
    expected_.erase(expected_.begin(), expected_.upper_bound(progress_.diffs_after));
  }

  void blank(const std::vector<std::string>& ids) {
    log_->blank(ids);
    for (auto& [seq, mentions] : expected_) {
      std::erase_if(mentions, [&](const Mention& mention) { return std::ranges::count(ids, mention.id) > 0; });
    }
  }

  bool holds_what_is_expected() const {
    std::map<Seq, std::vector<Mention>> held;
    log_->scan(0, SIZE_MAX, [&](const bus::Diff& diff) {
      std::vector<Mention>& mentions = held[diff.seq];
      for (const bus::ItemChange change : diff.items) {
        for (const bus::NodeChange node : change.nodes) {
          const bool on_home = change.id == home_id;
          mentions.push_back({std::string(on_home ? node.part.substr(1) : change.id), on_home});
        }
      }
    });
    return held == expected_;
  }

  bool knows_its_size() const {
    int64_t bytes = 0;
    store_.scan(Table::diffs, "", "", [&](std::string_view /*key*/, std::string_view diff) {
      bytes += std::ssize(diff);
      return true;
    });
    return bytes == progress_.diff_bytes;
  }

 private:
  TemporaryFolder folder_;
  Store store_{folder_.path};
  Progress progress_;
  std::optional<DiffLog> log_;
  std::map<Seq, std::vector<Mention>> expected_;
};

TEST_CASE("Blanking takes exactly the named items out of the diff log, across restarts and trimming") {
  CHECK(rc::check([] {
    ModelledLog log;
    for (int step = below(120); step > 0; --step) {
      const int choice = below(10);
      if (choice == 0) {
        log.restart();
      } else if (choice == 1) {
        std::vector<std::string> ids(1 + below(7));
        for (std::string& id : ids) id = id_of(below(item_count));
        log.blank(ids);
      } else {
        std::vector<Mention> mentions(1 + below(3));
        for (Mention& mention : mentions) mention = {id_of(below(item_count)), below(3) == 0};
        log.append(mentions, below(8000));
      }
      RC_ASSERT(log.holds_what_is_expected());
      RC_ASSERT(log.knows_its_size());
    }
  }));
}

}  // namespace
}  // namespace plenum
