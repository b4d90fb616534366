#include "cli/api_client.h"

#include "common/json.h"

namespace plenum {

ApiAnswer ApiClient::call(std::string_view method, const std::string& path, const Value& body,
                          std::string_view bearer) {
  const HttpAnswer answer = link_.fetch({std::string(method), path, body, std::string(bearer)});
  const auto json = from_json(answer.body);
  return {answer.status, json ? *json : Value(), answer.failure};
}

}  // namespace plenum
