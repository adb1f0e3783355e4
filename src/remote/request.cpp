#include "remote/request.h"

#include <algorithm>

#include "base/text.h"
#include "remote/responses.h"
#include "remote/schema_dialect.h"

namespace pipit::remote {
namespace {

constexpr size_t kMaxNameLength = 64;
constexpr size_t kMaxOpenAiStops = 4;
constexpr int kQuestionTimeoutMs = 10'000;

bool is_refused_in_name(char c) { return !is_letter(c) && !is_digit(c) && c != '-' && c != '_'; }

bool is_acceptable(const std::string& name) {
  return name.size() <= kMaxNameLength && std::ranges::none_of(name, is_refused_in_name);
}

/// Sets a parameter, unless it has no value or the server has refused it.
void offer(const Server& server, Object& body, std::string_view name, const Json& value) {
  if (!value.empty() && !server.refuses(name)) body.set(name, value);
}

Json number_if(bool is_given, Json number) { return is_given ? std::move(number) : Json(); }

void add_sampling(const Server& server, given::Outline request, std::string_view limit_name, Object& body) {
  offer(server, body, limit_name, number_if(request.has_max_tokens(), to_int(request.max_tokens())));
  offer(server, body, "temperature", number_if(request.has_temperature(), request.temperature()));
  offer(server, body, "seed", number_if(request.has_seed(), request.seed()));
  // The reply is searched for every stop, so one that the server never hears of still ends it.
  std::vector<std::string> stops = request.stop();
  if (server.dialect() == Dialect::openai && stops.size() > kMaxOpenAiStops) stops.resize(kMaxOpenAiStops);
  offer(server, body, "stop", text_array(stops));
}

/// A model cannot think first when the start of its reply is fixed.
bool leaves_no_room_to_think(given::Outline request) {
  return request.prefill() || request.grammar() || request.has_schema();
}

bool is_openai_api(const Server& server) {
  return server.dialect() == Dialect::openai || server.dialect() == Dialect::responses;
}

/// A whole reply is less work for both sides. But llama-server and Ollama often run on a CPU, where only a stream
/// tells a slow reply from a dead server, and a constrained reply may have to be cancelled.
bool is_worth_streaming(const Server& server, given::Outline request) {
  return request.watched() || !is_openai_api(server) || is_wrapped(server, request);
}

void add_ollama_members(const Server& server, given::Outline request, Object& body) {
  const Json& schema = request.schema();
  Object options;
  // Ollama's default suits chat. A call is most often right when greedy.
  if (!schema.is_null()) options.set("temperature", 0);
  add_sampling(server, request, "num_predict", options);
  const given::Server settings = server.settings();
  offer(server, options, "num_ctx",
        number_if(settings.has_loaded_context_size(), to_int(settings.loaded_context_size())));
  // Left to itself, Ollama drops the oldest messages of a long prompt and says nothing.
  body.set("options", options).set("truncate", false).set("shift", false);
  if (!schema.is_null()) body.set("format", grammar_schema(schema));
  if (leaves_no_room_to_think(request)) offer(server, body, "think", false);
}

void add_llama_members(given::Outline request, Object& body) {
  // Usage then survives a reply that is stopped early.
  body.set("timings_per_token", true);
  if (request.has_schema()) body.set("json_schema", grammar_schema(request.schema()));
  // The template still lists the tools, but the server adds no grammar of its own.
  if (request.grammar() && request.tools()) body.set("tool_choice", "none");
  if (leaves_no_room_to_think(request)) body.set("chat_template_kwargs", Object().set("enable_thinking", false));
}

void add_openai_members(const Server& server, given::Outline request, Object& body) {
  // Most compatible servers know only the old name, and OpenAI's reasoning models only the new one.
  const bool new_name = server.is_openai_itself() || server.refuses("max_tokens");
  add_sampling(server, request, new_name ? "max_completion_tokens" : "max_tokens", body);
  if (is_worth_streaming(server, request)) offer(server, body, "stream_options", Object().set("include_usage", true));
  if (is_wrapped(server, request)) {
    body.set("response_format",
             Object().set("type", "json_schema").set("json_schema", strict_format(request.schema())));
  }
}

void add_responses_members(const Server& server, given::Outline request, Object& body) {
  offer(server, body, "max_output_tokens", number_if(request.has_max_tokens(), to_int(request.max_tokens())));
  offer(server, body, "temperature", number_if(request.has_temperature(), request.temperature()));
  // The API keeps conversations unless told not to. Without that, reasoning has to travel with the messages.
  body.set("store", false);
  offer(server, body, "include", text_array({"reasoning.encrypted_content"}));
  if (is_wrapped(server, request)) {
    Json format = strict_format(request.schema());
    format["type"] = "json_schema";
    body.set("text", Object().set("format", std::move(format)));
  }
}

}  // namespace

ToolNames::ToolNames(const std::vector<std::string>& names) {
  if (std::ranges::all_of(names, is_acceptable)) return;
  for (const std::string& name : names) originals_[name] = name;
  for (const std::string& name : names) {
    if (is_acceptable(name)) continue;
    std::string stem = name.substr(0, kMaxNameLength);
    std::ranges::replace_if(stem, is_refused_in_name, '_');
    std::string stand_in = stem;
    for (size_t number = stand_ins_.size() + 2; originals_.contains(stand_in); ++number) {
      const std::string suffix = concat({"_", std::to_string(number)});
      stand_in = concat({head(stem, kMaxNameLength - suffix.size()), suffix});
    }
    originals_[stand_in] = name;
    stand_ins_.push_back(text_array({name, stand_in}));
  }
}

std::string ToolNames::original(const std::string& wire_name) const {
  const auto found = originals_.find(wire_name);
  return found == originals_.end() ? wire_name : found->second;
}

bool is_wrapped(const Server& server, given::Outline request) { return is_openai_api(server) && request.has_schema(); }

Json chat_body(const Server& server, given::Outline request) {
  const Dialect dialect = server.dialect();
  Object body;
  if (!server.model().empty()) body.set("model", server.model());
  body.set("stream", is_worth_streaming(server, request));
  if (dialect == Dialect::ollama) {
    add_ollama_members(server, request, body);
  } else if (dialect == Dialect::responses) {
    add_responses_members(server, request, body);
  } else {
    add_openai_members(server, request, body);
  }
  if (dialect == Dialect::llama) add_llama_members(request, body);
  Json result = body;
  add_extra_members(server, result);
  if (dialect == Dialect::responses) rename_for_responses(result);
  return result;
}

effects::Outgoing question(std::string_view url, Json body) {
  return {.url = url, .body = effects::Any(std::move(body)), .timeout = kQuestionTimeoutMs};
}

Json document_in(given::Answer answer) {
  return to_int(answer.status()) == 200 ? parse_json(answer.body()).value_or(Json()) : Json();
}

void add_extra_members(const Server& server, Json& body) {
  const Json& extra = server.settings().body();
  if (extra.is_object()) body.update(extra, true);
}

}  // namespace pipit::remote
