#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "base/text.h"
#include "remote/assembler.h"
#include "remote/fault.h"
#include "remote/schema_dialect.h"

using namespace pipit;
using namespace pipit::remote;

namespace {

Json json(std::string_view text) { return parse_json(text).value(); }

Server server_of(std::string_view dialect) {
  return Server(Object().set("dialect", dialect).set("url", "http://host/v1").set("maxRetries", 2));
}

std::string text_chunk(std::string_view text) { return dump(Object().set("delta", Object().set("content", text))); }

/// The calls that these pieces make, as "name arguments" lines.
std::string assembled(std::initializer_list<std::string_view> pieces, std::string_view finish = "tool_calls") {
  const Json request;
  const ToolNames names({});
  Assembler assembler(given::Outline{request}, names, false);
  for (const std::string_view piece : pieces) {
    assembler.push(concat({R"({"choices":[{"delta":{"tool_calls":[)", piece, "]}}]}"}));
  }
  REQUIRE_FALSE(assembler.is_complete());
  assembler.push(concat({R"({"choices":[{"finish_reason":")", finish, R"("}]})"}));
  const Json reply = assembler.reply("");
  std::string lines;
  for (const Json& call : member(reply, "toolCalls")) {
    lines += concat({text_of(call, "name"), " ", text_of(call, "arguments"), "\n"});
  }
  return lines;
}

Fault fault_for(int status, std::string_view body, const Asked& asked = {true, true, true}) {
  const Json answer = Object().set("status", status).set("body", body);
  return classify(server_of("openai"), given::Answer(answer), asked);
}

constexpr std::string_view kCalls = R"({"$defs": {"spot": {"type": "object", "properties": {"x": {"type": "number"}}}},
  "anyOf": [
    {"type": "object", "required": ["tool", "note"], "properties": {"tool": {"const": "clear"},
      "note": {"type": ["string", "null"]}, "level": {"type": "integer"}}},
    {"type": "object", "required": ["tool"], "properties": {"tool": {"const": "dim"},
      "note": {"type": "string", "pattern": "a+", "maxLength": 2000},
      "spots": {"type": "array", "maxItems": 3, "uniqueItems": true, "items": {"$ref": "#/$defs/spot"}}}}]})";

}  // namespace

TEST_CASE("pieces of calls are joined however a server marks them") {
  const std::string both = "a {\"x\":1}\nb {}\n";
  CHECK(assembled({R"({"index":0,"id":"1","function":{"name":"a","arguments":"{\"x\""}})",
                   R"({"index":1,"id":"2","function":{"name":"b"}})",
                   R"({"index":0,"function":{"arguments":":1}"}})"}) == both);
  CHECK(assembled({R"({"id":"1","function":{"name":"a","arguments":"{\"x\""}})", R"({"function":{"arguments":":1}"}})",
                   R"({"id":"2","function":{"arguments":"{"}})",
                   R"({"id":"2","function":{"name":"b","arguments":"}"}})"}) == both);
  CHECK(assembled({R"({"index":0,"id":"1","function":{"name":"a","arguments":"{\"x\":1}"}})",
                   R"({"index":0,"id":"2","function":{"name":"b","arguments":"{}"}})"}) == both);
  CHECK(assembled({R"({"index":0,"function":{"name":"a","arguments":"{\"x\":"}})",
                   R"({"index":0,"function":{"name":"a","arguments":"1}"}})"}) == "a {\"x\":1}\n");
  CHECK(assembled({R"({"function":{"name":"a","arguments":{"x":1}}})",
                   R"({"function":{"name":"a","arguments":{"x":2}}})"}) == "a {\"x\":1}\na {\"x\":2}\n");
}

TEST_CASE("arguments that are not plain fragments are read only where they have one reading") {
  const auto calls_in = [](std::initializer_list<std::string_view> pieces) {
    StreamedArguments arguments;
    for (const std::string_view piece : pieces) arguments.add(replace_all(piece, "'", "\""));
    return replace_all(join(arguments.calls(), " | "), "\"", "'");
  };
  CHECK(calls_in({"{}", "{'a':", "'}{'}"}) == "{'a':'}{'}");
  CHECK(calls_in({"{}", "{'a", "{'a':'O", "{'a':'Oslo'}"}) == "{'a':'Oslo'}");
  CHECK(calls_in({"{'a':", "1}", "{'a':1}"}) == "{'a':1}");
  CHECK(calls_in({"{'a':1}", "{'a':1,'b':2}"}) == "{'a':1,'b':2}");
  CHECK(calls_in({"{'a':", "{'a':1}", "}"}) == "{'a':{'a':1}}");
  CHECK(calls_in({"{'a':'Oslo'}{'a':'Rome'}"}) == "{'a':'Oslo'} | {'a':'Rome'}");
  for (const char* doubtful : {"{'a':'Os'}{'a':'Oslo'}", "{'a':1}{'a':12}", "{'a':1}{'b':2}", "{'a':1}{'a':"}) {
    CHECK(calls_in({doubtful}) == doubtful);
  }
}

TEST_CASE("a call cut off before its arguments does not look like a call with none") {
  CHECK(assembled({R"({"index":0,"function":{"name":"wipe"}})"}, "length") == "wipe {\n");
}

TEST_CASE("a stop ends the text wherever the pieces break, and no part of it is shown") {
  const Json request = json(R"({"stop": ["\nObservation:", "终止"]})");
  const ToolNames names({});
  std::mt19937 random(GENERATE(1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U));
  const std::string_view kept = "Action: a\nObs 终\n";
  const std::string whole = concat({kept, random() % 2 == 0 ? "\nObservation:" : "终止", " made up"});
  Assembler assembler(given::Outline{request}, names, false);
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view piece = head(rest, 3 + random() % 5);
    assembler.push(text_chunk(piece));
    rest.remove_prefix(piece.size());
    REQUIRE(kept.starts_with(assembler.ready()));
  }
  CHECK(assembler.is_complete());
  CHECK(assembler.ready() == kept);
}

TEST_CASE("tool names that a server would refuse get distinct stand-ins") {
  const std::vector<std::string> originals = {
      "a.b", "a_b", "a b", "свет", "окно", std::string(70, 'x'), std::string(71, 'x')};
  const ToolNames names(originals);
  CHECK(names.original("a_b") == "a_b");
  REQUIRE(names.stand_ins().size() == originals.size() - 1);
  for (const Json& pair : names.stand_ins()) {
    const auto wire = pair.at(1).get<std::string>();
    CHECK(wire.size() <= 64);
    CHECK(wire.find_first_not_of("abx_0123456789") == std::string::npos);
    CHECK(names.original(wire) == pair.at(0).get<std::string>());
  }
}

TEST_CASE("strict mode gets an object at the root, with every property required") {
  const Json format = strict_format(json(kCalls));
  CHECK(flag_of(format, "strict"));
  const Json& schema = member(format, "schema");
  CHECK(dump(member(member(schema, "$defs"), "spot")) ==
        R"({"type":"object","properties":{"x":{"anyOf":[{"type":"number"},{"type":"null"}]}},)"
        R"("additionalProperties":false,"required":["x"]})");
  const Json& dim = member(member(member(schema, "properties"), "reply"), "anyOf").at(1);
  CHECK(dump(member(dim, "required")) == R"(["tool","note","spots"])");
  CHECK(dump(member(member(dim, "properties"), "tool")) == R"({"enum":["dim"],"type":"string"})");
  CHECK_FALSE(dump(format).contains("uniqueItems"));
}

TEST_CASE("a schema that strict mode would narrow is sent as not strict") {
  const char* property = GENERATE("{}", "true", R"({"type":"object"})", R"({"type":"array"})",
                                  R"({"type":"object","additionalProperties":{"type":"string"}})");
  CHECK_FALSE(flag_of(strict_format(json(concat({R"({"properties":{"a":)", property, "}}"}))), "strict"));
}

TEST_CASE("undoing strict mode drops the wrapper, and only the nulls that stood for absent") {
  const Json schema = json(kCalls);
  CHECK(undo_strict_format(R"({"reply":{"tool":"dim","note":null,"spots":[{"x":null},{"x":1}]}})", schema) ==
        R"({"tool":"dim","spots":[{},{"x":1}]})");
  CHECK(undo_strict_format(R"({"reply":{"tool":"clear","note":null,"level":null}})", schema) ==
        R"({"tool":"clear","note":null})");
  CHECK(undo_strict_format("Sorry, no.", schema) == "Sorry, no.");
  CHECK(undo_strict_format(R"({"reply":{"a":null}})", json(R"({"$ref":"#"})")) == R"({"a":null})");
}

TEST_CASE("a server that makes a grammar is spared patterns and long bounds") {
  const std::string schema = dump(grammar_schema(json(kCalls)));
  CHECK(schema.contains(R"("note":{"type":"string"})"));
  CHECK(schema.contains(R"("maxItems":3)"));
}

TEST_CASE("Ollama is told the context size, and not to cut the prompt") {
  Server server = server_of("ollama");
  server.learn(json(R"({"loadedContextSize": 4096, "body": {"options": {"top_k": 5}}})"));
  const Json body = chat_body(server, given::Outline(json(R"({"maxTokens": 7})")));
  CHECK(dump(member(body, "options")) == R"({"num_predict":7,"num_ctx":4096,"top_k":5})");
  CHECK_FALSE(flag_of(body, "truncate", true));
  CHECK_FALSE(flag_of(body, "shift", true));
}

TEST_CASE("a complaint is taken as a rejection only of what it is about") {
  const auto [status, body, code] = GENERATE(table<int, const char*, const char*>({
      {400, R"({"error":{"message":"Invalid schema for response_format 'reply'"}})", "schema-rejected"},
      {400, R"({"error":{"message":"Not with this model","param":"response_format"}})", "schema-rejected"},
      {500, R"({"error":"invalid JSON schema in format"})", "schema-rejected"},
      {422, R"({"detail":[{"loc":["body","response_format"],"msg":"Extra inputs are not permitted"}]})",
       "schema-rejected"},
      {400, R"({"error":"smol:latest does not support tools"})", "tools-rejected"},
      {400, R"({"object":"error","message":"\"auto\" tool choice requires --enable-auto-tool-choice"})",
       "tools-rejected"},
      {404, R"({"error":{"message":"No endpoints found that support tool use."}})", "tools-rejected"},
      {400, R"({"error":{"message":"Assistant response prefill is incompatible with enable_thinking."}})",
       "prefill-rejected"},
      {400, R"({"message":"Expected last role User or Tool but got assistant"})", "prefill-rejected"},
      {400, R"({"error":{"message":"maximum context length is 8 tokens, with the tools and schema"}})",
       "context-overflow"},
      {200, R"({"error":{"code":400,"message":"a","type":"exceed_context_size_error"}})", "context-overflow"},
      {400, R"({"error":{"message":"top_p must be below 1","type":"invalid_request_error"}})", "model-failed"},
      {400, R"({"error":{"message":"Invalid tool call","code":"tool_use_failed"}})", "reply-rejected"},
      {400, R"({"message":"[{'msg': 'Field required', 'input': {'response_format': {}}}]"})", "model-failed"},
      {500, R"({"error":{"message":"database schema is being migrated"}})", "model-failed"},
      {429, R"({"error":{"message":"Too many json_schema requests"}})", "rate-limited"},
      {200, R"({"choices":[{"del)", "stream-cut"},
  }));
  INFO(body);
  CHECK(fault_for(status, body).code == code);
  const std::string unasked = fault_for(status, body, {}).code;
  CHECK((unasked == "reply-rejected" || !unasked.ends_with("-rejected")));
}

TEST_CASE("a key that a server quotes in part is not repeated") {
  const std::string message = fault_for(401, R"({"error":{"message":"Incorrect key: sk-proj-********Zx9Q."}})").message;
  CHECK(message.contains("Incorrect key: [redacted]"));
}

TEST_CASE("retries back off, obey the server, and run out") {
  const Fault busy = fault_for(503, "");
  const Json nothing;
  const given::Answer no_answer(nothing);
  Retries retries(server_of("openai"));
  CHECK(retries.delay_after(busy, no_answer) == 500);
  CHECK(retries.delay_after(busy, given::Answer(json(R"({"jitter": 1})"))) == 750);
  CHECK_FALSE(retries.delay_after(busy, no_answer));
  CHECK(retries.delay_after(fault_for(503, R"({"error":{"message":"Loading model"}})"), no_answer));
  const auto delay_when_asked_for = [](int milliseconds) {
    const Json busy_for = Object().set("status", 503).set("retryAfterMs", milliseconds);
    const given::Answer answer(busy_for);
    return Retries(server_of("openai")).delay_after(classify(server_of("openai"), answer), answer);
  };
  CHECK(delay_when_asked_for(7000) == 7000);
  CHECK_FALSE(delay_when_asked_for(61000));
  CHECK_FALSE(Retries(server_of("openai")).delay_after(fault_for(400, ""), no_answer));
}
