#include "kinds/poll/poll.h"

#include <array>

#include "kinds/poll/exports.h"
#include "kinds/poll/invite_lists.h"
#include "kinds/poll/invites.h"
#include "kinds/poll/life.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/proofs.h"
#include "kinds/poll/results_file.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/settings.h"
#include "kinds/poll/sight.h"
#include "kinds/poll/tabulation.h"
#include "kinds/poll/voting.h"
#include "kinds/routes.h"

namespace plenum::poll {
namespace {

void serve_poll(const ExchangePointer& exchange) { reply_with_query(exchange, "poll"); }

constexpr std::array writes{
    WriteRoute{"POST", "/api/polls", "Create a poll", Need::creation, 201, validate_settings<read_settings, true>,
               apply_creation},
    upkeep({"PATCH", "/api/polls/:id", "Change, close or reopen a poll", Need::host, 200,
            validate_settings<read_settings, false>, on_item<apply_edit>},
           [](View body) { return body["options"].present(); }),
    WriteRoute{"DELETE", "/api/polls/:id", "Delete a poll", Need::host, 200, validate_nothing, on_item<apply_deletion>},
    key_rotation("/api/polls/:id/keys/rotate"),
    light({"POST", "/api/polls/:id/votes", "Cast, change or relay a ballot", Need::voter, 200, validate_ballot,
           on_item<apply_ballot>, nullptr, "poll", spell_ballot, expect_ballot}),
    WriteRoute{"POST", "/api/polls/:id/invites", "Issue invite codes", Need::host, 201, validate_issue,
               on_item<apply_issue>, finish_issue},
    upkeep({"POST", "/api/polls/:id/invites/revoke", "Revoke unused invite codes", Need::host, 200, validate_revocation,
            on_item<apply_revocation>}),
    upkeep({"PUT", "/api/polls/:id/words", "Show or hide a word", Need::moderator, 200, validate_verdict,
            on_item<apply_verdict>}),
};

constexpr std::array reads{
    ReadRoute{"/api/polls/:id", "A poll and its tally", serve_poll},
    ReadRoute{"/api/polls/:id/invites", "How many invites were issued, used and revoked", serve_invite_totals},
    ReadRoute{"/api/polls/:id/invites/codes", "A page of invite codes", serve_invite_codes},
    ReadRoute{"/api/polls/:id/invites.csv", "Every invite code and its link", serve_invites_csv, "text/csv"},
    ReadRoute{"/api/polls/:id/results.csv", "A poll's results", serve_results_csv, "text/csv"},
    ReadRoute{"/api/polls/:id/ballots.csv", "Each voter's current ballot", serve_ballots_csv, "text/csv"},
    ReadRoute{"/api/polls/:id/ballots.blt", "A ranked poll's ballots as BLT", serve_ballots_blt, "text/plain"},
    ReadRoute{"/api/polls/:id/audit", "The signed tally and the whole log", serve_audit, "application/jsonl"},
    ReadRoute{"/api/polls/:id/proof", "The proof that the ballot at index is in the log", serve_inclusion},
    ReadRoute{"/api/polls/:id/consistency", "The proof that the log has only grown since from", serve_consistency},
};

class Poll : public Kind {
 public:
  std::string_view name() const override { return "poll"; }
  std::span<const WriteRoute> write_routes() const override { return writes; }
  std::span<const ReadRoute> read_routes() const override { return reads; }

  Value read_settings(Input& input) const override { return poll::read_settings(input, true); }
  Refusal create(Item& item, const Value& settings, int64_t now_ms) const override {
    return poll::create(item, settings, now_ms);
  }
  size_t weight_of(const Value& settings) const override {
    constexpr size_t pair_bytes = 16;  // a ranked poll's tally has a number for each pair of options
    const size_t options = Rules(settings).form == Form::ranked ? settings["options"].size() : 0;
    return Kind::weight_of(settings) + pair_bytes * options * options;
  }
  bool holds_text(std::string_view field) const override { return field == "title" || field == "options"; }
  Value settings_of(const Item& item) const override { return poll::settings_of(item); }
  void wake(World& world, Item& item) const override { settle(world, item); }
  void rescheduled(World& world, Item& item) const override { settle(world, item); }
  void destroying(World& world, Item& item) const override { forget_invites(world, item); }

  Sight sight(const NodeState& node, const Reader& reader) const override {
    return sight_of_node(node.item, node.part, reader);
  }
  void show(const Value& /*item*/, std::string_view /*part*/, Sight sight, Value& fields) const override {
    if (sight == question_sight) fields.erase("correct");
    if (sight != turnout_sight) return;
    std::erase_if(fields.members(), [](const Value::Member& member) { return member.key != "voters"; });
  }
  void redact(const Item& item, std::string_view /*part*/, Value& patch) const override {
    drop_withheld_words(item, patch);
  }
  bool rewards_taking_part(const Value& item) const override { return item["results"].text() == "afterVote"; }
  bool took_part(const Item& item, const Pseudonym& voter) const override {
    return current_ballot(item, voter).has_value();
  }
  Value blank(const Item& item, std::string_view part) const override {
    return part == review_part && Rules(item.fields()).form == Form::words ? empty_review() : Value();
  }
  void describe(const Item& item, const Reader& reader, LogIndex index, View entry, View replaced,
                Value& nodes) const override {
    if (check_sees_ballots(item, reader)) return;
    const Ballot ballot = Ballot::from_entry(entry);
    Value fields = ballot.to_value().add("voter", Value::bytes(ballot.voter));
    if (!replaced.is_null()) fields.add("replaced", Ballot::from_entry(replaced).to_value());
    nodes.add(std::string(item.id()) + "/ballots/" + std::to_string(index), std::move(fields));
  }
  Result<Value> query(const Query& query) const override { return answer_query(query); }
  Value derive_argument(const Secret& secret, std::string_view item, View query) const override {
    return query["invite"].is_null() ? Value() : read_invite(secret, item, query["invite"].text());
  }
  Result<Value> home_query(const Query& query) const override {
    return query.name == code_query ? find_by_invite(query) : Value();
  }

  std::optional<Stage> derived_by(std::string_view part) const override {
    return part == tally_part || part == review_part ? std::optional(Stage::tabulator) : std::nullopt;
  }
  std::unique_ptr<Derivation> derive(Stage stage, std::string_view item) const override {
    return stage == Stage::tabulator ? make_tabulation(item) : nullptr;
  }
};

}  // namespace

const Kind& kind() {
  static const Poll instance;
  return instance;
}

}  // namespace plenum::poll
