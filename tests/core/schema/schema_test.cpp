#include "schema/schema.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "base/error.h"
#include "base/text.h"
#include "schema/tool.h"
#include "test_data.h"

namespace pipit {
namespace {

using Catch::Matchers::ContainsSubstring;

/// JSON written with single quotes, which keeps the tables below readable.
Json json(std::string_view text) { return parse_json(replace_all(text, "'", "\"")).value(); }

Schema compiled(std::string_view text) {
  // Enough of an engine to show that patterns reach it. The package's tests use the real one.
  set_pattern_engine([](const std::string& pattern, const std::string& subject) {
    return pattern == "(" ? std::nullopt : std::optional(subject.contains(pattern));
  });
  const Result<Schema> schema = Schema::compile(json(text));
  if (!schema) throw Error("invalid-schema", schema.failure().message);
  return *schema;
}

std::string single_quoted(const std::vector<std::string>& sentences) {
  return replace_all(join(sentences, " "), "\"", "'");
}

TEST_CASE("each keyword accepts what it should, and names what it does not", "[schema]") {
  const std::vector<Json> cases = read_test_lines("schemas.jsonl");
  REQUIRE(cases.size() > 30);
  for (const Json& item : cases) {
    CAPTURE(dump(item));
    const Schema schema = compiled(dump(member(item, "schema")));
    CHECK(schema.check(member(item, "valid")).empty());
    CHECK_THAT(join(schema.check(member(item, "invalid")), " "), ContainsSubstring(text_of(item, "fault")));
  }
}

TEST_CASE("an argument must be declared somewhere, unless the schema is open", "[schema]") {
  struct Case {
    std::string_view schema, valid, invalid;
  };
  const std::vector<Case> cases{
      {"{'properties':{}}", "{}", "{'z':1}"},
      {"{'properties':{'a':{}},'required':['b']}", "{'a':1,'b':1}", "{'b':1,'z':1}"},
      {"{'allOf':[{'properties':{'a':{}}},{'properties':{'b':{}}}]}", "{'a':1,'b':1}", "{'z':1}"},
      {"{'properties':{'o':{'properties':{'a':{}}},'free':{'properties':{}}}}", "{'free':{'z':1}}", "{'o':{'z':1}}"},
      {"{'properties':{'o':{'properties':{'a':{}}}},'additionalProperties':true}", "{'z':1}", "{'o':{'z':1}}"},
      {"{'properties':{'o':{'anyOf':[{'properties':{'a':{}},'type':'object'},{'type':'null'}]}}}", "{'o':{'a':1}}",
       "{'o':{'z':1}}"},
  };
  for (const Case& item : cases) {
    CAPTURE(item.schema);
    const Schema schema = compiled(item.schema);
    CHECK(schema.check_arguments(json(item.valid)).empty());
    CHECK(schema.check(json(item.invalid)).empty());
    CHECK_THAT(single_quoted(schema.check_arguments(json(item.invalid))), ContainsSubstring("z' is not a known name"));
  }
  CHECK(Schema().check_arguments(json("{'z':1}")).empty());
}

TEST_CASE("coercion changes a value only when it has one reading", "[schema]") {
  struct Change {
    std::string_view schema, before, after;
  };
  const std::vector<Change> changes{
      {"{'type':'number'}", "' 2.5 '", "2.5"},
      {"{'type':'integer'}", "'007'", "'007'"},
      {"{'type':'integer'}", "'123456789012345678901234'", "'123456789012345678901234'"},
      {"{'type':'boolean'}", "'yes'", "'yes'"},
      {"{'type':'boolean'}", "1", "1"},
      {"{'type':['string','integer']}", "'3'", "'3'"},
      {"{'type':['integer','null']}", "'None'", "null"},
      {"{'anyOf':[{'type':'integer'},{'type':'null'}]}", "'3'", "3"},
      {"{'anyOf':[{'type':'integer'},{'type':'array'}]}", "'3'", "'3'"},
      {"{'type':'array','items':{'type':'integer'}}", "'3'", "[3]"},
      {"{'type':'array','items':{'type':'array'}}", "3", "[3]"},
      {"{'type':'array'}", "''", "''"},
      {"{'enum':['On','off']}", "'on'", "'On'"},
      {"{'enum':['mb','Mb']}", "'MB'", "'MB'"},
      {"{'enum':[1,2]}", "'2'", "2"},
      {"{'properties':{'a_b':{}}}", "{'aB':1,'a_b':2}", "{'aB':1,'a_b':2}"},
      {"{'properties':{'a_b':{}},'additionalProperties':true,'required':['c']}", "{'aB':1}", "{'aB':1}"},
      {"{'items':{'$ref':'#/$defs/o'},'$defs':{'o':{'properties':{'n':{'type':'integer'}}}}}", "[{'n':null},{'N':'1'}]",
       "[{},{'n':1}]"},
  };
  for (const Change& change : changes) {
    CAPTURE(change.schema, change.before);
    Json value = json(change.before);
    CHECK(compiled(change.schema).coerce(value).empty() == (change.before == change.after));
    CHECK(dump(value) == dump(json(change.after)));
  }
}

TEST_CASE("a schema that cannot be honoured is refused, with its place", "[schema]") {
  const std::vector<std::pair<std::string_view, std::string>> refusals{
      {"{'properties':{'a':{'maxlength':3}}}", R"(At #/properties/a: "maxlength" is not a keyword)"},
      {"{'$dynamicRef':'#a'}", "not a keyword"},
      {"{'type':'dict'}", "must be string, number"},
      {"{'properties':{'a':'string'}}", "must be an object"},
      {"{'properties':{'a':{'required':true}}}", "a list of property names"},
      {"{'minLength':-1}", "whole number"},
      {"{'multipleOf':0}", "above 0"},
      {"{'anyOf':[]}", "one or more"},
      {"{'pattern':'('}", "regular expression"},
      {"{'patternProperties':{'(':{}}}", "regular expression"},
      {"{'$ref':'other.json'}", "names no schema"},
      {"{'$ref':'#/default','default':{'oops':1}}", "not a keyword"},
      {"{'$ref':'#'}", "back to itself"},
      {"{'$defs':{'a':{'anyOf':[{'$ref':'#/$defs/b'}]},'b':{'not':{'$ref':'#/$defs/a'}}}}", "back to itself"},
  };
  for (const auto& [schema, message] : refusals) CHECK_THROWS_WITH(compiled(schema), ContainsSubstring(message));
}

TEST_CASE("a schema that branches without end gives up instead of hanging", "[schema]") {
  const Schema schema = compiled("{'type':'array','anyOf':[{'items':{'$ref':'#'}},{'items':{'$ref':'#'}}]}");
  Json value = json(std::string(50, '[') + "'x'" + std::string(50, ']'));
  CHECK_THAT(single_quoted(schema.check(value)), ContainsSubstring("too complex"));
}

TEST_CASE("a bad tool is refused by name", "[schema]") {
  const std::vector<std::pair<std::string_view, std::string>> refusals{
      {"{}", "an array"},
      {"[{}]", "needs a name"},
      {"[{'name':'a b'}]", "Rename the tool \"a b\""},
      {"[{'name':'a'},{'name':'a'}]", "Two tools"},
      {"[{'name':'a','description':1}]", "must be a string"},
      {"[{'name':'a','parameters':{'type':'string'}}]", "Arguments are an object"},
      {"[{'name':'a','parameters':{'room':{}}}]", "tool \"a\" is invalid"},
  };
  for (const auto& [tools, message] : refusals) CHECK_THROWS_WITH(read_tools(json(tools)), ContainsSubstring(message));
  CHECK_THROWS_WITH(read_tools(Json(Json::array_t(kMaxTools + 1))), ContainsSubstring("at most 4,096"));
}

}  // namespace
}  // namespace pipit
