#include "kinds/poll/voting.h"

#include "common/flat_map.h"
#include "kinds/poll/ballot.h"
#include "kinds/poll/electorates/invites.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/quiz.h"
#include "kinds/poll/rules.h"
#include "kinds/routes.h"
#include "kinds/scores.h"

namespace plenum::poll {
namespace {

class BallotBox : public ItemCache {
 public:
  explicit BallotBox(const Item& item)
      : rules_(item.fields()), question_(question_of(item.fields())), revision_(item.revision()) {
    item.scan_log(0, [&](const LogEntry& entry) {
      const auto voter = Pseudonym::from(read(entry).voter);
      if (entry.replaces) {
        *latest.find(voter) = entry.index;
      } else {
        latest.add(voter, entry.index);
      }
      return true;
    });
  }

  const Rules& rules(const Item& item) {
    if (revision_ != item.revision()) {
      rules_ = Rules(item.fields());
      question_ = question_of(item.fields());
      revision_ = item.revision();
    }
    return rules_;
  }
  // As of the last call of `rules`.
  const Question& question() const { return *question_; }
  Ballot read(const LogEntry& entry) { return Ballot::from_entry(document_.unpack(entry.packed)); }

  FlatMap<Pseudonym, LogIndex> latest;
  Packer scratch;
  std::string canonical;

 private:
  Rules rules_;
  std::unique_ptr<Question> question_;
  uint64_t revision_;
  Document document_;
};

Refusal pack_content(View body, Packer& out) {
  thread_local std::string content;
  content.clear();
  Ballot ballot;
  size_t given = 0;
  for (const Format* format : all_formats()) {
    const View value = body[format->field.name];
    if (value.present() && ++given == 1 && format->read(value, content)) ballot = {{}, content, format};
  }
  if (given == 1 && ballot.format != nullptr) {
    ballot.pack_content(out);
    return {};
  }
  std::string names;
  for (const Field& field : content_fields()) names.append(names.empty() ? "" : " or ").append(field.name);
  return refused<Code::invalid_input, "noAnswer", "A ballot needs either {fields}, as its poll takes.">(names);
}

Refusal check_sender(const Sender& sender, const Rules& rules, bool relayed) {
  if (relayed && sender.role != Role::host && sender.role != Role::relay) {
    return refused<Code::forbidden, "relayKeyNeeded",
                   "Relaying a ballot with voter needs this poll's host key or a relay key.">();
  }
  if (Refusal refusal = rules.electorate->admits(relayed)) return refusal;
  if (relayed || sender.voter) return {};
  return refused<Code::unauthorized, "tokenNeeded", "A ballot needs a voter's token or, if it is relayed, voter.">();
}

// A ballot on its way from a validator to storage: [content, relayed voter, invite, player, wording, first only], of
// which the last three may be left off.
struct Cast {
  explicit Cast(View body) {
    auto parts = body.items();
    for (View* part : {&content, &relayed_voter, &invite, &player, &wording, &first_only}) *part = parts.take();
  }
  static Refusal pack(Validation& validation);
  bool is_relayed() const { return !relayed_voter.is_null(); }
  Ballot ballot() const {
    Ballot ballot = Ballot::from_content(content);
    ballot.relayed = is_relayed();
    return ballot;
  }

  View content;
  View relayed_voter;
  View invite;
  View player;
  View wording;
  View first_only;
};

Refusal Cast::pack(Validation& validation) {
  Packer& out = validation.out;
  const View body = validation.body;
  const View room = body["room"];
  const View wording = body["wording"];
  const View replace = body["replace"];
  const bool first_only = replace.present() && !replace.flag();
  const bool is_short = room.is_null() && wording.is_null() && !first_only;
  if (Refusal refusal = pack_content(body, out.array(is_short ? 3 : 6))) return refusal;
  const View name = body["voter"];
  name.is_null() ? out.null() : out.bytes(validation.relay.name(name.text()).view());
  const View code = body["invite"];
  code.is_null() ? out.null() : out.value(read_invite(validation.secret, validation.item, code.text()));
  if (is_short) return {};
  room.is_null() ? void(out.null()) : pack_player(validation, room.text(), name);
  out.value(wording).flag(first_only);
  return {};
}

// All that does not depend on whose ballot it is.
Refusal check_cast(const Write& write, const Rules& rules, const Question& question, const Cast& cast,
                   const Ballot& ballot) {
  if (!cast.wording.is_null() && cast.wording.integer() != rules.wording) {
    return refused<Code::conflict, "reworded", "The poll has changed since this ballot was made. Read it again.">();
  }
  if (auto refusal = check_sender(write.sender, rules, cast.is_relayed())) return refusal;
  if (auto refusal = ballot.check(rules.form->format, question)) return refusal;
  if (!cast.invite.is_null() && !rules.electorate->has_roll()) {
    return refused<Code::invalid_input, "noInvites", "invite is only for polls whose voting is invite.">();
  }
  return rules.scored || !cast.player.is_null() ? check_player(write.item, cast.player) : Refusal();
}

void pack_receipt(Packer& answer, LogIndex index, const Pseudonym& voter) {
  answer.object(2).text("index").natural(index).text("voter").bytes(voter.view());
}

void announce(Write& write, const Ballot& ballot) {
  if (withholds_words(write.item)) return;
  Value body = Value::object({{"poll", write.item.id()}, {"voter", Value::bytes(ballot.voter)}});
  body.patch(ballot.to_value());
  write.announce(body);
}

Refusal apply_ballot(Write& write) {
  Item& item = write.item;
  auto& box = item.cache<BallotBox>();
  const Rules& rules = box.rules(item);
  const Cast cast(write.body);
  Ballot ballot = cast.ballot();
  if (auto refusal = check_cast(write, rules, box.question(), cast, ballot)) return refusal;
  const bool closed = rules.closed_at(write.now_ms);
  const auto elector = ballot.relayed ? Elector{Pseudonym::from(cast.relayed_voter.text())}
                                      : rules.electorate->elect(write, cast.invite);
  if (!elector) return closed ? poll_is_closed() : elector.error();
  const Pseudonym& voter = elector->voter;
  ballot.voter = voter.view();
  ballot.content = box.question().canonical(ballot.content, box.canonical);

  LogIndex* const known = box.latest.find(voter);
  const bool has_voted = known != nullptr;
  if (has_voted && !cast.first_only.flag() && box.read(item.entry(*known)).content == ballot.content) {
    pack_receipt(write.answer, *known, voter);
    return {};
  }
  if (closed) return poll_is_closed();
  if (has_voted && (!rules.changeable || cast.first_only.flag())) {
    return refused<Code::conflict, "alreadyVoted", "This voter has already voted, and {why}.">(
        rules.changeable ? "replace is false" : "this poll's ballots can't be changed");
  }
  if (!has_voted && !ballot.relayed) {
    if (auto refusal = write.admit_voter()) return refusal;
  }

  for (const auto& [key, value] : elector->binding) item.put_record(key, value);
  if (rules.approval) hold_unless_judged(item, ballot.content);
  ballot.pack_entry(box.scratch.clear());
  const LogIndex index = item.append(box.scratch.view(), has_voted ? std::optional(item.entry(*known)) : std::nullopt);
  if (has_voted) {
    *known = index;
  } else {
    box.latest.add(voter, index);
  }
  pack_receipt(write.answer, index, voter);
  if (rules.scored) {
    const Pseudonym player = elector->player ? elector->player : Pseudonym::from(cast.player.at(1).text());
    score_ballot(write, player, box.question().is_right(ballot.content), index);
  }
  if (item.header().is_public) announce(write, ballot);
  return {};
}

void expect_ballot(const Item& item, std::string_view /*part*/, const Pseudonym& sender, View body) {
  const View relayed_voter = body.at(1);
  item.cache<BallotBox>().latest.prefetch(relayed_voter.is_null() ? sender : Pseudonym::from(relayed_voter.text()));
}

Value spell_ballot(View body) {
  const Cast cast(body);
  Value fields = cast.ballot().to_value();
  if (cast.is_relayed()) fields.add("voter", Value(cast.relayed_voter));
  return fields;
}

}  // namespace

WriteRoute ballot_route() {
  using namespace shape;
  const Fields rest{
      relayed_name_field(),
      {"wording", integer(0, INT32_MAX), 0,
       "the poll's `wording` as the voter saw it, or 0 if it has none. A ballot for another is a `Conflict`"},
      {"replace", flag(), is::implied, "with `false`, it is a `Conflict` if the voter has any ballot already", true},
      {"invite", string(), 0, "a code, in an invite poll"},
      {"room", text({item_id_size}), 0, "the poll's `room`, if it has one"}};
  WriteRoute route = WriteRoute{"POST",
                                "/api/polls/:id/votes",
                                "Cast, change or relay a ballot",
                                Need::voter,
                                object(content_fields() + rest).named("NewBallot"),
                                receipt_shape(),
                                on_item<apply_ballot>}
                         .packed_by(Cast::pack, spell_ballot)
                         .light();
  route.vote_field = "poll";
  route.expect = expect_ballot;
  return route;
}

std::optional<LogIndex> current_ballot(const Item& item, const Pseudonym& voter) {
  if (!voter) return std::nullopt;
  const LogIndex* index = item.cache<BallotBox>().latest.find(voter);
  return index == nullptr ? std::nullopt : std::optional(*index);
}

size_t voter_count(const Item& item) { return item.cache<BallotBox>().latest.size(); }

}  // namespace plenum::poll
