// Deletes the items that no one has changed for the retention period. It sends ordinary writes with an admin's rights,
// so storage needs no clock for it, and replicas stay alike.
#pragma once

#include "gateway/client.h"
#include "gateway/services.h"

namespace plenum {

class Retention final : public Client {
 public:
  // Does nothing unless a period is set and this is the machine's first gateway.
  explicit Retention(Services& services);

 private:
  void check_time();
  void ask_for_page();
  void delete_page(View page);
  void finish_one();

  void answer(Call call, int http_status, View answer) override;
  void refuse(Call call, const Error& error) override;
  void deliver(const Publication& /*publication*/) override {}
  bool is_slow() const override { return false; }
  void cut_off() override {}

  Services& services_;
  int64_t next_sweep_ms_ = 0;
  int64_t clock_offset_ms_;          // the wall clock less the steady one
  std::optional<std::string> next_;  // where the sweep goes on
  size_t waiting_ = 0;
};

}  // namespace plenum
