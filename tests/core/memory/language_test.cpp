#include <catch2/catch_test_macros.hpp>

#include "memory/language/sentence.h"

using namespace pipit::memory;

namespace {

std::vector<double> numbers_in(std::string_view text, bool as_seconds = false) {
  std::vector<double> numbers;
  for (const Word& word : Sentence(text).words) {
    if (word.number) numbers.push_back(as_seconds ? word.seconds : *word.number);
  }
  return numbers;
}

}  // namespace

TEST_CASE("numbers are read as people write them") {
  using Numbers = std::vector<double>;
  CHECK(numbers_in("20.5° or 1,250.50 or 1,5 or ４２") == Numbers{20.5, 1250.5, 1.5, 42});
  CHECK(numbers_in("from -3 to minus four, pages 3-5") == Numbers{-3, -4, 3, 5});
  CHECK(numbers_in("Twenty-five, two hundred and six, three thousand one hundred") == Numbers{25, 206, 3100});
  CHECK(numbers_in("a dozen, half a dozen, nineteen point five, 2 and a half") == Numbers{12, 6, 19.5, 2.5});
  CHECK(numbers_in("version 1.2.3, the front one, 12345678901234567890").empty());
  CHECK(numbers_in("half an hour, 1 hour and 30 minutes, a 5-min break", true) == Numbers{1800, 5400, 300});
}

TEST_CASE("words keep their place in the text, in any script") {
  const Sentence sentence("Don’t ВКЛЮЧИ 开灯🌍");
  REQUIRE(sentence.words.size() == 5);
  CHECK(sentence.words[0].text == "don't");
  CHECK(sentence.words[1].text == "включи");
  CHECK(sentence.quote(1, 3) == "ВКЛЮЧИ 开");
  CHECK(terms_of("livingRoom_lights") == terms_of("living room light"));
}

TEST_CASE("a prohibition is told from the idioms that look like one") {
  for (const char* text : {"don't lock it", "DO NOT lock it", "no need to lock it", "не включай свет", "不要开灯"}) {
    CHECK(Sentence(text).has(kForbids));
  }
  for (const char* text : {"don't forget the milk", "why don't you lock it", "no, lock it"}) {
    CHECK_FALSE(Sentence(text).has(kNegates));
  }
}

TEST_CASE("opposites are found by list and by prefix") {
  CHECK(are_opposite("on", "off"));
  CHECK(are_opposite(stem("closed"), stem("opening")));
  CHECK(are_opposite(stem("mute"), stem("unmuted")));
  CHECK_FALSE(are_opposite(stem("shut"), stem("close")));
  CHECK_FALSE(are_opposite("on", "down"));
}
