#include "bus/batch.h"

#include <msgpack/unpack.hpp>

namespace plenum::bus {
namespace {

constexpr size_t signature_size = 64;

std::string signed_text(std::string_view batch) { return "plenum batch " + std::string(digest_of(batch).view()); }

Lane lane_numbered(uint64_t number) { return number == 0 ? Lane::writes : Lane::reads; }

}  // namespace

template <>
Lane read<Lane>(View packed) {
  return lane_numbered(packed.natural());
}

std::string sign_batch(const Signer& validator, std::string_view batch) {
  return validator.sign(signed_text(batch)).append(batch);
}

std::optional<std::string_view> open_signed_batch(std::string_view validator_key, std::string_view signed_batch) {
  const std::string_view batch = without_signature(signed_batch);
  if (!verify_signature(validator_key, signed_text(batch), signed_batch.substr(0, signature_size))) return std::nullopt;
  return batch;
}

std::string_view without_signature(std::string_view signed_batch) {
  return signed_batch.substr(std::min(signature_size, signed_batch.size()));
}

Lane lane_of(std::string_view signed_batch) {
  const std::string_view batch = without_signature(signed_batch);
  size_t offset = 1;  // past the start of [header, requests]
  const auto header = msgpack::unpack(batch.data(), batch.size(), offset, nullptr, nullptr, {5, 0, 0, 64, 0, 2});
  const bool is_header = header->type == msgpack::type::ARRAY && header->via.array.size > 1;
  return is_header ? lane_numbered(header->via.array.ptr[1].via.u64) : Lane::reads;
}

}  // namespace plenum::bus
