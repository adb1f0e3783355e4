// Generated from bindings/effects/values.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"

namespace pipit::results {

struct FoundValuesSlot {
  effects::Text kind;
  effects::Text unit;
  Json encode() && {
    Object object;
    effects::put(object, "kind", kind);
    effects::put(object, "unit", unit);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct ValueReading {
  effects::Any value;
  effects::Flag is_past;
  effects::Flag is_assumed;
  effects::Flag lacks_time;
  effects::Flag is_converted;
  Json encode() && {
    Object object;
    effects::put(object, "value", value);
    effects::put(object, "isPast", is_past);
    effects::put(object, "isAssumed", is_assumed);
    effects::put(object, "lacksTime", lacks_time);
    effects::put(object, "isConverted", is_converted);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct FoundValue {
  effects::Text text;
  effects::Number begin;
  effects::Number end;
  effects::Flag is_doubtful;
  effects::Number range_side;
  effects::ListOf<results::ValueReading> readings;
  std::optional<effects::Flag> falls_on;
  effects::Text kind;
  std::optional<effects::Flag> has_date;
  std::optional<effects::Flag> has_time;
  std::optional<effects::Any> number;
  std::optional<effects::Text> unit;
  std::optional<effects::Flag> is_ordinal;
  Json encode() && {
    Object object;
    effects::put(object, "text", text);
    effects::put(object, "begin", begin);
    effects::put(object, "end", end);
    effects::put(object, "isDoubtful", is_doubtful);
    effects::put(object, "rangeSide", range_side);
    effects::put(object, "readings", readings);
    effects::put(object, "fallsOn", falls_on);
    effects::put(object, "kind", kind);
    effects::put(object, "hasDate", has_date);
    effects::put(object, "hasTime", has_time);
    effects::put(object, "number", number);
    effects::put(object, "unit", unit);
    effects::put(object, "isOrdinal", is_ordinal);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct FoundValues {
  results::FoundValuesSlot slot;
  effects::ListOf<results::FoundValue> values;
  Json encode() && {
    Object object;
    effects::put(object, "slot", slot);
    effects::put(object, "values", values);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::results
