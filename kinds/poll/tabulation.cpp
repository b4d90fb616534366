#include "kinds/poll/tabulation.h"

#include <set>

#include "common/encoding.h"
#include "common/id_map.h"
#include "kinds/access.h"
#include "kinds/poll/count.h"
#include "kinds/poll/invites.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/merkle.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/statement.h"

namespace plenum::poll {
namespace {

constexpr std::string_view not_an_extension = "its ballots are not those that were counted before";

Value tally_of(const Value& poll, Count& count, MerkleTree& tree, bool final) {
  Value tally = count.fields();
  tally.add("size", tree.size()).add("root", to_hex(tree.root().view())).add("final", final);
  const Rules rules(poll);
  if (rules.voting == Voting::invite) tally.add("invites", invite_totals(poll));
  if (rules.approval && rules.counting != Counting::first) tally.add("approved", true);
  return tally;
}

Value first_of(const std::set<std::string>& words) {
  Value list = Value::array();
  for (auto word = words.begin(); word != words.end() && list.size() < listed_words; ++word) list.push(*word);
  return list;
}

Value review_of(const std::set<std::string>& held, const std::set<std::string>& hidden) {
  return Value::object({{"held", first_of(held)},
                        {"hidden", first_of(hidden)},
                        {"heldCount", held.size()},
                        {"hiddenCount", hidden.size()}});
}

class Tabulation : public Derivation {
 public:
  explicit Tabulation(std::string_view id) : id_(id) {}

  void node(std::string_view part, View changes) override {
    if (part.empty()) {
      poll_.patch(Value(changes));
      pairs_ = Rules(poll_).form == Form::ranked ? poll_["options"].size() * poll_["options"].size() : 0;
    }
    if (part.starts_with(withheld_word_prefix)) judge(part, changes);
  }

  void recall(std::string_view part, View fields) override {
    if (part != tally_part) return;
    signed_size_ = fields["size"].natural();
    signed_root_ = fields["root"].text();
  }

  void entry(LogIndex /*index*/, View entry, View replaced) override {
    if (!count_) count_.emplace(start_count());
    const Ballot ballot = Ballot::from_entry(entry);
    if (!count_->can_count(ballot)) damage = "one of its ballots does not fit it";
    if (!damage.empty()) return;
    count_->add(ballot, 1);
    if (!replaced.is_null()) count_->add(Ballot::from_entry(replaced), -1);
    leaf_.clear();
    ballot.write_leaf(leaf_);
    tree_.add(leaf_.view());
    if (tree_.size() == signed_size_ && to_hex(tree_.root().view()) != signed_root_) damage = not_an_extension;
  }

  bool publish(Output& output) override {
    if (damage.empty() && tree_.size() < signed_size_) damage = not_an_extension;
    if (!damage.empty()) return true;
    std::optional<Count> empty;
    Value tally = tally_of(poll_, count_ ? *count_ : empty.emplace(poll_), tree_, poll_["closed"].flag());
    tally.add("signature", to_hex(output.signer().sign(statement_of(wording_of(id_, poll_), tally))));
    output.node(tally_part, tally);
    if (Rules(poll_).form == Form::words) output.node(review_part, review_of(held_, hidden_));
    return true;
  }

  size_t workload() const override { return pairs_ + (count_ ? count_->workload() : 0); }

  Result<Value> ask(View question) override {
    if (!damage.empty()) return damaged(Value::object({{"damaged", damage}}));
    Value hashes = Value::array();
    for (const View span : question["subtrees"].items()) {
      const Digest* hash = tree_.subtree({span.at(0).natural(), span.at(1).natural()});
      if (hash == nullptr)
        return refused<Code::unavailable, "notCountedYet", "The tabulator has not counted that far yet. Try again.">();
      hashes.push(Value::bytes(hash->view()));
    }
    return Value::object({{"hashes", hashes}});
  }

 private:
  struct Verdict {
    std::string word;
    bool is_held = false;
  };

  Count start_count() const {
    Count count(poll_);
    for (const auto& [part, verdict] : verdicts_) count.words().set_withheld(verdict.word, true);
    return count;
  }

  void judge(std::string_view part, View changes) {
    const auto [place, is_new] = verdicts_.try_emplace(std::string(part));
    Verdict& verdict = place->second;
    if (!is_new) set_withheld(verdict, false);
    if (changes.is_null()) return verdicts_.erase(place);
    if (const View text = changes["text"]; text.present()) verdict.word = text.text();
    if (const View state = changes["state"]; state.present()) verdict.is_held = state.text() == "held";
    set_withheld(verdict, true);
  }

  void set_withheld(const Verdict& verdict, bool withheld) {
    auto& list = verdict.is_held ? held_ : hidden_;
    if (withheld) {
      list.insert(verdict.word);
    } else {
      list.erase(verdict.word);
    }
    if (count_) count_->words().set_withheld(verdict.word, withheld);
  }

  std::string id_;
  Value poll_;
  size_t pairs_ = 0;            // of options, which a ranked poll compares
  std::optional<Count> count_;  // from the first ballot, which freezes the settings that it depends on
  MerkleTree tree_{block_height};
  uint64_t signed_size_ = 0;
  std::string signed_root_;
  Buffer leaf_;
  IdMap<Verdict> verdicts_;  // by part
  std::set<std::string> held_;
  std::set<std::string> hidden_;
};

}  // namespace

std::unique_ptr<Derivation> make_tabulation(std::string_view id) { return std::make_unique<Tabulation>(id); }

Value empty_tally(const Value& poll) {
  Count count(poll);
  MerkleTree tree(block_height);
  return tally_of(poll, count, tree, false);
}

Value empty_review() { return review_of({}, {}); }

}  // namespace plenum::poll
