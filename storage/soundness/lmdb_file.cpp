#include "storage/soundness/lmdb_file.h"

#include <lmdb.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include <boost/interprocess/file_mapping.hpp>

#include "storage/store.h"

namespace plenum {
namespace {

static_assert(MDB_VERSION_MAJOR == 0 && MDB_VERSION_MINOR == 9 && sizeof(size_t) == sizeof(uint64_t));

constexpr uint32_t lmdb_magic = 0xBEEFC0DE;
constexpr uint64_t no_page = UINT64_MAX;
constexpr unsigned deepest = 32;
constexpr size_t smallest_page = 4096;
constexpr size_t largest_page = 32'768;

enum PageFlag : uint16_t { branch = 1, leaf = 2, overflow = 4, head = 8 };
enum RowFlag : uint16_t { overflows = 1, is_table = 2 };

// A page is this, the offsets of its nodes up to `lower`, and from `upper` on the nodes, with nothing between them.
struct PageHeader {
  uint64_t number;
  uint16_t unused;
  uint16_t flags;
  uint16_t lower;  // a run of overflow pages has its length in these two
  uint16_t upper;
};

// A node is this, its key and, in a leaf, its value or the number of an overflow page.
struct NodeHeader {
  uint32_t size;  // of the value. In a branch, this and `flags` are the child's page
  uint16_t flags;
  uint16_t key_size;
};

// Zero where `bytes` ends.
template <typename T>
T read_at(std::string_view bytes, size_t offset = 0) {
  T result{};
  if (offset < bytes.size()) bytes.copy(reinterpret_cast<char*>(&result), sizeof result, offset);
  return result;
}

struct Node {
  NodeHeader header;
  std::string_view key;
  std::string_view body;
};

// Those that lie within the page. `is_whole` is cleared unless they fill their part of it exactly.
std::vector<Node> nodes_of(std::string_view page, bool& is_whole) {
  const auto header = read_at<PageHeader>(page);
  std::vector<Node> nodes;
  size_t filled = header.upper;
  const size_t end = std::min<size_t>(header.lower, page.size());
  nodes.reserve(end / sizeof(uint16_t));
  for (size_t at = sizeof header; at < end; at += sizeof(uint16_t)) {
    const size_t offset = read_at<uint16_t>(page, at);
    const auto node = read_at<NodeHeader>(page, offset);
    const size_t body_size = header.flags == branch ? 0 : (node.flags & overflows) != 0 ? sizeof(uint64_t) : node.size;
    const size_t size = sizeof node + node.key_size + body_size;
    if (offset < sizeof header || offset % 2 != 0 || offset + size > page.size()) {
      is_whole = false;
      continue;
    }
    is_whole &= offset >= header.upper;
    filled += size + size % 2;
    const std::string_view rest = page.substr(offset + sizeof node);
    nodes.push_back({node, rest.substr(0, node.key_size), rest.substr(node.key_size, body_size)});
  }
  is_whole &= filled == page.size() && header.lower % 2 == 0 && header.lower <= header.upper && !nodes.empty();
  return nodes;
}

}  // namespace

struct LmdbFile::Walk {
  const Visitor& visitor;
  uint16_t row_flags;
  bool has_number_keys;  // which don't sort as bytes do
  Tree found{};
  bool has_gap = false;
};

// The heads are copied before the file is mapped, so that a writer can't make them lead past the mapping.
LmdbFile::LmdbFile(const std::string& path) {
  std::string start(2 * largest_page, '\0');
  for (std::string before; before != start;) {
    before = start;
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  }
  const auto head_at = [&](size_t offset) { return read_at<Head>(start, offset + sizeof(PageHeader)); };
  for (size_t size = largest_page; size >= smallest_page; size /= 2) {
    if (head_at(size).magic == lmdb_magic && head_at(size).free.page_bytes == size) page_bytes_ = size;
  }
  if (page_bytes_ == 0) page_bytes_ = head_at(0).free.page_bytes;
  if (page_bytes_ < smallest_page || page_bytes_ > largest_page) {
    throw StoreLost(path + " is missing, empty or damaged at its start. Restore a backup.");
  }
  for (size_t place = 0; place < heads_.size(); ++place) {
    const Head& found = heads_.at(place) = head_at(place * page_bytes_);
    has_sound_heads_ &= read_at<PageHeader>(start, place * page_bytes_).flags == head && found.magic == lmdb_magic &&
                        found.version == 1 && found.free.page_bytes == page_bytes_ && found.address == 0 &&
                        (found.free.flags & ~MDB_NOSUBDIR) == MDB_INTEGERKEY;
  }
  namespace mapping = boost::interprocess;
  region_ = mapping::mapped_region(mapping::file_mapping(path.c_str(), mapping::read_only), mapping::read_only);
  region_.advise(mapping::mapped_region::advice_willneed);
  bytes_ = {static_cast<const char*>(region_.get_address()), region_.get_size()};
}

// A sound file can end before its last page: LMDB never writes a page that one transaction both took and freed.
std::vector<std::pair<std::string_view, LmdbFile::Tree>> LmdbFile::open(const Head& head) {
  const uint64_t pages = bytes_.size() / page_bytes_;
  claimed_.assign(pages, false);
  last_page_ = head.last_page;
  is_orderly_ = has_sound_heads_ && head.tables.flags == 0;
  is_cut_short_ = bytes_.size() % page_bytes_ != 0 && pages <= last_page_;
  shares_pages_ = false;
  uint64_t free_past_end = 0;
  // A row is a count and then that many page numbers, falling.
  const auto take_free = [&](std::string_view key, std::optional<std::string_view> list, Keys) {
    const auto count = read_at<uint64_t>(list.value_or(""));
    is_orderly_ &= list && count < list->size() / sizeof count && read_at<uint64_t>(key) <= head.commit;
    for (uint64_t place = 1, above = last_page_ + 1; is_orderly_ && place <= count; ++place) {
      const auto page = read_at<uint64_t>(*list, place * sizeof count);
      is_orderly_ &= page >= heads_.size() && page < std::exchange(above, page);
      if (is_orderly_) page < pages ? void(claim(page)) : void(++free_past_end);
    }
  };
  walk_tree(head.free, {take_free, [](Keys) {}}, 0, true);
  is_orderly_ &= last_page_ + 1 <= pages + free_past_end;

  std::vector<std::pair<std::string_view, Tree>> tables;
  const auto take_table = [&](std::string_view name, std::optional<std::string_view> tree, Keys place) {
    is_orderly_ &= place.holds(name) && (tables.empty() || name > tables.back().first);
    if (tree && tree->size() == sizeof(Tree)) tables.emplace_back(name, read_at<Tree>(*tree));
  };
  walk_tree(head.tables, {take_table, [&](Keys) { tables.clear(); }}, is_table, false);
  return tables;
}

void LmdbFile::walk(const Tree& tree, const Visitor& visitor) {
  is_orderly_ &= tree.flags == 0;
  walk_tree(tree, visitor, 0, false);
}

void LmdbFile::walk_tree(const Tree& tree, const Visitor& visitor, uint16_t row_flags, bool has_number_keys) {
  Walk walk{visitor, row_flags, has_number_keys};
  if (tree.root != no_page) walk_page(walk, tree.root, {}, 1);
  const Tree& found = walk.found;
  // One wrong figure is no more than that. Two mean that the root is not the root.
  if (!walk.has_gap && found.rows != tree.rows && found.leaf_pages != tree.leaf_pages) visitor.gap({});
  is_orderly_ &= !walk.has_gap && found.rows == tree.rows && found.depth == tree.depth &&
                 found.leaf_pages == tree.leaf_pages && found.branch_pages == tree.branch_pages &&
                 found.overflow_pages == tree.overflow_pages;
}

std::string_view LmdbFile::pages_at(uint64_t number, uint64_t count, uint16_t flags) {
  const uint64_t pages = claimed_.size();
  if (number >= pages || count > pages - number) {
    is_cut_short_ |= number <= last_page_ && number + count - 1 <= last_page_;
    return {};
  }
  is_orderly_ &= number + count - 1 <= last_page_;
  const std::string_view run = bytes_.substr(number * page_bytes_, count * page_bytes_);
  const auto header = read_at<PageHeader>(run);
  return header.number == number && header.flags == flags ? run : std::string_view();
}

bool LmdbFile::claim(uint64_t page) {
  const bool is_first = !claimed_[page];
  claimed_[page] = true;
  is_orderly_ &= is_first;
  shares_pages_ |= !is_first;
  return is_first;
}

void LmdbFile::walk_page(Walk& walk, uint64_t number, Keys keys, unsigned depth) {
  bool is_whole = false;
  if (const std::string_view rows = pages_at(number, 1, leaf); !rows.empty()) {
    walk.found.depth = static_cast<uint16_t>(depth);
    const bool is_own = claim(number);
    is_whole = walk_leaf(walk, rows, keys) && is_own;
  } else if (const std::string_view children = pages_at(number, 1, branch); !children.empty() && depth < deepest) {
    const bool is_own = claim(number);
    is_whole = walk_branch(walk, children, keys, depth) && is_own;
  }
  if (is_whole) return;
  walk.has_gap = true;
  walk.visitor.gap(keys);
}

bool LmdbFile::walk_leaf(Walk& walk, std::string_view page, Keys keys) {
  ++walk.found.leaf_pages;
  bool is_whole = true;
  for (const Node& node : nodes_of(page, is_whole)) {
    ++walk.found.rows;
    is_orderly_ &= (node.header.flags & ~overflows) == walk.row_flags;
    const bool is_here = (node.header.flags & overflows) == 0;
    walk.visitor.row(node.key, is_here ? node.body : overflow_at(walk, read_at<uint64_t>(node.body), node.header.size),
                     keys);
  }
  return is_whole;
}

bool LmdbFile::walk_branch(Walk& walk, std::string_view page, Keys keys, unsigned depth) {
  ++walk.found.branch_pages;
  bool is_whole = true;
  const std::vector<Node> nodes = nodes_of(page, is_whole);
  for (size_t place = 0; place < nodes.size(); ++place) {
    Keys child = keys;
    if (!walk.has_number_keys && place > 0) child.from = std::max(keys.from, nodes[place].key);
    if (!walk.has_number_keys && place + 1 < nodes.size() &&
        (keys.until.empty() || nodes[place + 1].key < keys.until)) {
      child.until = nodes[place + 1].key;
    }
    walk_page(walk, uint64_t{nodes[place].header.flags} << 32 | nodes[place].header.size, child, depth + 1);
  }
  return is_whole;
}

std::optional<std::string_view> LmdbFile::overflow_at(Walk& walk, uint64_t number, size_t bytes) {
  const uint64_t needed = (sizeof(PageHeader) + bytes + page_bytes_ - 1) / page_bytes_;
  const std::string_view run = pages_at(number, needed, overflow);
  is_orderly_ &= !run.empty();
  if (run.empty()) return std::nullopt;
  const uint64_t stated = read_at<uint32_t>(run, offsetof(PageHeader, lower));
  walk.found.overflow_pages += stated;
  is_orderly_ &= stated >= needed;
  bool is_own = true;
  for (uint64_t page = number; page < number + needed; ++page) is_own &= claim(page);
  return is_own ? std::optional(run.substr(sizeof(PageHeader), bytes)) : std::nullopt;
}

}  // namespace plenum
