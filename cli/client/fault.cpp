#include "cli/client/fault.h"

#include "common/json.h"

namespace plenum {

Fault Fault::of_refusal(const Value& error) {
  return {std::string(error["reason"].text()), std::string(error["message"].text()), error["params"]};
}

Fault Fault::of_response(int status, std::string_view body) {
  const auto json = from_json(body);
  if (json && !(*json)["error"]["reason"].is_null()) return of_refusal((*json)["error"]);
  return {"httpStatus", "The answer had the status " + std::to_string(status) + '.',
          Value::object({{"status", status}})};
}

Fault Fault::of_silence() { return {"slow", "No answer came in " + std::to_string(patience_ms / 1000) + " s."}; }

}  // namespace plenum
