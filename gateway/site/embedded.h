// The browser client's files. web/build.js writes the definitions.
#pragma once

#include <span>
#include <string_view>

namespace plenum::site {

struct Asset {
  std::string_view path;  // holds a hash of the content
  std::string_view content_type;
  std::string_view plain;
  std::string_view gzip;  // this and `brotli` are empty for a format that is compressed already
  std::string_view brotli;
};

std::span<const Asset> embedded_assets();
// web/shell.html, with the slots that depend on the request still to fill.
std::string_view embedded_shell();

}  // namespace plenum::site
