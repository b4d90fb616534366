// Reads every row of a store, and works out what is damaged and whose it was.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "storage/store.h"

namespace plenum {

struct Findings {
  bool has_checksums = true;    // format 1 has none
  std::set<std::string> items;  // that may have lost a row
  std::set<std::string> tables;
  bool is_disorderly = false;  // LMDB's own pages, which may have lost nothing

  bool has_damage() const { return is_disorderly || !tables.empty(); }
};

using VisitRow = std::function<void(Table table, std::string_view key, std::string_view value)>;

// `visit` gets each sound row, in order. The store may be in use. Throws StoreLost if it can't tell where the store
// stood, or the file is cut short.
Findings inspect_store(const std::string& folder, const VisitRow& visit = nullptr);

}  // namespace plenum
