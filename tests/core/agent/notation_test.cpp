#include "prompt/notation.h"

#include <catch2/catch_test_macros.hpp>

#include "parser/reply.h"
#include "prompt/form.h"
#include "schema/gbnf.h"

namespace pipit {
namespace {

const std::vector<Frame>& frames() {
  const Notation::Around xml{">\n", "\n</parameter>"};
  const Notation::Around glm{"</arg_key><arg_value>", "</arg_value>"};
  const Notation::Around gemma{R"(:<|"|>)", R"(<|"|>)"};
  static const std::vector<Frame> all{
      {"<tool_call>", "\n<function=", ">", "\n</function>\n</tool_call>", {false, "\n<parameter=", xml, xml, ""}},
      {"<tool_call>", "", "", "</tool_call>", {false, "<arg_key>", glm, glm, ""}},
      {"<|tool_call>", "call:", "{", "}<tool_call|>", {false, "", {":"}, gemma, ",", false}},
      {"<|tool_call_start|>", "[", "(", ")]<|tool_call_end|>", {false, "", {"="}}},
  };
  return all;
}

Offer offer() {
  return {read_tools(*parse_json(R"([{"name": "dim", "parameters": {"required": ["room"], "properties": {
    "level": {"type": "integer"}, "room": {"type": "string"}, "mood": {"enum": ["calm", 2]},
    "zones": {"type": "array", "items": {"type": "integer"}}, "slow": {"type": "boolean"}}}}])"))};
}

TEST_CASE("a call in any notation fits its grammar, and reads back as itself") {
  Choices choices(8);
  for (const Frame& frame : frames()) {
    const Gbnf grammar(call_grammar(Form(frame), offer()));
    for (int round = 0; round < 25; ++round) {
      std::string room;
      for (int i = 0; i < 4; ++i)
        room += choices.pick({"a", "<", "</", "<|", "\"", "\\", "\n", "7", ",", "}", "</param"});
      ToolCall call{"dim", Object().set("room", room)};
      if (choices.one_in(2)) call.args["slow"] = choices.one_in(2);
      if (choices.one_in(2)) call.args["zones"] = Json::array({1, 2});
      if (choices.one_in(2)) call.args["level"] = choices.below(99);
      if (choices.one_in(2)) call.args["mood"] = "calm";
      const std::string written = write_call(Form(frame), call);
      const Reply reply = parse_reply(written, offer().tools);
      CAPTURE(written, reply.hint);
      CHECK(grammar.accepts(written));
      REQUIRE(reply.calls.size() == 1);
      CHECK(dump(reply.calls.front().args) == dump(call.args));
    }
  }
}

TEST_CASE("a notation's grammar refuses what the schema does, and a text that holds its own end") {
  for (const Frame& frame : frames()) {
    const Gbnf grammar(call_grammar(Form(frame), offer()));
    const auto accepts = [&](const Json& args) { return grammar.accepts(write_call(Form(frame), {"dim", args})); };
    CHECK_FALSE(accepts(Object().set("level", 1)));
    CHECK_FALSE(accepts(Object().set("room", "a").set("level", "high")));
    CHECK_FALSE(accepts(Object().set("room", "a").set("mood", "wild")));
    CHECK_FALSE(accepts(Object().set("room", "a").set("other", 1)));
    if (const auto& text = frame.notation.text) CHECK_FALSE(accepts(Object().set("room", "<" + text->after + "x")));
  }
}

}  // namespace
}  // namespace pipit
