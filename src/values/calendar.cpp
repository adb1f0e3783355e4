#include "values/calendar.h"

#include <algorithm>
#include <chrono>

namespace pipit::values {
namespace {

namespace chrono = std::chrono;

ZoneEngine zone_engine = nullptr;

int offset_at(const std::string& zone, int64_t unix_time) {
  return zone_engine ? zone_engine(zone, static_cast<double>(unix_time)) : 0;
}

}  // namespace

int first_of_month(int year, int month) {
  const chrono::year_month_day first = chrono::year(year) / 1 / 1 + chrono::months(month - 1);
  return static_cast<int>(chrono::sys_days(first).time_since_epoch().count());
}

std::optional<int> day_of(Date date) {
  const int day = first_of_month(date.year, date.month) + date.day - 1;
  if (date.day < 1 || day >= first_of_month(date.year, date.month + 1)) return {};
  return day;
}

Date date_of(int day) {
  const chrono::year_month_day date = chrono::sys_days(chrono::days(day));
  return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day()))};
}

int weekday_of(int day) { return (day % 7 + 10) % 7; }

int add_months(int day, int months) {
  const Date date = date_of(day);
  return std::min(first_of_month(date.year, date.month + months) + date.day - 1,
                  first_of_month(date.year, date.month + months + 1) - 1);
}

int day_at(int64_t wall) { return static_cast<int>(chrono::floor<chrono::days>(chrono::seconds(wall)).count()); }

void set_zone_engine(ZoneEngine engine) { zone_engine = engine; }

int64_t to_wall(int64_t unix_time, const std::string& zone) { return unix_time + offset_at(zone, unix_time); }

int64_t to_unix(int64_t wall, const std::string& zone) {
  const int before = offset_at(zone, wall - kDay);
  if (offset_at(zone, wall - before) == before) return wall - before;
  const int after = offset_at(zone, wall + kDay);
  return wall - (offset_at(zone, wall - after) == after ? after : before);
}

}  // namespace pipit::values
