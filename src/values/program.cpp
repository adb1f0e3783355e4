#include "values/program.h"

#include "base/error.h"
#include "effects/values.h"
#include "effects/values_output.h"
#include "values/readings.h"

namespace pipit::values {
namespace {

constexpr const char* kValueKinds[] = {"quantity", "moment", "unit"};
constexpr const char* kSlotKinds[] = {"other", "number", "date", "time", "date-time", "duration", "currency", "unit"};

results::FoundValue describe(const Value& value, std::string_view text, const std::vector<Reading>& readings) {
  results::FoundValue found{.text = value.span.of(text),
                            .begin = value.span.begin,
                            .end = value.span.end,
                            .is_doubtful = value.is_doubtful,
                            .range_side = value.range_side,
                            .kind = kValueKinds[static_cast<int>(value.kind)]};
  for (const Reading& reading : readings) {
    found.readings.push_back({.value = reading.value,
                              .is_past = reading.is_past,
                              .is_assumed = reading.is_assumed,
                              .lacks_time = reading.lacks_time,
                              .is_converted = reading.is_converted});
  }
  if (value.kind == Value::Kind::moment) {
    found.has_date = value.has_date;
    found.has_time = value.has_time;
  } else {
    found.number = effects::Any(json_number(value.number));
    found.unit = value.unit;
    found.is_ordinal = value.is_ordinal;
  }
  return found;
}

}  // namespace

Task<Json> list_values(Host& host, Json json) {
  const given::ValuesInput input(json);
  const Clock clock = {input.clock().now(), input.clock().time_zone()};
  const std::string& text = input.text();
  const auto parameter = input.parameter();
  Slot slot;
  if (parameter) {
    const Result<Schema> schema = Schema::compile(parameter.schema());
    if (!schema) fail("invalid-schema", schema.failure().message);
    slot = slot_of(*schema, parameter.name(), schema->json());
  }
  const std::vector<Value> values = co_await find_values(host, text, clock);
  results::FoundValues found{.slot = {.kind = kSlotKinds[static_cast<int>(slot.kind)], .unit = slot.unit}};
  for (const Value& value : values) {
    results::FoundValue item = describe(value, text, readings_of(value, slot, clock, parameter.base()));
    if (input.has_record()) item.falls_on = falls_on(value, input.record(), clock);
    found.values.push_back(std::move(item));
  }
  co_return std::move(found).encode();
}

}  // namespace pipit::values
