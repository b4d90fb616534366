#include "kinds/home/codes.h"

#include "common/encoding.h"
#include "common/likeness.h"
#include "kinds/kind.h"
#include "kinds/personal_code.h"

namespace plenum::home {
namespace {

// No vowels, so that no code spells a word, and nothing that looks like 0 or 1. That leaves 387 million codes.
constexpr std::string_view alphabet = "23456789BCDFGHJKMNPQRSTVWXZ";
constexpr size_t code_size = 6;

std::string record_key(std::string_view code) { return "code:" + std::string(code); }

std::string tag_key(uint64_t tag) { return "invites:" + to_key(tag); }

std::string code_from(const Digest& randomness) {
  std::string code;
  for (const char byte : randomness.view().substr(0, code_size)) {
    code += alphabet[static_cast<uint8_t>(byte) % alphabet.size()];
  }
  return code;
}

const Item* item_at(const Query& query, const std::string& key) {
  const auto id = query.item.record(key);
  return id ? query.world.find_even_damaged(*id) : nullptr;
}

void serve_code(const ExchangePointer& exchange) {
  reply_with_read(exchange, code_lookup(exchange->secret(), exchange->id()));
}

}  // namespace

std::string assign_code(Write& write, Item& item) {
  Item& home = write.world.home();
  std::string code = code_from(write.random());
  while (home.record(record_key(code))) code = code_from(write.random());
  release_code(write.world, item);
  home.put_record(record_key(code), item.id());
  item.set("", Value::object({{"code", code}}));
  return code;
}

void release_code(World& world, const Item& item) {
  const std::string_view code = item.fields()["code"].text();
  if (!code.empty()) world.home().erase_record(record_key(code));
}

void add_personal_codes(World& world, uint64_t tag, const Item& item) {
  world.home().put_record(tag_key(tag), item.id());
}

void remove_personal_codes(World& world, uint64_t tag) { world.home().erase_record(tag_key(tag)); }

Value code_lookup(const Secret& secret, std::string_view typed) {
  Value lookup = Value::object({{"node", home_id}, {"query", code_query}, {"code", code_in(typed)}});
  if (const auto number = code_number(typed)) {
    const PersonalCode code = PersonalCodes(secret).read(*number);
    lookup.add("tag", code.tag).add("serial", code.serial);
  }
  return lookup;
}

Result<Value> find_by_code(const Query& query) {
  const std::string_view code = query.arguments["code"].text();
  if (const Item* item = code.size() == code_size ? item_at(query, record_key(code)) : nullptr) {
    return Value::object({{"id", item->id()}, {"title", item->fields()["title"]}, {"code", code}});
  }
  const View tag = query.arguments["tag"];
  const Item* item = tag.is_null() ? nullptr : item_at(query, tag_key(tag.natural()));
  if (item != nullptr &&
      query.arguments["serial"].integer() < ask_item(query.world, *item, issued_query)["issued"].integer()) {
    return Value::object({{"id", item->id()}, {"invite", code}});
  }
  return refused<Code::not_found, "unknownCode",
                 "No room has this code, and it is no invite. A room's code is {length} letters and digits: check it "
                 "against the screen.">(code_size);
}

ReadRoute code_route() {
  using namespace shape;
  const Fields found{{"id", string(), is::required},
                     {"title", string(), 0, "for a join code"},
                     {"code", string()},
                     {"invite", string(), 0, "for an invite code"},
                     seq_field()};
  return {"/api/codes/:id",
          "The item that has a join code or an invite code",
          serve_code,
          object(found).named("FoundCode"),
          {},
          false};
}

}  // namespace plenum::home
