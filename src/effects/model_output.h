// Generated from bindings/effects/model.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"

namespace pipit::results {

struct Recalled {
  effects::Text prompt;
  std::optional<effects::Text> tool;
  std::optional<effects::Any> args;
  effects::Number score;
  Json encode() && {
    Object object;
    effects::put(object, "prompt", prompt);
    effects::put_or_null(object, "tool", tool);
    effects::put_or_null(object, "args", args);
    effects::put(object, "score", score);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ExplanationPartsItem {
  effects::Text text;
  effects::Text kind;
  effects::Number probability;
  Json encode() && {
    Object object;
    effects::put(object, "text", text);
    effects::put(object, "kind", kind);
    effects::put(object, "probability", probability);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ExplanationMentionsItem {
  effects::Text text;
  effects::Text kind;
  Json encode() && {
    Object object;
    effects::put(object, "text", text);
    effects::put(object, "kind", kind);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ExplanationAlternativesItem {
  effects::Text tool;
  effects::Number probability;
  Json encode() && {
    Object object;
    effects::put(object, "tool", tool);
    effects::put(object, "probability", probability);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ExplainedDraft {
  effects::Text tool;
  effects::Any args;
  effects::Any origins;
  effects::Texts unused;
  std::optional<effects::Number> confidence;
  effects::Number bar;
  std::optional<effects::Text> doubt;
  std::optional<effects::Text> parameter;
  Json encode() && {
    Object object;
    effects::put(object, "tool", tool);
    effects::put(object, "args", args);
    effects::put(object, "origins", origins);
    effects::put(object, "unused", unused);
    effects::put(object, "confidence", confidence);
    effects::put(object, "bar", bar);
    effects::put(object, "doubt", doubt);
    effects::put(object, "parameter", parameter);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Explanation {
  effects::Text request;
  effects::ListOf<results::ExplanationPartsItem> parts;
  effects::ListOf<results::ExplanationMentionsItem> mentions;
  effects::ListOf<results::ExplanationAlternativesItem> alternatives;
  std::optional<results::ExplainedDraft> draft;
  effects::Text choice;
  Json encode() && {
    Object object;
    effects::put(object, "request", request);
    effects::put(object, "parts", parts);
    effects::put(object, "mentions", mentions);
    effects::put(object, "alternatives", alternatives);
    effects::put(object, "draft", draft);
    effects::put(object, "choice", choice);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Attempt {
  effects::Text text;
  effects::Text hint;
  Json encode() && {
    Object object;
    effects::put(object, "text", text);
    effects::put(object, "hint", hint);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct StepOf {
  effects::Any tool;
  effects::Any args;
  effects::Text thought;
  std::optional<effects::Any> output;
  std::optional<effects::Text> error;
  effects::Texts repairs;
  effects::ListOf<results::Attempt> attempts;
  effects::Text source;
  std::optional<effects::Number> confidence;
  std::optional<effects::Any> origins;
  Json encode() && {
    Object object;
    effects::put(object, "tool", tool);
    effects::put(object, "args", args);
    effects::put(object, "thought", thought);
    effects::put(object, "output", output);
    effects::put(object, "error", error);
    effects::put(object, "repairs", repairs);
    effects::put(object, "attempts", attempts);
    effects::put(object, "source", source);
    effects::put(object, "confidence", confidence);
    effects::put(object, "origins", origins);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Call {
  effects::Text tool;
  effects::Any args;
  Json encode() && {
    Object object;
    effects::put(object, "tool", tool);
    effects::put(object, "args", args);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct RunUsage {
  effects::Number prompt_tokens;
  effects::Number cached_tokens;
  effects::Number new_tokens;
  effects::Number prefill_ms;
  effects::Number decode_ms;
  effects::Number model_calls;
  Json encode() && {
    Object object;
    effects::put(object, "promptTokens", prompt_tokens);
    effects::put(object, "cachedTokens", cached_tokens);
    effects::put(object, "newTokens", new_tokens);
    effects::put(object, "prefillMs", prefill_ms);
    effects::put(object, "decodeMs", decode_ms);
    effects::put(object, "modelCalls", model_calls);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct LoopResult {
  effects::Flag ok;
  effects::Text stop;
  effects::Text text;
  std::optional<effects::Flag> cut_off;
  effects::ListOf<results::Call> skipped;
  effects::ListOf<results::Attempt> attempts;
  results::RunUsage usage;
  std::optional<effects::Any> question;
  Json encode() && {
    Object object;
    effects::put(object, "ok", ok);
    effects::put(object, "stop", stop);
    effects::put(object, "text", text);
    effects::put(object, "cutOff", cut_off);
    effects::put(object, "skipped", skipped);
    effects::put(object, "attempts", attempts);
    effects::put(object, "usage", usage);
    effects::put(object, "question", question);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::results

namespace pipit::events {

struct Recall {
  effects::ListOf<results::Recalled> examples;
  Json encode() && {
    Object object;
    object.set("type", "recall");
    effects::put(object, "examples", examples);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Evidence {
  effects::Text stage;
  effects::Text request;
  effects::Any weighed;
  Json encode() && {
    Object object;
    object.set("type", "evidence");
    effects::put(object, "stage", stage);
    effects::put(object, "request", request);
    effects::put(object, "weighed", weighed);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Decision {
  results::Explanation explanation;
  Json encode() && {
    Object object;
    object.set("type", "decision");
    effects::put(object, "explanation", explanation);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Fallback {
  std::optional<effects::Text> error;
  Json encode() && {
    Object object;
    object.set("type", "fallback");
    effects::put(object, "error", error);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ModelLoaded {
  Json encode() && {
    Object object;
    object.set("type", "model-loaded");
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct StartStep {
  Json encode() && {
    Object object;
    object.set("type", "start-step");
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct TextDelta {
  effects::Text text;
  Json encode() && {
    Object object;
    object.set("type", "text-delta");
    effects::put(object, "text", text);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ReasoningDelta {
  effects::Text text;
  Json encode() && {
    Object object;
    object.set("type", "reasoning-delta");
    effects::put(object, "text", text);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Retry {
  results::Attempt attempt;
  Json encode() && {
    Object object;
    object.set("type", "retry");
    effects::put(object, "attempt", attempt);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Warning {
  effects::Text message;
  Json encode() && {
    Object object;
    object.set("type", "warning");
    effects::put(object, "message", message);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ToolCall {
  effects::Text tool_call_id;
  effects::Text tool_name;
  effects::Any input;
  effects::Text thought;
  Json encode() && {
    Object object;
    object.set("type", "tool-call");
    effects::put(object, "toolCallId", tool_call_id);
    effects::put(object, "toolName", tool_name);
    effects::put(object, "input", input);
    effects::put(object, "thought", thought);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ToolResult {
  effects::Text tool_call_id;
  effects::Text tool_name;
  effects::Any input;
  effects::Any output;
  Json encode() && {
    Object object;
    object.set("type", "tool-result");
    effects::put(object, "toolCallId", tool_call_id);
    effects::put(object, "toolName", tool_name);
    effects::put(object, "input", input);
    effects::put(object, "output", output);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ToolError {
  effects::Text tool_call_id;
  effects::Text tool_name;
  effects::Any input;
  effects::Text error;
  Json encode() && {
    Object object;
    object.set("type", "tool-error");
    effects::put(object, "toolCallId", tool_call_id);
    effects::put(object, "toolName", tool_name);
    effects::put(object, "input", input);
    effects::put(object, "error", error);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct FinishStep {
  effects::Text tool_call_id;
  results::StepOf step;
  Json encode() && {
    Object object;
    object.set("type", "finish-step");
    effects::put(object, "toolCallId", tool_call_id);
    effects::put(object, "step", step);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::events
