#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "corpus.h"
#include "parser/stream.h"
#include "schema/random.h"

namespace pipit {
namespace {

using Catch::Matchers::ContainsSubstring;
using enum Reply::State;

Reply parse(std::string_view text, ParseOptions options = {}) { return parse_reply(text, corpus_tools(), options); }

Reply parse_native(std::string name, std::string arguments, ParseOptions options = {}) {
  const NativeCall native{std::move(name), std::move(arguments)};
  return parse_native_calls({&native, 1}, corpus_tools(), options);
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

/// Text made of everything that a repair, a marker or a tag could mistake for its own.
std::string awkward_text(Choices& choices) {
  std::string text;
  for (size_t count = choices.below(7); count > 0; --count) {
    text += choices.pick({"\"",
                          "'",
                          "\\",
                          "\\n",
                          "\n",
                          "}",
                          "]",
                          ")",
                          "{",
                          "[",
                          ",",
                          ": ",
                          " ",
                          "a",
                          "True",
                          "12",
                          "/*",
                          "//",
                          "，",
                          "“",
                          "🌍",
                          "```",
                          "<think>",
                          "</think>",
                          "</tool_call>",
                          "<tool_call>",
                          "[ACTION: wipe]",
                          "wipe()",
                          "\nAction: wipe\n",
                          "\nObservation:",
                          "\"tool\": \"wipe\""});
  }
  return text;
}

struct Written {
  Json args;
  std::string text;
  /// Where the arguments end in the text.
  size_t whole_at;
};

Written random_call(Choices& choices) {
  Json ids = Json::array();
  for (size_t count = choices.below(3); count > 0; --count) ids.push_back(choices.below(1000));
  Json meta = Object().set(awkward_text(choices), text_array({awkward_text(choices)}));
  Json args = Object().set("note", awkward_text(choices)).set("meta", meta).set("ids", ids);
  const std::string json = args.dump(choices.one_in(2) ? 1 : -1, ' ', choices.one_in(2));
  const std::string keywords = concat({"note=", dump(args["note"]), ", meta=", dump(meta), ", ids=", dump(ids), ")"});
  const std::vector<std::pair<std::string, std::string>> forms{
      {"[ACTION: tag, ARGS: " + json, "]"},
      {concat({"<tool_call>\n{\"name\": \"tag\", \"arguments\": ", json, "}"}), "\n</tool_call>"},
      {concat({"```json\n{\"arguments\": ", json, ", \"name\": \"tag\"}"}), "\n```"},
      {concat({"{\"thought\": ", dump(awkward_text(choices)), ", \"tool\": \"tag\", ", json.substr(1)}), ""},
      {"[TOOL_CALLS]tag[ARGS]" + json, ""},
      {"[tag(" + keywords, "]"},
      {"tag(" + keywords, ""},
  };
  const auto& [call, ending] = forms[choices.below(forms.size())];
  const std::string start = choices.pick({"", "", "Sure, I will.\n", "<think>wipe()</think>"}) + call;
  return {std::move(args), start + ending, start.size()};
}

ReplyStream::Shown stream(std::string_view text, Choices& choices) {
  ReplyStream reply(corpus_tools());
  ReplyStream::Shown all;
  for (size_t size = 0; !text.empty(); text.remove_prefix(size)) {
    size = std::min(text.size(), 1 + choices.below(5));
    const ReplyStream::Shown shown = reply.push(text.substr(0, size));
    REQUIRE(parse_json(dump(shown.text)) == Json(shown.text));
    all.text += shown.text;
    all.reasoning += shown.reasoning;
  }
  return all;
}

void check_call(const Json& sample, const Reply& reply) {
  CHECK(calls_text(reply) == dump(member(sample, "calls")));
  const std::string& repair = text_of(sample, "repair");
  CHECK(reply.repairs.empty() == repair.empty());
  CHECK_THAT(join(reply.repairs, "; "), ContainsSubstring(repair));
  CHECK(parse(text_of(sample, "text"), {.repair = false}).state == (repair.empty() ? call : broken));
}

TEST_CASE("each reply in the corpus is read as it says", "[parser]") {
  const std::vector<Json> samples = corpus_replies();
  REQUIRE(samples.size() > 100);
  for (const Json& sample : samples) {
    const std::string& text = text_of(sample, "text");
    const Reply reply = parse(text, {.cut_off = flag_of(sample, "cutOff")});
    CAPTURE(text_of(sample, "about"), text, reply.hint, reply.repairs);
    CHECK((reply.state == call ? "call" : reply.state == chat ? "chat" : "broken") == text_of(sample, "state"));
    if (reply.state == call) check_call(sample, reply);
    if (reply.state == chat) CHECK(reply.text == (sample.contains("answer") ? text_of(sample, "answer") : text));
    if (reply.state == broken) CHECK_THAT(reply.hint, ContainsSubstring(text_of(sample, "hint")));
    if (reply.state != call) CHECK(reply.calls.empty());
    if (sample.contains("thought")) CHECK(reply.thought == text_of(sample, "thought"));
  }
}

TEST_CASE("a valid call arrives unchanged and unrepaired", "[parser]") {
  Choices choices(1);
  for (int i = 0; i < 500; ++i) {
    const Written written = random_call(choices);
    const Reply reply = parse(written.text);
    CAPTURE(written.text, reply.hint, reply.repairs);
    REQUIRE(reply.calls.size() == 1);
    REQUIRE(dump(reply.calls[0].args) == dump(written.args));
    REQUIRE(reply.repairs.empty());
  }
}

TEST_CASE("nothing runs until a call's arguments are whole", "[parser]") {
  Choices choices(2);
  for (int i = 0; i < 80; ++i) {
    const Written written = random_call(choices);
    for (size_t size = 0; size < written.whole_at; ++size) {
      const std::string prefix = written.text.substr(0, size);
      CAPTURE(prefix);
      REQUIRE(parse(prefix, {.cut_off = choices.one_in(2)}).calls.empty());
    }
  }
}

TEST_CASE("calls that a server reports are repaired and checked too", "[parser]") {
  CHECK(calls_text(parse_native("status", "")) == R"([{"tool":"status","args":{}}])");
  CHECK(calls_text(parse_native("Dim", "{room: 'den', level: '3', slow: null}")) ==
        R"([{"tool":"dim","args":{"room":"den","level":3}}])");
  CHECK(parse_native("dim", R"("{\"room\": \"den\"}")").state == call);
  CHECK_THAT(parse_native("dim", R"({"room": "de)").hint, ContainsSubstring("cut off"));
  CHECK_THAT(parse_native("status", "", {.cut_off = true}).hint, ContainsSubstring("cut off"));
  CHECK_THAT(parse_native("dim", R"({"room": "a"}{"room": "b"})").hint, ContainsSubstring("the end of the arguments"));
  CHECK_THAT(parse_native("status", "[1]").hint, ContainsSubstring("JSON object"));
  CHECK_THAT(parse_native("nope", "{}").hint, ContainsSubstring("The tools are"));
}

TEST_CASE("each limit is reached, and then named", "[parser]") {
  const auto with_value = [](const std::string& value) { return parse("[ACTION: anything, ARGS: " + value + "]"); };
  const auto nested = [](size_t depth) { return repeated("{\"a\":", depth) + "1" + repeated("}", depth); };
  const auto wide = [](size_t count) { return "{" + repeated("\"a\":1,", count - 1) + "\"b\":1}"; };
  CHECK(with_value(nested(63)).state == call);
  CHECK_THAT(with_value(nested(65)).hint, ContainsSubstring("64 levels"));
  CHECK(with_value(wide(1000)).state == call);
  CHECK_THAT(with_value(wide(1001)).hint, ContainsSubstring("1,000 members"));
  for (const std::string_view one : {"[ACTION: status]", "status()\n"}) {
    CHECK(parse(repeated(one, 128)).calls.size() == 128);
    CHECK_THAT(parse(repeated(one, 129)).hint, ContainsSubstring("128 calls"));
    CHECK_THAT(parse(repeated(one, 140)).hint, ContainsSubstring("128 calls"));
  }
  CHECK_THAT(parse(std::string(kMaxReplyBytes + 1, 'a')).hint, ContainsSubstring("8 MiB"));
}

TEST_CASE("a hint lists only some of many tools, and two that are spelt alike are never guessed between", "[parser]") {
  std::vector<Tool> tools{{"get_user"}, {"getUser"}};
  for (int i = 0; i < 98; ++i) tools.push_back({"tool" + std::to_string(i)});
  CHECK(parse_reply("[ACTION: getUser]", tools).state == call);
  const Reply reply = parse_reply("[ACTION: GetUser]", tools);
  CHECK_THAT(reply.hint, ContainsSubstring("getUser") && ContainsSubstring("and 80 more"));
  CHECK_THAT(parse_reply("[ACTION: a]", {}).hint, ContainsSubstring("No tools are available"));
}

TEST_CASE("a stream never shows part of a call", "[stream]") {
  Choices choices(3);
  for (int i = 0; i < 300; ++i) {
    const Written written = random_call(choices);
    CAPTURE(written.text);
    REQUIRE(std::string_view("Sure, I will.").starts_with(stream(written.text, choices).text));
  }
}

TEST_CASE("a stream shows only the start of the answer, or of the prose beside a call", "[stream]") {
  Choices choices(4);
  for (const Json& sample : corpus_replies()) {
    const std::string& text = text_of(sample, "text");
    const Reply reply = parse(text);
    const std::string shown = stream(text, choices).text;
    CAPTURE(text, shown);
    if (reply.state == chat) CHECK(reply.text.starts_with(shown));
    if (reply.state == call) CHECK(reply.thought.contains(shown));
  }
}

TEST_CASE("a stream keeps up with chat, code and reasoning", "[stream]") {
  Choices choices(5);
  const std::string answer =
      "Try this:\n```js\nif (a[0] < 2) { send({\"b\": [1]}); }\n```\nПривет, 你好。That is all there is to it, my";
  const ReplyStream::Shown shown = stream("<think>Hmm, 你好.</think>\n" + answer + " friend", choices);
  CHECK(shown.text == answer);
  CHECK(shown.reasoning == "Hmm, 你好.");
  CHECK(stream("Thought: Look first.\nAction: status", choices).reasoning == "Look first.");
}

TEST_CASE("a stream knows when its object has closed", "[stream]") {
  ReplyStream reply(corpus_tools());
  reply.push(R"( {"a": {"b": "}\"}"})");
  CHECK_FALSE(reply.has_whole_object());
  reply.push("}\n\n");
  CHECK(reply.has_whole_object());

  ReplyStream prose(corpus_tools());
  prose.push("Use {}");
  CHECK_FALSE(prose.has_whole_object());
}

}  // namespace
}  // namespace pipit
