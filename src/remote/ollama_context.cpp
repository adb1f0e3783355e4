#include "remote/ollama_context.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "remote/request.h"

namespace pipit::remote {
namespace {

/// Ollama's own choice on a small machine leaves an agent too little room. It allocates the whole context when it
/// loads a model, so the model's maximum is too much to ask for.
constexpr int kLeastSize = 8192;

/// The size that the app or the Modelfile sets, or zero.
int stated_size(const Server& server, const Json& shown) {
  const given::Server settings = server.settings();
  int size = int_of(member(settings.body(), "options"), "num_ctx", to_int(settings.context_size()));
  for (const std::string_view line : split(text_of(shown, "parameters"), '\n')) {
    constexpr std::string_view kName = "num_ctx ";
    if (size > 0 || !line.starts_with(kName)) continue;
    const std::string_view digits = trim(line.substr(kName.size()));
    std::from_chars(digits.data(), digits.data() + digits.size(), size);
  }
  return size;
}

/// The size that the model is loaded with, zero when it is not loaded, or nothing when the server does not say.
Task<std::optional<int>> loaded_size(Host& host, const Server& server) {
  const Json running = document_in(*co_await host.perform(effects::Send{question(server.root_url("/api/ps"))}));
  if (!member(running, "models").is_array()) co_return std::nullopt;
  const std::string wanted = to_lower(server.model());
  for (const Json& model : member(running, "models")) {
    const std::string name = to_lower(text_of(model, "name"));
    if (name == wanted || name == concat({wanted, ":latest"})) co_return int_of(model, "context_length", kLeastSize);
  }
  co_return 0;
}

Task<int> servers_size(Host& host, const Server& server) {
  std::optional<int> size = co_await loaded_size(host, server);
  if (size == 0) {
    // A request with no prompt only loads the model.
    Json body = Object().set("model", server.model()).set("stream", false);
    add_extra_members(server, body);
    co_await host.perform(effects::Send{{.url = server.root_url("/api/generate"), .body = effects::Any(body)}});
    size = co_await loaded_size(host, server);
  }
  co_return size.value_or(0);
}

}  // namespace

Task<int> choose_ollama_context(Host& host, const Server& server, const Json& shown) {
  int size = stated_size(server, shown);
  if (size <= 0) {
    if (!shown.is_null()) size = co_await servers_size(host, server);
    size = std::max(size, kLeastSize);
  }
  // Ollama lowers a larger setting to what the model was trained on.
  const Json& info = member(shown, "model_info");
  co_return std::min(size, int_of(info, concat({text_of(info, "general.architecture"), ".context_length"}), size));
}

}  // namespace pipit::remote
