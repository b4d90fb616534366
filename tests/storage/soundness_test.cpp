#include <cstring>
#include <fstream>
#include <map>
#include <random>

#include "common/encoding.h"
#include "common/files.h"
#include "storage/soundness/inspection.h"
#include "tests/support/catch.h"
#include "tests/support/folder.h"

namespace plenum {
namespace {

using Rows = std::map<std::pair<Table, std::string>, std::string>;

constexpr size_t page_bytes = 4096;
constexpr size_t item_bytes = 16;

// Many commits that add, replace and erase rows of all sizes, so that the file has stale and free pages.
Rows churn(const std::string& folder, std::mt19937& random) {
  Store store(folder);
  Rows rows;
  for (int commit = 0; commit < 30; ++commit) {
    store.begin_writing();
    for (int change = 0; change < 60; ++change) {
      const auto table = std::array{Table::nodes, Table::log, Table::records, Table::diffs}.at(random() % 4);
      const std::string item = 'p' + to_hex(to_key(std::mt19937_64(random() % 40)())).substr(1);
      const std::string key = item + to_key(random() % 12);
      if (random() % 5 == 0) {
        store.erase(table, key);
        rows.erase({table, key});
      } else {
        std::string& value = rows[{table, key}];
        value.assign(random() % (random() % 10 == 0 ? 12'000 : 300), static_cast<char>(random()));
        store.put(table, key, value);
      }
    }
    store.commit();
  }
  return rows;
}

void overwrite(const TemporaryFolder& folder, size_t offset, std::string_view bytes) {
  std::fstream file(folder.path + "/data.mdb", std::ios::in | std::ios::out | std::ios::binary);
  file.seekp(static_cast<std::streamoff>(offset)) << bytes;
}

Findings read_into(Rows& rows, const std::string& folder) {
  return inspect_store(folder, [&](Table table, std::string_view key, std::string_view value) {
    if (table != Table::meta) rows[{table, std::string(key)}] = value;
  });
}

Rows without_blamed(Rows rows, const Findings& findings) {
  std::erase_if(rows, [&](const auto& row) {
    const auto& [table, key] = row.first;
    return table == Table::diffs ? findings.tables.contains("diffs")
                                 : findings.items.contains(key.substr(0, item_bytes));
  });
  return rows;
}

TEST_CASE("After any change to a byte or a page, every item that is not named reads as it was written") {
  std::mt19937 random(GENERATE(1, 2));
  const TemporaryFolder folder;
  const Rows written = churn(folder.path, random);
  const std::string file = folder.path + "/data.mdb";
  const std::string sound = read_file(file);
  Rows unchanged;
  REQUIRE_FALSE(read_into(unchanged, folder.path).has_damage());
  REQUIRE(unchanged == written);

  const auto any_page = [&] { return random() % (sound.size() / page_bytes) * page_bytes; };
  std::map<std::string, int> outcomes;
  for (int trial = 0; trial < 400; ++trial) {
    // The starts of pages hold most of LMDB's own bytes.
    const size_t offset = any_page() + (trial % 4 == 0 ? 0 : random() % (trial % 4 == 1 ? page_bytes : 160));
    const std::string changed = trial % 4 != 0 ? std::string(1, static_cast<char>(sound[offset] ^ (1 + random() % 255)))
                                : trial % 8 == 0 ? std::string(page_bytes, '\0')
                                                 : sound.substr(any_page(), page_bytes);
    overwrite(folder, offset, changed);
    CAPTURE(trial, offset);
    try {
      Rows read;
      const Findings findings = read_into(read, folder.path);
      REQUIRE(bool(without_blamed(read, findings) == without_blamed(written, findings)));
      ++outcomes[findings.items.size() == 1 ? "one item" : findings.has_damage() ? "other" : "harmless"];
    } catch (const StoreLost&) {
      ++outcomes["lost"];
    }
    overwrite(folder, offset, sound.substr(offset, changed.size()));
  }
  CHECK(outcomes["one item"] > 60);
  CHECK(outcomes["lost"] < 30);
}

TEST_CASE("A pointer that leads to another page of any table hides no loss") {
  std::mt19937 random(4);
  const TemporaryFolder folder;
  const Rows written = churn(folder.path, random);
  const std::string sound = read_file(folder.path + "/data.mdb");
  int noticed = 0;
  for (size_t page = 0; page < sound.size(); page += page_bytes) {
    constexpr size_t flags = 10;
    constexpr size_t second_offset = 18;
    if (sound[page + flags] != 1) continue;  // not a branch
    uint16_t node = 0;
    std::memcpy(&node, &sound[page + second_offset], sizeof node);
    for (char target = 2; target < 100; target += 2) {
      overwrite(folder, page + node % page_bytes, {&target, 1});
      Rows read;
      const Findings findings = read_into(read, folder.path);
      REQUIRE(bool(without_blamed(read, findings) == without_blamed(written, findings)));
      noticed += findings.has_damage() ? 1 : 0;
      if (!findings.has_damage() && target > 4) break;  // a stale page
    }
    overwrite(folder, page, sound.substr(page, page_bytes));
  }
  CHECK(noticed > 100);
}

TEST_CASE("A change to any byte of LMDB's two heads never sets the store back unnoticed") {
  std::mt19937 random(3);
  const TemporaryFolder folder;
  const Rows written = churn(folder.path, random);
  const std::string file = folder.path + "/data.mdb";
  const std::string sound = read_file(file);
  constexpr size_t head_bytes = 152;
  for (size_t place = 0; place < 2 * head_bytes; ++place) {
    const size_t offset = place / head_bytes * page_bytes + place % head_bytes;
    for (const char byte :
         {static_cast<char>(sound[offset] + 2), static_cast<char>(sound[offset] - 2), sound[offset]}) {
      overwrite(folder, offset, {&byte, 1});
      if (byte == sound[offset]) break;
      CAPTURE(offset);
      try {
        Rows read;
        const Findings findings = read_into(read, folder.path);
        REQUIRE(bool(without_blamed(read, findings) == without_blamed(written, findings)));
      } catch (const StoreLost& lost) {
        CHECK(std::string(lost.what()).starts_with(file));
      }
    }
  }
}

}  // namespace
}  // namespace plenum
