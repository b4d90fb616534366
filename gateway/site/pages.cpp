#include "gateway/site/pages.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <vector>

#include "gateway/site/embedded.h"

namespace plenum::site {
namespace {

// web/src/main.tsx has a page for each.
constexpr std::array<std::string_view, 5> views{"", "host", "present", "overlay", "check"};
constexpr size_t longest_name = 64;
constexpr size_t previewed_options = 6;

// A mistyped id or code is a page too, which says so in words.
bool is_name(std::string_view text) {
  const auto fits = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '-' || letter == '_' || letter == ' ';
  };
  return !text.empty() && text.size() <= longest_name && std::all_of(text.begin(), text.end(), fits);
}

std::string escape_html(std::string_view text) {
  return absl::StrReplaceAll(std::string(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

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

// The base is relative, so the page works at whatever address and sub-path it was reached by.
std::string shell_of(const Page& page, std::string_view base_url, View item) {
  const std::string_view title = item["title"].text();
  return absl::StrReplaceAll(std::string(embedded_shell()),
                             {{"{{base}}", page.depth == 0 ? "./" : "../"},
                              {"{{title}}", title.empty() ? "Plenum" : escape_html(title)},
                              {"{{description}}", escape_html(description_of(page, item))},
                              {"{{public_url}}", escape_html(base_url)}});
}

}  // namespace plenum::site
