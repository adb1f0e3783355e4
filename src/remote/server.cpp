#include "remote/server.h"

#include "base/text.h"

namespace pipit::remote {
namespace {

std::string_view without_suffix(std::string_view text, std::string_view suffix) {
  return text.ends_with(suffix) ? text.substr(0, text.size() - suffix.size()) : text;
}

/// People often paste the address of the chat route in place of the API's.
std::string_view api_base(std::string_view url) { return without_suffix(url, "/chat/completions"); }

}  // namespace

Dialect Server::dialect() const {
  const std::string& dialect = text_of(settings_, "dialect");
  if (dialect == "ollama") return Dialect::ollama;
  return dialect == "llama" ? Dialect::llama : Dialect::openai;
}

std::string Server::api_url(std::string_view route) const { return concat({api_base(name()), route}); }

std::string Server::root_url(std::string_view route) const {
  const std::string_view base = api_base(name());
  // Under a proxy, "/api" in "/api/v1" is part of the root.
  if (base.ends_with("/v1")) return concat({without_suffix(base, "/v1"), route});
  return concat({dialect() == Dialect::ollama ? without_suffix(base, "/api") : base, route});
}

std::string Server::refusal_key(std::string_view parameter) { return concat({"refuses ", parameter}); }

}  // namespace pipit::remote
