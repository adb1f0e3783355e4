// Generated from bindings/effects/remote.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"
#include "base/view.h"

namespace pipit::given {

struct Answer : View<Answer> {
  using View::View;
  double status(double fallback = 0) const { return number_of(json(), "status", fallback); }
  bool has_status() const { return !member(json(), "status").is_null(); }
  const std::string& body() const { return text_of(json(), "body"); }
  bool has_body() const { return !member(json(), "body").is_null(); }
  double retry_after_ms(double fallback = 0) const { return number_of(json(), "retryAfterMs", fallback); }
  bool has_retry_after_ms() const { return !member(json(), "retryAfterMs").is_null(); }
  const std::string& broken() const { return text_of(json(), "broken"); }
  bool has_broken() const { return !member(json(), "broken").is_null(); }
  const std::string& detail() const { return text_of(json(), "detail"); }
  bool has_detail() const { return !member(json(), "detail").is_null(); }
  double jitter(double fallback = 0) const { return number_of(json(), "jitter", fallback); }
  bool has_jitter() const { return !member(json(), "jitter").is_null(); }
};

struct Server : View<Server> {
  using View::View;
  const std::string& dialect() const { return text_of(json(), "dialect"); }
  const std::string& url() const { return text_of(json(), "url"); }
  const std::string& model() const { return text_of(json(), "model"); }
  bool has_model() const { return !member(json(), "model").is_null(); }
  std::vector<std::string> secrets() const { return texts_of(json(), "secrets"); }
  bool has_secrets() const { return !member(json(), "secrets").is_null(); }
  double max_retries(double fallback = 0) const { return number_of(json(), "maxRetries", fallback); }
  double context_size(double fallback = 0) const { return number_of(json(), "contextSize", fallback); }
  bool has_context_size() const { return !member(json(), "contextSize").is_null(); }
  bool structured(bool fallback = false) const { return flag_of(json(), "structured", fallback); }
  bool has_structured() const { return !member(json(), "structured").is_null(); }
  const Json& body() const { return member(json(), "body"); }
  bool has_body() const { return !member(json(), "body").is_null(); }
  bool probed(bool fallback = false) const { return flag_of(json(), "probed", fallback); }
  bool has_probed() const { return !member(json(), "probed").is_null(); }
  bool reached(bool fallback = false) const { return flag_of(json(), "reached", fallback); }
  bool has_reached() const { return !member(json(), "reached").is_null(); }
  double loaded_context_size(double fallback = 0) const { return number_of(json(), "loadedContextSize", fallback); }
  bool has_loaded_context_size() const { return !member(json(), "loadedContextSize").is_null(); }
  bool adapter(bool fallback = false) const { return flag_of(json(), "adapter", fallback); }
  bool has_adapter() const { return !member(json(), "adapter").is_null(); }
};

struct RemoteProbeInput : View<RemoteProbeInput> {
  using View::View;
  Server server() const { return Server(member(json(), "server")); }
};

struct Outline : View<Outline> {
  using View::View;
  const Json& schema() const { return member(json(), "schema"); }
  bool has_schema() const { return !member(json(), "schema").is_null(); }
  std::vector<std::string> stop() const { return texts_of(json(), "stop"); }
  bool has_stop() const { return !member(json(), "stop").is_null(); }
  double max_tokens(double fallback = 0) const { return number_of(json(), "maxTokens", fallback); }
  bool has_max_tokens() const { return !member(json(), "maxTokens").is_null(); }
  double temperature(double fallback = 0) const { return number_of(json(), "temperature", fallback); }
  bool has_temperature() const { return !member(json(), "temperature").is_null(); }
  double seed(double fallback = 0) const { return number_of(json(), "seed", fallback); }
  bool has_seed() const { return !member(json(), "seed").is_null(); }
  std::vector<std::string> tool_names() const { return texts_of(json(), "toolNames"); }
  bool tools(bool fallback = false) const { return flag_of(json(), "tools", fallback); }
  bool grammar(bool fallback = false) const { return flag_of(json(), "grammar", fallback); }
  bool prefill(bool fallback = false) const { return flag_of(json(), "prefill", fallback); }
  bool opaque(bool fallback = false) const { return flag_of(json(), "opaque", fallback); }
  bool watched(bool fallback = false) const { return flag_of(json(), "watched", fallback); }
};

struct RemoteChatInput : View<RemoteChatInput> {
  using View::View;
  Server server() const { return Server(member(json(), "server")); }
  Outline request() const { return Outline(member(json(), "request")); }
};

struct RemoteEmbedInput : View<RemoteEmbedInput> {
  using View::View;
  Server server() const { return Server(member(json(), "server")); }
  std::vector<std::string> texts() const { return texts_of(json(), "texts"); }
};

}  // namespace pipit::given

namespace pipit::effects {

struct Shape {
  Text api;
  std::optional<Any> names;
  std::optional<Text> author;
  Any stand_ins;
  Json encode() && {
    Object object;
    put(object, "api", api);
    put_or_null(object, "names", names);
    put(object, "author", author);
    put(object, "standIns", stand_ins);
    return object;
  }
};

struct Outgoing {
  Text url;
  std::optional<Text> model;
  std::optional<Any> body;
  std::optional<Text> framing;
  std::optional<Number> timeout;
  std::optional<Shape> shape;
  Json encode() && {
    Object object;
    put(object, "url", url);
    put(object, "model", model);
    put(object, "body", body);
    put(object, "framing", framing);
    put(object, "timeout", timeout);
    put(object, "shape", shape);
    return object;
  }
};

struct Send : Outgoing {
  static constexpr std::string_view kName = "send";
  using Gives = given::Answer;
};

struct Wait {
  static constexpr std::string_view kName = "wait";
  using Gives = given::Any;
  Number milliseconds;
  Json encode() && {
    Object object;
    put(object, "milliseconds", milliseconds);
    return object;
  }
};

}  // namespace pipit::effects

namespace pipit::programs {

inline constexpr std::string_view kRemoteProbe = "remote.probe";
inline constexpr std::string_view kRemoteChat = "remote.chat";
inline constexpr std::string_view kRemoteEmbed = "remote.embed";

}  // namespace pipit::programs
