#include "base/text.h"

#include <catch2/catch_test_macros.hpp>

#include "base/json.h"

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
