#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/text.h"
#include "values/calendar.h"
#include "values/layout.h"
#include "values/readings.h"
#include "values/units.h"

namespace pipit::values {
namespace {

/// "Tomorrow morning" holds what is this near to its assumed hour.
constexpr int kHalfOfPart = 3 * kHour;

/// A slot that was not made by `slot_of` has ISO's layout.
std::string_view layout_of(const Slot& slot) {
  if (!slot.layout.empty() || slot.kind == Slot::Kind::duration)
    return slot.kind == Slot::Kind::duration ? "" : std::string_view(slot.layout);
  if (slot.kind == Slot::Kind::date) return "%Y-%m-%d";
  if (slot.kind == Slot::Kind::time) return "%H:%M";
  return slot.kind == Slot::Kind::date_time ? "%Y-%m-%dT%H:%M:%S" : "";
}

Json slot_value(int64_t wall, const Slot& slot, const std::string& zone) {
  const std::string text = write_stamp(wall, layout_of(slot), zone);
  return slot.is_numeric ? json_number(std::strtod(text.c_str(), nullptr)) : Json(text);
}

std::vector<Days> days_for(const Value& value, const Stamp& base, int today) {
  std::vector<Days> days = value.days;
  if (value.day_of_month == 0 || !base.day) return days;
  // "Make that the 8th" stays in the month.
  const Date date = date_of(*base.day);
  const std::optional<int> day = day_of({date.year, date.month, value.day_of_month});
  if (day && (*day >= today || *base.day < today)) days.insert(days.begin(), {*day, *day});
  return days;
}

class Writer {
 public:
  Writer(const Value& value, const Slot& slot, const Clock& clock, const Json& base)
      : value_(value),
        slot_(slot),
        zone_(clock.time_zone),
        layout_(layout_of(slot)),
        now_(wall_time(clock)),
        base_(read_stamp(base, layout_, zone_)) {}

  std::vector<Reading> write() {
    const int today = day_at(now_);
    const bool wants_date = has_date(layout_);
    const bool wants_time = has_time(layout_);
    if ((!wants_time && !(wants_date && value_.has_date)) || (!wants_date && !value_.has_time)) return {};
    if (!value_.has_date) {
      write_times_alone(wants_date);
      return readings_;
    }
    for (const Days days : days_for(value_, base_, today)) {
      const int day = slot_.is_end ? days.last : days.first;
      const bool is_one_day = days.first == days.last || (!layout_.contains("%d") && !wants_time);
      const Reading reading = {.is_past = days.last < today,
                               .is_assumed = wants_date && (value_.is_day_assumed || !is_one_day)};
      if (wants_time && value_.has_time) {
        for (const int time : times()) add_timed(day, time, reading);
      } else {
        Reading whole_day = reading;
        whole_day.lacks_time = wants_time && !base_.seconds;
        add(wall_time(day, base_.seconds.value_or(slot_.is_end ? kDay - 1 : 0)), whole_day);
      }
    }
    return readings_;
  }

 private:
  /// "Make that 8" stays in the same half of the day, when that is near.
  std::vector<int> times() const {
    std::vector<int> times = value_.times;
    if (base_.seconds && times.size() > 1 && std::abs(times[1] - *base_.seconds) <= kHalfOfPart)
      std::swap(times[0], times[1]);
    return times;
  }

  void write_times_alone(bool wants_date) {
    const int today = day_at(now_);
    for (const int time : times()) {
      const bool has_gone = wants_date && !base_.day && time + value_.zone_shift < seconds_at(now_);
      const int day = base_.day.value_or(today);
      if (has_gone) add_timed(day + 1, time, {});
      add_timed(day, time, {.is_past = day < today});
    }
  }

  void add_timed(int day, int time, Reading reading) {
    // Whether a tool that takes no offset wants "3pm EST" converted is not known.
    const bool is_zone_open = value_.zone_shift != 0 && !has_zone(layout_);
    reading.is_assumed = reading.is_assumed || value_.is_time_assumed || is_zone_open;
    add(wall_time(day, time + value_.zone_shift), reading);
    if (is_zone_open) add(wall_time(day, time), reading);
  }

  void add(int64_t wall, Reading reading) {
    reading.value = slot_value(wall, slot_, zone_);
    if (std::ranges::none_of(readings_, [&](const Reading& known) { return known.value == reading.value; })) {
      readings_.push_back(std::move(reading));
    }
  }

  const Value& value_;
  const Slot& slot_;
  const std::string& zone_;
  std::string_view layout_;
  int64_t now_;
  Stamp base_;
  std::vector<Reading> readings_;
};

bool falls_at(const Value& moment, const Stamp& stamp) {
  const auto is_on = [&](int day) {
    return std::ranges::any_of(moment.days, [&](Days days) { return days.first <= day && day <= days.last; });
  };
  if (!moment.has_time || !stamp.seconds) return stamp.day && is_on(*stamp.day);
  const bool is_part = moment.is_time_assumed && moment.times.size() == 1;
  return std::ranges::any_of(moment.times, [&](int time) {
    const int64_t wall = time + moment.zone_shift;
    const bool is_near = std::abs(seconds_at(wall) - *stamp.seconds) <= (is_part ? kHalfOfPart : kMinute - 1);
    return is_near && (!moment.has_date || !stamp.day || is_on(*stamp.day - day_at(wall)));
  });
}

}  // namespace

std::vector<Reading> read_moment(const Value& value, const Slot& slot, const Clock& clock, const Json& base) {
  return Writer(value, slot, clock, base).write();
}

bool is_length_of_time(const Value& value) {
  return value.kind == Value::Kind::quantity && !value.unit.empty() &&
         unit_named(value.unit).dimension == Dimension::time;
}

std::optional<Json> moved_by(const Json& base, const Value& length, bool is_later, const Slot& slot,
                             const Clock& clock) {
  const Stamp from = read_stamp(base, layout_of(slot), clock.time_zone);
  const Unit& unit = unit_named(length.unit);
  const double amount = is_later ? length.number : -length.number;
  constexpr double kLongest = 200.0 * 365 * kDay;
  const bool lacks_base = (has_time(layout_of(slot)) && !from.seconds) || (has_date(layout_of(slot)) && !from.day);
  if (lacks_base || (unit.size < kDay && !from.seconds) || std::abs(amount * unit.size) > kLongest) return {};
  int64_t wall = wall_time(from.day.value_or(0), from.seconds.value_or(0));
  const double months = unit.name == "year" ? amount * 12 : unit.name == "month" ? amount : 0;
  if (months != std::floor(months)) return {};
  wall = months == 0 ? wall + std::llround(amount * unit.size)
                     : wall_time(add_months(day_at(wall), static_cast<int>(months)), seconds_at(wall));
  return slot_value(wall, slot, clock.time_zone);
}

bool falls_on(const Value& moment, std::string_view text, const Clock& clock) {
  for (size_t i = 0; i < text.size(); ++i) {
    if (!is_digit(text[i]) || (i > 0 && is_digit(text[i - 1]))) continue;
    const Stamp stamp = read_iso(text.substr(i), clock.time_zone);
    if (!stamp.day && (!stamp.seconds || moment.has_date)) continue;
    if (falls_at(moment, stamp)) return true;
    // The rest of it is no time of its own.
    i = text.find_first_not_of("0123456789-+:.TZ",
                               stamp.day && stamp.seconds ? i + std::string_view("2027-1-8 9").size() + 1 : i);
    if (i == std::string_view::npos) break;
  }
  return false;
}

bool falls_on(const Value& moment, const Json& value, const Slot& slot, const Clock& clock) {
  return falls_at(moment, read_stamp(value, layout_of(slot), clock.time_zone));
}

}  // namespace pipit::values
