#include "storage/writes.h"

#include "bus/derived.h"
#include "common/encoding.h"
#include "common/refusal.h"
#include "kinds/access.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

// What the requests of one batch share.
struct Batch {
  const WriteScope& scope;
  const bus::BatchHeader& header;
  Packer& answers;
  bus::SignedHead head;
  const KindRoute* route = nullptr;
  uint64_t random_count = 0;
  std::vector<StoredItem*> created;  // by the current request

  // Found once for all the requests under one head, for as long as the item's own node stays the same.
  StoredItem* item = nullptr;
  uint64_t item_revision = 0;
  Sender sender;
};

class BatchWrite final : public Write {
 public:
  BatchWrite(Batch& batch, View request_body)
      : Write(batch.scope.items, *batch.item, part_of(batch.head.target), request_body, batch.sender,
              batch.header.time_ms, batch.answers),
        batch_(batch) {}

  Digest random() override { return digest_of(std::string(batch_.header.seed) + to_key(++batch_.random_count)); }

  Item& create(const Kind& kind) override {
    const std::string id = new_item_id(kind.declared.id_prefix, random());
    return *batch_.created.emplace_back(&batch_.scope.items.create(kind, id));
  }

  Refusal admit_voter(int64_t default_cap) override {
    if (sender.role != Role::none) return {};
    const Header& header = item.header();
    if (header.voters_before_ms && sender.voter_since_ms > *header.voters_before_ms) {
      return refused<Code::forbidden, "noNewVoters", "The host has closed this to new voters.">();
    }
    const int64_t cap = header.voters_per_address > 0 ? header.voters_per_address
                        : sender.address_exempt       ? 0
                                                      : default_cap;
    return cap > 0 ? count_against_address(static_cast<uint64_t>(cap)) : Refusal();
  }

  void announce(const Value& public_body) override {
    if (item.header().is_open_to_view())
      batch_.scope.announcements.add(batch_.head.route, batch_.head.target, public_body);
  }

 private:
  Refusal count_against_address(uint64_t cap) {
    const std::string voter_key = "#voter" + std::string(sender.voter.view());
    if (item.record(voter_key)) return {};
    const std::string address_key = "#address" + std::string(sender.address.view());
    const auto stored = item.record(address_key);
    const uint64_t count = stored ? from_key(*stored) : 0;
    if (count >= cap) {
      return refused<Code::forbidden, "addressFull", "At most {most} voters may take part from one address.">(cap);
    }
    item.put_record(voter_key, "");
    item.put_record(address_key, to_key(count + 1));
    return {};
  }

  Batch& batch_;
};

Refusal check_need(Need need, Role role) {
  if (need == Need::host && role != Role::host)
    return refused<Code::forbidden, "hostOnly", "Only the host may do this.">();
  if (need == Need::moderator && role < Role::moderator) {
    return refused<Code::forbidden, "moderatorOnly", "Only the host or a moderator may do this.">();
  }
  return {};
}

Refusal find_item(Batch& batch) {
  if (batch.item != nullptr && batch.item->exists() && batch.item->revision() == batch.item_revision) return {};
  const bus::SignedHead& head = batch.head;
  batch.item = nullptr;
  StoredItem* item = batch.scope.items.find_even_damaged(item_of(head.target));
  if (item == nullptr) return no_such(head.target);
  if (item->is_damaged() && (batch.route->route->method != "DELETE" || head.target != item->id())) {
    return damaged(item->header().damage);
  }
  const Role role = (head.rights & bus::right::admin) != 0 ? Role::host : role_on(head.claim, *item, batch.scope.items);
  if (!knows_of(item->header(), role)) return no_such(head.target);
  if (role == Role::none && head.claim.role != Role::none) return wrong_key();
  if (Refusal refusal = check_need(batch.route->route->need, role)) return refusal;
  batch.sender.role = role;
  batch.item = item;
  batch.item_revision = item->revision();
  return {};
}

Refusal apply_derived(Batch& batch, View body) {
  const WriteScope& scope = batch.scope;
  const Stage stage = *bus::stage_with(batch.head.rights);  // the validator has checked
  const auto [covers, checkpoint, nodes] = bus::read<bus::Derived>(body);
  if (covers > scope.progress.seq)
    return refused<Code::conflict, "aheadOfStorage", "These nodes cover diffs that do not exist.">();
  for (const auto node : nodes.members()) {
    const Kind* kind = kind_of(node.key);
    if (kind == nullptr || (node.value.type() != Type::text && kind->derived_by(part_of(node.key)) != stage)) {
      return refused<Code::forbidden, "notYourNode", "This stage may not write {node:q}.">(node.key);
    }
  }
  if (!scope.progress.has_had(covers)) return {};
  for (const auto node : nodes.members()) {
    StoredItem* item = scope.items.find(item_of(node.key));
    if (item == nullptr) continue;
    if (node.value.type() == Type::text) {
      scope.items.set_aside(item->id(), node.value.text());
    } else {
      item->derive(part_of(node.key), Value(node.value), covers);
    }
  }
  Seq& through = scope.progress.derived_through.at(static_cast<size_t>(stage));
  through = std::max(through, checkpoint);
  return {};
}

Refusal apply_request(Batch& batch, View body) {
  if (batch.head.route == bus::derived_route) return apply_derived(batch, body);
  if (batch.route == nullptr)
    return refused<Code::not_found, "unknownRoute", "This server's storage does not know that route.">();
  const bool creates = batch.route->route->need == Need::creation;
  if (creates) {
    batch.item = batch.created.emplace_back(&batch.scope.items.create(*batch.route->kind, batch.head.target));
    batch.sender.role = Role::host;
  } else if (Refusal refusal = find_item(batch)) {
    return refusal;
  }

  const size_t start = batch.answers.size();
  BatchWrite write(batch, body);
  Refusal refusal = batch.route->route->apply(write);
  if (refusal) {
    for (StoredItem* item : batch.created) item->discard();
  } else if (creates && batch.answers.size() == start) {
    batch.answers.object(1).text("id").text(batch.head.target);
  }
  if (const std::string_view method = batch.route->route->method;
      !refusal && (creates || method == "PATCH" || method == "DELETE")) {
    batch.scope.announcements.add_upkeep(*batch.route, write.item, batch.head.target, body);
  }
  return refusal;
}

// What an answer repeats of its request's text is not remembered, since it may be erased. A repeat brings it again.
void remember(Memos& memos, const bus::Memo& memo, std::string_view answer, View body) {
  if (body.type() != Type::object) return memos.remember(memo, answer);
  Value kept = from_msgpack(answer);
  for (auto& [field, value] : kept.members()) {
    if (value.type() == Type::text && body[field].type() == Type::text && body[field].text() == value.text()) {
      value = Value::bytes("");
    }
  }
  memos.remember(memo, to_msgpack(kept));
}

void recall(Packer& answers, std::string_view remembered, View body) {
  Value answer = from_msgpack(remembered);
  for (auto& [field, value] : answer.members()) {
    if (value == Value::bytes("") && body[field].type() == Type::text) value = body[field].text();
  }
  answers.value(answer);
}

void answer_request(Batch& batch, View packed_memo, View body) {
  Packer& answers = batch.answers;
  const bool has_memo = !packed_memo.is_null();
  const auto memo = bus::read<bus::Memo>(packed_memo);
  if (has_memo) {
    if (const auto earlier = batch.scope.memos.find(memo)) {
      if (earlier->same_request) {
        recall(answers, earlier->answer, body);
      } else {
        bus::pack(
            answers,
            refused<Code::conflict, "msgIdReused", "This msgId was used for a different request. Use a new one.">());
      }
      return;
    }
  }
  const size_t start = answers.size();
  if (const Refusal refusal = apply_request(batch, body)) {
    answers.truncate(start);
    return bus::pack(answers, *refusal);
  }
  if (answers.size() == start) answers.object(0);
  if (has_memo) remember(batch.scope.memos, memo, answers.view().substr(start), body);
}

// Runs a few requests ahead, so that lookups in large tables overlap instead of each waiting for memory.
class Scout {
 public:
  explicit Scout(const bus::SignedRequests& requests) : ahead_(requests) {}

  void advance(const Batch& batch, size_t place) {
    constexpr size_t lead = 12;
    const bus::SignedHead& head = ahead_.head;
    while (ahead_.count() < place + lead && ahead_.next()) {
      if (!ahead_.message_id.is_null()) batch.scope.memos.expect(bus::read<bus::Memo>(ahead_.message_id).key);
      if (batch.item == nullptr || !batch.item->exists() || batch.route->route->expect == nullptr) continue;
      if (head.route == batch.head.route && head.target.starts_with(batch.item->id())) {
        batch.route->route->expect(*batch.item, part_of(head.target), head.voter, ahead_.body);
      }
    }
  }

 private:
  bus::RequestReader<bus::SignedHead> ahead_;
};

}  // namespace

void apply_writes(const WriteScope& scope, const bus::BatchHeader& header, const bus::SignedRequests& requests,
                  Packer& answers, bus::Costs& costs) {
  Batch batch{scope, header, answers};
  Scout scout(requests);
  for (bus::RequestReader request(requests); request.next();) {
    if (request.has_new_head) {
      const bus::SignedHead& head = batch.head = request.head;
      batch.route = write_route(head.route);
      batch.item = nullptr;
      batch.sender = {Role::none, head.voter, head.address, head.voter_since_ms,
                      (head.rights & bus::right::exempt) != 0};
      scope.items.set_origin(head.origin);
    }
    const uint64_t written_before = scope.store.written_bytes();
    batch.created.clear();
    answer_request(batch, request.message_id, request.body);
    if (batch.route != nullptr && !batch.route->route->is_light) {
      costs.add({request.place,
                 {0, static_cast<int64_t>(scope.store.written_bytes() - written_before), std::ssize(batch.created)}});
    }
    scout.advance(batch, request.place);
  }
}

}  // namespace plenum
