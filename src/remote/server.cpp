#include "remote/server.h"

#include "base/text.h"
#include "schema/values.h"

namespace pipit::remote {
namespace {

constexpr std::string_view kRefuses = "refuses ";
constexpr std::string_view kNeeds = "needs ";

std::string_view without_suffix(std::string_view text, std::string_view suffix) {
  return text.ends_with(suffix) ? text.substr(0, text.size() - suffix.size()) : text;
}

/// People often paste the address of the chat route in place of the API's.
std::string_view api_base(std::string_view url) {
  return without_suffix(without_suffix(url, "/chat/completions"), "/responses");
}

}  // namespace

Dialect Server::dialect() const {
  const std::string& dialect = settings().dialect();
  if (dialect == "ollama") return Dialect::ollama;
  if (dialect == "responses" || name().ends_with("/responses")) return Dialect::responses;
  return dialect == "llama" ? Dialect::llama : Dialect::openai;
}

std::string Server::api_url(std::string_view route) const { return concat({api_base(name()), route}); }

std::string Server::root_url(std::string_view route) const {
  const std::string_view base = api_base(name());
  // Under a proxy, "/api" in "/api/v1" is part of the root.
  if (base.ends_with("/v1")) return concat({without_suffix(base, "/v1"), route});
  return concat({dialect() == Dialect::ollama ? without_suffix(base, "/api") : base, route});
}

std::string_view Server::api() const {
  if (dialect() == Dialect::ollama) return "ollama";
  return dialect() == Dialect::responses ? "responses" : "chat";
}

std::string Server::author() const { return is_adapter() ? name() : concat({api(), " ", model()}); }

bool Server::refuses(std::string_view what) const { return member(settings_, concat({kRefuses, what})).is_string(); }

bool Server::needs(std::string_view name) const { return flag_of(settings_, concat({kNeeds, name})); }

std::vector<std::string> Server::warnings() const {
  std::vector<std::string> warnings;
  for (const auto& [key, warning] : members_of(settings_)) {
    if (key.starts_with(kRefuses) && !as_text(warning).empty()) warnings.push_back(as_text(warning));
  }
  return warnings;
}

Json Server::refusal(std::string_view what, std::string_view warning) {
  return Object().set(concat({kRefuses, what}), warning);
}

Json Server::need(std::string_view name) { return Object().set(concat({kNeeds, name}), true); }

}  // namespace pipit::remote
