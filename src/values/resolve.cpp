#include <algorithm>

#include "values/piece.h"

namespace pipit::values {
namespace {

/// With no "am" or "pm", hours from this one to 11 are in the morning. Those who count to 24 write the evening
/// otherwise.
constexpr int kFirstWakingHour = 8;
constexpr int kFirstWakingHourOf24 = 5;
constexpr int kLastNightHour = 5;

void add_day(Value& value, std::optional<int> day) {
  if (day && !std::ranges::contains(value.days, Days{*day, *day})) value.days.push_back({*day, *day});
}

Days month_days(int year, int month) { return {first_of_month(year, month), first_of_month(year, month + 1) - 1}; }

/// Adds the first date from today on and then the last before it, trying one every `months`.
void add_nearest(Value& value, Date date, int months, int today) {
  // The 29th of February may be eight years away.
  constexpr int kMostTries = 9;
  for (const int direction : {1, -1}) {
    for (int i = 0; i < kMostTries; ++i) {
      const std::optional<int> day = day_of({date.year, date.month + i * months * direction, date.day});
      if (!day || (*day >= today) != (direction > 0)) continue;
      add_day(value, day);
      if (*day == today) return;
      break;
    }
  }
}

void add_dates(Value& value, const DayFields& fields, int today) {
  const Date now = date_of(today);
  const int year = fields.period == Period::year ? now.year + fields.periods : fields.year;
  const auto add = [&](int month, int day) {
    if (year != 0) return add_day(value, day_of({year, month, day}));
    add_nearest(value, {now.year, month, day}, 12, today);
  };
  if (fields.month != 0) {
    add(fields.month, fields.day);
    if (fields.is_swappable) add(fields.day, fields.month);
    value.is_day_assumed = fields.is_swappable;
  } else if (fields.period == Period::month) {
    add_day(value, day_of({now.year, now.month + fields.periods, fields.day}));
  } else {
    add_nearest(value, {now.year, now.month, fields.day}, 1, today);
    value.day_of_month = fields.weekday ? 0 : fields.day;
  }
  if (!fields.weekday) return;
  // The weekday chooses among them. When it fits none, one of the two is a slip.
  const auto is_other = [&](Days days) { return weekday_of(days.first) != *fields.weekday; };
  value.is_day_assumed = std::ranges::all_of(value.days, is_other);
  if (!value.is_day_assumed) std::erase_if(value.days, is_other);
}

void add_weekdays(Value& value, const DayFields& fields, int today) {
  const int in_this_week = today - weekday_of(today) + fields.weekday.value_or(0);
  if (fields.period) return add_day(value, in_this_week + 7 * fields.periods);
  const int coming = in_this_week + (in_this_week > today ? 0 : 7);
  const int gone = in_this_week - (in_this_week < today ? 0 : 7);
  const bool is_today = in_this_week == today;
  switch (fields.turn) {
    case Turn::last: return add_day(value, gone);
    case Turn::coming: return add_day(value, coming);
    case Turn::after_next: return add_day(value, coming + 7);
    case Turn::next:
      // On a Monday, people differ over "next Friday".
      add_day(value, in_this_week + 7);
      add_day(value, coming);
      value.is_day_assumed = value.days.size() > 1;
      return;
    case Turn::current:
      add_day(value, is_today ? today : coming);
      if (in_this_week < today) add_day(value, gone);
      return;
    case Turn::none:
      add_day(value, coming);
      if (is_today) add_day(value, today);
      add_day(value, gone);
      value.is_day_assumed = is_today;
  }
}

void add_period(Value& value, const DayFields& fields, int today) {
  const Date now = date_of(today);
  const int monday = today - weekday_of(today) + 7 * fields.periods;
  const int year = fields.period == Period::year ? now.year + fields.periods : fields.year;
  if (fields.month != 0) {
    const int coming = year != 0 ? year : now.year + (fields.month < now.month ? 1 : 0);
    value.days = {month_days(coming, fields.month)};
    if (year == 0 && fields.month != now.month) value.days.push_back(month_days(coming - 1, fields.month));
  } else if (fields.period == Period::year) {
    value.days = {{first_of_month(year, 1), first_of_month(year + 1, 1) - 1}};
  } else if (fields.period == Period::month) {
    value.days = {month_days(now.year, now.month + fields.periods)};
  } else {
    value.days = {{fields.period == Period::weekend ? monday + 5 : monday, monday + 6}};
  }
  if (fields.edge == 0) return;

  // A week's end is its Friday at work, and its Sunday elsewhere.
  const bool is_week = fields.period == Period::week && fields.edge > 0;
  for (Days& days : value.days) days.first = days.last = fields.edge < 0 ? days.first : days.last;
  const int friday = value.days.front().last - 2;
  if (is_week && friday >= today) value.days.insert(value.days.begin(), {friday, friday});
  value.is_day_assumed = is_week;
}

/// "The first Monday of March", and "the last Friday of the month".
void add_weekdays_of_month(Value& value, const DayFields& fields, int today) {
  add_period(value, fields, today);
  for (const Days month : std::exchange(value.days, {})) {
    const int first = month.first + (fields.weekday.value_or(0) - weekday_of(month.first) + 7) % 7;
    const int day = first + 7 * (fields.turn == Turn::last ? (month.last - first) / 7 : std::max(fields.nth - 1, 0));
    if (day <= month.last) add_day(value, day);
  }
  value.is_day_assumed = fields.nth == 0 && fields.turn != Turn::last;
}

void add_days(Value& value, const DayFields& fields, int today) {
  if (fields.fixed && fields.weekday) {
    add_day(value, fields.fixed->first - weekday_of(fields.fixed->first) + *fields.weekday);
  } else if (fields.fixed) {
    value.days = {*fields.fixed};
  } else if (fields.day != 0) {
    add_dates(value, fields, today);
  } else if (fields.weekday && (fields.month != 0 || fields.period == Period::month)) {
    add_weekdays_of_month(value, fields, today);
  } else if (fields.weekday) {
    add_weekdays(value, fields, today);
  } else {
    add_period(value, fields, today);
  }
  for (Days& days : value.days) days = {days.first + fields.days_after, days.last + fields.days_after};
  if (fields.days_after != 0) value.day_of_month = 0;
}

/// The hour, from 0 to 24, that one from 1 to 12 is in a part of the day.
int hour_in_part(int hour, int part) {
  if (part < 12) return hour % 12;
  if (part == 12) return hour <= kLastNightHour ? hour + 12 : hour;
  if (hour == 12) return part >= 19 ? 24 : 12;
  return part > 19 && hour <= kLastNightHour ? hour : hour + 12;
}

}  // namespace

std::vector<int> times_of(const TimeFields& time) {
  if (!time.hour) return {time.part.value_or(0) * kHour};
  const int hour = *time.hour;
  const auto at = [&](int hours) { return hours * kHour + time.seconds + (hours == 0 && time.seconds < 0 ? kDay : 0); };
  if (time.half == Half::exact) return {at(hour)};
  // "Quarter to 12 in the morning" is before noon.
  const bool is_before_12 = hour == 12 && time.seconds < 0;
  if (time.half != Half::unknown)
    return {at(is_before_12 && time.half == Half::am ? 12 : hour % 12 + (time.half == Half::pm ? 12 : 0))};
  if (time.part) return {at(is_before_12 && *time.part < 12 ? 12 : hour_in_part(hour, *time.part))};
  if (hour >= (time.counts_to_24 ? kFirstWakingHourOf24 : kFirstWakingHour)) return {at(hour), at(hour + 12)};
  return {at(hour + 12), at(hour)};
}

Value resolve(const Source& source, const Piece& piece) {
  Value value = {Value::Kind::moment, source.sentence.span(piece), piece.sureness != Piece::Sureness::sure,
                 piece.range_side};
  value.has_date = !piece.date.empty();
  value.has_time = !piece.time.empty();
  if (value.has_date) add_days(value, piece.date, source.today());
  if (source.sentence.before(piece.first, Role::since)) {
    std::ranges::stable_partition(value.days, [&](Days days) { return days.first <= source.today(); });
  }
  if (!value.has_time) return value;
  value.times = times_of(piece.time);
  value.is_time_assumed = !piece.time.hour || value.times.size() > 1;
  const bool is_today = value.days.size() == 1 && value.days.front() == Days{source.today(), source.today()};
  const int now = seconds_at(source.now);
  // "Tonight at 1" is after midnight, and at 3pm "today at 9" is still to come.
  if (is_today && piece.time.part > 19 && value.times.front() <= kLastNightHour * kHour + kHour &&
      now > value.times.front()) {
    value.times.front() += kDay;
  }
  if (is_today && value.times.front() < now && value.times.back() >= now) std::ranges::reverse(value.times);
  if (piece.time.zone) {
    const int64_t wall = wall_time(value.days.empty() ? source.today() : value.days.front().first, value.times.front());
    value.zone_shift = static_cast<int>(to_wall(to_unix(wall, piece.time.zone), source.clock.time_zone) - wall);
  }
  return value;
}

}  // namespace pipit::values
