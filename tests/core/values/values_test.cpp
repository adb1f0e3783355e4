// What needs chrono-node or Intl is tested in tests/values. Here the host finds no dates, and the sanitizers watch.
#include <catch2/catch_test_macros.hpp>
#include <random>

#include "base/machine.h"
#include "base/text.h"
#include "values/calendar.h"
#include "values/layout.h"
#include "values/vocabulary.h"

namespace pipit::values {
namespace {

const Clock kClock = {"2027-01-06T10:00:00", "UTC"};

std::vector<Value> values_of(const std::string& text) {
  static std::vector<Value> found;
  const Program program = [](Host& host, Json input) -> Task<Json> {
    found = co_await find_values(host, text_of(input, "text"), kClock);
    co_return Json();
  };
  Machine machine;
  machine.start(program, Object().set("text", text));
  REQUIRE(text_of(machine.resume({Json::array(), Json()}), "type") == "done");
  return found;
}

}  // namespace

TEST_CASE("a date and a time that stand apart can be joined") {
  const std::vector<Value> values = values_of("on the 8th in the evening we meet at 8:15");
  REQUIRE(values.size() == 2);
  const Value joined = join_moments(values[0], values[1]).value_or(Value());
  CHECK(dump(readings_of(joined, {Slot::Kind::date_time}, kClock).at(0).value) == R"("2027-01-08T20:15:00")");
  CHECK_FALSE(join_moments(values[1], values[0]));
}

TEST_CASE("the day after moves an earlier date, in any language") {
  for (const auto& [text, moved] : {std::pair("and the day after?", "2027-03-01"),
                                    {"et la veille ?", "2027-02-27"},
                                    {"the week after that", "2027-03-07"}}) {
    const std::vector<Value> values = values_of(text);
    const auto step = std::ranges::find_if(values, [](const Value& value) { return value.shift != 0; });
    REQUIRE(step != values.end());
    CHECK(moved_by("2027-02-28", *step, step->shift > 0, {Slot::Kind::date}, kClock) == Json(moved));
  }
}

TEST_CASE("a slot's value is compared with a moment in the slot's own form") {
  const Value moment = values_of("on the 8th").at(0);
  const Slot slot = {Slot::Kind::date, "", "%d/%m/%Y"};
  CHECK(falls_on(moment, Json("08/01/2027"), slot, kClock));
  CHECK_FALSE(falls_on(moment, Json("01/08/2027"), slot, kClock));
}

TEST_CASE("a slot's value is moved by a length of time, unless it lacks what would move") {
  const auto moved = [](const char* base, const std::string& length, Slot::Kind kind) {
    const std::vector<Value> values = values_of(length);
    const Value& value = *std::ranges::find_if(values, is_length_of_time);
    return dump(moved_by(base, value, value.shift > 0, {kind}, kClock).value_or(Json()));
  };
  CHECK(moved("2027-01-31T23:30", "45 minutes later", Slot::Kind::date_time) == R"("2027-02-01T00:15:00")");
  CHECK(moved("2027-03-31", "1 month earlier", Slot::Kind::date) == R"("2027-02-28")");
  CHECK(moved("2027-03-31", "2 hours later", Slot::Kind::date) == "null");
}

TEST_CASE("a whole number is a JSON integer") {
  const Value hours = values_of("1.5 hours").at(0);
  CHECK(dump(readings_of(hours, {Slot::Kind::number, "minute"}, kClock).at(0).value) == "90");
}

TEST_CASE("what a layout writes, it reads") {
  std::mt19937 random(1);
  for (int i = 0; i < 500; ++i) {
    const Stamp stamp = {static_cast<int>(random() % 40'000) + 1, static_cast<int>(random() % 1440) * kMinute};
    for (const char* layout : {"%Y-%m-%dT%H:%M:%S%z", "%m/%d/%Y %I:%M %p", "%Y%m%d%H%M", "%s", "%Q"}) {
      const std::string text = write_stamp(wall_time(stamp.day.value_or(0), stamp.seconds.value_or(0)), layout, "UTC");
      const Stamp read = read_stamp(Json(text), layout, "UTC");
      REQUIRE((read.day == stamp.day && read.seconds == stamp.seconds));
    }
  }
}

TEST_CASE("any mix of known words, digits and marks gives values within the text") {
  std::vector<std::string_view> known;
  for (const Entry& entry : vocabulary()) {
    for (const std::string_view synonyms : split(entry.phrases, ';')) known.push_back(split(synonyms, '|').front());
  }
  const std::vector<std::string_view> others =
      split("0 3 12 15 30 07 2027 1.5 1,000 999999999999999 - : / . $ % h min days years \xFF", ' ');
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string text;
    for (int words = 0; words < 8; ++words) {
      const std::vector<std::string_view>& pool = random() % 2 == 0 ? known : others;
      text += concat({pool[random() % pool.size()], random() % 3 == 0 ? "" : " "});
    }
    INFO(text);
    for (const Value& value : values_of(text)) {
      REQUIRE((value.span.begin < value.span.end && value.span.end <= text.size()));
      for (const Reading& reading : readings_of(value, {Slot::Kind::date_time}, kClock)) {
        REQUIRE(read_stamp(reading.value, "%Y-%m-%dT%H:%M:%S", "UTC").day);
      }
    }
  }
}

}  // namespace pipit::values
