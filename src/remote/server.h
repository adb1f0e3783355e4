#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "effects/remote.h"

namespace pipit::remote {

enum class Dialect { openai, responses, llama, ollama };

/// A server's settings, and what has been learned about it. `Server` in bindings/remote/connection.ts lists the
/// members, and keeps them between requests.
class Server {
 public:
  explicit Server(Json settings) : settings_(std::move(settings)) {}

  given::Server settings() const { return given::Server(settings_); }
  Dialect dialect() const;
  /// Whose form of messages it takes: "chat", "responses" or "ollama".
  std::string_view api() const;
  /// What error messages call it.
  const std::string& name() const { return settings().url(); }
  const std::string& model() const { return settings().model(); }
  /// The address of a route of the OpenAI API, such as "/embeddings".
  std::string api_url(std::string_view route) const;
  /// The address of a route that stands beside that API, such as "/props".
  std::string root_url(std::string_view route) const;

  bool is_openai_itself() const { return name().starts_with("https://api.openai.com/"); }
  /// Whether a library sends its requests, so that no route can be chosen.
  bool is_adapter() const { return settings().adapter(); }
  /// Marks what it sends to be passed back, since no other model or API can read that.
  std::string author() const;

  /// Whether it has refused this parameter or feature, which requests then leave out.
  bool refuses(std::string_view what) const;
  /// Whether it has insisted on this member of an assistant's message.
  bool needs(std::string_view name) const;
  /// What its refusals have cost.
  std::vector<std::string> warnings() const;

  // Lessons for `learn`.
  static Json refusal(std::string_view what, std::string_view warning = "");
  static Json need(std::string_view name);

  void learn(const Json& members) { settings_.update(members, true); }

 private:
  Json settings_;
};

}  // namespace pipit::remote
