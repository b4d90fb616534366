#include "kinds/poll/audit.h"

#include <absl/strings/str_join.h>

#include "common/encoding.h"
#include "common/json.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/statement.h"

namespace plenum::poll {
namespace {

constexpr size_t key_bytes = 32;
constexpr size_t most_word_bytes = word_characters * 4;

std::string difference(std::string_view field, const Value& stated, const Value& recounted) {
  constexpr size_t most_shown_bytes = 120;
  const std::string left = canonical_json(stated);
  const std::string right = canonical_json(recounted);
  if (left == right) return "";
  if (std::max(left.size(), right.size()) > most_shown_bytes) return std::string(field) + " differs";
  return std::string(field) + " is stated as " + left + " but recounts as " + right;
}

}  // namespace

Result<Audit> Audit::start(std::string_view first_line) {
  auto head = from_json(first_line);
  if (!head) return bad_file("Its first line is not JSON. " + head.error().message);
  auto key = from_hex((*head)["key"].text());
  if (head->size() != 3 || (*head)["poll"].type() != Type::object || (*head)["tally"].type() != Type::object || !key ||
      key->size() != key_bytes || (*head)["poll"]["options"].size() > most_options) {
    return bad_file(R"(Its first line must be {"poll", "tally", "key"}, with a key of 64 hex digits.)");
  }
  if (const Value& counting = (*head)["poll"]["counting"]; !counting.is_null() && counting != Value(2)) {
    return bad_file("It was counted under rules that this release does not know. Use a newer one.");
  }
  return Audit(std::move(*head), std::move(*key));
}

Audit::Audit(Value head, std::string key)
    : head_(std::move(head)), key_(std::move(key)), rules_(poll()), count_(poll()) {}

void Audit::add(std::string_view line) {
  const uint64_t index = tree_.size();
  const auto fields = document_.parse_json(line);
  const auto voter = Pseudonym::from(from_base64url(fields ? (*fields)["voter"].text() : "").value_or(""));
  latest_.prefetch(voter);  // it arrives while the ballot is checked
  tree_.add(line);
  const Refusal refusal = fields ? count_ballot(*fields, voter, index) : fields.error();
  if (refusal && first_bad_line_.empty()) {
    first_bad_line_ =
        "The ballot on line " + std::to_string(index + 2) + " breaks the poll's rules: " + refusal->message;
  }
}

Refusal Audit::count_ballot(View fields, const Pseudonym& voter, uint64_t index) {
  if (!voter) return bad_file("voter must be a pseudonym.");
  const bool relayed = fields["relayed"].flag();
  if (rules_.voting == (relayed ? Voting::invite : Voting::relay)) {
    return bad_file(relayed ? "an invite poll takes no relayed ballots." : "it must be relayed.");
  }
  const size_t offset = contents_.size();
  if (auto refusal = read_content(fields)) return refusal;

  const Held held{index, offset, static_cast<uint16_t>(contents_.size() - offset), relayed};
  if (index == watched_index_) watched_voter_ = voter;
  count_.add(ballot_in(held), 1);
  Held* earlier = latest_.find(voter);
  if (earlier == nullptr) {
    latest_.add(voter, held);
    return {};
  }
  count_.add(ballot_in(std::exchange(*earlier, held)), -1);
  return rules_.changeable ? Refusal() : bad_file("its voter has voted before, and ballots can't be changed.");
}

// Appends it to contents_.
Refusal Audit::read_content(View fields) {
  if (rules_.form == Form::words) {
    const std::string_view word = fields["text"].text();
    if (word.empty() || word.size() > most_word_bytes) return bad_file("text must be a word.");
    contents_ += word;
    return {};
  }
  const size_t offset = contents_.size();
  for (const View option : fields["choice"].items()) {
    if (option.type() != Type::integer || option.natural() >= most_options)
      return bad_file("choice must list options.");
    contents_ += static_cast<char>(option.integer());
  }
  return rules_.check_choice(std::string_view(contents_).substr(offset));
}

Ballot Audit::ballot_in(const Held& held) const {
  return {{}, std::string_view(contents_).substr(held.offset, held.size), rules_.form == Form::words, held.relayed};
}

std::optional<Audit::Found> Audit::ballot_of(const Pseudonym& voter) {
  const Held* held = latest_.find(voter);
  if (held == nullptr) return std::nullopt;
  return Found{held->index, ballot_in(*held)};
}

// The tally says how many ballots it withholds, but not for which words. So each word that is passed over must fit
// in that number, and all the others must be listed exactly.
bool Audit::words_hold() {
  const auto& listed = tally()["words"].items();
  size_t matched = 0;
  int64_t passed_over = 0;
  int64_t below_the_list = 0;
  for (const auto* word : count_.words().top(SIZE_MAX)) {
    if (matched < listed.size() && listed[matched]["text"].text() == word->text) {
      if (listed[matched++]["count"] != Value(word->count)) return false;
    } else {
      (matched < listed_words ? passed_over : below_the_list) += word->count;
    }
  }
  const int64_t withheld = tally()["withheld"].integer();
  return matched == listed.size() && withheld >= passed_over && withheld <= passed_over + below_the_list;
}

std::vector<std::string> Audit::miscounted_fields() {
  std::vector<std::string> differences;
  Value recount = count_.fields();
  for (const char* field : {"mean", "median", "tied"}) recount.set(field, Value(recount[field]));  // even if absent
  for (const auto& [field, value] : recount.members()) {
    if (field == "words" || field == "withheld") continue;
    if (auto found = difference(field, tally()[field], value); !found.empty()) differences.push_back(std::move(found));
  }
  if (rules_.form == Form::words && !words_hold()) differences.emplace_back("words differs");
  return differences;
}

std::vector<std::string> Audit::faults(std::string_view key) {
  if (key != key_) {
    return {"The file's key is " + to_hex(key_) + ", not the one given, so its signature proves nothing."};
  }
  const std::string signature = from_hex(tally()["signature"].text()).value_or("");
  const bool is_signed = verify_signature(key, statement_of(poll(), tally()), signature);
  const uint64_t size = tally()["size"].natural();
  const bool root_holds = tally()["root"].text() == to_hex(tree_.root().view());
  const std::string miscount = absl::StrJoin(miscounted_fields(), "; ");

  std::vector<std::string> faults;
  if (!is_signed) {
    faults.emplace_back(root_holds && size == tree_.size() && miscount.empty()
                            ? "The signature does not match, although the ballots give the stated count: the poll's "
                              "wording, rules or status, or the signature itself, was changed."
                            : "The signature does not match: the first line was changed after it was signed.");
  }
  if (size != tree_.size()) {
    faults.push_back(
        "The tally's size is " + std::to_string(size) + " ballots, but the file has " + std::to_string(tree_.size()) +
        (tree_.size() < size ? ": a ballot was dropped, or the file was cut short." : ": a ballot was added."));
  } else if (!root_holds) {
    faults.emplace_back(miscount.empty() && first_bad_line_.empty()
                            ? "The Merkle root does not match: ballots were reordered, or changed in a way that leaves "
                              "the count the same."
                            : "The Merkle root does not match: a ballot was changed, or one voter's were reordered.");
  }
  if (!first_bad_line_.empty()) faults.push_back(first_bad_line_);
  if (!miscount.empty()) {
    faults.push_back((root_holds ? "The stated count was changed or miscounted: " : "The count differs: ") + miscount +
                     '.');
  }
  const Value& invites = tally()["invites"];
  if (rules_.voting == Voting::invite &&
      static_cast<double>(latest_.size()) > invites["issued"].number() - invites["revoked"].number()) {
    faults.emplace_back("There are more voters than invites that were issued and not revoked.");
  }
  return faults;
}

}  // namespace plenum::poll
