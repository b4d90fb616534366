#include "gateway/site/pages.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>
#include <vector>

#include "common/likeness.h"
#include "gateway/site/embedded.h"

namespace plenum::site {
namespace {

// web/src/main.tsx has a page for each.
constexpr std::array<std::string_view, 5> views{"", "host", "present", "overlay", "check"};
constexpr size_t longest_name = 64;
constexpr size_t previewed_options = 6;

// A mistyped id or code is a page too, which says so in words.
bool is_name(std::string_view text) {
  return !text.empty() && text.size() <= longest_name && std::ranges::all_of(text, absl::ascii_isalnum);
}

std::string only(std::string_view text, bool (*keeps)(unsigned char)) {
  std::string kept;
  std::ranges::copy_if(text, std::back_inserter(kept), keeps);
  return kept;
}

bool fits_fragment(unsigned char letter) { return absl::ascii_isalnum(letter) || letter == '-' || letter == '='; }

int depth_of(std::string_view path) { return std::max(static_cast<int>(std::ranges::count(path, '/')) - 1, 0); }

std::string way_to_root(int depth) {
  std::string way = depth == 0 ? "./" : "";
  while (depth-- > 0) way += "../";
  return way;
}

std::string escape_html(std::string_view text) {
  return absl::StrReplaceAll(std::string(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

// Inside a script element only "<" can start markup, and JSON has it only in strings.
std::string escape_json(std::string_view json) { return absl::StrReplaceAll(std::string(json), {{"<", "\\u003c"}}); }

std::string description_of(const Page& page, View item) {
  std::vector<std::string> options;
  for (const View option : item["options"].items()) {
    options.emplace_back(options.size() < previewed_options ? option.text() : "…");
    if (options.size() > previewed_options) break;
  }
  if (!options.empty()) return absl::StrJoin(options, " · ");
  return page.is_shared() ? "Join in from any phone, with no app or account."
                          : "Live polls, quizzes, questions and a shared canvas for any audience.";
}

}  // namespace

std::optional<Page> page_at(std::string_view path) {
  if (path == "/") return Page{};
  if (!path.starts_with('/')) return std::nullopt;
  const size_t slash = path.find('/', 1);
  const int depth = slash == std::string_view::npos ? 0 : 1;
  const std::string_view first = path.substr(1, slash - 1);
  const std::string_view second = depth == 0 ? "" : path.substr(slash + 1);
  if (first == "j" && is_name(second)) return Page{.code = second, .depth = depth};
  const bool is_view = std::find(views.begin(), views.end(), second) != views.end();
  if (first == "api" || !is_name(first) || !is_view) return std::nullopt;
  return Page{.item = first, .view = second, .depth = depth};
}

std::string mended_link(std::string_view path) {
  const size_t hash = std::min(path.find('#'), path.size());
  std::vector<std::string> parts;
  for (const auto typed : absl::StrSplit(std::string(path.substr(0, hash)), '/')) {
    const bool is_code = parts.size() == 1 && parts[0] == "j";
    std::string part =
        is_code ? code_in({typed.data(), typed.size()}) : only({typed.data(), typed.size()}, absl::ascii_isalnum);
    if (part == "J" || (!is_code && !parts.empty())) absl::AsciiStrToLower(&part);
    if (!part.empty()) parts.push_back(std::move(part));
  }
  const std::string mended = absl::StrJoin(parts, "/");
  if (!page_at('/' + mended) || '/' + mended == path) return {};
  const std::string fragment = only(path.substr(hash), fits_fragment);
  return way_to_root(depth_of(path)) + mended + (fragment.empty() ? "" : '#' + fragment);
}

Page missing_page(std::string_view path) { return {.depth = depth_of(path)}; }

// The base is relative, so the page works at whatever address and sub-path it was reached by.
std::string shell_of(const Page& page, std::string_view base_url, View item, std::string_view snapshots) {
  const std::string_view title = item["title"].text();
  return absl::StrReplaceAll(std::string(embedded_shell()),
                             {{"{{base}}", way_to_root(page.depth)},
                              {"{{title}}", title.empty() ? "Plenum" : escape_html(title)},
                              {"{{description}}", escape_html(description_of(page, item))},
                              {"{{snapshots}}", escape_json(snapshots)},
                              {"{{public_url}}", escape_html(base_url)}});
}

}  // namespace plenum::site
