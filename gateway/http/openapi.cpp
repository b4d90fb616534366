#include "gateway/http/openapi.h"

#include <cctype>

#include <absl/strings/ascii.h>

#include "common/json.h"
#include "gateway/http/routes.h"
#include "kinds/registry.h"
#include "kinds/schema/json_schema.h"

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

Value content_of(std::string_view type, const Value& schema) {
  return Value().add(type, Value::object({{"schema", schema}}));
}

Shape refusal_shape() {
  using namespace shape;
  std::vector<std::string_view> names;
  for (size_t code = 0; code < code_count(); ++code) names.push_back(name_of(static_cast<Code>(code)));
  std::vector<std::string_view> reasons;
  for (const auto& [reason, params] : all_reasons()) reasons.push_back(reason);
  const Fields error{
      {"name", one_of(names), is::required},
      {"message", string(), is::required, "for programmers. Its words may change"},
      {"reason", one_of(reasons).named("Reason"), is::required},
      {"params", map(either({string(), number()})), is::required, "those in `ReasonParams`, and perhaps more"},
      {"retryAfterMs", count()}};
  return object({{"error", object(error).named("Error"), is::required}}).named("refusal");
}

Shape reason_params() {
  Fields all;
  for (const auto& [reason, params] : all_reasons()) {
    Fields fields;
    for (const auto& [name, type] : params)
      fields.push_back({name, type == Type::text ? shape::string() : shape::number(), is::required});
    all.push_back({reason, shape::object(std::move(fields)), is::required});
  }
  return shape::object(std::move(all)).named("ReasonParams");
}

Value security_of(std::initializer_list<std::string_view> schemes) {
  Value choices = Value::array();
  for (const std::string_view scheme : schemes)
    choices.push(scheme.empty() ? Value::object() : Value().add(scheme, Value::array()));
  return choices;
}

class Description {
 public:
  struct Operation {
    std::string_view method;
    std::string_view pattern;
    std::string_view summary;
    std::string_view tag;
    int status;
    const Shape& answer;
    Value security = security_of({"", "token", "hostKey"});
    Value parameters = Value::array();
    Value body = {};
  };

  void add_read(Operation operation, const Shape& parameters) {
    for (const Field& field : parameters.fields) {
      Value schema = schemas.of(field.shape);
      if (!field.initial.is_null()) schema.add("default", field.initial);
      operation.parameters.push(Value::object({{"name", field.name},
                                               {"in", "query"},
                                               {"required", field.has(is::required)},
                                               {"description", field.about},
                                               {"schema", std::move(schema)}}));
    }
    add(std::move(operation));
  }

  void add_write(const WriteRoute& route, std::string_view tag) {
    Operation operation{route.method,
                        route.pattern,
                        route.summary,
                        tag,
                        route.status,
                        route.answer,
                        route.need == Need::creation ? security_of({"", "token"}) : security_of({"token", "hostKey"}),
                        Value::array({reference("parameters/msgId")})};
    if (!route.body.fields.empty() || !route.body.parts.empty()) {
      schemas.of(route.body);
      operation.body = Value::object({{"content", content_of(json_type, schemas.spelled_out(route.body))}});
    }
    add(std::move(operation));
  }

  Value paths = Value::object();
  JsonSchemas schemas;

 private:
  // A string is a file, whose format is its type.
  Value answer_of(const Shape& shape) {
    const bool is_file = shape.sort == Shape::Sort::string;
    return content_of(is_file ? shape.format : json_type, schemas.of(is_file ? shape::string() : shape));
  }

  void add(Operation operation) {
    if (operation.pattern.find(":id") != std::string_view::npos) operation.parameters.push(reference("parameters/id"));
    const Value success = Value::object({{"description", "Success"}, {"content", answer_of(operation.answer)}});
    Value described = Value::object({{"summary", operation.summary},
                                     {"tags", Value::array({operation.tag})},
                                     {"security", operation.security},
                                     {"parameters", operation.parameters},
                                     {"responses", Value::object({{std::to_string(operation.status), success},
                                                                  {"default", reference("responses/error")}})}});
    if (!operation.body.is_null()) described.add("requestBody", std::move(operation.body));
    const std::string path = fill_path(operation.pattern, "{id}");
    paths.set(path, Value(paths[path]).set(absl::AsciiStrToLower(std::string(operation.method)), std::move(described)));
  }
};

}  // namespace

std::string describe_api(std::string_view base_url) {
  Description all;
  for (const OwnRoute& route : own_routes()) {
    all.add_read(
        {route.method, route.pattern, route.summary, "server", route.method == "GET" ? 200 : 201, route.answer},
        route.parameters);
  }
  for (const Kind* kind : all_kinds()) {
    for (const WriteRoute& route : kind->declared.writes) all.add_write(route, kind->declared.name);
    for (const ReadRoute& route : kind->declared.reads) {
      all.add_read({"GET", route.pattern, route.summary, kind->declared.name, 200, route.answer}, route.parameters);
    }
  }
  all.schemas.of(refusal_shape());
  all.schemas.of(reason_params());
  return to_json(
      Value::object({{"openapi", "3.1.0"},
                     {"info", Value::object({{"title", "Plenum"}, {"version", PLENUM_VERSION}})},
                     {"servers", Value::array({Value::object({{"url", base_url.substr(0, base_url.size() - 1)}})})},
                     {"paths", std::move(all.paths)},
                     {"components", from_json(components)->add("schemas", std::move(all.schemas.named))}}));
}

void serve_openapi(HttpSession& session, std::string_view /*id*/) {
  static const auto description = std::make_shared<const std::string>(describe_api(session.services().base_url));
  session.respond(200, json_type, description);
}

}  // namespace plenum
