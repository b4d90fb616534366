#include "kinds/poll/invites.h"

#include "common/encoding.h"
#include "kinds/poll/invite_code.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/queries.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/voting.h"

namespace plenum::poll {
namespace {

constexpr int64_t no_serial = -1;

std::string record_of(int64_t serial) { return 'i' + to_key(static_cast<uint64_t>(serial)); }

std::string home_record_of(const Value& tag) { return "invites:" + to_key(tag.natural()); }

// A record for each holder after a device's first has their voter and player. Its key stands for the device and the
// code together, so neither leads to it alone.
std::string holders_on(const Pseudonym& device) { return 'h' + std::string(device.view()); }

std::string holder_record(const Pseudonym& device, std::string_view code_digest) {
  return holders_on(device).append(
      digest_of(holders_on(device).append(code_digest)).view().substr(0, sizeof(ShortDigest)));
}

Pseudonym pseudonym_at(std::string_view bytes, size_t place) {
  return Pseudonym::from(bytes.substr(place * sizeof(Pseudonym), sizeof(Pseudonym)));
}

int64_t issued(const Item& item) { return item.fields()["_invitesIssued"].integer(); }

bool is_issued(const Item& item, int64_t serial) { return serial != no_serial && serial < issued(item); }

bool is_unused(const Item& item, int64_t serial) {
  return serial >= item.fields()["_invitesSwept"].integer() && !item.record(record_of(serial));
}

bool is_revoked(const Item& item, int64_t serial) {
  return !is_unused(item, serial) && item.record(record_of(serial)).value_or("").empty();
}

// Each voter spends exactly one code.
int64_t used(const Item& item) { return static_cast<int64_t>(voter_count(item)); }

// The totals are part of the final tally, so they stop at the close.
Refusal check_open_invite_poll(const Write& write) {
  const Rules rules(write.item.fields());
  if (rules.voting != Voting::invite)
    return refused<Code::conflict, "noInvites", "Only a poll whose voting is invite has invites.">();
  return rules.closed_at(write.now_ms) ? Refusal(poll_is_closed()) : Refusal();
}

int64_t serial_of(const InviteCodes& codes, std::string_view typed) {
  const auto number = code_number(typed);
  const auto serial = number ? codes.serial(*number) : std::nullopt;
  return serial ? int64_t{*serial} : no_serial;
}

Refusal check_is_host(const Query& query) {
  if (query.reader.is_host()) return {};
  return refused<Code::forbidden, "hostOnly", "Only the host may see a poll's invites.">();
}

}  // namespace

// Gives [count, tag].
Refusal validate_issue(Validation& validation) {
  validation.input.require("count");
  validation.out.array(2).integer(validation.input.integer("count", 1, invites_per_request).value_or(0));
  validation.out.natural(InviteCodes(validation.secret, validation.item).tag());
  return validation.input.finish();
}

Refusal apply_issue(Write& write) {
  if (auto refusal = check_open_invite_poll(write)) return refusal;
  Item& item = write.item;
  const int64_t from = issued(item);
  const int64_t until = from + write.body.at(0).integer();
  if (until > invites_per_poll) {
    return refused<Code::invalid_input, "tooMany", "A poll has at most {most} invites, and this one has {issued}.">(
        invites_per_poll, from);
  }
  if (from == 0) {
    item.set("", Value::object({{"_inviteTag", Value(write.body.at(1))}}));
    write.world.home().put_record(home_record_of(item.fields()["_inviteTag"]), item.id());
  }
  item.set("", Value::object({{"_invitesIssued", until}}));
  write.answer.value(
      Value::object({{"from", from}, {"until", until}, {"tagged", !item.fields()["_inviteTag"].is_null()}}));
  return {};
}

void finish_issue(Finishing& finishing) {
  const InviteCodes codes(finishing.secret, finishing.item);
  const Value& answer = finishing.answer;
  Value invites = Value::array();
  for (uint64_t serial = answer["from"].natural(); serial < answer["until"].natural(); ++serial) {
    invites.push(codes.code(static_cast<uint32_t>(serial), answer["tagged"].flag()));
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
  for (const View code : list.items()) validation.out.integer(serial_of(codes, code.text()));
  return validation.input.finish();
}

Refusal apply_revocation(Write& write) {
  if (auto refusal = check_open_invite_poll(write)) return refusal;
  Item& item = write.item;
  size_t place = 0;
  for (const View serial : write.body.items()) {
    if (!is_issued(item, serial.integer())) {
      return refused<Code::invalid_input, "inviteUnknown", "invites[{place}] is not a code of this poll.">(place);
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

void forget_invites(World& world, const Item& item) {
  if (const Value& tag = item.fields()["_inviteTag"]; !tag.is_null()) world.home().erase_record(home_record_of(tag));
}

// Gives [serial, a digest of the code].
Value read_invite(const Secret& secret, std::string_view poll, std::string_view typed) {
  const Digest digest = digest_of(to_key(code_number(typed).value_or(0)));
  return Value::array({serial_of(InviteCodes(secret, poll), typed), Value::bytes(digest.view())});
}

Result<Elector> invite_holder(Write& write, View invite, bool has_voted) {
  const Item& item = write.item;
  const Pseudonym& device = write.sender.voter;
  if (invite.is_null()) {
    if (has_voted) return Elector{device};
    return refused<Code::forbidden, "inviteNeeded", "This poll needs an invite: send your code as invite.">();
  }
  const int64_t serial = invite.at(0).integer();
  if (!is_issued(item, serial)) {
    return refused<Code::forbidden, "inviteUnknown", "This invite is not a code of this poll. It may be mistyped.">();
  }
  if (is_unused(item, serial)) {
    if (!has_voted) return Elector{device, {}, {{record_of(serial), std::string(device.view())}}};
    const std::string names(write.random().view().substr(0, 2 * sizeof(Pseudonym)));
    return Elector{
        pseudonym_at(names, 0),
        pseudonym_at(names, 1),
        {{record_of(serial), names.substr(0, sizeof(Pseudonym))}, {holder_record(device, invite.at(1).text()), names}}};
  }
  if (auto holder = holder_of(item, device, invite)) return std::move(*holder);
  if (is_revoked(item, serial)) return refused<Code::forbidden, "inviteRevoked", "The host has revoked this invite.">();
  return refused<Code::conflict, "inviteUsed", "Someone has already voted with this invite.">();
}

std::optional<Elector> holder_of(const Item& item, const Pseudonym& device, View invite) {
  if (item.record(record_of(invite.at(0).integer())) == device.view()) return Elector{device};
  const auto holder = item.record(holder_record(device, invite.at(1).text()));
  return holder ? std::optional(Elector{pseudonym_at(*holder, 0), pseudonym_at(*holder, 1)}) : std::nullopt;
}

bool has_held(const Item& item, const Pseudonym& device, const Pseudonym& voter) {
  bool found = false;
  item.scan_records(holders_on(device), "", [&](std::string_view /*key*/, std::string_view holder) {
    found = pseudonym_at(holder, 0) == voter;
    return !found;
  });
  return found;
}

Value invite_totals(const Value& poll) {
  return Value::object({{"issued", poll["_invitesIssued"].integer()}, {"revoked", poll["_invitesRevoked"].integer()}});
}

Result<Value> query_invites(const Query& query) {
  if (auto refusal = check_is_host(query)) return *refusal;
  const bool by_invite = Rules(query.item.fields()).voting == Voting::invite;
  return invite_totals(query.item.fields()).add("used", by_invite ? used(query.item) : 0);
}

Result<Value> query_codes(const Query& query) {
  if (auto refusal = check_is_host(query)) return *refusal;
  const Item& item = query.item;
  const int64_t from = std::clamp<int64_t>(query.arguments["from"].integer(), 0, issued(item));
  Value revoked = Value::array();
  for (int64_t serial = from; serial < std::min(issued(item), from + codes_per_page); ++serial) {
    revoked.push(is_revoked(item, serial));
  }
  Value page = Value::object({{"issued", issued(item)}, {"tagged", !item.fields()["_inviteTag"].is_null()}});
  return std::move(page.add("name", export_name(query.world, item)).add("revoked", std::move(revoked)));
}

Value find_by_invite(const Query& query) {
  const View tag = query.arguments["tag"];
  const auto id = tag.is_null() ? std::nullopt : query.item.record(home_record_of(Value(tag)));
  const Item* item = id ? query.world.find(*id) : nullptr;
  if (item == nullptr || !is_issued(*item, query.arguments["serial"].integer())) return {};
  return Value::object({{"id", item->id()}, {"invite", query.arguments["code"].text()}});
}

}  // namespace plenum::poll
