#include "bus/batch.h"

#include <msgpack/unpack.hpp>

#include "common/value.h"

namespace plenum::bus {
namespace {

constexpr size_t signature_size = 64;

std::string signed_text(std::string_view batch) { return "plenum batch " + std::string(digest_of(batch).view()); }

}  // namespace

void BatchHeader::pack(Packer& out) const {
  out.array(5).natural(incarnation).natural(static_cast<uint8_t>(lane)).natural(counter).integer(time_ms).bytes(seed);
}

BatchHeader BatchHeader::read(View packed) {
  auto in = packed.items();
  return {in.take().natural(), lane_numbered(in.take().natural()), in.take().natural(), in.take().integer(),
          in.take().text()};
}

void RawHead::pack(Packer& out) const {
  out.array(8).natural(route).text(target).natural(origin).natural(rights);
  out.bytes(voter.view()).integer(voter_since_ms).bytes(address).text(host_key);
}

RawHead RawHead::read(View packed) {
  auto in = packed.items();
  return {static_cast<uint32_t>(in.take().natural()),
          in.take().text(),
          in.take().natural(),
          static_cast<uint8_t>(in.take().natural()),
          VoterId::from(in.take().text()),
          in.take().integer(),
          in.take().text(),
          in.take().text()};
}

void SignedHead::pack(Packer& out) const {
  out.array(claim.role == Role::none ? 7 : 10).natural(route).text(target).natural(origin).natural(rights);
  out.bytes(voter.view()).integer(voter_since_ms).bytes(address.view());
  if (claim.role != Role::none) out.text(claim.item).natural(static_cast<uint8_t>(claim.role)).natural(claim.serial);
}

SignedHead SignedHead::read(View packed) {
  auto in = packed.items();
  return {static_cast<uint32_t>(in.take().natural()),
          in.take().text(),
          in.take().natural(),
          static_cast<uint8_t>(in.take().natural()),
          Pseudonym::from(in.take().text()),
          in.take().integer(),
          AddressTag::from(in.take().text()),
          {std::string(in.take().text()), static_cast<Role>(in.take().natural()),
           static_cast<uint32_t>(in.take().natural())}};
}

void pack_batch(Packer& out, const BatchHeader& header, size_t count, std::string_view requests) {
  header.pack(out.array(2));
  out.array(3 * count).packed(requests);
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

void pack_error(Packer& out, const Error& error) {
  out.array(4).natural(static_cast<uint8_t>(error.code)).text(error.message).integer(error.retry_after_ms);
  error.cause ? out.value(*error.cause) : out.null();
}

Packed packed_error(const Error& error) {
  Packer packer;
  pack_error(packer, error);
  return Packed(std::move(packer));
}

Refusal error_in(View answer) {
  if (answer.type() != Type::array) return {};
  auto in = answer.items();
  Error error;
  error.code = static_cast<Code>(in.take().natural());
  error.message = in.take().text();
  error.retry_after_ms = in.take().integer();
  if (const View cause = in.take(); !cause.is_null()) error.cause = std::make_shared<Value>(cause);
  return error;
}

}  // namespace plenum::bus
