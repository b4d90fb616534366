#include "kinds/poll/ballot.h"

#include "common/encoding.h"
#include "common/json.h"

namespace plenum::poll {

Ballot Ballot::from_entry(View entry) {
  auto parts = entry.items();
  const View voter = parts.take();
  Ballot ballot = from_content(parts.take());
  ballot.voter = voter.text();
  ballot.relayed = parts.take().flag();
  return ballot;
}

void Ballot::pack_entry(Packer& out) const {
  pack_content(out.array(3).bytes(voter));
  out.flag(relayed);
}

Ballot Ballot::from_content(View packed) {
  const bool is_named = packed.type() == Type::array;
  for (const Format* format : all_formats()) {
    if (format->stored_as != packed.type() || (is_named && format->field.name != packed.at(0).text())) continue;
    return {{}, (is_named ? packed.at(1) : packed).text(), format};
  }
  return {};
}

void Ballot::pack_content(Packer& out) const {
  if (format->stored_as == Type::array) out.array(2).text(format->field.name);
  format->stored_as == Type::text ? out.text(content) : out.bytes(content);
}

Refusal Ballot::check(const Format* wanted, const Question& question) const {
  if (format == wanted || wanted == nullptr) return question.check(content);
  return refused<Code::invalid_input, "wrongBallot", "This poll takes {wanted}, not {given}.">(
      wanted->field.name, format != nullptr ? format->field.name : "that");
}

void Ballot::write_leaf(Buffer& out) const {
  out.append(R"({"voter":")");
  write_base64url(out, voter);
  out.append(R"(",")");
  out.append(format->field.name);
  out.append(R"(":)");
  format->write != nullptr ? format->write(out, content) : write_json(out, format->value_of(content));
  if (relayed) out.append(R"(,"relayed":true)");
  out.append('}');
}

Value Ballot::to_value() const {
  Value fields = Value::object();
  if (format != nullptr) fields.add(format->field.name, format->value_of(content));
  if (relayed) fields.add("relayed", true);
  return fields;
}

Fields content_fields() {
  Fields fields;
  for (const Format* format : all_formats()) fields.push_back(format->field);
  return fields;
}

Shape ballot_shape() { return shape::object(content_fields() + Fields{{"relayed", shape::flag()}}).named("Ballot"); }

Shape receipt_shape() {
  return shape::object({{"index", shape::count(), is::required, "the ballot's place in the log"},
                        {"voter", shape::string(), is::required, "the voter's pseudonym in this poll"}})
      .named("Receipt");
}

}  // namespace plenum::poll
