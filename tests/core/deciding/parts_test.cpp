#include <catch2/catch_test_macros.hpp>
#include <random>

#include "deciding/evidence.h"
#include "deciding/option_match.h"
#include "deciding/quotations.h"
#include "language/likeness.h"

using namespace pipit;
using namespace pipit::deciding;

namespace {

Utterance unlabelled(std::string text) {
  Utterance said{.text = std::move(text)};
  said.words = split_words(said.text);
  said.labels.resize(said.words.size());
  said.parts.push_back({.span = {0, said.text.size()}});
  return said;
}

}  // namespace

TEST_CASE("words are alike through endings and typos, and numbers only when equal") {
  CHECK(likeness("lemons", "lemon") > likeness("bedrom", "bedroom"));
  CHECK(likeness("lihgts", "lights") > 0);
  CHECK(likeness("кухне", "кухня") > 0);
  CHECK(likeness("tom", "tim") == 0);
  CHECK(likeness("4821", "4822") == 0);
}

TEST_CASE("likeness is symmetric, and a phrase is found wherever it was cut from") {
  std::mt19937 random(7);
  const std::vector<std::string> letters = {"a", "b", "é", "ж", "灯", "1", " ", ", "};
  const auto text = [&](size_t length) {
    std::string made;
    while (length-- > 0) made += letters[random() % letters.size()];
    return made;
  };
  for (int round = 0; round < 500; ++round) {
    const std::string source = text(24);
    const Words words = plain_words(source);
    if (words.size() < 2) continue;
    CHECK(likeness(words[0].text, words[1].text) == likeness(words[1].text, words[0].text));
    const size_t first = random() % words.size();
    const Span cut{words[first].begin, words[first + random() % (words.size() - first)].end};
    const std::optional<Span> found = find_phrase(split_words(source), cut.of(source));
    REQUIRE(found);
    CHECK(found->begin >= cut.begin);
  }
}

TEST_CASE("among thousands of records, the one with the rare word comes first and has no tie") {
  Options records;
  for (int i = 0; i < 3000; ++i) records.push_back(make_option(i, "Invoice number " + std::to_string(i)));
  records.push_back(make_option(-1, "Invoice from the plumber"));
  const OptionIndex index(std::move(records));
  const std::vector<OptionMatch> matches = match_options(unlabelled("pay the plumbr invoice"), index, 5);
  REQUIRE(matches.size() == 5);
  CHECK(matches[0].option == &index.all().back());
  CHECK(matches[0].ties == 0);
  CHECK(matches[1].is_outdone);
}

TEST_CASE("among thousands of records, one is found by its value alone") {
  Options records;
  for (int i = 0; i < 3000; ++i) records.push_back(make_option("SKU-" + std::to_string(i), "Widget"));
  const OptionIndex index(std::move(records));
  const std::vector<OptionMatch> matches = match_options(unlabelled("reorder sku-1234"), index, 5);
  REQUIRE(matches.size() == 1);
  CHECK(matches[0].option->value == Json("SKU-1234"));
  CHECK(matches[0].is_named);
}

TEST_CASE("quotations are found in each language's marks, and an apostrophe opens or closes none") {
  const auto quoted = [](std::string_view text) {
    std::vector<std::string> all;
    for (const Span span : find_quotations(split_words(text))) all.emplace_back(span.of(text));
    return all;
  };
  CHECK(quoted("post \"lift's broken\" in 'the team's room'") ==
        std::vector<std::string>{"lift's broken", "the team's room"});
  CHECK(quoted("écris « à demain » puis „bis bald“") == std::vector<std::string>{"à demain", "bis bald"});
  CHECK(quoted("it's the kids' 5\" screen").empty());
}

TEST_CASE("a forest tells an unknown measurement from zero") {
  const Forest forest(*parse_json(R"({"features": ["a"], "trees": [0, [0, 0.5, 0, -2, 2]]})"));
  CHECK(forest.probability(Evidence().set("a", 0)) < 0.2);
  CHECK(forest.probability(Evidence().set("a", 1)) > 0.8);
  CHECK(forest.probability(Evidence()) > 0.8);
}
