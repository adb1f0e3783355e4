// Generated from bindings/effects/memory.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"

namespace pipit::results {

struct AddResult {
  effects::Number added;
  effects::Number replaced;
  effects::Number skipped;
  Json encode() && {
    Object object;
    effects::put(object, "added", added);
    effects::put(object, "replaced", replaced);
    effects::put(object, "skipped", skipped);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct WholeExample {
  effects::Text prompt;
  std::optional<effects::Text> tool;
  std::optional<effects::Any> args;
  std::optional<effects::Text> now;
  std::optional<effects::Text> time_zone;
  std::optional<effects::Flag> learned;
  std::optional<effects::Any> corrects;
  Json encode() && {
    Object object;
    effects::put(object, "prompt", prompt);
    effects::put_or_null(object, "tool", tool);
    effects::put_or_null(object, "args", args);
    effects::put(object, "now", now);
    effects::put(object, "timeZone", time_zone);
    effects::put(object, "learned", learned);
    effects::put(object, "corrects", corrects);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Packed {
  effects::Bytes bytes;
  Json encode() && {
    Object object;
    effects::put(object, "bytes", bytes);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct RecollectionExamplesItem {
  effects::Text prompt;
  std::optional<effects::Text> tool;
  std::optional<effects::Any> args;
  effects::Number score;
  std::optional<effects::Text> now;
  std::optional<effects::Text> time_zone;
  Json encode() && {
    Object object;
    effects::put(object, "prompt", prompt);
    effects::put_or_null(object, "tool", tool);
    effects::put_or_null(object, "args", args);
    effects::put(object, "score", score);
    effects::put(object, "now", now);
    effects::put(object, "timeZone", time_zone);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ReadingValuesItem {
  effects::Text argument;
  effects::Number begin;
  effects::Number end;
  effects::Number probability;
  effects::Flag best;
  std::optional<effects::Any> value;
  Json encode() && {
    Object object;
    effects::put(object, "argument", argument);
    effects::put(object, "begin", begin);
    effects::put(object, "end", end);
    effects::put(object, "probability", probability);
    effects::put(object, "best", best);
    effects::put(object, "value", value);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ReadingArgumentsValue {
  effects::Number given;
  effects::Number copied;
  std::optional<effects::Number> scale;
  std::optional<effects::Text> unit;
  std::optional<effects::Number> past;
  Json encode() && {
    Object object;
    effects::put(object, "given", given);
    effects::put(object, "copied", copied);
    effects::put(object, "scale", scale);
    effects::put(object, "unit", unit);
    effects::put(object, "past", past);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ReadingChoicesValueItem {
  std::optional<effects::Any> value;
  effects::Number probability;
  Json encode() && {
    Object object;
    effects::put_or_null(object, "value", value);
    effects::put(object, "probability", probability);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Reading {
  effects::Number probability;
  effects::ListOf<results::ReadingValuesItem> values;
  effects::Any arguments;
  effects::Any choices;
  Json encode() && {
    Object object;
    effects::put(object, "probability", probability);
    effects::put(object, "values", values);
    effects::put(object, "arguments", arguments);
    effects::put(object, "choices", choices);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Proposal {
  effects::Number score;
  effects::Number nearest;
  effects::Flag repeats;
  effects::Text tool;
  effects::Number examples;
  std::optional<effects::Any> args;
  std::optional<effects::Text> example;
  effects::Number known;
  std::optional<results::Reading> reading;
  Json encode() && {
    Object object;
    effects::put(object, "score", score);
    effects::put(object, "nearest", nearest);
    effects::put(object, "repeats", repeats);
    effects::put(object, "tool", tool);
    effects::put(object, "examples", examples);
    effects::put(object, "args", args);
    effects::put(object, "example", example);
    effects::put(object, "known", known);
    effects::put(object, "reading", reading);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Likeness {
  effects::Number score;
  effects::Number nearest;
  effects::Flag repeats;
  Json encode() && {
    Object object;
    effects::put(object, "score", score);
    effects::put(object, "nearest", nearest);
    effects::put(object, "repeats", repeats);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Recollection {
  effects::ListOf<results::RecollectionExamplesItem> examples;
  effects::Any fits;
  effects::ListOf<results::Proposal> proposals;
  results::Likeness none;
  Json encode() && {
    Object object;
    effects::put(object, "examples", examples);
    effects::put(object, "fits", fits);
    effects::put(object, "proposals", proposals);
    effects::put(object, "none", none);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct StoredExample {
  effects::Text prompt;
  std::optional<effects::Text> tool;
  std::optional<effects::Any> args;
  std::optional<effects::Text> now;
  std::optional<effects::Text> time_zone;
  std::optional<effects::Flag> learned;
  Json encode() && {
    Object object;
    effects::put(object, "prompt", prompt);
    effects::put_or_null(object, "tool", tool);
    effects::put_or_null(object, "args", args);
    effects::put(object, "now", now);
    effects::put(object, "timeZone", time_zone);
    effects::put(object, "learned", learned);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::results

namespace pipit::events {

struct StoreSize {
  effects::Number size;
  Json encode() && {
    Object object;
    effects::put(object, "size", size);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::events
