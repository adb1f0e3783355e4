#include <algorithm>

#include "base/text.h"
#include "effects/remote_output.h"
#include "remote/fault.h"
#include "remote/ollama_context.h"
#include "remote/programs.h"
#include "remote/request.h"
#include "schema/values.h"

namespace pipit::remote {
namespace {

/// How Ollama's web framework answers an unknown route.
constexpr std::string_view kOllamaNotFound = "404 page not found";

events::ServerNews read_ollama(const Server& server, const Json& shown, int size) {
  const Json& capabilities = member(shown, "capabilities");
  return {.server = results::PartialServer{.dialect = "ollama", .loaded_context_size = size},
          .traits = results::ModelTraits{.schema = server.settings().structured(true),
                                         .native_tools = capabilities.empty() || lists_text(capabilities, "tools"),
                                         .context_size = size}};
}

events::ServerNews read_llama(const Server& server, const Json& props) {
  const int size = int_of(member(props, "default_generation_settings"), "n_ctx");
  results::ModelTraits traits{.grammar = server.settings().structured(true),
                              .schema = false,
                              .native_tools = flag_of(member(props, "chat_template_caps"), "supports_tool_calls"),
                              .chat_template = text_of(props, "chat_template")};
  if (size > 0) traits.context_size = std::min(size, to_int(server.settings().context_size(size)));
  if (server.model().empty()) traits.name = text_of(props, "model_alias");
  return {.server = results::PartialServer{.dialect = "llama"}, .traits = std::move(traits)};
}

/// Whether asking again could bring a better answer. Once a chat has worked, the server is as it will stay.
bool may_answer_later(const Server& server, given::Answer answer) {
  const int status = to_int(answer.status());
  const bool passing = !answer.broken().empty() || status == 429 || status >= 500;
  const bool model_missing = status == 404 && answer.body().contains("model");
  return (passing || model_missing) && !server.settings().reached();
}

effects::Outgoing ask_ollama(const Server& server) {
  return question(server.root_url("/api/show"), Object().set("model", server.model()));
}

effects::Outgoing ask_llama(const Server& server) {
  effects::Outgoing request = question(server.root_url("/props"));
  // A llama-server that routes to several models describes the one that is named.
  request.model = server.model();
  return request;
}

Task<events::ServerNews> conclude(Host& host, const Server& server, given::Answer answer) {
  const Json document = document_in(answer);
  events::ServerNews found{.server = results::PartialServer()};
  if (member(document, "default_generation_settings").is_object()) {
    found = read_llama(server, document);
  } else if (server.dialect() == Dialect::ollama || member(document, "model_info").is_object()) {
    const int size = co_await choose_ollama_context(host, server, document);
    found = read_ollama(server, document, size);
  }
  found.server->probed = !may_answer_later(server, answer);
  co_return found;
}

}  // namespace

Task<Json> probe(Host& host, Json input) {
  const Server server(given::RemoteProbeInput(input).server().json());
  bool ollama = server.dialect() == Dialect::ollama;
  OutcomeOf<given::Answer> answer;
  for (Retries retries(server); !server.is_openai_itself() && server.dialect() != Dialect::responses;) {
    answer = co_await host.perform(effects::Send{ollama ? ask_ollama(server) : ask_llama(server)});
    // Ollama's OpenAI routes cut long prompts silently, so its own are used even when `baseURL` names those.
    if (!ollama && trim(answer->body()) == kOllamaNotFound) {
      ollama = true;
      continue;
    }
    if (to_int(answer->status()) != 503) break;
    const Fault fault = classify(server, *answer);
    const std::optional<double> delay = retries.delay_after(fault, *answer);
    if (fault.retry != Fault::Retry::loading || !delay) break;
    co_await host.perform(effects::Wait{*delay});
  }
  host.emit(co_await conclude(host, server, *answer));
  co_return Json();
}

}  // namespace pipit::remote
