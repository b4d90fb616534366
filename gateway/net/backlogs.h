// The connections that have much unsent output, so that together they hold no more than a fixed amount of memory.
#pragma once

#include <cstddef>
#include <list>
#include <unordered_map>

namespace plenum {

class Connection;

class Backlogs {
 public:
  // More than a slow reader or a download ever holds, unless one message was large.
  static bool is_large(size_t bytes);

  void note(Connection& connection, size_t bytes);
  // While they hold too much: the one that has been waiting longest. Otherwise null.
  Connection* excess() const;

 private:
  struct Entry {
    Connection* connection;
    size_t bytes;
  };

  std::list<Entry> oldest_first_;
  std::unordered_map<const Connection*, std::list<Entry>::iterator> places_;
  size_t bytes_ = 0;
};

}  // namespace plenum
