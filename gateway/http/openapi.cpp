#include "gateway/http/openapi.h"

#include <cctype>

#include "common/json.h"
#include "gateway/http/routes.h"
#include "kinds/registry.h"

namespace plenum {
namespace {

constexpr std::string_view components = R"({
  "securitySchemes": {
    "token": {"type": "http", "scheme": "bearer", "bearerFormat": "JWT",
              "description": "A voter's token from POST /api/voters, or an account's from plenum account token"},
    "hostKey": {"type": "http", "scheme": "bearer", "description": "The hostKey that came with the item"}
  },
  "parameters": {
    "id": {"name": "id", "in": "path", "required": true, "schema": {"type": "string"}},
    "msgId": {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string", "minLength": 1, "maxLength": 64},
              "description": "Repeating an accepted write with its key gives the first answer and has no effect"}
  },
  "responses": {
    "error": {"description": "A refusal. Except after Timeout, nothing was written",
              "content": {"application/json": {"schema": {"$ref": "#/components/schemas/refusal"}}}}
  }
})";

Value reference(std::string_view to) { return Value::object({{"$ref", "#/components/" + std::string(to)}}); }

Value schema_of(std::string_view type) { return Value::object({{"type", type}}); }

Value object_with(Value properties) { return std::move(schema_of("object").add("properties", std::move(properties))); }

Value content_of(std::string_view type, const Value& schema) {
  return Value().add(type, Value::object({{"schema", schema}}));
}

Value refusal_schema() {
  Value names = Value::array();
  for (int code = 0; code <= static_cast<int>(Code::timeout); ++code) names.push(name_of(static_cast<Code>(code)));
  const Value error = object_with(Value::object({{"name", Value::object({{"enum", names}})},
                                                 {"message", schema_of("string")},
                                                 {"retryAfterMs", schema_of("integer")}}));
  return object_with(Value::object({{"error", error}}));
}

// A route's rule asks for each field that it knows, so running it on an empty body lists them.
Value fields_of(const KindRoute& route, const Secret& secret) {
  const Packed empty(Value::object());
  const std::string item(route.route->need == Need::creation ? 0 : item_id_size, route.kind->name().front());
  const Namer relay(secret, "description", item);
  Packer unused;
  Validation validation{Input(empty), unused, secret, item, {}, true, relay};
  route.route->validate(validation);
  Value fields = Value::object();
  for (const std::string_view field : validation.input.known_fields()) fields.set(field, Value::object());
  return fields;
}

Value security_of(std::initializer_list<std::string_view> schemes) {
  Value choices = Value::array();
  for (const std::string_view scheme : schemes) {
    choices.push(scheme.empty() ? Value::object() : Value().add(scheme, Value::array()));
  }
  return choices;
}

class Paths {
 public:
  struct Operation {
    std::string_view method;
    std::string_view pattern;
    std::string_view summary;
    std::string_view tag;
    int status = 200;
    std::string_view content_type = json_type;
    Value security = security_of({"", "token", "hostKey"});
    Value parameters = Value::array();
    Value body_fields = {};
  };

  void add(Operation operation) {
    if (operation.pattern.find(":id") != std::string_view::npos) operation.parameters.push(reference("parameters/id"));
    const Value schema = schema_of(operation.content_type == json_type ? "object" : "string");
    const Value success =
        Value::object({{"description", "Success"}, {"content", content_of(operation.content_type, schema)}});
    Value described = Value::object({{"summary", operation.summary},
                                     {"tags", Value::array({operation.tag})},
                                     {"security", operation.security},
                                     {"parameters", operation.parameters},
                                     {"responses", Value::object({{std::to_string(operation.status), success},
                                                                  {"default", reference("responses/error")}})}});
    if (operation.body_fields.size() > 0) {
      described.add("requestBody",
                    Value::object({{"content", content_of(json_type, object_with(operation.body_fields))}}));
    }
    std::string method(operation.method);
    for (char& letter : method) letter = static_cast<char>(std::tolower(letter));
    const std::string path = fill_path(operation.pattern, "{id}");
    paths.set(path, Value(paths[path]).set(method, std::move(described)));
  }

  Value paths = Value::object();
};

Value paths_of(const Secret& secret) {
  Paths all;
  for (const OwnRoute& route : own_routes()) {
    Paths::Operation operation{route.method, route.pattern, route.summary, "server", route.method == "GET" ? 200 : 201};
    operation.content_type = route.content_type;
    if (!route.repeated_parameter.empty()) {
      operation.parameters.push(Value::object({{"name", route.repeated_parameter},
                                               {"in", "query"},
                                               {"required", true},
                                               {"schema", schema_of("array").add("items", schema_of("string"))}}));
    }
    all.add(std::move(operation));
  }
  for (const KindRoute& known : all_write_routes()) {
    const WriteRoute& route = *known.route;
    all.add({route.method, route.pattern, route.summary, known.kind->name(), route.status, json_type,
             route.need == Need::creation ? security_of({"", "token"}) : security_of({"token", "hostKey"}),
             Value::array({reference("parameters/msgId")}), fields_of(known, secret)});
  }
  for (const Kind* kind : all_kinds()) {
    for (const ReadRoute& route : kind->read_routes()) {
      all.add({"GET", route.pattern, route.summary, kind->name(), 200, route.content_type});
    }
  }
  return std::move(all.paths);
}

std::string describe_api(const Services& services) {
  const std::string_view url = services.base_url;
  return to_json(Value::object(
      {{"openapi", "3.1.0"},
       {"info", Value::object({{"title", "Plenum"}, {"version", PLENUM_VERSION}})},
       {"servers", Value::array({Value::object({{"url", url.substr(0, url.size() - 1)}})})},
       {"paths", paths_of(services.secret)},
       {"components", from_json(components)->add("schemas", Value::object({{"refusal", refusal_schema()}}))}}));
}

}  // namespace

void serve_openapi(HttpSession& session, std::string_view /*id*/) {
  static const auto description = std::make_shared<const std::string>(describe_api(session.services()));
  session.respond(200, json_type, description);
}

}  // namespace plenum
