#include "common/view.h"

#include <simdjson.h>
#include <msgpack/null_visitor.hpp>
#include <msgpack/unpack.hpp>

#include <array>
#include <stdexcept>

#include "common/limits.h"
#include "common/refusal.h"

namespace plenum {
namespace {

// Envelopes on the bus wrap what a client sent.
constexpr size_t msgpack_depth = limits::nesting_depth + 8;

inline Token& add(Buffer& tokens, Type type) { return *new (tokens.extend(sizeof(Token))) Token{{}, 0, type}; }

Token* first_of(Buffer& tokens) { return reinterpret_cast<Token*>(tokens.data()); }

size_t count_of(const Buffer& tokens) { return tokens.size() / sizeof(Token); }

inline void add_span(Buffer& tokens, Type type, std::string_view content) {
  Token& token = add(tokens, type);
  token.data = content.data();
  token.size = static_cast<uint32_t>(content.size());
}

void close_container(Buffer& tokens, size_t start) {
  first_of(tokens)[start].integer = static_cast<int64_t>(count_of(tokens) - start - 1);
}

void add_json_container(Buffer& tokens, simdjson::dom::element element);

[[gnu::always_inline]] inline void add_json(Buffer& tokens, simdjson::dom::element element) {
  std::string_view text;
  int64_t integer = 0;
  double real = 0;
  if (element.get(text) == simdjson::SUCCESS) return add_span(tokens, Type::text, text);
  if (element.is_object() || element.is_array()) return add_json_container(tokens, element);
  if (element.get(integer) == simdjson::SUCCESS) {
    add(tokens, Type::integer).integer = integer;
  } else if (element.get(real) == simdjson::SUCCESS) {
    add(tokens, Type::real).real = real;
  } else if (element.is_bool()) {
    add(tokens, Type::boolean).integer = element.get_bool().value_unsafe() ? 1 : 0;
  } else {
    add(tokens, Type::null);
  }
}

void add_json_container(Buffer& tokens, simdjson::dom::element element) {
  const size_t start = count_of(tokens);
  uint32_t size = 0;
  if (element.is_array()) {
    add(tokens, Type::array);
    const simdjson::dom::array items = element.get_array().value_unsafe();
    for (const auto item : items) {
      add_json(tokens, item);
      ++size;
    }
  } else {
    add(tokens, Type::object);
    const simdjson::dom::object members = element.get_object().value_unsafe();
    for (const auto member : members) {
      add_span(tokens, Type::text, member.key);
      add_json(tokens, member.value);
      ++size;
    }
  }
  first_of(tokens)[start].size = size;
  close_container(tokens, start);
}

// Adds a token only once its bytes have been read, so a declared size allocates nothing.
class Tokenizer : public msgpack::null_visitor {
 public:
  explicit Tokenizer(Buffer& tokens) : tokens_(tokens) {}

  bool visit_nil() { return scalar(Type::null, 0); }
  bool visit_boolean(bool value) { return scalar(Type::boolean, value ? 1 : 0); }
  bool visit_positive_integer(uint64_t value) { return scalar(Type::integer, static_cast<int64_t>(value)); }
  bool visit_negative_integer(int64_t value) { return scalar(Type::integer, value); }
  bool visit_float32(float value) { return visit_float64(value); }
  bool visit_float64(double value) {
    add(tokens_, Type::real).real = value;
    return true;
  }
  bool visit_str(const char* data, uint32_t size) { return span(Type::text, {data, size}); }
  bool visit_bin(const char* data, uint32_t size) { return span(Type::bytes, {data, size}); }
  static bool visit_ext(const char*, uint32_t) { return false; }
  bool start_array(uint32_t size) { return open(Type::array, size); }
  bool end_array() { return close(); }
  bool start_map(uint32_t size) { return open(Type::object, size); }
  bool end_map_key() { return first_of(tokens_)[count_of(tokens_) - 1].type == Type::text && depth_ == key_depth_; }
  bool start_map_key() {
    key_depth_ = depth_;
    return true;
  }
  bool end_map() { return close(); }

 private:
  bool scalar(Type type, int64_t value) {
    add(tokens_, type).integer = value;
    return true;
  }
  bool span(Type type, std::string_view content) {
    add_span(tokens_, type, content);
    return true;
  }
  bool open(Type type, uint32_t size) {
    if (depth_ == starts_.size()) return false;
    key_depth_ = 0;  // a container is no key
    starts_[depth_++] = count_of(tokens_);
    add(tokens_, type).size = size;
    return true;
  }
  bool close() {
    close_container(tokens_, starts_[--depth_]);
    key_depth_ = 0;
    return true;
  }

  Buffer& tokens_;
  std::array<size_t, msgpack_depth> starts_;
  size_t depth_ = 0;
  size_t key_depth_ = 0;
};

}  // namespace

struct Document::JsonParser {
  JsonParser() { ensure(parser.allocate(1024, limits::nesting_depth + 1) == simdjson::SUCCESS, "out of memory"); }
  simdjson::dom::parser parser;
  std::string padded;
};

Document::Document() = default;
Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

Result<View> Document::parse_json(std::string_view text) {
  if (!json_) json_ = std::make_unique<JsonParser>();
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return refused<Code::invalid_input, "utf16", "The JSON is UTF-16. Save or send it as UTF-8.">();
  }
  std::string& padded = json_->padded;
  if (padded.size() < text.size() + simdjson::SIMDJSON_PADDING) padded.resize(text.size() + simdjson::SIMDJSON_PADDING);
  text.copy(padded.data(), text.size());

  simdjson::dom::element root;
  switch (const auto failure = json_->parser.parse(padded.data(), text.size(), false).get(root)) {
    case simdjson::SUCCESS:
      break;
    case simdjson::DEPTH_ERROR:
      return refused<Code::invalid_input, "nestedTooDeep", "The JSON is nested too deep: at most {most} levels.">(
          limits::nesting_depth);
    case simdjson::UTF8_ERROR:
      return refused<Code::invalid_input, "notUtf8", "The JSON is not valid UTF-8. Save or send it as UTF-8.">();
    case simdjson::STRING_ERROR:
      return refused<Code::invalid_input, "badJson",
                     "Malformed JSON: a text has an unknown escape, or half of a surrogate pair.">();
    case simdjson::NUMBER_ERROR:
      return refused<Code::invalid_input, "badJson",
                     "Malformed JSON: a number is misspelled, or does not fit in 64 bits.">();
    default:
      return refused<Code::invalid_input, "badJson", "Malformed JSON: {fault}">(simdjson::error_message(failure));
  }
  tokens_.clear();
  add_json(tokens_, root);
  return View(first_of(tokens_));
}

[[gnu::flatten]] bool Document::append_msgpack(std::string_view bytes, size_t& offset) {
  Tokenizer tokenizer(tokens_);
  return msgpack::parse(bytes.data(), bytes.size(), offset, tokenizer);
}

Result<View> Document::parse_msgpack(std::string_view bytes) {
  tokens_.clear();
  size_t offset = 0;
  if (!append_msgpack(bytes, offset) || offset != bytes.size()) {
    return refused<Code::invalid_input, "badMsgpack",
                   "Malformed msgpack: send one whole value, with text keys and no extensions.">();
  }
  return View(first_of(tokens_));
}

View Document::unpack(std::string_view bytes) {
  const auto root = parse_msgpack(bytes);
  if (!root) throw std::runtime_error("damaged msgpack record");
  return *root;
}

View Document::unpack_sequence(std::string_view bytes) {
  tokens_.clear();
  add(tokens_, Type::array);
  for (size_t offset = 0; offset < bytes.size(); ++first_of(tokens_)->size) {
    // Every other value of a log page is usually null, and starting the parser costs an allocation.
    if (bytes[offset] == '\xC0') {
      add(tokens_, Type::null);
      ++offset;
    } else if (!append_msgpack(bytes, offset)) {
      throw std::runtime_error("damaged msgpack record");
    }
  }
  close_container(tokens_, 0);
  return View(first_of(tokens_));
}

}  // namespace plenum
