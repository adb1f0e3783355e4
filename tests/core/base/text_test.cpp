#include "base/text.h"

#include <catch2/catch_test_macros.hpp>

#include "base/json.h"
#include "base/json_fault.h"

using namespace pipit;

TEST_CASE("text is cut between characters") {
  const std::string text = "aЖ你🌍";
  CHECK(std::string(head(text, 2)) == "a");
  CHECK(std::string(head(text, 6)) == "aЖ你");
  CHECK(std::string(tail(text, 6)) == "🌍");
  CHECK(abbreviate(text, 4) == "aЖ...");
}

TEST_CASE("every character survives writing and reading") {
  for (const char32_t character : {U'\0', U'\x7F', U'\x80', U'\x7FF', U'\x800', U'\xFFFF', U'\x10000', U'\x10FFFF'}) {
    std::string text;
    append_character(text, character);
    size_t position = 0;
    CHECK(static_cast<unsigned>(next_character(text, position)) == static_cast<unsigned>(character));
    CHECK(position == text.size());
  }
}

TEST_CASE("JSON past the depth limit is refused, and brackets in strings do not count") {
  const auto nested = [](size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  CHECK(parse_json(nested(kMaxJsonDepth)).has_value());
  CHECK_FALSE(parse_json(nested(kMaxJsonDepth + 1)).has_value());
  CHECK(parse_json(R"("\")" + nested(500) + "\"").has_value());
}

TEST_CASE("an object builder converts to the object that it built") {
  const Json built = Object().set("a", 1).set("b", Object().set("c", "d"));
  CHECK(dump(built) == R"({"a":1,"b":{"c":"d"}})");
}

TEST_CASE("JSON is read as nlohmann reads it, also in a large object with repeated keys") {
  std::string text = R"({"list": [1, -2, 0.5, null, true, [], {"a": {}, "a": "é"}])";
  for (int i = 0; i < 200; ++i) text += concat({",\"", std::to_string(i % 70), "\":[", std::to_string(i), "]"});
  text += "}";
  CHECK(dump(*parse_json(text)) == dump(Json::parse(text)));
  CHECK_FALSE(parse_json(text + "x"));
  CHECK(line_of_json_fault("[\n1,\n2 3\n]") == 3);
}
