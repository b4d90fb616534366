// Which paths are pages, and the HTML that starts the browser client on them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/view.h"

namespace plenum::site {

// Its views point into the path.
struct Page {
  std::string_view item;  // empty on the home page and a join link
  std::string_view code;  // of a join link
  std::string_view view;  // such as "overlay"; empty for a participant's
  int depth = 0;          // folders below the site's root

  // Whether it is a link that is given to an audience.
  bool is_shared() const { return view.empty() && !(item.empty() && code.empty()); }
  bool may_be_framed() const { return view == "overlay"; }
};

std::optional<Page> page_at(std::string_view path);
// Where a link leads once it is rid of what mail programs and word processors add: punctuation, spaces and slashes
// around its parts, capitals, and an encoded "#". It is relative to `path`, and empty if that mends nothing.
std::string mended_link(std::string_view path);
// For a path that is no page. It says so in words.
Page missing_page(std::string_view path);

// `item` is the fields that give a link its title and preview, or null. `snapshots` is node messages as JSON,
// with commas between them, for the client to draw before it has a socket.
std::string shell_of(const Page& page, std::string_view base_url, View item, std::string_view snapshots);

}  // namespace plenum::site
