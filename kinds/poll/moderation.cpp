#include "kinds/poll/moderation.h"

#include "common/encoding.h"
#include "kinds/poll/ballot.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/rules.h"

namespace plenum::poll {
namespace {

ShortDigest digest_of_word(std::string_view word) {
  return ShortDigest::from(digest_of(fold_text(word)).view().substr(0, sizeof(ShortDigest)));
}

// Names both the word's node and its record.
std::string key_of(std::string_view word) {
  return std::string(withheld_word_prefix) + to_hex(digest_of_word(word).view());
}

}  // namespace

Refusal validate_verdict(Validation& validation) {
  Input& input = validation.input;
  input.require("text");
  input.require("state");
  Value verdict = Value::object();
  set_if(verdict, "text", input.text("text", {.most_characters = word_characters}));
  set_if(verdict, "state", input.one_of("state", {"shown", "hidden"}));
  validation.out.value(verdict);
  return input.finish();
}

Refusal apply_verdict(Write& write) {
  Item& item = write.item;
  if (Rules(item.fields()).form != Form::words) return Error{Code::conflict, "Only a words poll has words to judge."};
  const std::string key = key_of(write.body["text"].text());
  item.put_record(key, "");
  if (write.body["state"].text() == "hidden") {
    item.set(key, Value(write.body));
  } else if (!item.node(key).is_null()) {
    item.remove(key);
  }
  return {};
}

void KnownWords::hold_if_new(Item& item, std::string_view word) {
  if (read_ < item.log_size()) {
    Document document;
    std::vector<std::string_view> recent(1024);  // by hash. Most ballots repeat a spelling, and folding is dear
    item.scan_log(read_, [&](const LogEntry& entry) {
      const std::string_view spelling = Ballot::from_entry(document.unpack(entry.packed)).content;
      std::string_view& slot = recent[std::hash<std::string_view>()(spelling) % recent.size()];
      if (std::exchange(slot, spelling) != spelling) add(spelling);
      return true;
    });
  }
  read_ = item.log_size() + 1;
  if (!add(word)) return;
  const std::string key = key_of(word);
  if (!item.record(key)) item.set(key, Value::object({{"text", word}, {"state", "held"}}));
}

bool KnownWords::add(std::string_view word) {
  const ShortDigest digest = digest_of_word(word);
  if (digests_.find(digest) != nullptr) return false;
  digests_.add(digest, true);
  return true;
}

bool withholds_words(const Item& item) {
  if (item.fields()["kind"].text() != "words") return false;
  bool found = false;
  item.scan_nodes(withheld_word_prefix, [&](std::string_view part, const Value& /*fields*/) {
    found = part.starts_with(withheld_word_prefix);
    return false;
  });
  return found;
}

void drop_withheld_words(const Item& item, Value& tally) {
  if (tally["words"].is_null() || !withholds_words(item)) return;
  Value shown = Value::array();
  for (const Value& word : tally["words"].items()) {
    if (item.node(key_of(word["text"].text())).is_null()) shown.push(word);
  }
  tally.set("words", std::move(shown));
}

}  // namespace plenum::poll
