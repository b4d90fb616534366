#include "common/likeness.h"

#include "common/text.h"
#include "tests/support/catch.h"

namespace plenum {
namespace {

std::string cleaned(std::string_view raw, bool multiline) { return *clean_text(raw, {200, multiline}); }

TEST_CASE("two texts are one option only if they look alike, and one word only if a reader would say so") {
  constexpr bool one = true;
  constexpr bool two = false;
  struct Row {
    const char* left;
    const char* right;
    bool option;
    bool word;
  };
  for (const Row& row : std::vector<Row>{
           // Latin
           {"CO", "Co", two, one},
           {"mW", "MW", two, one},
           {"10²", "102", two, two},
           {"2³", "23", two, two},
           {"H₂O", "H2O", two, two},
           {"½", "1⁄2", two, two},
           {"ℝ", "R", two, two},
           {"if x:\n  y\n  z", "if x:\n  y\nz", two, one},
           {"  a\n  b", "a\n  b", two, one},
           {"a \nb", "a\r\nb", one, one},
           {"don't", "don’t", two, one},
           {"don't", "don´t", two, one},
           {"\"so\"", "„so“", two, one},
           {"well...", "well…", two, one},
           {"e-mail", "e‑mail", two, one},
           {"ice cream", "ice\u00A0cream", one, one},
           {"ice cream", "Ice  Cream", two, one},
           {"now here", "nowhere", two, two},
           {"Café", "Cafe\u0301", one, one},
           {"cafe", "café", two, two},
           {"tea", "te\u200Ba", one, one},
           {"tea", "te\u00AD\u200Da\uFE0F", one, one},
           {"C", "C++", two, two},
           {"a--b", "a—b", two, one},
           {"i--", "i-", two, two},
           {"Straße", "STRASSE", two, one},
           // Turkish
           {"İstanbul", "istanbul", two, one},
           {"IŞIK", "ışık", two, one},
           {"DİYARBAKIR", "Diyarbakır", two, one},
           {"kırmızı", "KIRMIZI", two, one},
           {"ırmak", "Irmak", two, one},
           {"şu", "su", two, two},
           // Greek
           {"ΟΔΟΣ", "οδός", two, one},
           {"Ελλάδα", "ΕΛΛΆΔΑ", two, one},
           // Cyrillic
           {"МИР", "мир", two, one},
           {"й", "и\u0306", one, one},
           {"мой", "мои", two, two},
           {"п'ять", "пʼять", two, one},
           // Arabic and Hebrew
           {"سلام", "\u200Fسلام", one, one},
           {"سلام", "ﺳﻼﻡ", two, one},
           {"می\u200Cخواهم", "میخواهم", two, one},
           {"علم", "عِلم", two, two},
           {"چرا؟", "چرا?", two, one},
           {"צה״ל", "צה\"ל", two, one},
           // Devanagari
           {"क़", "क\u093C", one, one},
           {"क्\u200Dष", "क्ष", two, one},
           {"कल", "काल", two, two},
           // Japanese, Chinese and Korean
           {"ｶﾞｲﾄﾞ", "ガイド", two, one},
           {"ＡＩ", "ai", two, one},
           {"かき", "カキ", two, two},
           {"你好！", "你好!", two, one},
           {"你\u3000好", "你 好", one, one},
           {"①", "1", two, two},
           {"好。", "好.", two, one},
           {"한", "\u1112\u1161\u11AB", one, one},
           // Emoji
           {"❤", "❤\uFE0F", two, one},
           {"👍", "👍🏽", two, two},
           {"👨\u200D👩\u200D👧", "👨👩👧", two, two},
           {"🏳\uFE0F\u200D🌈", "🏳\u200D🌈", two, one},
           {"🇩🇪", "🇩🇰", two, two},
           {"1\uFE0F\u20E3", "1", two, two},
           {"🏴\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F",
            "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F", two, two},
           {"rude", "ru\U000E0067de", one, one},
       }) {
    INFO(row.left << " and " << row.right);
    CHECK((look_of(cleaned(row.left, true)) == look_of(cleaned(row.right, true))) == row.option);
    CHECK((word_key(cleaned(row.left, false)) == word_key(cleaned(row.right, false))) == row.word);
  }
}

TEST_CASE("a code survives what mail programs, word processors and keyboards do to it") {
  for (const char* typed : {"k7x-m2p", "K7X–M2P", "K7X\u00A0M2P", "K7X\u2011M2P.", "«K7X M2P»", "Ｋ７ＸＭ２Ｐ",
                            "к7хм2р", "K٧XM٢P", "\u200EK7X\u00ADM2P\r\n"}) {
    CHECK(code_in(typed) == "K7XM2P");
  }
  CHECK(code_in("K7XM2PЖ") != "K7XM2P");
  CHECK(code_in("\xFF").empty());
}

}  // namespace
}  // namespace plenum
