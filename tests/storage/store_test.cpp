#include "storage/store.h"

#include <sys/resource.h>

#include <csignal>

#include "tests/support/catch.h"
#include "tests/support/folder.h"

namespace plenum {
namespace {

// While it lasts, every write to a file fails with EFBIG.
class NoRoom {
 public:
  NoRoom() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &limit_);
    const rlimit none{0, limit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &none);
  }
  NoRoom(const NoRoom&) = delete;
  ~NoRoom() {
    setrlimit(RLIMIT_FSIZE, &limit_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit limit_{};
};

void put_and_commit(Store& store, std::string_view key) {
  store.begin_writing();
  store.put(Table::records, key, "value");
  store.commit();
}

// LMDB keeps one write transaction for all commits. Freeing it here would break the later ones, or the closing.
TEST_CASE("a commit that finds no room throws StoreFull, and the store goes on without it") {
  const TemporaryFolder folder;
  {
    Store store(folder.path);
    put_and_commit(store, "before");
    for (int attempt = 0; attempt < 3; ++attempt) {
      store.begin_writing();
      store.put(Table::records, "lost", "value");
      REQUIRE_THROWS_AS((NoRoom(), store.commit()), StoreFull);
      store.abort();
    }
    put_and_commit(store, "after");
  }
  Store store(folder.path);
  store.begin_reading();
  CHECK(store.get(Table::records, "before") == "value");
  CHECK_FALSE(store.get(Table::records, "lost"));
  CHECK(store.get(Table::records, "after") == "value");
}

TEST_CASE("a key that LMDB can't hold is not found, and an append out of order throws") {
  const TemporaryFolder folder;
  Store store(folder.path);
  store.begin_writing();
  store.append(Table::log, "b", "value");
  CHECK_FALSE(store.get(Table::log, ""));
  CHECK_FALSE(store.get(Table::log, std::string(600, 'b')));
  CHECK_THROWS_AS(store.append(Table::log, "a", "value"), std::runtime_error);
}

}  // namespace
}  // namespace plenum
