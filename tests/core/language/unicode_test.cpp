#include "language/unicode.h"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "base/text.h"
#include "language/stem.h"
#include "language/words.h"

using namespace pipit;

namespace {

std::string spaced_words(std::string_view text) {
  std::vector<std::string> texts;
  for (const Word& word : split_words(text)) texts.push_back(word.text);
  return join(texts, " ");
}

}  // namespace

TEST_CASE("words are found and put in lower case in any script") {
  CHECK(spaced_words("Ёлка, l’Œuf; ŁÓDŹ Άλφα") == "ёлка , l'œuf ; łódź άλφα");
  CHECK(spaced_words("打开TV。１２") == "打 开 tv 。 12");
  CHECK(spaced_words("नमस्ते। مرحبا، ok❤️") == "नमस्ते । مرحبا ، ok ❤ \uFE0F");
  CHECK(spaced_words("1º 3\u202F000") == "1 º 3 000");
}

TEST_CASE("a capital is one letter, and a unit's prefix has none") {
  CHECK(capitalised("ёж") == "Ёж");
  CHECK(capitalised("œufs") == "Œufs");
  CHECK(capitalised("ß") == "ß");
  CHECK(capitalised("µg") == "µg");
}

TEST_CASE("only Latin letters lose their accents") {
  CHECK(character_of(U'ő').bare == U'o');
  CHECK(character_of(U'\u0301').bare == 0);
  CHECK(character_of(U'й').bare == U'й');
  CHECK(character_of(U'한').bare == U'한');
}

TEST_CASE("folding the case of any bytes keeps the count of characters, and a second time changes nothing") {
  std::mt19937 random(18);
  const auto count = [](std::string_view text) {
    size_t characters = 0;
    for (size_t at = 0; at < text.size(); ++characters) next_character(text, at);
    return characters;
  };
  for (int round = 0; round < 300; ++round) {
    std::string text(1, static_cast<char>(random()));
    for (int i = 0; i < 12; ++i) append_character(text, random() % (i % 4 == 0 ? 0x1FFFFF : 0x2200));
    const std::string folded = fold_case(text);
    CHECK(count(folded) == count(text));
    CHECK(fold_case(folded) == folded);
  }
}

TEST_CASE("the forms of a word share a stem") {
  for (const char* form : {"closes", "closed", "closing"}) CHECK(stem(form) == stem("close"));
  CHECK(stem("classes") == stem("class"));
}
