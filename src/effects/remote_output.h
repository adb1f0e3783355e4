// Generated from bindings/effects/remote.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"

namespace pipit::results {

struct PartialServer {
  std::optional<effects::Text> dialect;
  std::optional<effects::Text> url;
  std::optional<effects::Text> model;
  std::optional<effects::Texts> secrets;
  std::optional<effects::Number> max_retries;
  std::optional<effects::Number> context_size;
  std::optional<effects::Flag> structured;
  std::optional<effects::Any> body;
  std::optional<effects::Flag> probed;
  std::optional<effects::Flag> reached;
  std::optional<effects::Number> loaded_context_size;
  std::optional<effects::Flag> adapter;
  Json encode() && {
    Object object;
    effects::put(object, "dialect", dialect);
    effects::put(object, "url", url);
    effects::put(object, "model", model);
    effects::put(object, "secrets", secrets);
    effects::put(object, "maxRetries", max_retries);
    effects::put(object, "contextSize", context_size);
    effects::put(object, "structured", structured);
    effects::put(object, "body", body);
    effects::put(object, "probed", probed);
    effects::put(object, "reached", reached);
    effects::put(object, "loadedContextSize", loaded_context_size);
    effects::put(object, "adapter", adapter);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct TemplateSample {
  effects::Text request;
  effects::Text answer;
  effects::Text result;
  effects::Text tool;
  effects::Any args;
  effects::Text asked;
  std::optional<effects::Text> answered;
  std::optional<effects::Text> called;
  Json encode() && {
    Object object;
    effects::put(object, "request", request);
    effects::put(object, "answer", answer);
    effects::put(object, "result", result);
    effects::put(object, "tool", tool);
    effects::put(object, "args", args);
    effects::put(object, "asked", asked);
    effects::put(object, "answered", answered);
    effects::put(object, "called", called);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ModelTraits {
  std::optional<effects::Flag> local;
  std::optional<effects::Flag> strong;
  std::optional<effects::Flag> grammar;
  std::optional<effects::Flag> schema;
  std::optional<effects::Flag> native_tools;
  std::optional<effects::Flag> prefill;
  std::optional<effects::Flag> samples;
  std::optional<effects::Number> context_size;
  std::optional<effects::Text> chat_template;
  std::optional<results::TemplateSample> template_sample;
  std::optional<effects::Text> name;
  Json encode() && {
    Object object;
    effects::put(object, "local", local);
    effects::put(object, "strong", strong);
    effects::put(object, "grammar", grammar);
    effects::put(object, "schema", schema);
    effects::put(object, "nativeTools", native_tools);
    effects::put(object, "prefill", prefill);
    effects::put(object, "samples", samples);
    effects::put(object, "contextSize", context_size);
    effects::put(object, "chatTemplate", chat_template);
    effects::put(object, "templateSample", template_sample);
    effects::put(object, "name", name);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Sample {
  effects::Text text;
  effects::Text finish;
  Json encode() && {
    Object object;
    effects::put(object, "text", text);
    effects::put(object, "finish", finish);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct NativeCall {
  effects::Text id;
  effects::Text name;
  effects::Text arguments;
  Json encode() && {
    Object object;
    effects::put(object, "id", id);
    effects::put(object, "name", name);
    effects::put(object, "arguments", arguments);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct PartialUsage {
  std::optional<effects::Number> prompt_tokens;
  std::optional<effects::Number> cached_tokens;
  std::optional<effects::Number> new_tokens;
  std::optional<effects::Number> prefill_ms;
  std::optional<effects::Number> decode_ms;
  Json encode() && {
    Object object;
    effects::put(object, "promptTokens", prompt_tokens);
    effects::put(object, "cachedTokens", cached_tokens);
    effects::put(object, "newTokens", new_tokens);
    effects::put(object, "prefillMs", prefill_ms);
    effects::put(object, "decodeMs", decode_ms);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct GenerateReply {
  effects::Text text;
  effects::Text finish;
  std::optional<effects::ListOf<results::Sample>> samples;
  std::optional<effects::ListOf<results::NativeCall>> tool_calls;
  std::optional<effects::Text> reasoning;
  std::optional<effects::Text> opaque;
  std::optional<effects::Texts> warnings;
  std::optional<results::PartialUsage> usage;
  Json encode() && {
    Object object;
    effects::put(object, "text", text);
    effects::put(object, "finish", finish);
    effects::put(object, "samples", samples);
    effects::put(object, "toolCalls", tool_calls);
    effects::put(object, "reasoning", reasoning);
    effects::put(object, "opaque", opaque);
    effects::put(object, "warnings", warnings);
    effects::put(object, "usage", usage);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::results

namespace pipit::events {

struct ServerNews {
  std::optional<effects::Text> text;
  std::optional<effects::Flag> ending;
  std::optional<results::PartialServer> server;
  std::optional<effects::Any> lesson;
  std::optional<results::ModelTraits> traits;
  Json encode() && {
    Object object;
    effects::put(object, "text", text);
    effects::put(object, "ending", ending);
    effects::put(object, "server", server);
    effects::put(object, "lesson", lesson);
    effects::put(object, "traits", traits);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::events
