#pragma once

#include <string>
#include <string_view>

#include "base/json.h"

namespace pipit::remote {

enum class Dialect { openai, llama, ollama };

/// A server's settings, and what has been learned about it. `Server` in bindings/remote/connection.ts lists the
/// members, and keeps them between requests.
class Server {
 public:
  explicit Server(Json settings) : settings_(std::move(settings)) {}

  const Json& settings() const { return settings_; }
  Dialect dialect() const;
  /// What error messages call it.
  const std::string& name() const { return text_of(settings_, "url"); }
  const std::string& model() const { return text_of(settings_, "model"); }
  /// The address of a route of the OpenAI API, such as "/embeddings".
  std::string api_url(std::string_view route) const;
  /// The address of a route that stands beside that API, such as "/props".
  std::string root_url(std::string_view route) const;

  bool is_openai_itself() const { return name().starts_with("https://api.openai.com/"); }
  /// Whether it has refused this optional parameter, which requests then leave out.
  bool refuses(std::string_view parameter) const { return flag_of(settings_, refusal_key(parameter)); }
  static std::string refusal_key(std::string_view parameter);

  void set(const std::string& key, Json value) { settings_[key] = std::move(value); }

 private:
  Json settings_;
};

}  // namespace pipit::remote
