#include "kinds/poll/moderation.h"

#include <absl/container/flat_hash_set.h>

#include "common/encoding.h"
#include "common/likeness.h"
#include "kinds/agenda.h"
#include "kinds/poll/ballot.h"
#include "kinds/poll/limits.h"
#include "kinds/routes.h"

namespace plenum::poll {
namespace {

constexpr size_t words_per_page = 1000;

// Names both the word's node and its record.
std::string key_of(const Item& item, std::string_view word) {
  const Digest digest = digest_of(key_of_word(counting_of(item.fields()), word));
  return std::string(withheld_word_prefix) + to_hex(digest.view().substr(0, sizeof(ShortDigest)));
}

// Visits them from the part `from` on, while `visit` returns true.
void scan_withheld(const Item& item, std::string_view from,
                   const std::function<bool(std::string_view part, const Value& verdict)>& visit) {
  item.scan_nodes(std::max(from, withheld_word_prefix), [&](std::string_view part, const Value& verdict) {
    return part.starts_with(withheld_word_prefix) && visit(part, verdict);
  });
}

void judge(Item& item, const Value& verdict) {
  const std::string key = key_of(item, verdict["text"].text());
  item.put_record(key, "");
  verdict["state"].text() == "hidden" ? item.set(key, verdict) : item.remove(key);
}

Refusal apply_verdict(Write& write) {
  const Value& poll = write.item.fields();
  if (!form_of(poll).is_moderated()) {
    return refused<Code::conflict, "noWords", "A poll whose kind is {kind} has no words to judge.">(
        poll["kind"].text());
  }
  for (Item* round : rounds_of(write.world, write.item)) judge(*round, Value(write.body));
  return {};
}

}  // namespace

Field approval_setting(std::string_view about) { return {"approval", shape::flag(), is::copied, about, false}; }

std::string key_of_word(Counting counting, std::string_view text) {
  return counting == Counting::first ? fold_text(text) : word_key(text);
}

void hold_unless_judged(Item& item, std::string_view word) {
  const std::string key = key_of(item, word);
  if (!item.record(key) && item.node(key).is_null()) item.set(key, Value::object({{"text", word}, {"state", "held"}}));
}

void hold_unjudged_words(Item& item) {
  absl::flat_hash_set<std::string_view, std::hash<std::string_view>, std::equal_to<>> seen;
  std::vector<std::string> spellings;  // in the log's order, as every replica must hold the same one
  Document document;
  item.scan_log(0, [&](const LogEntry& entry) {
    const std::string_view spelling = Ballot::from_entry(document.unpack(entry.packed)).content;
    if (seen.insert(spelling).second) spellings.emplace_back(spelling);
    return true;
  });
  for (const std::string& spelling : spellings) hold_unless_judged(item, spelling);
}

void copy_hidden_words(const Item& from, Item& to) {
  std::vector<Value> hidden;
  scan_withheld(from, "", [&](std::string_view /*part*/, const Value& verdict) {
    if (verdict["state"].text() == "hidden") hidden.push_back(verdict);
    return true;
  });
  for (const Value& verdict : hidden) judge(to, verdict);
}

WriteRoute verdict_route() {
  using namespace shape;
  const Fields verdict{{"text", text({word_characters}), is::required},
                       {"state", one_of({"shown", "hidden"}), is::required}};
  return WriteRoute{"PUT", "/api/polls/:id/words", "Show or hide a word", Need::moderator, object(verdict),
                    {},    on_item<apply_verdict>}
      .upkeep();
}

Shape verdict_node() {
  using namespace shape;
  return object({{"text", string(), is::required}, {"state", one_of({"held", "hidden"}), is::required}})
      .named("WithheldWord");
}

bool withholds_words(const Item& item) {
  if (!form_of(item.fields()).is_moderated()) return false;
  bool found = false;
  scan_withheld(item, "", [&](std::string_view /*part*/, const Value& /*verdict*/) {
    found = true;
    return false;
  });
  return found;
}

bool is_withheld(const Item& item, std::string_view word) { return !item.node(key_of(item, word)).is_null(); }

Value withheld_words_page(const Query& query) {
  Value page = Value::object();
  Value words = Value::array();
  scan_withheld(query.item, query.arguments["from"].text(), [&](std::string_view part, const Value& verdict) {
    words.size() < words_per_page ? words.push(verdict["text"]) : page.add("next", part);
    return page.size() == 0;
  });
  return std::move(page.add("texts", std::move(words)));
}

}  // namespace plenum::poll
