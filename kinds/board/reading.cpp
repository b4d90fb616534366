#include "kinds/board/reading.h"

#include "common/csv.h"
#include "common/json.h"
#include "kinds/board/limits.h"
#include "kinds/board/settings.h"
#include "kinds/board/sorts.h"
#include "kinds/routes.h"

namespace plenum::board {
namespace {

using Serve = void (*)(const ExchangePointer&);

// Serves only if the route's id is a post's, or only if it is a board's.
template <bool of_post, Serve serve>
void checking_id(const ExchangePointer& exchange) {
  const std::string_view id = exchange->id();
  const bool fits = of_post ? post_at(part_of(id)) != the_board : part_of(id).empty();
  if (!fits) return exchange->fail(no_such(id));
  serve(exchange);
}

void reply_with_page(const ExchangePointer& exchange, View page) {
  const std::string_view board = item_of(exchange->id());
  Value sequel = Value::object({{"next", Value(page["next"])}});
  if (page["reordered"].flag()) sequel.add("reordered", true);
  if (!exchange->parameters()["only"].is_null()) {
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
  Value question = exchange->parameters();
  question.add("owner", post_at(part_of(exchange->id())));
  const std::string listing = std::string(exchange->id()).append("/").append(question["sort"].text());
  exchange->read(Value::object({{"node", listing}}), [exchange, asked = std::move(question)](View /*snapshot*/) {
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

Shape page_parameters(PostNumber owner) {
  using namespace shape;
  return object({{"sort", one_of({sort_names.begin(), sort_names.begin() + sorts_of(owner)}), 0, "", "top"},
                 {"limit", integer(1, limits::page_posts), 0, "", limits::listing_posts},
                 {"cursor", string(), 0, "the `next` of the page before"},
                 {"only", one_of({"ids"})}});
}

}  // namespace

std::vector<ReadRoute> reading_routes() {
  using namespace shape;
  constexpr PostNumber any_post = 1;
  const Shape board = with_id(node_of(fields()));
  const Shape post = with_id(object(post_fields()));
  const Shape counted = object(post.fields + Fields{{"tally", post_tally(), is::required}}).named("CountedPost");
  const Shape page = object({{"posts", list(counted, 0, limits::page_posts), 0, "unless `only` is given"},
                             {"ids", list(string()), 0, "with `only=ids`"},
                             {"next", string().or_null(), is::required},
                             {"reordered", flag(), 0, "the first page's order is no longer known"},
                             {"seq", count()}})
                         .named("PostPage");
  const Shape ban = object({{"post", string(), is::required}, {"author", string(), is::required}, {"name", string()}})
                        .named("BoardBan");
  return {
      {"/api/boards/:id", "Read a board's settings", checking_id<false, serve_fields>, board},
      {"/api/boards/:id/posts", "Read a page of posts", checking_id<false, serve_page>, page,
       page_parameters(the_board)},
      {"/api/boards/:id/bans", "List a board's banned authors", checking_id<false, serve_bans>,
       object({{"bans", list(ban), is::required}})},
      {"/api/boards/:id/export.csv", "Export every post as CSV", checking_id<false, serve_csv>, file("text/csv")},
      {"/api/boards/:id/export.json", "Export the board and every post as JSON", checking_id<false, serve_json>,
       object({{"board", board, is::required}, {"posts", list(counted), is::required}})},
      {"/api/posts/:id", "Read a post", checking_id<true, serve_fields>, post},
      {"/api/posts/:id/replies", "Read a page of replies", checking_id<true, serve_page>, page,
       page_parameters(any_post)},
  };
}

}  // namespace plenum::board
