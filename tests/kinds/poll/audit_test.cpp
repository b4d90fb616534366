#include "kinds/poll/audit.h"

#include <sodium.h>

#include <bit>
#include <fstream>
#include <span>

#include "kinds/poll/electorates/invite_code.h"
#include "tests/kinds/poll/tabulated.h"
#include "tests/support/matchers.h"

namespace plenum::poll {
namespace {

using Lines = std::vector<std::string>;

std::string faults_in(const Lines& lines) {
  auto audit = Audit::start(lines.front());
  if (!audit) return audit.error().message;
  for (size_t line = 1; line < lines.size(); ++line) audit->add(lines[line]);
  std::string all;
  for (const std::string& fault : audit->faults(audit->key())) all += fault + '\n';
  return all;
}

std::function<void(Lines&)> rewrite(size_t line, const std::string& from, const std::string& to) {
  return [=](Lines& lines) { lines[line].replace(lines[line].find(from), from.size(), to); };
}

Digest hash_span(const Lines& leaves, Span span) {
  MerkleTree tree(block_height);
  for (uint64_t index = span.from; index < span.until; ++index) tree.add(leaves[index]);
  return tree.root();
}

// It needs outside data, so it runs only when it is named: MERKLE_VECTORS=FILE unit_tests '[vectors]'.
TEST_CASE("roots and proofs match the published vectors of RFC 6962", "[.vectors]") {
  const char* path = std::getenv("MERKLE_VECTORS");
  REQUIRE(path != nullptr);
  std::ifstream file(path);
  const Value vectors = *from_json(std::string(std::istreambuf_iterator<char>(file), {}));
  Lines leaves;
  for (const Value& leaf : vectors["leaves"].items()) leaves.push_back(from_hex(leaf.text()).value());
  const auto hashes_of = [&](const std::vector<Span>& path) {
    Value hashes = Value::array();
    for (const Span span : path) hashes.push(to_hex(hash_span(leaves, span).view()));
    return to_json(hashes);
  };
  REQUIRE(leaves.size() == 8);
  for (size_t size = 0; size <= leaves.size(); ++size) {
    CHECK(to_hex(hash_span(leaves, {0, size}).view()) == vectors["roots"].at(size).text());
  }
  for (const Value& row : vectors["inclusion"].items()) {
    CHECK(hashes_of(inclusion_path(row["index"].natural(), row["size"].natural())) == to_json(row["proof"]));
  }
  for (const Value& row : vectors["consistency"].items()) {
    CHECK(hashes_of(consistency_path(row["old"].natural(), row["new"].natural())) == to_json(row["proof"]));
  }
}

// The RFC's definition, with another library's SHA-256.
std::string naive_root(std::span<const std::string> leaves) {
  std::string input;
  if (leaves.size() == 1) input = '\0' + leaves[0];
  if (leaves.size() > 1) {
    const size_t middle = std::bit_floor(leaves.size() - 1);
    input = '\1' + naive_root(leaves.first(middle)) + naive_root(leaves.subspan(middle));
  }
  std::string hash(crypto_hash_sha256_BYTES, '\0');
  crypto_hash_sha256(reinterpret_cast<unsigned char*>(hash.data()),
                     reinterpret_cast<const unsigned char*>(input.data()), input.size());
  return hash;
}

TEST_CASE("a root is the RFC's for leaves of any length, however often it is asked for") {
  for (const size_t stride : {1, 7, 300}) {
    Lines leaves;
    MerkleTree tree(block_height);
    while (leaves.size() <= 600) {
      if (leaves.size() % stride == 0) REQUIRE(to_hex(tree.root().view()) == to_hex(naive_root(leaves)));
      tree.add(leaves.emplace_back(leaves.size() % 200, '\xFF'));
    }
    CHECK(to_hex(tree.subtree({256, 512})->view()) == to_hex(naive_root(std::span(leaves).subspan(256, 256))));
  }
}

TEST_CASE("a tree keeps exactly its whole subtrees of the kept height and above") {
  Lines leaves;
  MerkleTree tree(2);
  while (leaves.size() < 21) tree.add(leaves.emplace_back(std::to_string(leaves.size())));
  for (const Span span : {Span{0, 4}, Span{16, 20}, Span{8, 16}, Span{0, 16}}) {
    REQUIRE(tree.subtree(span) != nullptr);
    CHECK(tree.subtree(span)->view() == hash_span(leaves, span).view());
  }
  for (const Span span : {Span{0, 2}, Span{2, 6}, Span{0, 12}, Span{20, 24}, Span{4, 4}, Span{8, 4}}) {
    CHECK(tree.subtree(span) == nullptr);
  }
}

TEST_CASE("an audit names what was done to a file") {
  Tabulated poll("{}", 3);
  for (const int voter : {0, 1, 2, 3}) poll.choose(voter, {voter % 3});
  poll.choose(1, {2});
  Lines lines = poll.audit_file();
  REQUIRE(faults_in(lines).empty());
  const auto [damage, words] = GENERATE(table<std::function<void(Lines&)>, std::string>({
      {rewrite(1, "[0]", "[1]"), "a ballot was changed"},
      {rewrite(1, "[0]", "[7]"), "line 2 breaks the poll's rules"},
      {rewrite(3, "{", "{{"), "line 4 breaks the poll's rules"},
      {rewrite(2, "[1]", "[0]"), "leaves the count the same"},
      {[](Lines& file) { file.erase(file.begin() + 2); }, "a ballot was dropped"},
      {[](Lines& file) { file.push_back(file[1]); }, "a ballot was added"},
      {[](Lines& file) { std::swap(file[1], file[3]); }, "ballots were reordered"},
      {rewrite(0, "[2,0,2]", "[3,0,1]"), "counts is stated as [3,0,1] but recounts as [2,0,2]"},
      {rewrite(0, "Option 1", "Option 9"), "wording"},
      {rewrite(0, R"("final":false)", R"("final":true)"), "status"},
      {rewrite(0, R"("key")", R"("note":1,"key")"), "first line must be"},
  }));
  damage(lines);
  CHECK_THAT(faults_in(lines), has_text(words));
}

TEST_CASE("a signature does not excuse ballots that the poll's rules forbid") {
  const auto [settings, relayed, words] = GENERATE(table<std::string, bool, std::string>({
      {R"({"changeable": false})", false, "has voted before"},
      {R"({"voting": "relay"})", false, "only ballots that its host relays"},
      {R"({"voting": "invite", "_invitesIssued": 5})", true, "takes no relayed ballots"},
      {R"({"voting": "invite", "_invitesIssued": 2, "_invitesRevoked": 2})", false, "more voters than invites"},
  }));
  Tabulated poll(settings, 2);
  poll.choose(0, {0}, relayed);
  poll.choose(0, {1}, relayed);
  CHECK_THAT(faults_in(poll.audit_file()), has_text(words));
}

TEST_CASE("an audit holds with hidden words above and below the listed 200, and finds a changed count of words") {
  Tabulated poll(R"({"kind": "words"})");
  for (int voter = 0; voter < 300; ++voter) poll.cast(voter, "word " + std::to_string(voter % 250));
  for (const std::string word : {"word 3", "word 249"}) {
    poll.change("-w" + word, Value::object({{"text", word}, {"state", "hidden"}}));
  }
  CHECK(poll.published()["words"].size() == 200);
  CHECK(poll.published()["withheld"].integer() == 3);
  CHECK(faults_in(poll.audit_file()).empty());
  for (const auto& damage : {rewrite(0, R"("count":2)", R"("count":3)"), rewrite(0, R"(held":3)", R"(held":1)")}) {
    Lines lines = poll.audit_file();
    damage(lines);
    CHECK_THAT(faults_in(lines), has_text("words differs"));
  }
}

TEST_CASE("an invite code survives sloppy typing, and no wrong character or other poll's code passes") {
  const Secret secret(Digest::from(std::string(32, 'k')));
  const auto serial_of = [&](const std::string& typed, std::string_view poll = "p1") {
    const auto number = code_number(typed);
    return number ? InviteCodes(secret, poll).serial(*number) : std::nullopt;
  };
  const bool tagged = GENERATE(true, false);
  for (const uint32_t serial : {0U, 1U, 2U, 77U, 999'999U}) {
    const std::string code = InviteCodes(secret, "p1").code(serial, tagged);
    std::string sloppy;
    for (const char typed : code) {
      sloppy += typed == '-' ? ' ' : typed == '0' ? 'o' : typed == '1' ? 'l' : static_cast<char>(std::tolower(typed));
    }
    CHECK(serial_of(code) == serial);
    CHECK(serial_of(sloppy) == serial);
    CHECK_FALSE(serial_of(code, "p2"));
    CHECK_FALSE(serial_of(code + '0'));
    CHECK_FALSE(serial_of(code.substr(1)));
    for (size_t place = 0; place < code.size(); ++place) {
      CHECK_FALSE(serial_of(std::string(code).replace(place, 1, code[place] == 'A' ? "B" : "A")));
    }
  }
}

}  // namespace
}  // namespace plenum::poll
