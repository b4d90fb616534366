#include "kinds/poll/poll.h"

#include "kinds/poll/electorates/invite_lists.h"
#include "kinds/poll/electorates/invites.h"
#include "kinds/poll/exports.h"
#include "kinds/poll/life.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/proofs.h"
#include "kinds/poll/results_file.h"
#include "kinds/poll/review.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/settings.h"
#include "kinds/poll/sight.h"
#include "kinds/poll/tabulation.h"
#include "kinds/poll/voting.h"
#include "kinds/routes.h"

namespace plenum::poll {
namespace {

void serve_poll(const ExchangePointer& exchange) { reply_with_query(exchange, "poll"); }

Declaration declaration() {
  const Shape node = node_of(fields()).named("Poll");
  Declaration poll{"poll", 'p', fields(), {node, tally_node(), Review::node(), verdict_node()}};
  poll.writes = {
      creation_route("/api/polls", "Create a poll", creation_of(fields()).named("NewPoll")),
      WriteRoute{"PATCH",
                 "/api/polls/:id",
                 "Change, close or reopen a poll",
                 Need::host,
                 change_of(fields()).named("PollChange"),
                 {},
                 on_item<apply_edit>}
          .upkeep([](View body) { return body["options"].present(); }),
      deletion_route("/api/polls/:id", "Delete a poll"),
      key_rotation_route("/api/polls/:id/keys/rotate"),
      ballot_route(),
      issue_route(),
      revocation_route(),
      verdict_route(),
  };
  poll.reads = {{"/api/polls/:id", "A poll and its tally", serve_poll,
                 with_id(shape::object(node.fields + Fields{{"tally", tally_node(), is::required}}))},
                results_route()};
  const auto add = [&](const std::vector<ReadRoute>& routes) {
    std::ranges::copy(routes, std::back_inserter(poll.reads));
  };
  for (const auto& routes : {export_routes(), proof_routes(), invite_list_routes()}) add(routes);
  for (const Form& form : all_forms()) add(form.reads);
  poll.queries = queries();
  poll.me = own_ballot_shape();
  return poll;
}

class Poll : public Kind {
 public:
  Poll() : Kind(declaration()) {}

  Refusal create(Item& item, const Value& settings, int64_t now_ms) const override {
    return poll::create(item, settings, now_ms);
  }
  void settle(World& world, Item& item) const override { poll::settle(world, item); }
  void destroying(World& world, Item& item) const override { forget_invites(world, item); }

  Sight sight(const NodeState& node, const Reader& reader) const override { return sight_of_node(node, reader); }
  void show(Sight sight, Value& shown) const override {
    if (sight == full_sight) return;
    std::erase_if(shown.members(), [&](const Value::Member& member) {
      if (sight == turnout_sight) return member.key != "voters";
      const Field* field = find_field(fields(), member.key);
      return field != nullptr && field->has(is::secret);
    });
  }
  void redact(const Item& item, std::string_view /*part*/, Value& patch) const override {
    if (withholds_words(item)) form_of(item.fields()).redact(item, patch);
  }
  bool rewards_taking_part(const Value& item) const override { return item["results"].text() == "afterVote"; }
  bool took_part(const Item& item, const Pseudonym& voter) const override {
    return current_ballot(item, voter).has_value();
  }
  Value blank(const Item& item, std::string_view part) const override {
    return part == review_part && form_of(item.fields()).is_moderated() ? Review().fields() : Value();
  }
  void describe(const Item& item, const Reader& reader, LogIndex index, View entry, View replaced,
                Value& nodes) const override {
    if (check_sees_ballots(item, reader)) return;
    const Ballot ballot = Ballot::from_entry(entry);
    Value fields = ballot.to_value().add("voter", Value::bytes(ballot.voter));
    if (!replaced.is_null()) fields.add("replaced", Ballot::from_entry(replaced).to_value());
    nodes.add(std::string(item.id()) + "/ballots/" + std::to_string(index), std::move(fields));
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
