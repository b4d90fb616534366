// LMDB's data file, read without LMDB, which trusts its pages and crashes or loops on a damaged one. This checks every
// offset before it follows it. It knows LMDB 0.9 on a 64-bit machine, without duplicate keys.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/interprocess/mapped_region.hpp>

namespace plenum {

class LmdbFile {
 public:
  struct Tree {
    uint32_t page_bytes;  // only in the tree of free pages
    uint16_t flags;
    uint16_t depth;
    uint64_t branch_pages;
    uint64_t leaf_pages;
    uint64_t overflow_pages;
    uint64_t rows;
    uint64_t root;
  };
  // The file starts with two, which commits write in turn.
  struct Head {
    uint32_t magic;
    uint32_t version;
    uint64_t address;
    uint64_t map_bytes;
    Tree free;
    Tree tables;  // by name, each a Tree
    uint64_t last_page;
    uint64_t commit;
  };
  // From `from` up to `until`. An empty end is open.
  struct Keys {
    std::string_view from;
    std::string_view until;
    bool holds(std::string_view key) const { return key >= from && (until.empty() || key < until); }
  };
  struct Visitor {
    // `value` is missing if it can't be reached. `place` is the keys that belong on the row's page.
    std::function<void(std::string_view key, std::optional<std::string_view> value, Keys place)> row;
    // Rows with these keys may be missing or out of date.
    std::function<void(Keys keys)> gap;
  };

  // Throws StoreLost if the file is missing or has no heads.
  explicit LmdbFile(const std::string& path);

  const std::array<Head, 2>& heads() const { return heads_; }
  // Whether LMDB can open the file without a crash.
  bool has_sound_heads() const { return has_sound_heads_; }
  // Begins a reading of the state that `head` leads to, and gives its tables.
  std::vector<std::pair<std::string_view, Tree>> open(const Head& head);
  void walk(const Tree& tree, const Visitor& visitor);
  // Of the trees walked since `open`: whether LMDB can safely use them, and whether one leads past the file's end.
  bool is_orderly() const { return is_orderly_; }
  bool is_cut_short() const { return is_cut_short_; }
  // Two things lead to one page. Only the second was reported as a gap, and the first may be the wrong one.
  bool shares_pages() const { return shares_pages_; }

 private:
  struct Walk;

  // Empty unless the file has these pages, and the first says that it is that page and has these flags.
  std::string_view pages_at(uint64_t number, uint64_t count, uint16_t flags);
  // False if the page is free, or part of something else.
  bool claim(uint64_t page);
  void walk_tree(const Tree& tree, const Visitor& visitor, uint16_t row_flags, bool has_number_keys);
  void walk_page(Walk& walk, uint64_t number, Keys keys, unsigned depth);
  bool walk_leaf(Walk& walk, std::string_view page, Keys keys);
  bool walk_branch(Walk& walk, std::string_view page, Keys keys, unsigned depth);
  std::optional<std::string_view> overflow_at(Walk& walk, uint64_t number, size_t bytes);

  boost::interprocess::mapped_region region_;
  std::string_view bytes_;
  size_t page_bytes_ = 0;
  std::array<Head, 2> heads_{};
  bool has_sound_heads_ = true;
  uint64_t last_page_ = 0;
  std::vector<bool> claimed_;
  bool is_orderly_ = true;
  bool is_cut_short_ = false;
  bool shares_pages_ = false;
};

}  // namespace plenum
