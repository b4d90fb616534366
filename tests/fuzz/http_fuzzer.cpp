// HTTP routes and bodies. An input of lines "METHOD PATH<tab>BEARER<tab>BODY" is sent as those requests, and any other
// as it stands.
#include <absl/strings/str_split.h>

#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/instance.h"

namespace plenum::fuzzing {

void fuzz(std::string_view input) {
  Instance& instance = Instance::get();
  const std::string text = instance.fill(input);
  // An event stream never ends, so it is only ever sent raw.
  if (text.find('\t') == std::string::npos || text.find_first_of("\r%") != std::string::npos ||
      text.find("/api/watch") != std::string::npos) {
    Link link = instance.connect();
    link.send(text);
    return link.finish();
  }
  for (const auto line : absl::StrSplit(text, absl::MaxSplits('\n', 7))) {
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits('\t', 2));
    if (parts.size() < 3 || (parts[0] + parts[1]).find('\n') != std::string::npos) continue;
    const std::string response = instance.request(parts[0], parts[1], parts[2]);
    ensure(response.starts_with("HTTP/1.1 "), "a request got no response");
    ensure(!response.starts_with("HTTP/1.1 504"), "a request stalled the pipeline");
  }
}

}  // namespace plenum::fuzzing
