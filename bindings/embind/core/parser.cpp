#include <emscripten/bind.h>

#include "base/boundary.h"
#include "base/error.h"
#include "parser/reply.h"
#include "schema/relax.h"

namespace pipit {
namespace {

Json to_json(Reply reply) {
  Json calls = Json::array();
  for (ToolCall& call : reply.calls)
    calls.push_back(Object().set("tool", call.tool).set("args", std::move(call.args)).take());
  const bool is_call = reply.state == Reply::State::call;
  return Object()
      .set("state", is_call                             ? "call"
                    : reply.state == Reply::State::chat ? "chat"
                                                        : "broken")
      .set("calls", std::move(calls))
      .set("text", reply.text)
      .set("thought", reply.thought)
      .set("repairs", reply.repairs)
      .set("hint", reply.hint);
}

std::string parse(const std::string& text, const std::string& tools, bool repair, bool cut_off) {
  return guarded([&] { return to_json(parse_reply(text, read_tools(decode(tools)), {repair, cut_off})); });
}

/// The standard's own verdict, without the stricter rules for arguments. Conformance is measured through this.
std::string check_schema(const std::string& document, const std::string& value) {
  return guarded([&] {
    const Result<Schema> schema = Schema::compile(decode(document));
    if (!schema) fail("invalid-schema", schema.failure().message);
    return text_array(schema->check(decode(value)));
  });
}

/// A tool's schema without what cannot be checked, and a few words on what that was. Any other fault is thrown.
std::string relax_tool(const std::string& definition) {
  return guarded([&] {
    Json tools = Json::array_t(1, decode(definition));
    Json& parameters = tools[0]["parameters"];
    const std::string unchecked = list_some(relax_schema(parameters));
    read_tools(tools);
    return Object().set("parameters", std::move(parameters)).set("unchecked", unchecked).take();
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(parser) {
  emscripten::function("parseReply", &parse);
  emscripten::function("checkSchema", &check_schema);
  emscripten::function("relaxTool", &relax_tool);
}

}  // namespace pipit
