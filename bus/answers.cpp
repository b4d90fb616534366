#include "bus/answers.h"

namespace plenum::bus {
namespace {

struct PackedError {
  Code code = Code::invalid_input;
  std::string_view message;
  int64_t retry_after_ms = 0;
  Any cause;

  static auto members(auto& self) { return std::tie(self.code, self.message, self.retry_after_ms, self.cause); }
};

}  // namespace

template <>
void pack<Error>(Packer& out, const Error& error) {
  pack(out, PackedError{error.code, error.message, error.retry_after_ms, error.cause ? Any::of(*error.cause) : Any()});
}

Packed packed_error(const Error& error) {
  Packer packer;
  pack(packer, error);
  return Packed(std::move(packer));
}

Refusal error_in(View answer) {
  if (answer.type() != Type::array) return {};
  const auto error = read<PackedError>(answer);
  const auto cause = error.cause.is_null() ? nullptr : std::make_shared<Value>(error.cause);
  return Error(error.code, std::string(error.message), cause).retry_after(error.retry_after_ms);
}

}  // namespace plenum::bus
