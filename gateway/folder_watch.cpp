#include "gateway/folder_watch.h"

#include <sys/inotify.h>
#include <unistd.h>

#include <array>

namespace plenum {

Descriptor watch_folder(EventLoop& loop, const std::string& path, EventLoop::Task changed) {
  Descriptor events(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  if (!events || inotify_add_watch(events.number(), path.c_str(), IN_MOVED_TO | IN_DELETE) < 0) return Descriptor();
  loop.watch(events.number(), [number = events.number(), changed = std::move(changed)] {
    std::array<char, 4096> unread{};
    if (read(number, unread.data(), unread.size()) > 0) changed();
  });
  return events;
}

}  // namespace plenum
