#include "actions/action.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "agent/guards.h"
#include "base/machine.h"
#include "base/text.h"
#include "parser/reply.h"
#include "prompt/transcript.h"

using namespace pipit;
using Catch::Matchers::ContainsSubstring;

namespace {

Json tool_definitions() {
  return *parse_json(R"([
    {"name": "get_status", "description": "Report the status."},
    {"name": "note", "parameters": {"type": "object", "required": ["text"],
                                    "properties": {"text": {"type": "string"}, "tool": {"type": "string"}}}}])");
}

/// A run that has been given its tools, and waits for its first reply.
struct StartedRun {
  explicit StartedRun(const char* prompt) {
    const Json callback = Object().set("traits", Object().set("callback", true));
    effect = machine.start(run_action, Object().set("prompt", prompt).set("toolbox", 1).set("model", callback));
    if (type() == "tools") resume(tool_definitions());
  }

  void resume(Json value) { effect = machine.resume({std::move(value)}); }
  void reply(const char* text) { resume(Object().set("text", text)); }
  std::string type() const { return text_of(effect, "type"); }
  std::string input(const char* key) const { return text_of(member(effect, "input"), key); }

  Machine machine;
  Json effect;
};

}  // namespace

TEST_CASE("a broken reply is corrected, then the tool is called") {
  StartedRun run("Is the server up?");
  run.reply("[ACTION: get_stats, ARGS: {}]");
  CHECK_THAT(run.input("prompt"), ContainsSubstring("[System Observation:") && ContainsSubstring("get_stats"));

  run.reply("[ACTION: get_status, ARGS: {}]");
  CHECK(run.type() == "call");
  CHECK(run.input("tool") == "get_status");

  run.resume(Object().set("text", "up"));
  CHECK(run.type() == "done");
  CHECK(run.input("stop") == "action");
}

TEST_CASE("a host's failure ends the run with its code") {
  StartedRun run("Is the server up?");
  run.effect = run.machine.resume({.error = Object().set("code", "timeout").set("message", "Too slow.")});
  CHECK(run.type() == "failed");
  CHECK(run.input("code") == "timeout");
}

TEST_CASE("a run that is dropped while it waits leaks nothing") {
  StartedRun run("Is the server up?");
  run.reply("[ACTION: get_status]");
  CHECK(run.type() == "call");
}

TEST_CASE("a call written in any form reads back as itself") {
  const std::vector<Tool> tools = read_tools(tool_definitions());
  const std::vector<std::string> pieces = {"\"", "\\", "}]",          ": ",           ",", "\n",
                                           "Ж",  "🌍", "[ACTION: x]", "</tool_call>", "a"};
  std::mt19937 random(7);
  for (int round = 0; round < 100; ++round) {
    std::string text;
    for (int i = 0; i < 6; ++i) text += pieces[random() % pieces.size()];
    ToolCall call{"note", Object().set("text", text)};
    if (round % 2 == 0) call.args["tool"] = "hammer";
    for (const Form form : {Form::bracket, Form::json, Form::text, Form::smollm}) {
      const std::string written = write_call(form, call, "why");
      const Reply reply = parse_reply(written, tools);
      INFO(written << " -> " << reply.hint);
      REQUIRE(reply.calls.size() == 1);
      CHECK(CallKey(reply.calls.front()).text == CallKey(call).text);
    }
  }
}

TEST_CASE("shrinking ends, and keeps the task and the latest steps") {
  Transcript transcript{.instructions = "Be careful.", .current = {"the task"}};
  for (int step = 0; step < 50; ++step) {
    const ToolCall call{"note", Object().set("text", std::string(2000, 'a'))};
    transcript.current.exchanges.push_back({call, "", concat({"step ", std::to_string(step), std::string(3000, '.')})});
  }
  int rounds = 0;
  while (shrink(transcript, 5000)) REQUIRE(++rounds < 100);

  const Messages messages = render(transcript, "", {});
  CHECK(estimate_tokens(messages) < 700);
  CHECK(messages[1].content == "the task");
  CHECK_THAT(messages.back().content, ContainsSubstring("step 49"));
}

TEST_CASE("a call may repeat only after something else has changed") {
  const CallKey read(ToolCall{"read", Object().set("path", "a")});
  const CallKey edit(ToolCall{"edit", Object().set("path", "a")});
  Guards guards;
  guards.record(read, false, false);
  CHECK_FALSE(guards.refusal(read, false).empty());
  CHECK(guards.refusal(read, true).empty());

  guards.record(edit, false, true);
  CHECK(guards.refusal(read, false).empty());
  CHECK_FALSE(guards.refusal(edit, false).empty());
}
