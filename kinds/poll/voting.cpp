#include "kinds/poll/voting.h"

#include <algorithm>

#include "common/flat_map.h"
#include "kinds/poll/ballot.h"
#include "kinds/poll/invites.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/quiz.h"
#include "kinds/poll/rules.h"

namespace plenum::poll {
namespace {

using Choice = std::array<char, most_options>;

class BallotBox : public ItemCache {
 public:
  explicit BallotBox(const Item& item) : rules_(item.fields()), revision_(item.revision()) {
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
      revision_ = item.revision();
    }
    return rules_;
  }
  Ballot read(const LogEntry& entry) { return Ballot::from_entry(document_.unpack(entry.packed)); }

  FlatMap<Pseudonym, LogIndex> latest;
  Packer scratch;

 private:
  Rules rules_;
  uint64_t revision_;
  Document document_;
};

void pack_content(Input& input, Packer& out) {
  const View choice = input.any("choice");
  const auto word = input.text("text", {.most_characters = word_characters});
  if (choice.is_null() != word.has_value()) input.refuse("A ballot needs either choice or, in a words poll, text.");
  if (word) {
    out.text(*word);
    return;
  }
  Choice indexes;
  size_t count = 0;
  if (choice.type() == Type::array && choice.size() <= most_options) {
    for (const View index : choice.items()) {
      indexes[count++] =
          static_cast<char>(input.integer_in(index, "Each option in choice", 0, most_options - 1).value_or(0));
    }
  } else if (!choice.is_null()) {
    input.refuse("choice must be a list of at most " + std::to_string(most_options) + " option numbers, like [0].");
  }
  out.bytes({indexes.data(), count});
}

// Most names are clean as they come, and cleaning copies.
bool is_clean_name(std::string_view name) {
  return !name.empty() && name.size() <= relayed_name_characters &&
         std::all_of(name.begin(), name.end(), [](char byte) { return byte > ' ' && byte <= '~'; });
}

void pack_relayed_voter(Validation& validation, View name) {
  if (name.is_null()) {
    validation.out.null();
  } else if (name.type() == Type::text && is_clean_name(name.text())) {
    validation.out.bytes(validation.relay.name(name.text()).view());
  } else {
    const auto clean = validation.input.text_in(name, "voter", {.most_characters = relayed_name_characters});
    validation.out.bytes(validation.relay.name(clean.value_or("")).view());
  }
}

Refusal check_sender(const Sender& sender, const Rules& rules, bool relayed) {
  if (relayed) {
    if (sender.role != Role::host && sender.role != Role::relay) {
      return refused<Code::forbidden, "relayKeyNeeded",
                     "Relaying a ballot with voter needs this poll's host key or a relay key.">();
    }
    if (rules.voting == Voting::invite)
      return refused<Code::forbidden, "noRelaying", "An invite poll takes no relayed ballots.">();
    return {};
  }
  if (rules.voting == Voting::relay) {
    return refused<Code::forbidden, "relayedOnly",
                   "This poll takes only ballots that its host relays, with hostKey and voter.">();
  }
  if (!sender.voter)
    return refused<Code::unauthorized, "tokenNeeded", "A ballot needs a voter's token or, if it is relayed, voter.">();
  return {};
}

Refusal check_content(const Rules& rules, const Ballot& ballot) {
  if (ballot.is_word == (rules.form == Form::words)) {
    return ballot.is_word ? Refusal() : rules.check_choice(ballot.content);
  }
  return bad_file(ballot.is_word ? "This poll takes choice, not text." : "A words poll takes text, not choice.");
}

// A ballot on its way from a validator to storage: [content, relayed voter, invite, player, wording, first only], of
// which the last three may be left off.
struct Cast {
  explicit Cast(View body) {
    auto parts = body.items();
    for (View* part : {&content, &relayed_voter, &invite, &player, &wording, &first_only}) *part = parts.take();
  }
  bool is_relayed() const { return !relayed_voter.is_null(); }

  View content;
  View relayed_voter;
  View invite;
  View player;
  View wording;
  View first_only;
};

Result<Elector> address_holder(const Write& write) {
  const Pseudonym& voter = write.sender.voter;
  std::string key = 'a' + std::string(write.sender.address.view());
  const auto holder = write.item.record(key);
  if (!holder) return Elector{voter, {}, {{std::move(key), std::string(voter.view())}}};
  if (*holder == voter.view()) return Elector{voter};
  return refused<Code::conflict, "addressUsed",
                 "Someone has already voted from this network address, and this poll takes one ballot from each.">();
}

Result<Elector> elector_of(Write& write, const Rules& rules, const Cast& cast) {
  if (cast.is_relayed()) return Elector{Pseudonym::from(cast.relayed_voter.text())};
  if (rules.voting == Voting::address) return address_holder(write);
  if (rules.voting != Voting::invite) return Elector{write.sender.voter};
  return invite_holder(write, cast.invite, current_ballot(write.item, write.sender.voter).has_value());
}

// All that does not depend on whose ballot it is.
Refusal check_cast(const Write& write, const Rules& rules, const Cast& cast, const Ballot& ballot) {
  if (!cast.wording.is_null() && cast.wording.integer() != rules.wording) {
    return refused<Code::conflict, "reworded", "The poll has changed since this ballot was made. Read it again.">();
  }
  if (auto refusal = check_sender(write.sender, rules, cast.is_relayed())) return refusal;
  if (auto refusal = check_content(rules, ballot)) return refusal;
  if (!cast.invite.is_null() && rules.voting != Voting::invite) {
    return refused<Code::invalid_input, "noInvites", "invite is only for polls whose voting is invite.">();
  }
  return rules.scored || !cast.player.is_null() ? check_player(write.item, cast.player) : Refusal();
}

void pack_receipt(Packer& answer, LogIndex index, const Pseudonym& voter) {
  answer.object(2).text("index").natural(index).text("voter").bytes(voter.view());
}

void announce(Write& write, const Ballot& ballot) {
  if (ballot.is_word && withholds_words(write.item)) return;
  Value body = Value::object({{"poll", write.item.id()}, {"voter", Value::bytes(ballot.voter)}});
  body.patch(ballot.to_value());
  write.announce(body);
}

}  // namespace

Refusal validate_ballot(Validation& validation) {
  Input& input = validation.input;
  Packer& out = validation.out;
  const View room = input.any("room");
  const View relayed_name = input.any("voter");
  const auto wording = input.integer("wording", 0, INT32_MAX);
  const bool first_only = !input.flag("replace").value_or(true);
  const bool is_short = room.is_null() && !wording && !first_only;
  out.array(is_short ? 3 : 6);
  pack_content(input, out);
  pack_relayed_voter(validation, relayed_name);
  const View code = input.any("invite");
  if (!code.is_null() && code.type() != Type::text) input.refuse("invite must be text, like 7KQ2-M9XD-4TFA.");
  code.is_null() ? out.null() : out.value(read_invite(validation.secret, validation.item, code.text()));
  if (is_short) return input.finish();
  room.is_null() ? void(out.null()) : pack_player(validation, room, relayed_name);
  (wording ? out.integer(*wording) : out.null()).flag(first_only);
  return input.finish();
}

Refusal apply_ballot(Write& write) {
  Item& item = write.item;
  auto& box = item.cache<BallotBox>();
  const Rules& rules = box.rules(item);
  const Cast cast(write.body);
  Ballot ballot{{}, cast.content.text(), cast.content.type() == Type::text, cast.is_relayed()};
  if (auto refusal = check_cast(write, rules, cast, ballot)) return refusal;
  const bool closed = rules.closed_at(write.now_ms);
  const auto elector = elector_of(write, rules, cast);
  if (!elector) return closed ? poll_is_closed() : elector.error();
  const Pseudonym& voter = elector->voter;
  ballot.voter = voter.view();
  Choice sorted;
  if (rules.form == Form::multiple) {
    std::partial_sort_copy(ballot.content.begin(), ballot.content.end(), sorted.begin(), sorted.end());
    ballot.content = {sorted.data(), ballot.content.size()};
  }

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
    score_ballot(write, elector->player ? elector->player : Pseudonym::from(cast.player.at(1).text()), ballot.content,
                 index);
  }
  if (rules.is_public) announce(write, ballot);
  return {};
}

void expect_ballot(const Item& item, std::string_view /*part*/, const Pseudonym& sender, View body) {
  const View relayed_voter = body.at(1);
  item.cache<BallotBox>().latest.prefetch(relayed_voter.is_null() ? sender : Pseudonym::from(relayed_voter.text()));
}

Value spell_ballot(View body) {
  const Cast cast(body);
  Value fields = Ballot{{}, cast.content.text(), cast.content.type() == Type::text, cast.is_relayed()}.to_value();
  if (cast.is_relayed()) fields.add("voter", Value(cast.relayed_voter));
  return fields;
}

std::optional<LogIndex> current_ballot(const Item& item, const Pseudonym& voter) {
  if (!voter) return std::nullopt;
  const LogIndex* index = item.cache<BallotBox>().latest.find(voter);
  return index == nullptr ? std::nullopt : std::optional(*index);
}

size_t voter_count(const Item& item) { return item.cache<BallotBox>().latest.size(); }

}  // namespace plenum::poll
