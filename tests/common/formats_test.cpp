#include "common/clock.h"
#include "common/csv.h"
#include "common/encoding.h"
#include "common/json.h"
#include "common/limits.h"
#include "common/packer.h"
#include "common/text.h"
#include "tests/support/catch.h"

namespace plenum {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;
using namespace std::string_literals;

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  for (; count > 0; --count) all += text;
  return all;
}

std::string cleaned(std::string_view raw, const TextRules& rules) {
  const auto text = clean_text(raw, rules);
  return text ? *text : text.error().message;
}

TEST_CASE("cleaning keeps what people write, and drops what they can't see") {
  const std::string family = "👨\u200D👩\u200D👧\u200D👦";
  for (const auto& [raw, expected] : Pairs{
           {"  Tea \t\n", "Tea"},
           {"\u00A0Tea\u3000", "Tea"},
           {"Cafe\u0301", "Caf\u00E9"},
           {"<b>x</b>", "<b>x</b>"},
           {family, family},
           {"مرحبا", "مرحبا"},
           {"a\r\nb\tc\u2028d", "a b c d"},
           {"a\0b\x1B[0m\x7F"s, "ab[0m"},
           {"\uFEFFa\u202Eb\u202C", "ab"},
           {"", "The text must not be empty."},
           {" \u200B ", "The text must not be empty."},
           {"caf\xC3", "The text is not valid UTF-8."},
           {"\xC0\xAF", "The text is not valid UTF-8."},
           {"\xED\xA0\x80", "The text is not valid UTF-8."},
       }) {
    CHECK(cleaned(raw, {.most_characters = 10}) == expected);
  }
  CHECK(cleaned("\na\r\nb\rc\n", {.most_characters = 10, .multiline = true}) == "a\nb\nc");
  CHECK(cleaned(" ", {.most_characters = 10, .may_be_empty = true}).empty());
}

TEST_CASE("a length limit counts code points after composing") {
  for (const std::string_view character : {"x", "😜", "e\u0301", "\u1112\u1161\u11AB"}) {
    CHECK(count_characters(cleaned(repeated(character, 10), {.most_characters = 10})) == 10);
    CHECK(cleaned(repeated(character, 11), {.most_characters = 10}) == "The text is too long: at most 10 characters.");
  }
}

TEST_CASE("texts fold together only if they look alike") {
  for (const auto& [left, right] :
       Pairs{{"Tea", "TEA"}, {"Straße", "STRASSE"}, {"a  b", "a\u00A0b"}, {"Ｔｅａ", "tea"}, {"te\u200Ba", "tea"}}) {
    CHECK(fold_text(left) == fold_text(right));
  }
  CHECK(fold_text(repeated("ß", 1000)) == repeated("ss", 1000));
  for (const auto& [left, right] : Pairs{{"cafe", "café"}, {"a b", "ab"}, {"C", "C++"}}) {
    CHECK(fold_text(left) != fold_text(right));
  }
}

TEST_CASE("a CSV cell stays one cell of text, and a number stays a number") {
  for (const auto& [text, cell] : Pairs{
           {"céleri", "céleri"},
           {"", ""},
           {"Yes, it is", R"("Yes, it is")"},
           {"a;b", R"("a;b")"},
           {R"(say "no")", R"("say ""no""")"},
           {"two\nlines", "\"two\nlines\""},
           {"=1+1", R"("'=1+1")"},
           {" =1+1", R"("' =1+1")"},
           {"hi;=1+1;x", R"("hi;'=1+1;x")"},
           {R"(hi; "@x)", R"("hi;' ""@x")"},
           {"a\n+1", "\"a\n'+1\""},
           {"+1", R"("'+1")"},
           {"-3", "-3"},
           {"-3+1", R"("'-3+1")"},
           {"@SUM(A1)", R"x("'@SUM(A1)")x"},
       }) {
    CHECK(Csv().text(text).take() == cell);
  }
  Csv csv;
  CHECK(csv.start_file().text("").integer(-3).real(0.5).end_row().take() == "\xEF\xBB\xBF,-3,0.5\r\n");
  CHECK(csv.integer(1).end_row().take() == "1\r\n");
}

TEST_CASE("JSON survives being read, packed, unpacked and written") {
  for (const std::string& text :
       {"null"s, "[true,false,[],{}]"s, "[0,-1,127,128,-33,65536,9223372036854775807,-9223372036854775808]"s,
        "[0.5,-1e100]"s, R"({"b":{"a":[1,{"":null}]},"a":"😜"})"s, R"("\"\\\n\u0000")"s,
        '"' + repeated("x", 70'000) + '"',
        repeated("[", limits::nesting_depth) + '1' + repeated("]", limits::nesting_depth)}) {
    const auto value = from_json(text);
    REQUIRE(value);
    CHECK(to_json(*value) == text);
    CHECK(to_json(Document().unpack(to_msgpack(*value))) == text);
  }
  CHECK(to_json(*from_json("\xEF\xBB\xBF { \"a\" : \"\\u00e9\" } ")) == R"({"a":"é"})");
  CHECK(to_json(Value::array({Value::bytes("\xFB\xFF"), Value::bytes("")})) == R"(["-_8",""])");
}

TEST_CASE("JSON keeps the escapes that audit leaves are signed with, and its spelling of reals") {
  CHECK(to_json(Value("\0\b\t\n\v\f\r\x1A\x1F\"\\"s)) == R"("\u0000\b\t\n\u000B\f\r\u001A\u001F\"\\")");
  CHECK(to_json(Value("\n/<'\x7Fé\u2028😜")) == "\"\\n/<'\x7Fé\u2028😜\"");
  CHECK(to_json(Value::array({1.0, 100000.0, 2.0 / 3, 1e-6, 1e-7, 1e20, 1e21})) ==
        "[1.0,100000.0,0.6666666666666666,0.000001,1e-7,100000000000000000000.0,1e21]");
}

TEST_CASE("bytes have one spelling in base64url") {
  for (const auto& [bytes, text] : Pairs{{"", ""}, {"f", "Zg"}, {"fo", "Zm8"}, {"foo", "Zm9v"}, {"\xFB\xFF", "-_8"}}) {
    CHECK(to_base64url(bytes) == text);
    CHECK(from_base64url(text) == bytes);
  }
  for (const std::string& text : {"Z"s, "Zh"s, "Zg=="s, "Zg.."s, "Z g"s, "Zg\n"s, "+/8"s, "Zg\0"s}) {
    INFO(text);
    CHECK_FALSE(from_base64url(text));
  }
  CHECK(to_base64("\xFB\xFF") == "+/8=");
  CHECK(from_base64("+/8=") == "\xFB\xFF");
  CHECK_FALSE(from_base64("-_8="));
}

TEST_CASE("bad JSON is refused with its cause") {
  const size_t too_deep = limits::nesting_depth + 1;
  for (const auto& [text, cause] : Pairs{
           {"", "Malformed"},
           {R"({"a":1,})", "Malformed"},
           {"[1] 2", "Malformed"},
           {"NaN", "Malformed"},
           {"1e999", "Malformed"},
           {R"("\ud800")", "Malformed"},
           {"\"caf\xC3\"", "UTF-8"},
           {repeated("[", too_deep) + '1' + repeated("]", too_deep), "too deep"},
       }) {
    INFO(text);
    CHECK(from_json(text).error().message.find(cause) != std::string::npos);
  }
}

TEST_CASE("bad msgpack is refused, whatever size it declares") {
  for (const auto& [hex, what] : Pairs{
           {"", "nothing"},
           {"c1", "an unused type"},
           {"0102", "two values"},
           {"9201", "a short array"},
           {"ddffffffff", "a huge array"},
           {"dbffffffff61", "a huge text"},
           {"810102", "a number as a key"},
           {"8191a16101", "a list that ends in text as a key"},
           {"8181a161a16201", "an object that ends in text as a key"},
           {"d40100", "an extension"},
           {repeated("91", 100) + "01", "deep nesting"},
       }) {
    INFO(what);
    CHECK_FALSE(Document().parse_msgpack(*from_hex(hex)));
  }
}

TEST_CASE("reading a wrong type or a missing part gives nothing") {
  Document document;
  const View root = *document.parse_json(R"({"list": [[1, 2], "x"], "none": null})");
  CHECK(root["list"].at(1).text() == "x");
  CHECK(root["list"].at(1).integer() == 0);
  CHECK(root["list"].members().empty());
  CHECK_FALSE(root["list"].at(2).present());
  CHECK_FALSE(root["missing"]["deeper"].at(3).present());
  CHECK((root["none"].present() && root["none"].is_null()));
}

TEST_CASE("a time must state its offset") {
  const auto in_utc = [](std::string_view text) { return parse_time(text) ? format_time(*parse_time(text)) : ""; };
  for (const auto& [text, expected] : Pairs{
           {"2027-06-01T18:00:00+02:00", "2027-06-01T16:00:00.000Z"},
           {"2027-06-01T18:00:00.25Z", "2027-06-01T18:00:00.250Z"},
           {"2027-06-01T18:00:00", ""},
           {"2027-02-30T00:00:00Z", ""},
           {"infinite-future", ""},
       }) {
    CHECK(in_utc(text) == expected);
  }
}

}  // namespace
}  // namespace plenum
