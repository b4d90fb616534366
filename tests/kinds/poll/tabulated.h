// A poll's tabulation, fed as the tabulator feeds it, with the audit file that a gateway would write.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/encoding.h"
#include "common/json.h"
#include "kinds/poll/ballot.h"
#include "kinds/poll/rules.h"
#include "kinds/poll/tabulation.h"

namespace plenum::poll {

class Tabulated : private Output {
 public:
  explicit Tabulated(const std::string& settings, size_t option_count = 0) {
    poll_ = *from_json(R"({"title": "T", "kind": "single", "voting": "device", "changeable": true, "options": []})");
    Value options = Value::array();
    for (size_t option = 0; option < option_count; ++option) options.push("Option " + std::to_string(option));
    poll_.set("options", options).patch(*from_json(settings));
    if (poll_["kind"].text() == "multiple" && poll_["minChoices"].is_null())
      poll_.set("minChoices", 1).set("maxChoices", option_count);
    change("", poll_);
  }

  void change(std::string_view part, const Value& changes) { derivation_->node(part, Packed(changes)); }

  void cast(int voter, const std::string& content, bool relayed = false) {
    const std::string pseudonym = std::string(sizeof(Pseudonym) - 8, 'v') + to_key(static_cast<uint64_t>(voter));
    const Ballot ballot{pseudonym, content, form_of(poll_).format, relayed};
    Packer entry;
    ballot.pack_entry(entry);
    std::string& earlier = latest_.try_emplace(voter, Packer().null().str()).first->second;
    derivation_->entry(static_cast<LogIndex>(leaves_.size()), Document().unpack(entry.view()),
                       Document().unpack(earlier));
    earlier = entry.str();
    Buffer leaf;
    ballot.write_leaf(leaf);
    leaves_.emplace_back(leaf.view());
  }
  void choose(int voter, const std::vector<int>& choice, bool relayed = false) {
    cast(voter, std::string(choice.begin(), choice.end()), relayed);
  }

  Value published(const std::string& part = "/tally") {
    derivation_->publish(*this);
    return nodes_[part];
  }

  std::vector<std::string> audit_file() {
    std::vector<std::string> lines{to_json(Value::object(
        {{"poll", wording_of(id, poll_)}, {"tally", published()}, {"key", to_hex(signer_.public_key())}}))};
    lines.insert(lines.end(), leaves_.begin(), leaves_.end());
    return lines;
  }

 private:
  static constexpr std::string_view id = "p000000000000000";

  void node(std::string_view part, const Value& fields) override { nodes_[std::string(part)] = fields; }
  bool full() const override { return false; }
  const Signer& signer() const override { return signer_; }

  Signer signer_{Digest::from(std::string(32, 's'))};
  Value poll_;
  std::unique_ptr<Derivation> derivation_ = make_tabulation(id);
  std::map<int, std::string> latest_;
  std::vector<std::string> leaves_;
  std::map<std::string, Value> nodes_;
};

}  // namespace plenum::poll
