#include "remote/request.h"

#include <algorithm>

#include "base/text.h"
#include "remote/schema_dialect.h"

namespace pipit::remote {
namespace {

constexpr size_t kMaxNameLength = 64;
constexpr size_t kMaxOpenAiStops = 4;

std::string acceptable_name(std::string_view name) {
  std::string result(name.substr(0, kMaxNameLength));
  std::ranges::replace_if(result, [](char c) { return !is_letter(c) && !is_digit(c) && c != '-'; }, '_');
  return result;
}

Json wire_call(const Json& call, Dialect dialect, const ToolNames& names) {
  const std::string& text = text_of(call, "arguments");
  // Servers parse the arguments of earlier calls, and refuse the whole request over a broken one.
  std::optional<Json> arguments = parse_json(text);
  const bool usable = arguments && arguments->is_object();
  Object function;
  function.set("name", names.on_wire(text_of(call, "name")));
  if (dialect == Dialect::ollama) {
    function.set("arguments", usable ? std::move(*arguments) : Json::object());
  } else {
    function.set("arguments", usable ? std::string_view(text) : "{}");
  }
  return Object().set("id", text_of(call, "id")).set("type", "function").set("function", function);
}

Json wire_message(const Json& message, Dialect dialect, const ToolNames& names) {
  Json result = Object().set("role", text_of(message, "role")).set("content", text_of(message, "content"));
  for (const Json& call : member(message, "toolCalls")) result["tool_calls"].push_back(wire_call(call, dialect, names));
  if (text_of(message, "role") == "tool") {
    result["tool_call_id"] = text_of(message, "toolCallId");
    if (dialect == Dialect::ollama) result["tool_name"] = names.on_wire(text_of(message, "toolName"));
  }
  return result;
}

Json wire_messages(const Json& request, Dialect dialect, const ToolNames& names) {
  Json messages = Json::array();
  for (const Json& message : member(request, "messages")) messages.push_back(wire_message(message, dialect, names));
  const std::string& prefill = text_of(request, "prefill");
  if (!prefill.empty()) messages.push_back(Object().set("role", "assistant").set("content", prefill));
  return messages;
}

Json wire_tools(const Json& tools, const ToolNames& names) {
  Json result;
  for (const Json& tool : tools) {
    Json parameters = member(tool, "parameters").is_object() ? member(tool, "parameters") : Json::object();
    parameters.erase("$schema");
    parameters["type"] = "object";
    if (member(parameters, "properties").is_null()) parameters["properties"] = Json::object();
    Object function;
    function.set("name", names.on_wire(text_of(tool, "name")))
        .set("description", text_of(tool, "description"))
        .set("parameters", std::move(parameters));
    result.push_back(Object().set("type", "function").set("function", function));
  }
  return result;
}

/// Sets a parameter, unless it has no value or the server has refused it.
void offer(const Server& server, Object& body, std::string_view name, const Json& value) {
  if (!value.empty() && !server.refuses(name)) body.set(name, value);
}

void add_sampling(const Server& server, const Json& request, std::string_view limit_name, Object& body) {
  offer(server, body, limit_name, member(request, "maxTokens"));
  offer(server, body, "temperature", member(request, "temperature"));
  offer(server, body, "seed", member(request, "seed"));
  // The reply is searched for every stop, so one that the server never hears of still ends it.
  std::vector<std::string> stops = texts_of(request, "stop");
  if (server.dialect() == Dialect::openai && stops.size() > kMaxOpenAiStops) stops.resize(kMaxOpenAiStops);
  offer(server, body, "stop", text_array(stops));
}

/// A model cannot think first when the start of its reply is fixed.
bool leaves_no_room_to_think(const Json& request) {
  return !text_of(request, "prefill").empty() || !text_of(request, "grammar").empty() ||
         !member(request, "schema").is_null();
}

void add_ollama_members(const Server& server, const Json& request, Object& body) {
  const Json& schema = member(request, "schema");
  Object options;
  // Ollama's default suits chat. A call is most often right when greedy.
  if (!schema.is_null()) options.set("temperature", 0);
  add_sampling(server, request, "num_predict", options);
  offer(server, options, "num_ctx", member(server.settings(), "loadedContextSize"));
  // Left to itself, Ollama drops the oldest messages of a long prompt and says nothing.
  body.set("options", options).set("truncate", false).set("shift", false);
  if (!schema.is_null()) body.set("format", grammar_schema(schema));
  if (leaves_no_room_to_think(request)) body.set("think", false);
}

void add_llama_members(const Json& request, Object& body) {
  // Usage then survives a reply that is stopped early.
  body.set("timings_per_token", true);
  if (!member(request, "schema").is_null()) body.set("json_schema", grammar_schema(member(request, "schema")));
  if (!text_of(request, "grammar").empty()) {
    body.set("grammar", text_of(request, "grammar"));
    // The template still lists the tools, but the server adds no grammar of its own.
    if (!member(request, "tools").empty()) body.set("tool_choice", "none");
  }
  if (leaves_no_room_to_think(request)) body.set("chat_template_kwargs", Object().set("enable_thinking", false));
}

void add_openai_members(const Server& server, const Json& request, Object& body) {
  // Most compatible servers know only the old name, and OpenAI's reasoning models only the new one.
  const bool new_name = server.is_openai_itself() || server.refuses("max_tokens");
  add_sampling(server, request, new_name ? "max_completion_tokens" : "max_tokens", body);
  offer(server, body, "stream_options", Object().set("include_usage", true));
  if (is_wrapped(server, request)) {
    body.set("response_format",
             Object().set("type", "json_schema").set("json_schema", strict_format(member(request, "schema"))));
  }
}

}  // namespace

ToolNames::ToolNames(const Json& tools) {
  std::vector<std::string> refused;
  for (const Json& tool : tools) {
    const std::string& name = text_of(tool, "name");
    if (acceptable_name(name) != name) refused.push_back(name);
  }
  if (refused.empty()) return;
  for (const Json& tool : tools) originals_[text_of(tool, "name")] = text_of(tool, "name");
  for (const std::string& name : refused) {
    std::string stand_in = acceptable_name(name);
    for (size_t number = stand_ins_.size() + 2; originals_.contains(stand_in); ++number) {
      const std::string suffix = concat({"_", std::to_string(number)});
      stand_in = concat({head(acceptable_name(name), kMaxNameLength - suffix.size()), suffix});
    }
    originals_[stand_in] = name;
    stand_ins_[name] = stand_in;
  }
}

std::string ToolNames::on_wire(const std::string& name) const {
  const auto found = stand_ins_.find(name);
  return found == stand_ins_.end() ? acceptable_name(name) : found->second;
}

std::string ToolNames::original(const std::string& wire_name) const {
  const auto found = originals_.find(wire_name);
  return found == originals_.end() ? wire_name : found->second;
}

bool is_wrapped(const Server& server, const Json& request) {
  return server.dialect() == Dialect::openai && !member(request, "schema").is_null();
}

Json chat_body(const Server& server, const Json& request, const ToolNames& names) {
  const Dialect dialect = server.dialect();
  Object body;
  if (!server.model().empty()) body.set("model", server.model());
  body.set("stream", true);
  if (dialect == Dialect::ollama) {
    add_ollama_members(server, request, body);
  } else {
    add_openai_members(server, request, body);
  }
  if (dialect == Dialect::llama) add_llama_members(request, body);
  if (!member(request, "tools").empty()) body.set("tools", wire_tools(member(request, "tools"), names));
  Json result = body.set("messages", wire_messages(request, dialect, names));
  add_extra_members(server, result);
  return result;
}

void add_extra_members(const Server& server, Json& body) {
  const Json& extra = member(server.settings(), "body");
  if (extra.is_object()) body.update(extra, true);
}

}  // namespace pipit::remote
