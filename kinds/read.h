// Reading more than one node: queries that storage answers, and HTTP routes that a gateway builds from them.
#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/stages.h"
#include "kinds/item.h"

namespace plenum {

struct Reader {
  Role role = Role::none;  // on this item
  bool sees_all = false;   // an admin, or an account with the grant
  Pseudonym voter;         // may be none
  bool took_part = false;  // has an entry in the log; known only where Kind::rewards_taking_part

  bool is_host() const { return sees_all || role == Role::host; }
  bool moderates() const { return is_host() || role == Role::moderator; }
};

// A poll/get of {"node", "query", ...}. Storage has checked only that the reader may see the item's own node.
// A name that starts with "_" is for routes alone: a gateway refuses it from a client.
struct Query {
  World& world;
  const Item& item;
  std::string_view part;  // empty, except for "since" on a streamed node
  std::string_view name;
  View arguments;  // as the client sent them: unchecked
  const Reader& reader;

  // A node's fields as this reader may see them, or null.
  Value shown(std::string_view node_part) const;
};

// One HTTP GET in a gateway. Callbacks run later on the gateway's thread, and keep the exchange alive by capturing
// it. A refused read answers the request with its error, or cuts a download short, and its callback never runs.
class Exchange {
 public:
  using Then = std::function<void(View answer)>;
  virtual ~Exchange() = default;

  // The route's :id.
  virtual std::string_view id() const = 0;
  // From the query string. Empty if it is missing.
  virtual std::string_view parameter(std::string_view name) const = 0;
  virtual std::string_view base_url() const = 0;
  virtual const Secret& secret() const = 0;
  virtual std::string_view public_key(Stage stage) const = 0;
  // Whatever the route's kind keeps in this gateway between requests. The kind bounds it.
  virtual std::any& memory() = 0;

  // The poll/get of a query about :id.
  Value query(std::string_view name) const { return Value::object({{"node", id()}, {"query", name}}); }
  // A poll/get with the caller's rights. {"node"} gives the snapshot message. Every answer has "seq".
  virtual void read(const Value& request, Then then) = 0;
  // The same, with a refusal passed to `otherwise` in place of answering the request.
  virtual void read(const Value& request, Then then, std::function<void(const Error&)> otherwise) = 0;
  // Asks the item's Derivation. Nothing checks rights here: do a `read` first.
  virtual void ask(Stage stage, std::string_view item, const Value& question, Then then) = 0;
  // Runs `work` on another thread, and then `then` on this one.
  virtual void offload(std::function<void()> work, std::function<void()> then) = 0;

  virtual void add_header(std::string_view name, std::string_view value) = 0;
  virtual void fail(const Error& error) = 0;
  virtual void reply(const Value& json) = 0;
  // `body` is shared, not copied, however many clients load it.
  virtual void reply(std::string_view content_type, std::shared_ptr<const std::string> body) = 0;

  // A download of unknown length, with a name from `file_name_for`. `write` calls `then` once the client has room for
  // more, or never if it has gone.
  virtual void begin(std::string_view content_type, std::string_view file_name) = 0;
  virtual void write(std::string_view bytes, std::function<void()> then) = 0;
  virtual void end() = 0;
};

using ExchangePointer = std::shared_ptr<Exchange>;

constexpr std::string_view csv_type = "text/csv; charset=utf-8";

// The words of an item's title, and then `ending`: "Lunch-results.csv".
std::string file_name_for(std::string_view title, std::string_view ending);

struct ReadRoute {
  std::string_view pattern;  // with at most one ":id"
  std::string_view summary;  // for the OpenAPI description
  void (*serve)(const ExchangePointer&) = nullptr;
  std::string_view content_type = "application/json";
  bool names_node = true;  // its :id is a node of its kind
};

// The query of the home that finds the item with a join code, as {"id", "title", "code"}, or with a personal code, as
// {"id", "invite"}. A join code is short enough to guess, so a gateway counts each wrong one against the caller's
// address.
constexpr std::string_view code_query = "_code";
Value code_lookup(const Secret& secret, std::string_view typed);

// A route that answers with the fields of the node :id, and its "id".
void serve_fields(const ExchangePointer& exchange);
// Answers with what storage answers to `request`.
void reply_with_read(const ExchangePointer& exchange, const Value& request);

}  // namespace plenum
