// Reading more than one node: queries that storage answers, and HTTP routes that a gateway builds from them.
#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/stages.h"
#include "kinds/item.h"
#include "kinds/schema/shape.h"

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
struct Query {
  World& world;
  const Item& item;
  std::string_view part;  // empty, except for "since" on a streamed node
  View arguments;         // as the client sent them: unchecked
  const Reader& reader;

  // A node's fields as this reader may see them, or null.
  Value shown(std::string_view node_part) const;
};

struct NamedQuery {
  // One that starts with "_" is the server's own: a gateway refuses it from a client.
  std::string_view name;
  std::function<Result<Value>(const Query&)> answer;  // with an object
  // In a validator: what only the secret can tell about its arguments. It arrives as the argument "_prepared".
  Value (*prepare)(const Secret& secret, std::string_view item, View arguments) = nullptr;
  // In a gateway, on its way to a client.
  void (*finish)(Value& answer, std::string_view base_url) = nullptr;
};

// What a read of a streamed node asks.
constexpr std::string_view since_query = "since";

// One HTTP GET in a gateway. Callbacks run later on the gateway's thread, and keep the exchange alive by capturing
// it. A refused read answers the request with its error, or cuts a download short, and its callback never runs.
class Exchange {
 public:
  using Then = std::function<void(View answer)>;
  virtual ~Exchange() = default;

  // The route's :id.
  virtual std::string_view id() const = 0;
  // The query string, checked against the route's `parameters`.
  virtual const Value& parameters() const = 0;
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
  std::string_view summary;
  void (*serve)(const ExchangePointer&) = nullptr;
  Shape answer;  // of a download, `file`
  Shape parameters = {};
  bool names_node = true;  // its :id is a node of its kind
};

Shape file(std::string_view content_type);
// An answer from storage states the newest diff that it covers.
Field seq_field();

// A route that answers with the fields of the node :id, and its "id".
void serve_fields(const ExchangePointer& exchange);
Shape with_id(const Shape& node);
// Answers with what storage answers to `request`.
void reply_with_read(const ExchangePointer& exchange, const Value& request);

}  // namespace plenum
