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
  KnownWords words;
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
      return Error{Code::forbidden, "Relaying a ballot with voter needs this poll's host key or a relay key."};
    }
    if (rules.voting == Voting::invite) return Error{Code::forbidden, "An invite poll takes no relayed ballots."};
    return {};
  }
  if (rules.voting == Voting::relay) {
    return Error{Code::forbidden, "This poll takes only ballots that its host relays, with hostKey and voter."};
  }
  if (!sender.voter) return Error{Code::unauthorized, "A ballot needs a voter's token or, if it is relayed, voter."};
  return {};
}

Refusal check_content(const Rules& rules, const Ballot& ballot) {
  if (ballot.is_word == (rules.form == Form::words)) {
    return ballot.is_word ? Refusal() : rules.check_choice(ballot.content);
  }
  return Error{Code::invalid_input,
               ballot.is_word ? "This poll takes choice, not text." : "A words poll takes text, not choice."};
}

// The record that ties the sender's address or invite to them. Empty if there is nothing new to tie.
Result<std::string> record_to_bind(const Write& write, const Rules& rules, View invite, bool has_voted) {
  if (rules.voting == Voting::invite) return invite_to_bind(write.item, invite, write.sender.voter, has_voted);
  if (rules.voting != Voting::address) return std::string();
  std::string key = 'a' + std::string(write.sender.address.view());
  const auto holder = write.item.record(key);
  if (!holder) return key;
  if (*holder == write.sender.voter.view()) return std::string();
  return Error{Code::conflict,
               "Someone has already voted from this network address, and this poll takes one ballot from each."};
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

// Gives [content, relayed voter or null, invite or null], and a fourth part for a ballot that names a room.
Refusal validate_ballot(Validation& validation) {
  const View room = validation.input.any("room");
  const View relayed_name = validation.input.any("voter");
  validation.out.array(room.is_null() ? 3 : 4);
  pack_content(validation.input, validation.out);
  pack_relayed_voter(validation, relayed_name);
  if (const View code = validation.input.any("invite"); code.is_null()) {
    validation.out.null();
  } else {
    pack_invite(validation, code, "invite");
  }
  if (!room.is_null()) pack_player(validation, room, relayed_name);
  return validation.input.finish();
}

Refusal apply_ballot(Write& write) {
  Item& item = write.item;
  auto& box = item.cache<BallotBox>();
  const Rules& rules = box.rules(item);
  auto parts = write.body.items();
  const View content = parts.take();
  const View relayed_voter = parts.take();
  const View invite = parts.take();
  const View player = parts.take();

  const bool relayed = !relayed_voter.is_null();
  const Pseudonym voter = relayed ? Pseudonym::from(relayed_voter.text()) : write.sender.voter;
  Ballot ballot{voter.view(), content.text(), content.type() == Type::text, relayed};
  if (auto refusal = check_sender(write.sender, rules, relayed)) return refusal;
  if (auto refusal = check_content(rules, ballot)) return refusal;
  if (!invite.is_null() && rules.voting != Voting::invite) {
    return Error{Code::invalid_input, "invite is only for polls whose voting is invite."};
  }
  if (rules.scored || !player.is_null()) {
    if (auto refusal = check_player(item, player)) return refusal;
  }
  Choice sorted;
  if (rules.form == Form::multiple) {
    std::partial_sort_copy(ballot.content.begin(), ballot.content.end(), sorted.begin(), sorted.end());
    ballot.content = {sorted.data(), ballot.content.size()};
  }

  LogIndex* const known = box.latest.find(voter);
  const bool has_voted = known != nullptr;
  const bool repeats = has_voted && box.read(item.entry(*known)).content == ballot.content;
  if (!repeats && rules.closed_at(write.now_ms)) return poll_is_closed();
  const auto binding = relayed ? std::string() : record_to_bind(write, rules, invite, has_voted);
  if (!binding) return binding.error();
  if (repeats) {
    pack_receipt(write.answer, *known, voter);
    return {};
  }
  if (has_voted && !rules.changeable) {
    return Error{Code::conflict, "This voter has already voted, and this poll's ballots can't be changed."};
  }
  if (!has_voted && !relayed) {
    if (auto refusal = write.admit_voter()) return refusal;
  }

  if (!binding->empty()) item.put_record(*binding, voter.view());
  if (rules.approval) box.words.hold_if_new(item, ballot.content);
  ballot.pack_entry(box.scratch.clear());
  const LogIndex index = item.append(box.scratch.view(), has_voted ? std::optional(item.entry(*known)) : std::nullopt);
  if (has_voted) {
    *known = index;
  } else {
    box.latest.add(voter, index);
  }
  pack_receipt(write.answer, index, voter);
  if (rules.scored) score_ballot(write, player, ballot.content, index);
  if (rules.is_public) announce(write, ballot);
  return {};
}

void expect_ballot(const Item& item, std::string_view /*part*/, const Pseudonym& sender, View body) {
  const View relayed_voter = body.at(1);
  item.cache<BallotBox>().latest.prefetch(relayed_voter.is_null() ? sender : Pseudonym::from(relayed_voter.text()));
}

Value spell_ballot(View body) {
  const View content = body.at(0);
  const View relayed_voter = body.at(1);
  Value fields = Ballot{{}, content.text(), content.type() == Type::text, !relayed_voter.is_null()}.to_value();
  if (!relayed_voter.is_null()) fields.add("voter", Value(relayed_voter));
  return fields;
}

std::optional<LogIndex> current_ballot(const Item& item, const Pseudonym& voter) {
  if (!voter) return std::nullopt;
  const LogIndex* index = item.cache<BallotBox>().latest.find(voter);
  return index == nullptr ? std::nullopt : std::optional(*index);
}

size_t voter_count(const Item& item) { return item.cache<BallotBox>().latest.size(); }

}  // namespace plenum::poll
