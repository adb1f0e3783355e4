#include "schema/grammar.h"

#include <catch2/catch_test_macros.hpp>

#include "gbnf.h"

namespace pipit {
namespace {

Schema compiled(std::string_view text) {
  const Result<Schema> schema = Schema::compile(parse_json(text).value());
  REQUIRE(schema);
  return *schema;
}

std::string object_grammar(const Schema& schema, const Grammar::Members& members = {}) {
  Grammar grammar;
  const std::string root = grammar.object(schema, members);
  return grammar.text(root);
}

std::string random_schema(Choices& choices, int depth);

std::string random_object(Choices& choices, int depth) {
  std::vector<std::string> properties;
  std::vector<std::string> required;
  for (const std::string_view name : {R"("a")", R"("ab")", R"("q\"\\\n")", R"("名")"}) {
    if (choices.one_in(3)) continue;
    properties.push_back(concat({name, ":", random_schema(choices, depth + 1)}));
    if (choices.one_in(2)) required.emplace_back(name);
  }
  return concat(
      {R"("type":"object","properties":{)", join(properties, ","), R"(},"required":[)", join(required, ","), "]"});
}

/// A schema that uses only what a grammar can say.
std::string random_schema(Choices& choices, int depth) {
  const auto inner = [&] { return random_schema(choices, depth + 1); };
  switch (depth > 2 ? 0 : choices.below(9)) {
    case 1: return concat({"{", random_object(choices, depth), "}"});
    case 2: return concat({R"({"anyOf":[)", inner(), ",", inner(), "]}"});
    case 3:
      return concat(
          {R"({"type":"array","items":)", inner(), choices.pick({"", R"(,"minItems":2)", R"(,"maxItems":2)"}), "}"});
    case 4: return concat({R"({"type":"array","prefixItems":[)", inner(), ",", inner(), R"(],"items":false})"});
    case 5: return concat({R"({"type":"object","additionalProperties":)", inner(), "}"});
    default:
      return choices.pick(
          {"{}", R"({"type":"string"})", R"({"type":"number","minimum":0})", R"({"type":["boolean","null"]})",
           R"({"type":"integer","exclusiveMinimum":-7.5,"maximum":1234})", R"({"const":{"a":[1,"|"]}})",
           R"({"enum":["on","only","a \"b\" (c",1,null]})", R"({"type":"string","enum":["a",1],"nullable":true})",
           R"({"type":"array","items":{"$ref":"#"}})"});
  }
}

TEST_CASE("whatever a grammar generates is valid under its schema", "[grammar]") {
  Choices choices(1);
  for (int i = 0; i < 150; ++i) {
    const Schema schema = compiled(concat({"{", random_object(choices, 0), R"(,"additionalProperties":false})"}));
    const std::string text = object_grammar(schema);
    const Gbnf grammar(text);
    for (int sample = 0; sample < 10; ++sample) {
      const std::string generated = grammar.generate(choices);
      CAPTURE(dump(schema.json()), text, generated);
      const std::optional<Json> value = parse_json(generated);
      REQUIRE(value);
      REQUIRE(schema.check_arguments(*value).empty());
    }
  }
}

TEST_CASE("a range of integers holds exactly its members", "[grammar]") {
  Choices choices(2);
  for (int i = 0; i < 100; ++i) {
    const int least = static_cast<int>(choices.below(i % 2 == 0 ? 3000 : 300)) - 150;
    const int most = least + static_cast<int>(choices.below(i % 3 == 0 ? 12 : 2500));
    const Schema schema = *Schema::compile(Object().set("type", "integer").set("minimum", least).set("maximum", most));
    Grammar builder;
    const std::string root = builder.value(schema, schema.json());
    const Gbnf grammar(builder.text(root));
    for (const int value :
         {least - 1, least, least + 1, (least + most) / 2, most - 1, most, most + 1, -10, 0, 9, 10, 99, 100, 1000}) {
      CAPTURE(least, most, value);
      REQUIRE(grammar.accepts(std::to_string(value)) == (value >= least && value <= most));
    }
  }
}

TEST_CASE("an object has its required members, then any optional ones, in one layout", "[grammar]") {
  const Schema schema = compiled(R"({"properties": {"x": {"type": "integer"}, "path": {"type": "string"},
    "y": {"type": "string", "maxLength": 65536}, "never": false}, "required": ["path"]})");
  const Gbnf grammar(
      object_grammar(schema, {{{"path", Grammar::literal(R"("a")")}}, Grammar::literal(R"("tool": "t")")}));
  for (const std::string_view rest : {"}", R"(, "x": 1})", R"(, "y": "\n"})", R"(, "x": -1, "y": ""})"}) {
    CHECK(grammar.accepts(concat({R"({"tool": "t", "path": "a")", rest})));
  }
  for (const std::string_view rest :
       {"}\n", "\n}", ", }", R"(, "never": 1})", R"(, "x": 1234567890123456})", R"(, "y": "\ud800"})"}) {
    CHECK_FALSE(grammar.accepts(concat({R"({"tool": "t", "path": "a")", rest})));
  }
  CHECK_FALSE(grammar.accepts(R"({"tool": "t"})"));
  CHECK_FALSE(grammar.accepts(R"({"tool": "t", "path": "b"})"));
}

TEST_CASE("a tool with an empty list of properties takes none, and one with no schema takes any", "[grammar]") {
  const Gbnf none(object_grammar(compiled(R"({"type": "object", "properties": {}})")));
  CHECK(none.accepts("{}"));
  CHECK_FALSE(none.accepts(R"({"a": 1})"));
  CHECK(Gbnf(object_grammar(Schema())).accepts(R"({"a": [1, {"b": null}]})"));
}

TEST_CASE("a union at the root keeps the members beside it", "[grammar]") {
  const Gbnf grammar(object_grammar(compiled(R"({"properties": {"a": {"const": 1}, "b": {"const": 2}},
    "anyOf": [{"required": ["a"]}, {"required": ["b"]}]})")));
  CHECK(grammar.accepts(R"({"b": 2})"));
  CHECK(grammar.accepts(R"({"a": 1, "b": 2})"));
  CHECK_FALSE(grammar.accepts("{}"));
}

TEST_CASE("a choice says a common beginning once", "[grammar]") {
  CHECK(Grammar::choice({R"("get_" "a" x)", R"("get_b" y*)", R"("get")"}) == R"(("get" ("" | "_" ("a" x | "b" y*))))");
  CHECK(Grammar::choice({R"("a" | "b")", R"("a"?)"}) == R"(("a"? | ("a" | "b")))");
}

}  // namespace
}  // namespace pipit
