#include "kinds/poll/queries.h"

#include "common/clock.h"
#include "kinds/access.h"
#include "kinds/agenda.h"
#include "kinds/home/codes.h"
#include "kinds/poll/electorates/invites.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/moderation.h"
#include "kinds/poll/quiz.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/sight.h"
#include "kinds/poll/voting.h"
#include "kinds/scores.h"

namespace plenum::poll {
namespace {

constexpr int64_t tabulator_wait_ms = 1000;

Value whole_poll(const Query& query) {
  Value poll = Value::object({{"id", query.item.id()}});
  poll.patch(query.shown(""));
  poll.add("tally", query.shown(tally_part));
  return poll;
}

Value prepare_invite(const Secret& secret, std::string_view poll, View arguments) {
  return arguments["invite"].is_null() ? Value() : read_invite(secret, poll, arguments["invite"].text());
}

Value own_ballot(const Query& query) {
  const View invite = query.arguments["_prepared"];
  const Pseudonym& device = query.reader.voter;
  const Pseudonym voter = invite.is_null() ? device : holder_of(query.item, device, invite).value_or(Elector()).voter;
  const auto index = current_ballot(query.item, voter);
  if (!index) return Value::object({{"ballot", nullptr}, {"receipt", nullptr}});
  Document document;
  const Ballot ballot = Ballot::from_entry(document.unpack(query.item.entry(*index).packed));
  const Value receipt = Value::object({{"index", *index}, {"voter", Value::bytes(ballot.voter)}});
  return Value::object({{"ballot", ballot.to_value()}, {"receipt", receipt}});
}

Refusal check_detail(const Query& query) {
  return (query.arguments["ballots"].flag() ? check_sees_ballots : check_sees_results)(query.item, query.reader);
}

Result<Value> signed_tally(const Query& query) {
  const Item& item = query.item;
  if (auto refusal = check_detail(query)) return *refusal;
  if (form_of(item.fields()).name.empty()) return unknown_form(item.fields());
  return Value::object({{"poll", wording_of(item.id(), item.fields())},
                        {"tally", query.shown(tally_part)},
                        {"round", round_of(query.world, item).value_or(1)},
                        {"name", export_name(query.world, item)},
                        {"logSize", item.log_size()},
                        {"closed", item.fields()["closed"]}});
}

// Succeeds if the reader may see the ballot at "index". Where words are withheld, they may still see their own.
Result<Value> check_sees_ballot(const Query& query) {
  const Item& item = query.item;
  const Refusal refusal = check_sees_ballots(item, query.reader);
  if (!refusal) return Value::object();
  const uint64_t index = query.arguments["index"].natural();
  if (index >= item.log_size() || check_sees_results(item, query.reader)) return *refusal;
  Document document;
  const auto voter =
      Pseudonym::from(Ballot::from_entry(document.unpack(item.entry(static_cast<LogIndex>(index)).packed)).voter);
  if (voter == query.reader.voter || has_held(item, query.reader.voter, voter)) return Value::object();
  return *refusal;
}

// {"entries"}: each entry, and then the index that it replaces or null.
Result<Value> ballot_page(const Query& query) {
  if (auto refusal = check_detail(query)) return *refusal;
  const uint64_t from = std::min<uint64_t>(query.arguments["from"].natural(), query.item.log_size());
  const uint64_t until = std::min(query.arguments["until"].natural(), from + ballots_per_page);
  Packer entries;
  query.item.scan_log(static_cast<LogIndex>(from), [&](const LogEntry& entry) {
    if (entry.index >= until) return false;
    entries.packed(entry.packed);
    entry.replaces ? entries.natural(*entry.replaces) : entries.null();
    return true;
  });
  return std::move(Value::object().add("entries", Value::bytes(entries.view())));
}

Value weight(const Query& query) {
  constexpr size_t bytes_per_number = 16;
  return Value::object({{"bytes", bytes_per_number * question_of(query.item.fields())->workload()}});
}

struct TallyWait {
  Detail detail;
  int64_t until_ms;
  std::function<void(const SignedTally&)> then;
  std::optional<uint64_t> log_size = {};  // when the request came
};

void await_tally(const ExchangePointer& exchange, const std::shared_ptr<TallyWait>& wait) {
  exchange->read(exchange->query("_tally").add("ballots", wait->detail == Detail::ballots), [=](View head) {
    const View tally = head["tally"];
    if (!wait->log_size) wait->log_size = head["logSize"].natural();
    const bool is_signed = !tally["signature"].is_null();
    const bool current = tally["size"].natural() >= *wait->log_size && tally["final"].flag() == head["closed"].flag();
    if (!(is_signed && current) && steady_ms() < wait->until_ms) {
      // An empty question comes back once the tabulator has worked through what it had waiting.
      return exchange->ask(Stage::tabulator, exchange->id(), Value::object(),
                           [=](View) { await_tally(exchange, wait); });
    }
    if (!is_signed) {
      return exchange->fail(
          refused<Code::unavailable, "notSignedYet", "This poll's count is not signed yet. Try again shortly.">());
    }
    wait->then({Value(head["poll"]), Value(tally), head["round"].integer(), std::string(head["name"].text())});
  });
}

void walk_from(const ExchangePointer& exchange, LogIndex from, LogIndex until, const std::shared_ptr<LogWalk>& walk) {
  if (from >= until) return walk->done();
  Value query = exchange->query("_ballots");
  query.add("from", from).add("until", until).add("ballots", walk->detail == Detail::ballots);
  exchange->read(query, [=](View page) {
    Document document;
    LogIndex next = from;
    for (auto in = document.unpack_sequence(page["entries"].text()).items(); !in.empty(); ++next) {
      const Ballot ballot = Ballot::from_entry(in.take());
      const View replaces = in.take();
      if (ballot.format == nullptr) return exchange->fail(damaged("one of its ballots can't be read"));
      walk->visit(next, ballot, replaces.is_null() ? std::nullopt : std::optional<LogIndex>(replaces.natural()));
    }
    if (next == from)
      return exchange->fail(
          refused<Code::gone, "logShortened", "This poll's log is shorter than it was. Try again.">());
    const auto resume = [=] { walk_from(exchange, next, until, walk); };
    walk->pause ? walk->pause(resume) : resume();
  });
}

}  // namespace

std::vector<NamedQuery> queries() {
  return {{"me", own_ballot, prepare_invite}, {"poll", whole_poll},      {"invites", query_invites},
          {"_tally", signed_tally},           {"_ballots", ballot_page}, {"_ballot", check_sees_ballot},
          {"_withheld", withheld_words_page}, {"_codes", query_codes},   {home::issued_query, query_issued},
          {answer_query, standing_answer},    {weight_query, weight}};
}

Shape own_ballot_shape() {
  return shape::object({{"ballot", ballot_shape().or_null(), is::required},
                        {"receipt", receipt_shape().or_null(), is::required},
                        seq_field()})
      .named("PollMe");
}

std::string export_name(World& world, const Item& item) {
  const auto round = round_of(world, item);
  return file_name_for(item.fields()["title"].text(), round ? "round-" + std::to_string(*round) + '-' : "");
}

void reply_with_query(const ExchangePointer& exchange, std::string_view name) {
  exchange->read(exchange->query(name), [exchange](View answer) {
    Value fields(answer);
    fields.erase("seq");
    exchange->reply(fields);
  });
}

void read_signed_tally(const ExchangePointer& exchange, Detail detail, std::function<void(const SignedTally&)> then) {
  await_tally(exchange,
              std::make_shared<TallyWait>(TallyWait{detail, steady_ms() + tabulator_wait_ms, std::move(then)}));
}

void walk_log(const ExchangePointer& exchange, LogIndex from, LogIndex until, LogWalk walk) {
  walk_from(exchange, from, until, std::make_shared<LogWalk>(std::move(walk)));
}

}  // namespace plenum::poll
