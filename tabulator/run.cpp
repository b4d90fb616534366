#include "tabulator/run.h"

#include "bus/links.h"
#include "common/accounts.h"
#include "common/background.h"
#include "common/clock.h"
#include "tabulator/tabulator.h"

namespace plenum {
namespace {

// It follows the diffs of one gateway at a time, and answers the questions of all.
class TabulatorProcess {
 public:
  TabulatorProcess(EventLoop& loop, const Settings& settings, Stage stage)
      : tabulator_(stage, load_signer(settings.data, name_of(stage)),
                   {[this](std::string_view packets) { links_.send(*followed_, {packets}); },
                    [this](std::string_view answers) { broadcast(answers); }, steady_us,
                    [this](auto work, auto then) { background_.run(std::move(work), std::move(then)); }},
                   settings.rebuild),
        background_(loop, Tabulator::most_jobs),
        links_(loop, settings, std::string(name_of(stage)),
               {[this](size_t gateway, const bus::Frames& frames) { receive(gateway, frames); },
                [this](size_t gateway) {
                  return bus::Heartbeat{.follows = gateway == followed_, .seq = tabulator_.seq()};
                },
                [this](size_t gateway) { choose_gateway(gateway); }}) {
    loop.each_turn([this] { return tabulator_.work(); });
  }

 private:
  void receive(size_t gateway, const bus::Frames& frames) {
    if (frames.size() == 2 && frames[0] == bus::tag::ask) return tabulator_.take_questions(frames[1]);
    if (gateway != followed_) return;
    if (frames.size() == 1) return tabulator_.take_packets(frames[0]);
    if (frames[0] == bus::tag::commit) tabulator_.take_news(frames[1]);
  }

  // A question's number is unique among gateways, so the others ignore its answer.
  void broadcast(std::string_view answers) {
    for (size_t gateway = 0; gateway < links_.size(); ++gateway) links_.send(gateway, {bus::tag::ask, answers});
  }

  void choose_gateway(size_t changed) {
    if (followed_ && changed != followed_) return;
    tabulator_.restart();
    followed_ = links_.first_alive();
    if (followed_) links_.greet(*followed_);
  }

  std::optional<size_t> followed_;
  Tabulator tabulator_;
  Background background_;
  bus::Links links_;
};

}  // namespace

void run_tabulator(EventLoop& loop, const Settings& settings) {
  TabulatorProcess process(loop, settings, Stage::tabulator);
  loop.run();
}

void run_indexer(EventLoop& loop, const Settings& settings) {
  TabulatorProcess process(loop, settings, Stage::indexer);
  loop.run();
}

}  // namespace plenum
