// Generated from bindings/effects/model.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"
#include "base/view.h"

namespace pipit::given {

struct Sample : View<Sample> {
  using View::View;
  const std::string& text() const { return text_of(json(), "text"); }
  const std::string& finish() const { return text_of(json(), "finish"); }
};

struct NativeCall : View<NativeCall> {
  using View::View;
  const std::string& id() const { return text_of(json(), "id"); }
  const std::string& name() const { return text_of(json(), "name"); }
  const std::string& arguments() const { return text_of(json(), "arguments"); }
};

struct PartialUsage : View<PartialUsage> {
  using View::View;
  double prompt_tokens(double fallback = 0) const { return number_of(json(), "promptTokens", fallback); }
  bool has_prompt_tokens() const { return !member(json(), "promptTokens").is_null(); }
  double cached_tokens(double fallback = 0) const { return number_of(json(), "cachedTokens", fallback); }
  bool has_cached_tokens() const { return !member(json(), "cachedTokens").is_null(); }
  double new_tokens(double fallback = 0) const { return number_of(json(), "newTokens", fallback); }
  bool has_new_tokens() const { return !member(json(), "newTokens").is_null(); }
  double prefill_ms(double fallback = 0) const { return number_of(json(), "prefillMs", fallback); }
  bool has_prefill_ms() const { return !member(json(), "prefillMs").is_null(); }
  double decode_ms(double fallback = 0) const { return number_of(json(), "decodeMs", fallback); }
  bool has_decode_ms() const { return !member(json(), "decodeMs").is_null(); }
};

struct GenerateReply : View<GenerateReply> {
  using View::View;
  const std::string& text() const { return text_of(json(), "text"); }
  const std::string& finish() const { return text_of(json(), "finish"); }
  ListOf<Sample> samples() const { return ListOf<Sample>(member(json(), "samples")); }
  bool has_samples() const { return !member(json(), "samples").is_null(); }
  ListOf<NativeCall> tool_calls() const { return ListOf<NativeCall>(member(json(), "toolCalls")); }
  bool has_tool_calls() const { return !member(json(), "toolCalls").is_null(); }
  const std::string& reasoning() const { return text_of(json(), "reasoning"); }
  bool has_reasoning() const { return !member(json(), "reasoning").is_null(); }
  const std::string& opaque() const { return text_of(json(), "opaque"); }
  bool has_opaque() const { return !member(json(), "opaque").is_null(); }
  std::vector<std::string> warnings() const { return texts_of(json(), "warnings"); }
  bool has_warnings() const { return !member(json(), "warnings").is_null(); }
  PartialUsage usage() const { return PartialUsage(member(json(), "usage")); }
  bool has_usage() const { return !member(json(), "usage").is_null(); }
};

struct ScoreReply : View<ScoreReply> {
  using View::View;
  const Json& logprobs() const { return member(json(), "logprobs"); }
  PartialUsage usage() const { return PartialUsage(member(json(), "usage")); }
  bool has_usage() const { return !member(json(), "usage").is_null(); }
};

struct TemplateSample : View<TemplateSample> {
  using View::View;
  const std::string& request() const { return text_of(json(), "request"); }
  const std::string& answer() const { return text_of(json(), "answer"); }
  const std::string& result() const { return text_of(json(), "result"); }
  const std::string& tool() const { return text_of(json(), "tool"); }
  const Json& args() const { return member(json(), "args"); }
  const std::string& asked() const { return text_of(json(), "asked"); }
  const std::string& answered() const { return text_of(json(), "answered"); }
  bool has_answered() const { return !member(json(), "answered").is_null(); }
  const std::string& called() const { return text_of(json(), "called"); }
  bool has_called() const { return !member(json(), "called").is_null(); }
};

struct KnownTraits : View<KnownTraits> {
  using View::View;
  bool local(bool fallback = false) const { return flag_of(json(), "local", fallback); }
  bool has_local() const { return !member(json(), "local").is_null(); }
  bool strong(bool fallback = false) const { return flag_of(json(), "strong", fallback); }
  bool has_strong() const { return !member(json(), "strong").is_null(); }
  bool grammar(bool fallback = false) const { return flag_of(json(), "grammar", fallback); }
  bool has_grammar() const { return !member(json(), "grammar").is_null(); }
  bool schema(bool fallback = false) const { return flag_of(json(), "schema", fallback); }
  bool has_schema() const { return !member(json(), "schema").is_null(); }
  bool native_tools(bool fallback = false) const { return flag_of(json(), "nativeTools", fallback); }
  bool has_native_tools() const { return !member(json(), "nativeTools").is_null(); }
  bool prefill(bool fallback = false) const { return flag_of(json(), "prefill", fallback); }
  bool has_prefill() const { return !member(json(), "prefill").is_null(); }
  bool samples(bool fallback = false) const { return flag_of(json(), "samples", fallback); }
  bool has_samples() const { return !member(json(), "samples").is_null(); }
  double context_size(double fallback = 0) const { return number_of(json(), "contextSize", fallback); }
  bool has_context_size() const { return !member(json(), "contextSize").is_null(); }
  const std::string& chat_template() const { return text_of(json(), "chatTemplate"); }
  bool has_chat_template() const { return !member(json(), "chatTemplate").is_null(); }
  TemplateSample template_sample() const { return TemplateSample(member(json(), "templateSample")); }
  bool has_template_sample() const { return !member(json(), "templateSample").is_null(); }
  const std::string& name() const { return text_of(json(), "name"); }
  bool has_name() const { return !member(json(), "name").is_null(); }
  bool absent(bool fallback = false) const { return flag_of(json(), "absent", fallback); }
  bool has_absent() const { return !member(json(), "absent").is_null(); }
  bool callback(bool fallback = false) const { return flag_of(json(), "callback", fallback); }
  bool has_callback() const { return !member(json(), "callback").is_null(); }
};

struct ModelSettings : View<ModelSettings> {
  using View::View;
  KnownTraits traits() const { return KnownTraits(member(json(), "traits")); }
  Unchecked format() const { return {"format", member(json(), "format")}; }
  bool has_format() const { return !member(json(), "format").is_null(); }
  const Json& chat_format() const { return member(json(), "chatFormat"); }
  bool has_chat_format() const { return !member(json(), "chatFormat").is_null(); }
  bool prefill(bool fallback = false) const { return flag_of(json(), "prefill", fallback); }
  bool has_prefill() const { return !member(json(), "prefill").is_null(); }
  bool repair(bool fallback = false) const { return flag_of(json(), "repair", fallback); }
  bool has_repair() const { return !member(json(), "repair").is_null(); }
  Unchecked max_retries() const { return {"maxRetries", member(json(), "maxRetries")}; }
  bool has_max_retries() const { return !member(json(), "maxRetries").is_null(); }
  Unchecked max_tokens() const { return {"maxTokens", member(json(), "maxTokens")}; }
  bool has_max_tokens() const { return !member(json(), "maxTokens").is_null(); }
  Unchecked temperature() const { return {"temperature", member(json(), "temperature")}; }
  bool has_temperature() const { return !member(json(), "temperature").is_null(); }
  Unchecked context_size() const { return {"contextSize", member(json(), "contextSize")}; }
  bool has_context_size() const { return !member(json(), "contextSize").is_null(); }
  bool streaming(bool fallback = false) const { return flag_of(json(), "streaming", fallback); }
  bool is_fallback(bool fallback = false) const { return flag_of(json(), "isFallback", fallback); }
  bool has_is_fallback() const { return !member(json(), "isFallback").is_null(); }
  bool lazy(bool fallback = false) const { return flag_of(json(), "lazy", fallback); }
  bool has_lazy() const { return !member(json(), "lazy").is_null(); }
};

struct LoadModelOutcome : View<LoadModelOutcome> {
  using View::View;
  ModelSettings model() const { return ModelSettings(member(json(), "model")); }
  bool has_model() const { return !member(json(), "model").is_null(); }
  const std::string& warning() const { return text_of(json(), "warning"); }
  bool has_warning() const { return !member(json(), "warning").is_null(); }
};

struct LoopInput : View<LoopInput> {
  using View::View;
  ModelSettings model() const { return ModelSettings(member(json(), "model")); }
  Unchecked max_steps() const { return {"maxSteps", member(json(), "maxSteps")}; }
  bool has_max_steps() const { return !member(json(), "maxSteps").is_null(); }
};

}  // namespace pipit::given

namespace pipit::effects {

struct NativeCall {
  Text id;
  Text name;
  Text arguments;
  Json encode() && {
    Object object;
    put(object, "id", id);
    put(object, "name", name);
    put(object, "arguments", arguments);
    return object;
  }
};

struct Message {
  Text role;
  Text content;
  std::optional<ListOf<NativeCall>> tool_calls;
  std::optional<Text> tool_call_id;
  std::optional<Text> tool_name;
  std::optional<Text> opaque;
  Json encode() && {
    Object object;
    put(object, "role", role);
    put(object, "content", content);
    put(object, "toolCalls", tool_calls);
    put(object, "toolCallId", tool_call_id);
    put(object, "toolName", tool_name);
    put(object, "opaque", opaque);
    return object;
  }
};

struct ModelRequest {
  std::optional<Text> prefill;
  std::optional<Text> grammar;
  std::optional<Any> schema;
  std::optional<Texts> stop;
  std::optional<Number> max_tokens;
  std::optional<Number> temperature;
  std::optional<Number> seed;
  std::optional<Texts> drafts;
  std::optional<Texts> outline;
  std::optional<Number> samples;
  std::optional<Flag> likely_tokens_only;
  std::optional<Text> prompt;
  std::optional<ListOf<Message>> messages;
  std::optional<Number> kept_messages;
  std::optional<Texts> tool_names;
  std::optional<Any> tools;
  std::optional<Flag> watched;
  std::optional<Flag> to_fallback;
  Json encode() && {
    Object object;
    put(object, "prefill", prefill);
    put(object, "grammar", grammar);
    put(object, "schema", schema);
    put(object, "stop", stop);
    put(object, "maxTokens", max_tokens);
    put(object, "temperature", temperature);
    put(object, "seed", seed);
    put(object, "drafts", drafts);
    put(object, "outline", outline);
    put(object, "samples", samples);
    put(object, "likelyTokensOnly", likely_tokens_only);
    put(object, "prompt", prompt);
    put(object, "messages", messages);
    put(object, "keptMessages", kept_messages);
    put(object, "toolNames", tool_names);
    put(object, "tools", tools);
    put(object, "watched", watched);
    put(object, "toFallback", to_fallback);
    return object;
  }
};

struct Generate : ModelRequest {
  static constexpr std::string_view kName = "generate";
  using Gives = given::GenerateReply;
};

struct Score {
  static constexpr std::string_view kName = "score";
  using Gives = given::ScoreReply;
  ModelRequest request;
  Texts candidates;
  Flag first_token_only;
  Flag constant;
  Json encode() && {
    Object object;
    put(object, "request", request);
    put(object, "candidates", candidates);
    put(object, "firstTokenOnly", first_token_only);
    put(object, "constant", constant);
    return object;
  }
};

struct Fallback {
  static constexpr std::string_view kName = "fallback";
  using Gives = given::ModelSettings;
  Flag streaming;
  Json encode() && {
    Object object;
    put(object, "streaming", streaming);
    return object;
  }
};

struct LoadModel {
  static constexpr std::string_view kName = "load-model";
  using Gives = given::LoadModelOutcome;
  Flag may_download;
  Json encode() && {
    Object object;
    put(object, "mayDownload", may_download);
    return object;
  }
};

}  // namespace pipit::effects
