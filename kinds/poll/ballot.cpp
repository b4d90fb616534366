#include "kinds/poll/ballot.h"

#include "common/encoding.h"
#include "common/json.h"

namespace plenum::poll {

void Ballot::pack_entry(Packer& out) const {
  out.array(3).bytes(voter);
  (is_word ? out.text(content) : out.bytes(content)).flag(relayed);
}

void Ballot::write_leaf(Buffer& out) const {
  out.append(R"({"voter":")");
  write_base64url(out, voter);
  if (is_word) {
    out.append(R"(","text":)");
    write_json(out, Value(content));
  } else {
    out.append(R"(","choice":[)");
    for (size_t place = 0; place < content.size(); ++place) {
      if (place > 0) out.append(',');
      write_decimal(out, static_cast<int64_t>(option_in(content[place])));
    }
    out.append(']');
  }
  if (relayed) out.append(R"(,"relayed":true)");
  out.append('}');
}

Value Ballot::to_value() const {
  Value fields;
  if (is_word) {
    fields.add("text", content);
  } else {
    Value choice = Value::array();
    for (const char byte : content) choice.push(option_in(byte));
    fields.add("choice", std::move(choice));
  }
  if (relayed) fields.add("relayed", true);
  return fields;
}

}  // namespace plenum::poll
