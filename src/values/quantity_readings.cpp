#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "values/calendar.h"
#include "values/readings.h"
#include "values/sentence.h"
#include "values/units.h"

namespace pipit::values {
namespace {

bool is_whole(double number) { return number == std::floor(number); }

double rounded(double number, double places) { return std::round(number * places) / places; }

bool counts_months(const Unit& unit) { return unit.name == "month" || unit.name == "year"; }

Reading number_reading(double number, bool is_converted = false, bool is_assumed = false) {
  return {.value = json_number(number), .is_assumed = is_assumed, .is_converted = is_converted};
}

std::optional<Reading> convert_money(double number, const std::string& currency, const Slot& slot) {
  if (slot.unit == currency) return number_reading(number);
  if (unit_named(slot.unit).size == 0) return {};
  const bool has_no_coins = currency == "JPY" || currency == "KRW";
  return number_reading(has_no_coins ? number : rounded(number * 100, 1e6), true);
}

std::optional<Reading> convert(double number, const std::string& name, const Slot& slot) {
  const Unit& from = unit_named(name);
  const Unit& to = unit_named(slot.unit);
  if (from.dimension != to.dimension) return {};
  if (from.dimension == Dimension::money) return convert_money(number, name, slot);
  // Plain degrees are in whatever scale the other side has.
  if (name == slot.unit || from.size == 0 || to.size == 0) return number_reading(number);
  if (counts_months(from) && counts_months(to)) return number_reading(name == "year" ? number * 12 : number / 12, true);
  const double exact = rounded((number * from.size + from.zero - to.zero) / to.size,
                               from.dimension == Dimension::temperature ? 1e2 : 1e6);
  // A measure in another system is seldom whole, and was not meant to be exact. 90 seconds is no whole minute, though.
  const bool is_rounded =
      slot.is_integer && !is_whole(exact) &&
      (from.dimension == Dimension::temperature || (std::abs(exact) > 20 && from.dimension != Dimension::time));
  return number_reading(is_rounded ? std::round(exact) : exact, true, counts_months(from) || counts_months(to));
}

std::vector<std::string> units_of(const Value& value) {
  std::vector<std::string> names = value.other_units;
  names.insert(names.begin(), value.unit);
  return names;
}

std::optional<Reading> read_number(const Value& value, double number, const Slot& slot) {
  if (slot.unit.empty())
    return value.unit.empty() || slot.layout.empty() ? std::optional(number_reading(number)) : std::nullopt;
  for (const std::string& unit : units_of(value)) {
    if (std::optional<Reading> reading = unit.empty() ? std::nullopt : convert(number, unit, slot)) return reading;
  }
  if (!value.unit.empty() || value.is_ordinal) return {};
  return value.is_fraction && slot.unit == "percent" ? convert(number, "ratio", slot) : number_reading(number);
}

std::vector<Reading> read_numbers(const Value& value, const Slot& slot) {
  std::vector<Reading> readings;
  for (const std::optional<double> number : {std::optional(value.number), value.other_number}) {
    if (std::optional<Reading> reading = number ? read_number(value, *number, slot) : std::nullopt)
      readings.push_back(*reading);
  }
  // With no currency, an amount for a slot in cents may be in either.
  const Unit& unit = unit_named(slot.unit);
  if (value.unit.empty() && !readings.empty() && unit.dimension == Dimension::money && unit.size > 0) {
    readings = {number_reading(rounded(value.number * 100, 1e6), true)};
    if (is_whole(value.number)) readings.push_back(number_reading(value.number));
  }
  if (readings.size() < 2) return readings;
  if (slot.is_integer && !readings.front().value.is_number_integer()) std::swap(readings[0], readings[1]);
  for (Reading& reading : readings) reading.is_assumed = true;
  return readings;
}

std::string iso_duration(double seconds, const Unit& unit) {
  const auto part = [](double number, const char* letter) {
    return number == 0 ? "" : dump(json_number(number)) + letter;
  };
  const double count = seconds / unit.size;
  if (counts_months(unit) && is_whole(count) && count > 0) return "P" + part(count, unit.name == "year" ? "Y" : "M");
  const double days = unit.size >= kDay ? std::floor(seconds / kDay) : 0;
  const double rest = seconds - days * kDay;
  const std::string time =
      concat({part(std::floor(rest / kHour), "H"), part(std::floor(std::fmod(rest, kHour) / kMinute), "M"),
              part(rounded(std::fmod(rest, kMinute), 1e3), "S")});
  return seconds == 0 ? "PT0S" : concat({"P", part(days, "D"), time.empty() ? "" : "T", time});
}

std::vector<Reading> read_duration(const Value& value, const Slot& slot) {
  for (const std::string& name : units_of(value)) {
    const Unit& unit = unit_named(name);
    if (unit.dimension != Dimension::time || value.number < 0) continue;
    const double seconds = rounded(value.number * unit.size, 1e3);
    if (slot.layout.empty()) return {{.value = iso_duration(seconds, unit), .is_converted = true}};
    // A clock's form, whose hours do not wrap.
    const auto pair = [](double number) { return (number < 10 ? "0" : "") + dump(json_number(std::floor(number))); };
    const bool has_hours = slot.layout.contains("%H");
    std::string text = replace_all(slot.layout, "%H", pair(seconds / kHour));
    text =
        replace_all(text, has_hours ? "%M" : "%m", pair((has_hours ? std::fmod(seconds, kHour) : seconds) / kMinute));
    if (!text.contains("%S") && std::fmod(seconds, kMinute) != 0) return {};
    return {{.value = replace_all(text, "%S", pair(std::fmod(seconds, kMinute))), .is_converted = true}};
  }
  return {};
}

std::vector<Reading> read_unit(const Value& value, const Slot& slot) {
  std::vector<Reading> readings;
  for (const std::string& name : units_of(value)) {
    const bool is_money = unit_named(name).dimension == Dimension::money;
    if (name.empty() || (slot.kind == Slot::Kind::currency && !is_money) || (name == "degree" && slot.members.empty()))
      continue;
    if (slot.members.empty()) return {{name}};
    const auto member =
        std::ranges::find_if(slot.members, [&](const std::string& text) { return names_unit(text, name); });
    if (member == slot.members.end()) continue;
    if (std::ranges::none_of(readings, [&](const Reading& known) { return known.value == *member; }))
      readings.push_back({*member});
  }
  return readings;
}

}  // namespace

Json json_number(double number) {
  constexpr double kLargestExact = 0x1p53;
  return is_whole(number) && std::abs(number) < kLargestExact ? Json(static_cast<int64_t>(number)) : Json(number);
}

bool names_unit(std::string_view member, std::string_view unit) {
  if (to_lower(member) == to_lower(unit)) return true;
  const Sentence words(spaced_name(member));
  return std::ranges::any_of(words.matches(0), [&](const Match& match) {
    return match.role == Role::unit && match.end == words.size() && units()[match.value].name == unit;
  });
}

std::vector<Reading> read_quantity(const Value& value, const Slot& slot) {
  if (slot.kind == Slot::Kind::unit || slot.kind == Slot::Kind::currency) return read_unit(value, slot);
  if (value.kind != Value::Kind::quantity) return {};
  if (slot.kind == Slot::Kind::duration) return read_duration(value, slot);
  return slot.kind == Slot::Kind::number ? read_numbers(value, slot) : std::vector<Reading>();
}

std::vector<Reading> readings_of(const Value& value, const Slot& slot, const Clock& clock, const Json& base) {
  if (value.kind != Value::Kind::moment) return read_quantity(value, slot);
  const bool is_length = slot.kind == Slot::Kind::duration || unit_named(slot.unit).dimension == Dimension::time;
  if (!is_length || value.range_length <= 0) return read_moment(value, slot, clock, base);
  std::vector<Reading> readings = read_quantity(
      {.number = value.range_length / (value.has_time ? 1 : kDay), .unit = value.has_time ? "second" : "day"}, slot);
  for (Reading& reading : readings) {
    reading.is_converted = true;
    // From the 6th to the 8th is two nights, but may be three days.
    reading.is_assumed = !value.has_time && slot.unit != "night";
  }
  return readings;
}

}  // namespace pipit::values
