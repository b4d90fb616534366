#include "kinds/poll/electorates/invites.h"

#include "common/encoding.h"
#include "kinds/home/codes.h"
#include "kinds/poll/electorates/invite_code.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/queries.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/voting.h"
#include "kinds/routes.h"

namespace plenum::poll {
namespace {

constexpr int64_t no_serial = -1;

std::string record_of(int64_t serial) { return 'i' + to_key(static_cast<uint64_t>(serial)); }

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
  if (rules.electorate != &invite_holders())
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

Value invite_totals(const Value& poll) {
  return Value::object({{"issued", poll["_invitesIssued"].integer()}, {"revoked", poll["_invitesRevoked"].integer()}});
}

// Gives [count, tag].
Refusal pack_issue(Validation& validation) {
  validation.out.array(2)
      .value(validation.body["count"])
      .natural(InviteCodes(validation.secret, validation.item).tag());
  return {};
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
    home::add_personal_codes(write.world, write.body.at(1).natural(), item);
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
Refusal pack_revocation(Validation& validation) {
  const View list = validation.body["invites"];
  if (validation.body["unused"].flag() != list.is_null()) {
    return refused<Code::invalid_input, "mixedRevocation", "Give either invites, a list of codes, or unused: true.">();
  }
  const InviteCodes codes(validation.secret, validation.item);
  list.is_null() ? validation.out.null() : validation.out.array(list.size());
  for (const View code : list.items()) validation.out.integer(serial_of(codes, code.text()));
  return {};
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

Result<Elector> invite_holder(Write& write, View invite) {
  const Item& item = write.item;
  const Pseudonym& device = write.sender.voter;
  const bool has_voted = current_ballot(item, device).has_value();  // a device's own pseudonym goes to its first holder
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

class InviteHolders final : public Electorate {
 public:
  InviteHolders() : Electorate("invite") {}

  Refusal admits(bool relayed) const override {
    return relayed ? refused<Code::forbidden, "noRelaying", "An invite poll takes no relayed ballots.">() : Refusal();
  }
  Result<Elector> elect(Write& write, View invite) const override { return invite_holder(write, invite); }

  bool has_roll() const override { return true; }
  Value defaults() const override { return Value::object({{"changeable", false}, {"results", "afterClose"}}); }

  Fields tally_fields() const override {
    return {{"invites", shape::object(invite_total_fields()), 0,
             "of an invite poll: how many codes were `issued` and `revoked`"}};
  }
  void add_totals(const Value& poll, Value& tally) const override { tally.add("invites", invite_totals(poll)); }
  std::string report_totals(const Value& tally) const override {
    return "Invite codes issued: " + std::to_string(tally["invites"]["issued"].integer()) +
           ", revoked: " + std::to_string(tally["invites"]["revoked"].integer()) + ".\n";
  }
  std::string excess_in(const Value& tally, size_t voters) const override {
    const bool is_within =
        static_cast<double>(voters) <= tally["invites"]["issued"].number() - tally["invites"]["revoked"].number();
    return is_within ? "" : "There are more voters than invites that were issued and not revoked.";
  }
};

}  // namespace

const Electorate& invite_holders() {
  static const InviteHolders instance;
  return instance;
}

WriteRoute issue_route() {
  using namespace shape;
  return WriteRoute{"POST",
                    "/api/polls/:id/invites",
                    "Issue invite codes",
                    Need::host,
                    object({{"count", integer(1, invites_per_request), is::required}}).named("NewInvites"),
                    object({{"invites", list(string()), is::required}}),
                    on_item<apply_issue>}
      .creating()
      .packed_by(pack_issue)
      .finished_by(finish_issue);
}

WriteRoute revocation_route() {
  using namespace shape;
  return WriteRoute{
      "POST",
      "/api/polls/:id/invites/revoke",
      "Revoke unused invite codes",
      Need::host,
      object({{"invites", list(string(), 1, invites_per_request)}, {"unused", flag(), 0, "`true` in place of a list"}}),
      object({{"revoked", count(), is::required}}),
      on_item<apply_revocation>}
      .packed_by(pack_revocation)
      .upkeep();
}

void forget_invites(World& world, const Item& item) {
  if (const Value& tag = item.fields()["_inviteTag"]; !tag.is_null()) home::remove_personal_codes(world, tag.natural());
}

// Gives [serial, a digest of the code].
Value read_invite(const Secret& secret, std::string_view poll, std::string_view typed) {
  const Digest digest = digest_of(to_key(code_number(typed).value_or(0)));
  return Value::array({serial_of(InviteCodes(secret, poll), typed), Value::bytes(digest.view())});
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

Fields invite_total_fields() {
  return {{"issued", shape::count(), is::required}, {"revoked", shape::count(), is::required}};
}

Result<Value> query_invites(const Query& query) {
  if (auto refusal = check_is_host(query)) return *refusal;
  const bool by_invite = &electorate_of(query.item.fields()) == &invite_holders();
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

Value query_issued(const Query& query) { return Value::object({{"issued", issued(query.item)}}); }

}  // namespace plenum::poll
