#include "kinds/room/codes.h"

namespace plenum::room {
namespace {

// No vowels, so that no code spells a word, and nothing that looks like 0 or 1. That leaves 387 million codes.
constexpr std::string_view alphabet = "23456789BCDFGHJKMNPQRSTVWXZ";
constexpr size_t code_size = 6;

std::string record_key(std::string_view code) { return "code:" + std::string(code); }

std::string code_from(const Digest& randomness) {
  std::string code;
  for (const char byte : randomness.view().substr(0, code_size)) {
    code += alphabet[static_cast<uint8_t>(byte) % alphabet.size()];
  }
  return code;
}

}  // namespace

std::string assign_code(Write& write, Item& room) {
  Item& home = write.world.home();
  std::string code = code_from(write.random());
  while (home.record(record_key(code))) code = code_from(write.random());
  release_code(write.world, room);
  home.put_record(record_key(code), room.id());
  room.set("", Value::object({{"code", code}}));
  return code;
}

void release_code(World& world, const Item& room) {
  const std::string_view code = room.fields()["code"].text();
  if (!code.empty()) world.home().erase_record(record_key(code));
}

std::string join_url(std::string_view base_url, std::string_view code) {
  return std::string(base_url) + "j/" + std::string(code);
}

Refusal apply_new_code(Write& write) {
  write.answer.object(1).text("code").text(assign_code(write, write.item));
  return {};
}

Result<Value> find_by_code(const Query& query) {
  const std::string_view code = query.arguments["code"].text();
  const auto id = code.size() == code_size ? query.item.record(record_key(code)) : std::nullopt;
  const Item* room = id ? query.world.find_even_damaged(*id) : nullptr;
  if (room == nullptr) {
    return refused<Code::not_found, "unknownCode",
                   "No room has this code, and it is no invite. A room's code is {length} letters and digits: check it "
                   "against the screen.">(code_size);
  }
  return Value::object({{"id", room->id()}, {"title", room->fields()["title"]}, {"code", code}});
}

void serve_code(const ExchangePointer& exchange) {
  reply_with_read(exchange, code_lookup(exchange->secret(), exchange->id()));
}

}  // namespace plenum::room
