#include "kinds/poll/proofs.h"

#include <map>
#include <set>

#include "common/encoding.h"
#include "kinds/poll/merkle.h"

namespace plenum::poll {
namespace {

// Gathers what it takes to hash some spans of a poll's log.
class Prover : public std::enable_shared_from_this<Prover> {
 public:
  Prover(ExchangePointer exchange, uint64_t size) : exchange_(std::move(exchange)), size_(size) {}

  void need(Span span) {
    for (const Span subtree : whole_subtrees(span)) {
      if (subtree.size() < block_leaves) {
        unread_blocks_.insert(subtree.from - subtree.from % block_leaves);
      } else {
        large_[{subtree.from, subtree.until}];
      }
    }
  }

  // Once `then` runs, the functions below work for the spans that were needed.
  void gather(std::function<void(const Prover&)> then) {
    then_ = std::move(then);
    read_next_block();
  }

  std::string hex_of(Span span) const {
    std::vector<Digest> hashes;
    for (const Span subtree : whole_subtrees(span)) hashes.push_back(hash_subtree(subtree));
    return to_hex(join_subtrees(hashes).view());
  }
  Value hex_of(const std::vector<Span>& path) const {
    Value hashes = Value::array();
    for (const Span span : path) hashes.push(hex_of(span));
    return hashes;
  }
  const std::string& leaf(uint64_t index) const { return leaves_.at(index); }

 private:
  Digest hash_subtree(Span subtree) const {
    if (subtree.size() >= block_leaves) return large_.at({subtree.from, subtree.until});
    MerkleTree tree(block_height);
    for (uint64_t index = subtree.from; index < subtree.until; ++index) tree.add(leaf(index));
    return tree.root();
  }

  void read_next_block() {
    if (unread_blocks_.empty()) return ask_tabulator();
    const uint64_t from = unread_blocks_.extract(unread_blocks_.begin()).value();
    const auto keep = [this](LogIndex index, const Ballot& ballot, std::optional<LogIndex> /*replaces*/) {
      Buffer line;
      ballot.write_leaf(line);
      leaves_[index] = line.view();
    };
    walk_log(exchange_, static_cast<LogIndex>(from), static_cast<LogIndex>(std::min(from + block_leaves, size_)),
             {keep, nullptr, [self = shared_from_this()] { self->read_next_block(); }, Detail::results});
  }

  void ask_tabulator() {
    if (large_.empty()) return then_(*this);
    Value subtrees;
    for (const auto& [span, hash] : large_) subtrees.push(Value::array({span.first, span.second}));
    const auto keep = [self = shared_from_this()](View answer) {
      auto hashes = answer["hashes"].items();
      for (auto& [span, hash] : self->large_) hash = Digest::from(hashes.take().text());
      self->then_(*self);
    };
    exchange_->ask(Stage::tabulator, exchange_->id(), Value::object({{"subtrees", subtrees}}), keep);
  }

  ExchangePointer exchange_;
  uint64_t size_;
  std::set<uint64_t> unread_blocks_;
  std::map<uint64_t, std::string> leaves_;
  std::map<std::pair<uint64_t, uint64_t>, Digest> large_;
  std::function<void(const Prover&)> then_;
};

// Answers the request itself if the parameter is not below `limit`.
std::optional<uint64_t> parameter_below(Exchange& exchange, std::string_view name, uint64_t limit) {
  if (const uint64_t number = exchange.parameters()[name].natural(); number < limit) return number;
  const std::string allowed =
      limit > 0 ? "a whole number from 0 to " + std::to_string(limit - 1) : "the place of a ballot, and there are none";
  exchange.fail(refused<Code::invalid_input, "noSuchBallot", "{parameter} must be {allowed}.">(name, allowed));
  return std::nullopt;
}

std::optional<uint64_t> tree_size(Exchange& exchange, std::string_view name, const SignedTally& head) {
  const uint64_t counted = head.tally["size"].natural();
  return exchange.parameters()[name].is_null() ? counted : parameter_below(exchange, name, counted + 1);
}

void prove_inclusion(const ExchangePointer& exchange, uint64_t index, uint64_t size) {
  const auto path = inclusion_path(index, size);
  const auto prover = std::make_shared<Prover>(exchange, size);
  for (const Span span : path) prover->need(span);
  prover->need({0, size});
  prover->need({index, index + 1});
  prover->gather([=](const Prover& hashes) {
    exchange->reply(Value::object({{"index", index},
                                   {"size", size},
                                   {"root", hashes.hex_of(Span{0, size})},
                                   {"leaf", hashes.leaf(index)},
                                   {"proof", hashes.hex_of(path)}}));
  });
}

void serve_inclusion(const ExchangePointer& exchange) {
  read_signed_tally(exchange, Detail::results, [exchange](const SignedTally& head) {
    const auto size = tree_size(*exchange, "size", head);
    const auto index = size ? parameter_below(*exchange, "index", *size) : std::nullopt;
    if (!index) return;
    exchange->read(exchange->query("_ballot").add("index", *index),
                   [=](View) { prove_inclusion(exchange, *index, *size); });
  });
}

void serve_consistency(const ExchangePointer& exchange) {
  read_signed_tally(exchange, Detail::results, [exchange](const SignedTally& head) {
    const auto to = tree_size(*exchange, "to", head);
    const auto from = to ? parameter_below(*exchange, "from", *to + 1) : std::nullopt;
    if (!from) return;
    const auto path = consistency_path(*from, *to);
    const auto prover = std::make_shared<Prover>(exchange, *to);
    for (const Span span : path) prover->need(span);
    prover->need({0, *from});
    prover->need({0, *to});
    prover->gather([=](const Prover& hashes) {
      exchange->reply(Value::object({{"from", *from},
                                     {"to", *to},
                                     {"fromRoot", hashes.hex_of(Span{0, *from})},
                                     {"toRoot", hashes.hex_of(Span{0, *to})},
                                     {"proof", hashes.hex_of(path)}}));
    });
  });
}

}  // namespace

std::vector<ReadRoute> proof_routes() {
  using namespace shape;
  const auto number = [](std::string_view name) { return Field{name, count(), is::required}; };
  const auto hex = [](std::string_view name) { return Field{name, string(), is::required}; };
  const auto size = [](std::string_view name) { return Field{name, count(), 0, "by default, the tally's `size`"}; };
  const Field path{"proof", list(string()), is::required};
  return {{"/api/polls/:id/proof", "The proof that the ballot at index is in the log", serve_inclusion,
           object({number("index"), number("size"), hex("root"), {"leaf", string(), is::required}, path})
               .named("InclusionProof"),
           object({number("index"), size("size")})},
          {"/api/polls/:id/consistency", "The proof that the log has only grown since from", serve_consistency,
           object({number("from"), number("to"), hex("fromRoot"), hex("toRoot"), path}).named("ConsistencyProof"),
           object({number("from"), size("to")})}};
}

}  // namespace plenum::poll
