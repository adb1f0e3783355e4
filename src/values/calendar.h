#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace pipit::values {

// Days are counted from 1970-01-01. A wall time is in seconds from its midnight, as a clock in some zone shows it.

inline constexpr int kMinute = 60;
inline constexpr int kHour = 3600;
inline constexpr int kDay = 86400;

struct Date {
  int year = 1970;
  int month = 1;
  int day = 1;
};

/// Nothing when there is no such date. A month outside 1 to 12 carries into the year.
std::optional<int> day_of(Date date);
Date date_of(int day);
/// 0 is Monday.
int weekday_of(int day);
int first_of_month(int year, int month);
/// The same day of another month, or that month's last.
int add_months(int day, int months);

inline int64_t wall_time(int day, int seconds) { return int64_t{day} * kDay + seconds; }
int day_at(int64_t wall);
inline int seconds_at(int64_t wall) { return static_cast<int>(wall - wall_time(day_at(wall), 0)); }

/// The seconds by which a zone is ahead of UTC at a Unix time.
using ZoneEngine = int (*)(const std::string& zone, double unix_time);

/// The host lends its zone tables. Until it does, every zone is UTC.
void set_zone_engine(ZoneEngine engine);
int64_t to_wall(int64_t unix_time, const std::string& zone);
/// A time that occurs twice is the first, and one that the clocks skip is taken at the offset before.
int64_t to_unix(int64_t wall, const std::string& zone);

}  // namespace pipit::values
