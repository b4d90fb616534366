#include "kinds/poll/review.h"

#include "kinds/poll/limits.h"

namespace plenum::poll {
namespace {

Value first_of(const std::set<std::string>& words) {
  Value list = Value::array();
  for (auto word = words.begin(); word != words.end() && list.size() < listed_words; ++word) list.push(*word);
  return list;
}

}  // namespace

void Review::judge(std::string_view part, View changes, Counter* counter) {
  const auto [place, is_new] = verdicts_.try_emplace(std::string(part));
  Verdict& verdict = place->second;
  if (!is_new) set_withheld(verdict, false, counter);
  if (changes.is_null()) return verdicts_.erase(place);
  if (const View text = changes["text"]; text.present()) verdict.word = text.text();
  if (const View state = changes["state"]; state.present()) verdict.is_held = state.text() == "held";
  set_withheld(verdict, true, counter);
}

void Review::tell(Counter& counter) const {
  for (const auto& [part, verdict] : verdicts_) counter.set_withheld(verdict.word, true);
}

Value Review::fields() const {
  return Value::object({{"held", first_of(held_)},
                        {"hidden", first_of(hidden_)},
                        {"heldCount", held_.size()},
                        {"hiddenCount", hidden_.size()}});
}

Shape Review::node() {
  using namespace shape;
  const Shape words = list(string(), 0, listed_words);
  return object({{"held", words, is::required},
                 {"hidden", words, is::required},
                 {"heldCount", count(), is::required},
                 {"hiddenCount", count(), is::required}})
      .named("Review");
}

void Review::set_withheld(const Verdict& verdict, bool withheld, Counter* counter) {
  auto& list = verdict.is_held ? held_ : hidden_;
  if (withheld) {
    list.insert(verdict.word);
  } else {
    list.erase(verdict.word);
  }
  if (counter != nullptr) counter->set_withheld(verdict.word, withheld);
}

}  // namespace plenum::poll
