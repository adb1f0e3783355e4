#include "values/program.h"

#include "base/error.h"
#include "effects/values.h"
#include "values/readings.h"

namespace pipit::values {
namespace {

constexpr const char* kValueKinds[] = {"quantity", "moment", "unit"};
constexpr const char* kSlotKinds[] = {"other", "number", "date", "time", "date-time", "duration", "currency", "unit"};

Json describe(const std::vector<Reading>& readings) {
  Json list = Json::array();
  for (const Reading& reading : readings) {
    Object item;
    item.set("value", reading.value).set("isPast", reading.is_past).set("isAssumed", reading.is_assumed);
    list.push_back(item.set("lacksTime", reading.lacks_time).set("isConverted", reading.is_converted).take());
  }
  return list;
}

Json describe(const Value& value, std::string_view text) {
  Object item;
  item.set("kind", kValueKinds[static_cast<int>(value.kind)]).set("text", value.span.of(text));
  item.set("begin", value.span.begin).set("end", value.span.end);
  item.set("isDoubtful", value.is_doubtful).set("rangeSide", value.range_side);
  if (value.kind == Value::Kind::moment) return item.set("hasDate", value.has_date).set("hasTime", value.has_time);
  return item.set("number", json_number(value.number)).set("unit", value.unit).set("isOrdinal", value.is_ordinal);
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
  Json list = Json::array();
  for (const Value& value : values) {
    Json item = describe(value, text);
    item["readings"] = describe(readings_of(value, slot, clock, parameter.base()));
    if (input.has_record()) item["fallsOn"] = falls_on(value, input.record(), clock);
    list.push_back(std::move(item));
  }
  Object described;
  described.set("kind", kSlotKinds[static_cast<int>(slot.kind)]).set("unit", slot.unit);
  co_return Object().set("slot", described).set("values", std::move(list)).take();
}

}  // namespace pipit::values
