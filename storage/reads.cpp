#include "storage/reads.h"

#include "common/clock.h"
#include "common/refusal.h"
#include "kinds/access.h"
#include "storage/pages.h"

namespace plenum {
namespace {

constexpr int64_t most_us_a_batch = 5000;
constexpr size_t most_bytes_a_batch = 2 * 1024 * 1024;

Result<Value> read_node(const Query& query, std::string_view id) {
  const Kind& kind = query.item.kind();
  if (kind.streams(query.part)) {
    auto start = kind.query_named(since_query)->answer(query);
    if (start) start->set("id", id).set("snapshot", (*start)["snapshot"].flag());
    return start;
  }
  Value fields = query.shown(query.part);
  if (fields.is_null()) return no_such(id);
  return std::move(Value::object({{"id", id}, {"snapshot", true}}).add("fields", std::move(fields)));
}

Result<Value> read_item(const ReadScope& scope, const bus::SignedHead& head, View request) {
  const std::string_view name = request["query"].text();
  const StoredItem* item = scope.items.find_even_damaged(item_of(head.target));
  if (item == nullptr) return no_such(head.target);
  const bool is_plain = name.empty() && !item->kind().streams(part_of(head.target));
  if (item->is_damaged() && !(is_plain && knows_of(item->header(), Role::none))) return damaged(item->header().damage);
  const Kind& kind = item->kind();
  Reader reader{role_on(head.claim, *item, scope.items), (head.rights & bus::right::sees_all) != 0, head.voter};
  reader.took_part = head.voter && !item->is_damaged() && kind.rewards_taking_part(item->fields()) &&
                     kind.took_part(*item, head.voter);
  if (sight_of(kind, {item->fields(), item->header(), "", item->fields()}, reader) == no_sight)
    return no_such(head.target);
  if (reader.role == Role::none && head.claim.role != Role::none) return wrong_key();
  if (name == "me" && !head.voter) return token_needed();

  const Query query{scope.items, *item, part_of(head.target), request, reader};
  const bool fits_node = name.empty() || query.part.empty() || (name == since_query && kind.streams(query.part));
  if (!fits_node) return no_such(head.target);
  const NamedQuery* named = kind.query_named(name);
  auto answer = name.empty() ? read_node(query, head.target) : named != nullptr ? named->answer(query) : Value();
  if (answer && answer->is_null()) {
    if (name == "me") return Value::object();
    return refused<Code::invalid_input, "noSuchQuery", "A {type} has no query {query:q}.">(kind.declared.name, name);
  }
  // Only what anyone could read: a host's read of a withheld node would give its id away.
  if (answer && name.empty() && item->header().is_public && !shown_node(*item, query.part, {}).is_null()) {
    scope.announcements.add(bus::read_route, head.target, nullptr);
  }
  return answer;
}

Refusal read(const ReadScope& scope, const bus::SignedHead& head, View request, Packer& out) {
  if (const PageQuery* page = find_page_query(request["query"].text()))
    return read_page(*page, scope, head, request, out);
  auto answer = read_item(scope, head, request);
  if (!answer) return answer.error();
  if ((*answer)["seq"].is_null()) answer->set("seq", scope.progress.seq);
  out.value(*answer);
  return {};
}

}  // namespace

void answer_reads(const ReadScope& scope, const bus::SignedRequests& requests, Packer& answers, bus::Costs& costs) {
  const int64_t began_us = processor_us();
  int64_t now_us = began_us;
  for (bus::RequestReader request(requests); request.next();) {
    if (now_us - began_us >= most_us_a_batch || answers.size() >= most_bytes_a_batch) {
      answers.null();
      continue;
    }
    const size_t start = answers.size();
    if (const Refusal refusal = read(scope, request.head, request.body, answers)) bus::pack(answers, *refusal);
    const int64_t before_us = std::exchange(now_us, processor_us());
    costs.add({request.place, {now_us - before_us, static_cast<int64_t>(answers.size() - start)}});
  }
}

}  // namespace plenum
