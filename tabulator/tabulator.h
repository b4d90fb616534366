// Turns diffs into derived nodes with the kinds' Derivations, and publishes them on poll/put under its own key. It
// keeps nothing on disk: an item is rebuilt from storage when a diff first names it. The indexer is one of these too,
// under its own account.
#pragma once

#include <deque>
#include <set>

#include "bus/derived.h"
#include "common/id_map.h"
#include "tabulator/calls.h"
#include "tabulator/derived_nodes.h"
#include "tabulator/tracked_item.h"

namespace plenum {

class Tabulator {
 public:
  // How many items may be offloaded at once.
  static constexpr size_t most_jobs = 4;

  struct Wires {
    // Each gets an array.
    std::function<void(std::string_view packets)> send_packets;
    std::function<void(std::string_view answers)> send_answers;
    std::function<int64_t()> now_us;
    // Runs `work` on another thread, and then `then` on this one.
    std::function<void(std::function<void()> work, std::function<void()> then)> offload;
    // An item with this much Derivation::workload is published there, so that the others don't wait for it.
    size_t offloaded_workload = 4096;
  };

  // With `rebuild`, it derives every item again, not only those that changed while it was away.
  Tabulator(Stage stage, const Signer& signer, Wires wires, bool rebuild = false);

  // Messages from the gateway, which must arrive in the order that it sent them.
  void take_news(std::string_view packed);
  void take_packets(std::string_view packed);
  void take_questions(std::string_view packed);
  // Call it when messages may have been lost. It starts again from the checkpoint in storage.
  void restart();
  // Loads and publishes what is due. Returns when it next wants to, in milliseconds.
  int64_t work();

  Seq seq() const { return seq_.value_or(0); }

 private:
  struct HeldChange {
    bus::ItemChange change;
    Seq before = 0;

    static auto members(auto& self) { return std::tie(self.change, self.before); }
  };
  // An item that is being published on another thread, until its nodes are stored.
  struct Job {
    std::shared_ptr<TrackedItem> item;
    Seq unpublished_after;
    DerivedNodes nodes;
    bool is_all = false;
    bool is_working = true;
    bus::ListWriter<HeldChange> changes = {};  // that wait for the work to end
  };

  int64_t now_ms() const { return wires_.now_us() / 1000; }
  void take_question(const bus::Question& asked);
  void find_changed(std::optional<Seq> from);
  void find_all(std::string_view from);
  void take_change(const bus::ItemChange& change, Seq before);
  // Null if the stage has no work on the item.
  TrackedItem* track(std::string_view id, Seq unpublished_after);
  void untrack(std::string_view id);
  void mark_unpublished(TrackedItem& item, Seq after);
  void load(TrackedItem& item);
  void answer_waiting(TrackedItem& item);
  void answer(uint64_t number, const Result<Value>& result);
  int64_t publish();
  std::vector<std::shared_ptr<TrackedItem>> due_items(int64_t now_us) const;
  int64_t publish_here(TrackedItem& item, DerivedNodes& output);
  void send(const DerivedNodes& nodes, Seq covers, Seq checkpoint, std::function<void()> stored);
  void start_job(const std::shared_ptr<TrackedItem>& item);
  // Null unless another thread has the item's Derivation.
  Job* working_on(std::string_view id) const;
  Seq checkpoint() const;
  void evict_idle();

  Stage stage_;
  Signer signer_;
  Wires wires_;
  bool rebuild_;
  Calls calls_;
  bus::Bundle answers_;
  bus::ListWriter<bus::Question> early_questions_;
  Document document_;
  std::optional<Seq> seq_;  // none until the first news after a restart
  IdMap<std::shared_ptr<TrackedItem>> items_;
  std::deque<std::weak_ptr<TrackedItem>> unpublished_;
  std::deque<std::weak_ptr<TrackedItem>> waiting_to_load_;
  std::set<std::string> missed_;  // changed while this stage was away
  bool finding_missed_ = false;
  size_t loading_ = 0;
  bool publishing_ = false;
  std::vector<std::shared_ptr<Job>> jobs_;
  int64_t publish_at_us_ = 0;
  Seq saved_checkpoint_ = 0;
  int64_t tidied_ms_ = 0;
};

}  // namespace plenum
