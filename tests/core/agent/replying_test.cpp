#include <catch2/catch_test_macros.hpp>

#include "base/text.h"
#include "replying/retelling.h"
#include "replying/sentences.h"
#include "replying/tables.h"

using namespace pipit;
using namespace pipit::replying;

TEST_CASE("every language has each phrase, with no slot that English lacks") {
  const Json& english = language_named("en").table;
  for (const std::string_view text : language_tables()) {
    const Json table = *parse_json(text);
    const std::string& code = text_of(table, "code");
    INFO(code);
    CHECK(member(table, "phrases").size() == member(english, "phrases").size());
    CHECK(member(table, "talk").size() == member(english, "talk").size());
    CHECK_NOTHROW(Voice(Object().set("phrases", Object().set(code, member(table, "phrases"))), {}));
    CHECK(language_of({text_of(member(table, "phrases"), "noRequest")}).code() == code);
  }
}

TEST_CASE("a model's sentence stands only if it keeps the result's values and adds nothing") {
  const auto stands = [](std::string_view text) {
    return keeps_to_facts(language_named("en"), text, "Get weather (city: Oslo):\n- Sky: not clear\n- Degrees: -3");
  };
  CHECK(stands("The sky in Oslo is not clear, and it is -3 degrees."));
  CHECK_FALSE(stands("The sky in Bergen is not clear, and it is -3 degrees."));
  CHECK_FALSE(stands("The sky in Oslo is not clear, and it is 3 degrees."));
  CHECK_FALSE(stands("The sky in Oslo is clear, and it is -3 degrees."));
  CHECK_FALSE(stands("It is not clear and -3 degrees. I have booked your flight."));
  CHECK_FALSE(stands("It is not clear and -3. It is not clear and -3."));
  CHECK_FALSE(stands(""));
}

TEST_CASE("sentences end at their marks, and not inside a number or after an abbreviation") {
  CHECK(join(sentences_of("It costs 4.50, e.g. at St. Mary. We open at 9!\n\n九点开门。周日休息"), "|") ==
        "It costs 4.50, e.g. at St. Mary.|We open at 9!|九点开门。|周日休息");
}
