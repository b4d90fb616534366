#include "kinds/poll/tabulation.h"

#include "common/encoding.h"
#include "kinds/access.h"
#include "kinds/poll/count.h"
#include "kinds/poll/merkle.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/review.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/statement.h"

namespace plenum::poll {
namespace {

constexpr std::string_view not_an_extension = "its ballots are not those that were counted before";

Value tally_of(const Value& poll, Count& count, MerkleTree& tree, bool final) {
  Value tally = count.fields();
  tally.add("size", tree.size()).add("root", to_hex(tree.root().view())).add("final", final);
  const Rules rules(poll);
  rules.electorate->add_totals(poll, tally);
  if (rules.approval && counting_of(poll) != Counting::first) tally.add("approved", true);
  return tally;
}

class Tabulation : public Derivation {
 public:
  explicit Tabulation(std::string_view id) : id_(id) {}

  void node(std::string_view part, View changes) override {
    if (part.empty()) {
      poll_.patch(Value(changes));
      least_workload_ = question_of(poll_)->workload();
    }
    if (part.starts_with(withheld_word_prefix)) review_.judge(part, changes, count_ ? &count_->counter() : nullptr);
  }

  void recall(std::string_view part, View fields) override {
    if (part != tally_part) return;
    signed_size_ = fields["size"].natural();
    signed_root_ = fields["root"].text();
  }

  void entry(LogIndex /*index*/, View entry, View replaced) override {
    if (!count_) review_.tell(count_.emplace(poll_).counter());
    const Ballot ballot = Ballot::from_entry(entry);
    if (count_->check(ballot)) damage = "one of its ballots does not fit it";
    if (!damage.empty()) return;
    count_->add(ballot);
    if (!replaced.is_null()) count_->take_back(Ballot::from_entry(replaced));
    leaf_.clear();
    ballot.write_leaf(leaf_);
    tree_.add(leaf_.view());
    if (tree_.size() == signed_size_ && to_hex(tree_.root().view()) != signed_root_) damage = not_an_extension;
  }

  bool reads_log() const override { return !form_of(poll_).name.empty(); }

  bool publish(Output& output) override {
    if (!reads_log()) return true;  // what a release that knew its form has signed must stand
    if (damage.empty() && tree_.size() < signed_size_) damage = not_an_extension;
    if (!damage.empty()) return true;
    std::optional<Count> empty;
    Value tally = tally_of(poll_, count_ ? *count_ : empty.emplace(poll_), tree_, poll_["closed"].flag());
    tally.add("signature", to_hex(output.signer().sign(statement_of(wording_of(id_, poll_), tally))));
    output.node(tally_part, tally);
    if (form_of(poll_).is_moderated()) output.node(review_part, review_.fields());
    return true;
  }

  size_t workload() const override { return least_workload_ + (count_ ? count_->workload() : 0); }

  Result<Value> ask(View question) override {
    if (!damage.empty()) return damaged(damage);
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
  std::string id_;
  Value poll_;
  size_t least_workload_ = 0;
  std::optional<Count> count_;  // from the first ballot, which freezes the settings that it depends on
  MerkleTree tree_{block_height};
  uint64_t signed_size_ = 0;
  std::string signed_root_;
  Buffer leaf_;
  Review review_;
};

}  // namespace

std::unique_ptr<Derivation> make_tabulation(std::string_view id) { return std::make_unique<Tabulation>(id); }

Value empty_tally(const Value& poll) {
  Count count(poll);
  MerkleTree tree(block_height);
  return tally_of(poll, count, tree, false);
}

// While results are withheld from a reader, only `voters` is there.
Shape tally_node() {
  using namespace shape;
  const Fields common{
      {"voters", count(), is::required, "people with a current ballot: the denominator of every share"},
      {"counts", list(count()), 0, "one for each option. Of a ranking, only the first choice counts here"},
      {"relayed", count(), 0, "current ballots that were relayed"},
      {"size", count(), 0, "the log's length"},
      {"root", string(), 0, "the log's Merkle root, in hex"},
      {"final", flag(), 0, "the poll is closed and the count covers every ballot"},
      {"signature", string(), 0,
       "Ed25519 in hex. Missing until the tabulator has seen the poll, its new wording or its reopening"},
      {"approved", flag(), 0, "`true` if a host has approved each text that is listed"}};
  Fields all = common + all_form_tallies();
  for (const Electorate* electorate : all_electorates()) all = all + electorate->tally_fields();
  return object(all).named("Tally");
}

}  // namespace plenum::poll
