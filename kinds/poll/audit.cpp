#include "kinds/poll/audit.h"

#include <absl/strings/str_join.h>

#include "common/encoding.h"
#include "common/json.h"
#include "kinds/poll/limits.h"
#include "kinds/poll/statement.h"

namespace plenum::poll {
namespace {

constexpr size_t key_bytes = 32;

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
  if (form_of((*head)["poll"]).name.empty()) return unknown_form((*head)["poll"]);
  return Audit(std::move(*head), std::move(*key));
}

Audit::Audit(Value head, std::string key)
    : head_(std::make_unique<Value>(std::move(head))), key_(std::move(key)), rules_(poll()), count_(poll()) {}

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
  if (Refusal refusal = rules_.electorate->admits(relayed)) return refusal;
  const Format& format = *rules_.form->format;
  const size_t offset = contents_.size();
  if (!format.read(fields[format.field.name], contents_))
    return bad_file(std::string(format.field.name) + " is malformed.");
  const Held held{index, offset, static_cast<uint32_t>(contents_.size() - offset), relayed};
  if (Refusal refusal = count_.check(ballot_in(held))) return refusal;

  if (index == watched_index_) watched_voter_ = voter;
  count_.add(ballot_in(held));
  Held* earlier = latest_.find(voter);
  if (earlier == nullptr) {
    latest_.add(voter, held);
    return {};
  }
  count_.take_back(ballot_in(std::exchange(*earlier, held)));
  return rules_.changeable ? Refusal() : bad_file("its voter has voted before, and ballots can't be changed.");
}

Ballot Audit::ballot_in(const Held& held) const {
  return {{}, std::string_view(contents_).substr(held.offset, held.size), rules_.form->format, held.relayed};
}

std::optional<Audit::Found> Audit::ballot_of(const Pseudonym& voter) {
  const Held* held = latest_.find(voter);
  if (held == nullptr) return std::nullopt;
  return Found{held->index, ballot_in(*held)};
}

std::vector<std::string> Audit::miscounted_fields() {
  std::vector<std::string> differences;
  Value recount = count_.fields();
  for (const Field& field : all_form_tallies()) recount.set(field.name, Value(recount[field.name]));  // even if absent
  for (const auto& [field, value] : recount.members()) {
    if (const Field* own = find_field(rules_.form->tally, field); own != nullptr && own->has(is::asserted)) continue;
    if (auto found = difference(field, tally()[field], value); !found.empty()) differences.push_back(std::move(found));
  }
  if (const std::string field(count_.counter().refuted_field(tally())); !field.empty())
    differences.push_back(field + " differs");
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
  if (auto excess = rules_.electorate->excess_in(tally(), latest_.size()); !excess.empty())
    faults.push_back(std::move(excess));
  return faults;
}

}  // namespace plenum::poll
