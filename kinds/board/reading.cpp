#include "kinds/board/reading.h"

#include "common/csv.h"
#include "common/encoding.h"
#include "common/json.h"
#include "kinds/access.h"
#include "kinds/board/limits.h"
#include "kinds/board/sorts.h"

namespace plenum::board {
namespace {

using Serve = void (*)(const ExchangePointer&);

// Serves only if the route's id is a post's, or only if it is a board's.
template <bool of_post, Serve serve>
void checking_id(const ExchangePointer& exchange) {
  const std::string_view id = exchange->id();
  const bool fits = id.starts_with('b') && (of_post ? post_at(part_of(id)) != the_board : part_of(id).empty());
  if (!fits) return exchange->fail(no_such(id));
  serve(exchange);
}

Result<Value> page_question(const Exchange& exchange) {
  const PostNumber owner = post_at(part_of(exchange.id()));
  const std::string_view sort = exchange.parameter("sort").empty() ? "top" : exchange.parameter("sort");
  if (!sort_named(owner, sort)) {
    std::string message = "sort must be one of: ";
    for (size_t index = 0; index < sorts_of(owner); ++index) {
      message.append(sort_names[index]).append(index + 1 < sorts_of(owner) ? ", " : ".");
    }
    return bad_file(message);
  }
  const std::string_view stated = exchange.parameter("limit");
  const int64_t limit = stated.empty() ? int64_t{limits::listing_posts} : from_decimal(stated).value_or(0);
  if (limit < 1 || limit > int64_t{limits::page_posts}) {
    return refused<Code::invalid_input, "badParameter", "limit must be a whole number from 1 to {most}.">(
        limits::page_posts);
  }
  if (const std::string_view only = exchange.parameter("only"); !only.empty() && only != "ids") {
    return refused<Code::invalid_input, "badParameter", "only must be \"ids\".">();
  }
  return Value::object({{"owner", owner}, {"sort", sort}, {"cursor", exchange.parameter("cursor")}, {"limit", limit}});
}

void reply_with_page(const ExchangePointer& exchange, View page) {
  const std::string_view board = item_of(exchange->id());
  Value sequel = Value::object({{"next", Value(page["next"])}});
  if (page["reordered"].flag()) sequel.add("reordered", true);
  if (exchange->parameter("only") == "ids") {
    Value ids = Value::array();
    for (const View post : page["posts"].items()) ids.push(id_for(board, static_cast<PostNumber>(post.natural())));
    return exchange->reply(sequel.add("ids", std::move(ids)));
  }
  exchange->read(exchange->query("posts").set("node", board).add("posts", Value(page["posts"])),
                 [exchange, sequel](View answer) {
                   exchange->reply(Value(sequel).add("posts", Value(answer["posts"])).add("seq", Value(answer["seq"])));
                 });
}

// Reading the listing's node first is what checks the caller's right to it.
void serve_page(const ExchangePointer& exchange) {
  const auto question = page_question(*exchange);
  if (!question) return exchange->fail(question.error());
  const std::string listing = std::string(exchange->id()).append("/").append((*question)["sort"].text());
  exchange->read(Value::object({{"node", listing}}), [exchange, asked = *question](View /*snapshot*/) {
    exchange->ask(Stage::indexer, item_of(exchange->id()), asked,
                  [exchange](View page) { reply_with_page(exchange, page); });
  });
}

void serve_bans(const ExchangePointer& exchange) {
  exchange->read(exchange->query("bans"), [exchange](View answer) {
    exchange->reply(Value::object({{"bans", Value(answer["bans"])}}));
  });
}

// Turns a run of posts into the next piece of a file.
using Format = std::string (*)(View posts, bool first, bool last);

std::string csv_piece(View posts, bool first, bool /*last*/) {
  constexpr std::array texts{"id", "parent", "createdAt", "editedAt", "status", "author", "name", "text"};
  constexpr std::array flags{"pinned", "answered"};
  constexpr std::array counts{"up", "down", "score", "replies", "comments"};
  Csv csv;
  if (first) {
    csv.start_file();
    for (const char* column : texts) csv.text(column);
    for (const char* column : flags) csv.text(column);
    for (const char* column : counts) csv.text(column);
    csv.end_row();
  }
  for (const View post : posts.items()) {
    for (const std::string_view column : texts) {
      column == "author" ? csv.name(post[column].text()) : csv.text(post[column].text());
    }
    for (const char* column : flags) csv.text(post[column].flag() ? "true" : "false");
    for (const char* column : counts) csv.integer(post["tally"][column].integer());
    csv.end_row();
  }
  return csv.take();
}

// Continues the object that `serve_json` opens.
std::string json_piece(View posts, bool first, bool last) {
  Buffer out;
  for (const View post : posts.items()) {
    out.append(std::exchange(first, false) ? "\n" : ",\n");
    write_json(out, post);
  }
  if (last) out.append("\n]}\n");
  return std::string(out.view());
}

void export_from(const ExchangePointer& exchange, Format format, int64_t from) {
  exchange->read(exchange->query("export").add("from", from), [exchange, format, from](View run) {
    const int64_t next = run["next"].integer();
    exchange->write(format(run["posts"], from == 1, next == 0), [exchange, format, next] {
      if (next == 0) return exchange->end();
      export_from(exchange, format, next);
    });
  });
}

void serve_csv(const ExchangePointer& exchange) {
  exchange->read(Value::object({{"node", exchange->id()}}), [exchange](View snapshot) {
    exchange->begin(csv_type, file_name_for(snapshot["fields"]["title"].text(), "posts.csv"));
    export_from(exchange, csv_piece, 1);
  });
}

void serve_json(const ExchangePointer& exchange) {
  exchange->read(Value::object({{"node", exchange->id()}}), [exchange](View snapshot) {
    Value board = Value::object({{"id", exchange->id()}});
    board.patch(Value(snapshot["fields"]));
    exchange->begin("application/json", file_name_for(board["title"].text(), "posts.json"));
    exchange->write("{\"board\":" + to_json(board) + ",\"posts\":[",
                    [exchange] { export_from(exchange, json_piece, 1); });
  });
}

constexpr ReadRoute routes[] = {
    {"/api/boards/:id", "Read a board's settings", checking_id<false, serve_fields>},
    {"/api/boards/:id/posts", "Read a page of posts, by sort, limit, cursor and only", checking_id<false, serve_page>},
    {"/api/boards/:id/bans", "List a board's banned authors", checking_id<false, serve_bans>},
    {"/api/boards/:id/export.csv", "Export every post as CSV", checking_id<false, serve_csv>, "text/csv"},
    {"/api/boards/:id/export.json", "Export the board and every post as JSON", checking_id<false, serve_json>},
    {"/api/posts/:id", "Read a post", checking_id<true, serve_fields>},
    {"/api/posts/:id/replies", "Read a page of replies, by sort, limit, cursor and only",
     checking_id<true, serve_page>},
};

}  // namespace

std::span<const ReadRoute> reading_routes() { return routes; }

}  // namespace plenum::board
