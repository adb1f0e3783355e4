// Generated from bindings/effects/actions.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"
#include "effects/model_output.h"

namespace pipit::results {

struct SessionTurnCallsItem {
  effects::Text tool;
  effects::Any args;
  effects::Text result;
  std::optional<effects::Text> opaque;
  std::optional<effects::Flag> same_reply;
  Json encode() && {
    Object object;
    effects::put(object, "tool", tool);
    effects::put(object, "args", args);
    effects::put(object, "result", result);
    effects::put(object, "opaque", opaque);
    effects::put(object, "sameReply", same_reply);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct SessionTurn {
  effects::Text prompt;
  effects::ListOf<results::SessionTurnCallsItem> calls;
  effects::Text answer;
  std::optional<effects::Text> opaque;
  std::optional<effects::Any> open;
  Json encode() && {
    Object object;
    effects::put(object, "prompt", prompt);
    effects::put(object, "calls", calls);
    effects::put(object, "answer", answer);
    effects::put(object, "opaque", opaque);
    effects::put(object, "open", open);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct WrittenExample {
  effects::Text prompt;
  std::optional<effects::Text> tool;
  std::optional<effects::Any> args;
  std::optional<effects::Text> now;
  std::optional<effects::Text> time_zone;
  Json encode() && {
    Object object;
    effects::put(object, "prompt", prompt);
    effects::put_or_null(object, "tool", tool);
    effects::put(object, "args", args);
    effects::put(object, "now", now);
    effects::put(object, "timeZone", time_zone);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct StepResult {
  std::optional<effects::ListOf<results::Call>> calls;
  std::optional<effects::Text> text;
  std::optional<effects::Flag> cut_off;
  std::optional<effects::Text> unparsable;
  std::optional<effects::Text> opaque;
  results::RunUsage usage;
  Json encode() && {
    Object object;
    effects::put(object, "calls", calls);
    effects::put(object, "text", text);
    effects::put(object, "cutOff", cut_off);
    effects::put(object, "unparsable", unparsable);
    effects::put(object, "opaque", opaque);
    effects::put(object, "usage", usage);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ContextExample {
  effects::Text prompt;
  std::optional<effects::Text> tool;
  std::optional<effects::Any> args;
  effects::Number score;
  effects::Text source;
  Json encode() && {
    Object object;
    effects::put(object, "prompt", prompt);
    effects::put_or_null(object, "tool", tool);
    effects::put_or_null(object, "args", args);
    effects::put(object, "score", score);
    effects::put(object, "source", source);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::results

namespace pipit::events {

struct Turn {
  results::SessionTurn turn;
  Json encode() && {
    Object object;
    object.set("type", "turn");
    effects::put(object, "turn", turn);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Example {
  effects::Text tool;
  std::optional<results::WrittenExample> example;
  effects::Text fault;
  Json encode() && {
    Object object;
    object.set("type", "example");
    effects::put(object, "tool", tool);
    effects::put_or_null(object, "example", example);
    effects::put(object, "fault", fault);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::events
