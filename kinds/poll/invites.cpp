#include "kinds/poll/invites.h"

#include "common/csv.h"
#include "common/encoding.h"
#include "kinds/poll/invite_code.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/queries.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/voting.h"
#include "kinds/routes.h"

namespace plenum::poll {
namespace {

constexpr int64_t no_serial = -1;

std::string record_of(int64_t serial) { return 'i' + to_key(static_cast<uint64_t>(serial)); }

int64_t issued(const Item& item) { return item.fields()["_invitesIssued"].integer(); }

bool is_issued(const Item& item, int64_t serial) { return serial != no_serial && serial < issued(item); }

bool is_unused(const Item& item, int64_t serial) {
  return serial >= item.fields()["_invitesSwept"].integer() && !item.record(record_of(serial));
}

// Each voter spends exactly one code.
int64_t used(const Item& item) { return static_cast<int64_t>(voter_count(item)); }

// The totals are part of the final tally, so they stop at the close.
Refusal check_open_invite_poll(const Write& write) {
  const Rules rules(write.item.fields());
  if (rules.voting != Voting::invite) return Error{Code::conflict, "Only a poll whose voting is invite has invites."};
  return rules.closed_at(write.now_ms) ? Refusal(poll_is_closed()) : Refusal();
}

void pack_serial(Validation& validation, const InviteCodes& codes, View code, std::string_view label) {
  if (code.type() != Type::text) validation.input.refuse(std::string(label) + " must be text, like 7KQ2-M9XD-4TFA.");
  const auto serial = codes.serial(trim_spaces(code.text()));
  validation.out.integer(serial ? int64_t{*serial} : no_serial);
}

void write_codes(const ExchangePointer& exchange, uint32_t from, uint32_t until) {
  const InviteCodes codes(exchange->secret(), exchange->id());
  const std::string link = item_url(exchange->base_url(), exchange->id()) + "#invite=";
  const uint32_t next = std::min(until, from + ballots_per_page);
  Csv csv;
  if (from == 0) csv.start_file().text("code").text("link").end_row();
  for (uint32_t serial = from; serial < next; ++serial) {
    const std::string code = codes.code(serial);
    csv.text(code).text(link + code).end_row();
  }
  exchange->write(csv.take(), [=] { next < until ? write_codes(exchange, next, until) : exchange->end(); });
}

}  // namespace

Refusal validate_issue(Validation& validation) {
  validation.input.require("count");
  validation.out.integer(validation.input.integer("count", 1, invites_per_request).value_or(0));
  return validation.input.finish();
}

Refusal apply_issue(Write& write) {
  if (auto refusal = check_open_invite_poll(write)) return refusal;
  const int64_t from = issued(write.item);
  const int64_t until = from + write.body.integer();
  if (until > invites_per_poll) {
    return Error{Code::invalid_input, "A poll has at most " + std::to_string(invites_per_poll) +
                                          " invites, and this one has " + std::to_string(from) + '.'};
  }
  write.item.set("", Value::object({{"_invitesIssued", until}}));
  write.answer.value(Value::object({{"from", from}, {"until", until}}));
  return {};
}

void finish_issue(Finishing& finishing) {
  const InviteCodes codes(finishing.secret, finishing.item);
  Value invites = Value::array();
  for (uint64_t serial = finishing.answer["from"].natural(); serial < finishing.answer["until"].natural(); ++serial) {
    invites.push(codes.code(static_cast<uint32_t>(serial)));
  }
  finishing.answer = Value::object().add("invites", std::move(invites));
}

// Gives a list of serials, or null for every unused code.
Refusal validate_revocation(Validation& validation) {
  const View list = validation.input.list("invites", 1, invites_per_request);
  if (validation.input.flag("unused").value_or(false) != list.is_null()) {
    validation.input.refuse("Give either invites, a list of codes, or unused: true.");
  }
  const InviteCodes codes(validation.secret, validation.item);
  list.is_null() ? validation.out.null() : validation.out.array(list.size());
  for (const View code : list.items()) pack_serial(validation, codes, code, "Each of invites");
  return validation.input.finish();
}

Refusal apply_revocation(Write& write) {
  if (auto refusal = check_open_invite_poll(write)) return refusal;
  Item& item = write.item;
  size_t place = 0;
  for (const View serial : write.body.items()) {
    if (!is_issued(item, serial.integer())) {
      return Error{Code::invalid_input, "invites[" + std::to_string(place) + "] is not a code of this poll."};
    }
    ++place;
  }
  const int64_t before = item.fields()["_invitesRevoked"].integer();
  int64_t revoked = 0;
  if (write.body.is_null()) {
    revoked = issued(item) - used(item) - before;
    item.set("", Value::object({{"_invitesSwept", issued(item)}}));
  }
  for (const View serial : write.body.items()) {
    if (!is_unused(item, serial.integer())) continue;
    item.put_record(record_of(serial.integer()), "");
    ++revoked;
  }
  item.set("", Value::object({{"_invitesRevoked", before + revoked}}));
  write.answer.value(Value::object({{"revoked", revoked}}));
  return {};
}

void pack_invite(Validation& validation, View code, std::string_view label) {
  pack_serial(validation, InviteCodes(validation.secret, validation.item), code, label);
}

Result<std::string> invite_to_bind(const Item& item, View invite, const Pseudonym& voter, bool has_voted) {
  if (invite.is_null()) {
    if (has_voted) return std::string();
    return Error{Code::forbidden, "This poll needs an invite: send your code as invite."};
  }
  if (!is_issued(item, invite.integer())) {
    return Error{Code::forbidden, "This invite is not a code of this poll. It may be mistyped."};
  }
  std::string key = record_of(invite.integer());
  if (is_unused(item, invite.integer())) {
    if (has_voted) {
      return Error{Code::conflict, "This voter has already used another invite. This one is still unused."};
    }
    return key;
  }
  const std::string_view holder = item.record(key).value_or("");
  if (holder == voter.view()) return std::string();
  if (holder.empty()) return Error{Code::forbidden, "The host has revoked this invite."};
  return Error{Code::conflict, "Someone has already voted with this invite."};
}

Value invite_totals(const Value& poll) {
  return Value::object({{"issued", poll["_invitesIssued"].integer()}, {"revoked", poll["_invitesRevoked"].integer()}});
}

Result<Value> query_invites(const Query& query) {
  if (!query.reader.is_host()) return Error{Code::forbidden, "Only the host may see a poll's invites."};
  const bool by_invite = Rules(query.item.fields()).voting == Voting::invite;
  return invite_totals(query.item.fields()).add("used", by_invite ? used(query.item) : 0);
}

void serve_invites(const ExchangePointer& exchange) { reply_with_query(exchange, "invites"); }

void serve_invites_csv(const ExchangePointer& exchange) {
  exchange->read(exchange->query("invites"), [exchange](View totals) {
    exchange->begin(csv_type, std::string(exchange->id()) + "-invites.csv");
    write_codes(exchange, 0, static_cast<uint32_t>(totals["issued"].natural()));
  });
}

}  // namespace plenum::poll
