#include "values/layout.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"
#include "schema/values.h"
#include "values/calendar.h"

namespace pipit::values {
namespace {

bool has_code(std::string_view layout, std::string_view codes) {
  return std::ranges::any_of(codes, [&](char code) { return layout.contains(std::string{'%', code}); });
}

std::string padded(int number, size_t width = 2) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), '0') + digits;
}

/// Reads a text from its start, by layouts.
struct Scanner {
  std::string_view rest;
  Date date;
  int hour = 0;
  int minute = 0;
  int second = 0;
  std::optional<int> offset;

  /// Takes nothing unless all of the layout is there.
  bool take(std::string_view layout) {
    Scanner next = *this;
    for (size_t i = 0; i < layout.size(); ++i) {
      if (!(layout[i] == '%' ? next.take_field(layout[++i]) : next.take_text(layout.substr(i, 1)))) return false;
    }
    *this = next;
    return true;
  }

  Stamp stamp(bool with_date, bool with_time, const std::string& zone) const {
    const std::optional<int> day = with_date ? day_of(date) : std::nullopt;
    const int seconds = hour * kHour + minute * kMinute + second;
    if (!with_time || (with_date && !day)) return {day};
    if (!day || !offset) return {day, seconds};
    const int64_t wall = to_wall(wall_time(*day, seconds - *offset), zone);
    return {day_at(wall), seconds_at(wall)};
  }

 private:
  bool take_text(std::string_view text) {
    if (to_lower(rest.substr(0, text.size())) != to_lower(text)) return false;
    rest.remove_prefix(text.size());
    return true;
  }

  bool take_number(int& field, size_t digits, int least, int most) {
    size_t taken = 0;
    for (field = 0; taken < digits && taken < rest.size() && is_digit(rest[taken]); ++taken) {
      field = field * 10 + (rest[taken] - '0');
    }
    rest.remove_prefix(taken);
    return taken > 0 && field >= least && field <= most;
  }

  bool take_offset() {
    offset = 0;
    if (take_text("Z")) return true;
    const int sign = take_text("+") ? 1 : take_text("-") ? -1 : 0;
    int hours = 0;
    int minutes = 0;
    if (sign == 0 || !take_number(hours, 2, 0, 14)) return false;
    take_text(":");
    take_number(minutes, 2, 0, 59);
    offset = sign * (hours * kHour + minutes * kMinute);
    return true;
  }

  bool take_field(char code) {
    switch (code) {
      case 'Y': return take_number(date.year, 4, 1000, 9999);
      case 'y': return take_number(date.year, 2, 0, 99) && (date.year += 2000) > 0;
      case 'm': return take_number(date.month, 2, 1, 12);
      case 'd': return take_number(date.day, 2, 1, 31);
      case 'H':
      case 'I': return take_number(hour, 2, 0, 23);
      case 'M': return take_number(minute, 2, 0, 59);
      case 'S': return take_number(second, 2, 0, 59);
      case 'p':
        hour = hour % 12 + (to_lower(rest.substr(0, 1)) == "p" ? 12 : 0);
        return take_text("am") || take_text("pm");
      default: return take_offset();
    }
  }
};

/// The code for a run of one letter in a spelled layout, or null.
const char* code_for(std::string_view run, bool follows_hour) {
  const std::string letters = to_lower(run);
  if (letters == "yyyy" || letters == "aaaa" || letters == "jjjj") return "%Y";
  if (letters == "yy") return "%y";
  if (letters == "mm") return follows_hour ? "%M" : "%m";
  if (letters == "dd" || letters == "tt" || letters == "jj") return "%d";
  if (letters == "hh" || letters == "h") return "%H";
  if (letters == "sss") return "000";
  return letters == "ss" ? "%S" : nullptr;
}

/// Reads as much of a layout as `text` starts with.
std::string spelled_at(std::string_view text) {
  std::string layout;
  std::string pending;
  size_t i = 0;
  while (i < text.size()) {
    size_t end = i;
    while (end < text.size() && is_letter(text[i]) && to_lower(text[end]) == to_lower(text[i])) ++end;
    const char* code = code_for(text.substr(i, end - i), layout.ends_with("%H"));
    if (code && end - i == 1 && !text.substr(end).starts_with(':')) code = nullptr;
    if (code) {
      layout += std::exchange(pending, {}) + code;
      i = end;
    } else if (!layout.empty() && pending.empty() && std::string_view("-/.: T").contains(text.substr(i, 1))) {
      pending = text[i++];
    } else {
      break;
    }
  }
  const std::string tail = to_lower(text.substr(i, 6));
  if (!has_time(layout)) return layout;
  if (tail.starts_with("am/pm") || tail.starts_with("am|pm")) return replace_all(layout, "%H", "%I") + pending + "%p";
  if (pending.empty() && tail.starts_with("z")) return layout + "%Z";
  return pending.empty() && (tail.starts_with("+") || tail.starts_with("±")) ? layout + "%z" : layout;
}

}  // namespace

bool has_date(std::string_view layout) { return has_code(layout, "YymdsQ"); }
bool has_time(std::string_view layout) { return has_code(layout, "HIMsQ"); }
bool has_zone(std::string_view layout) { return has_code(layout, "zZsQ"); }

std::string write_stamp(int64_t wall, std::string_view layout, const std::string& zone) {
  const int64_t unix_time = has_zone(layout) ? to_unix(wall, zone) : wall;
  if (has_zone(layout)) wall = has_code(layout, "Z") ? unix_time : to_wall(unix_time, zone);
  const Date date = date_of(day_at(wall));
  const int seconds = seconds_at(wall);
  const int hour = seconds / kHour;
  const int offset = static_cast<int>(wall - unix_time) / kMinute;
  const auto field = [&](char code) -> std::string {
    switch (code) {
      case 'Y': return padded(date.year, 4);
      case 'y': return padded(date.year % 100);
      case 'm': return padded(date.month);
      case 'd': return padded(date.day);
      case 'H': return padded(hour);
      case 'I': return padded((hour + 11) % 12 + 1);
      case 'M': return padded(seconds / kMinute % 60);
      case 'S': return padded(seconds % kMinute);
      case 'p': return hour < 12 ? "AM" : "PM";
      case 'z':
        return concat({offset < 0 ? "-" : "+", padded(std::abs(offset) / 60), ":", padded(std::abs(offset) % 60)});
      case 'Z': return "Z";
      default: return std::to_string(code == 'Q' ? unix_time * 1000 : unix_time);
    }
  };
  std::string text;
  for (size_t i = 0; i < layout.size(); ++i) text += layout[i] == '%' ? field(layout[++i]) : std::string(1, layout[i]);
  return text;
}

Stamp read_iso(std::string_view text, const std::string& zone) {
  Scanner scanner = {text};
  const bool with_date = scanner.take("%Y-%m-%d");
  const bool with_time = with_date ? scanner.take("T%H:%M") || scanner.take(" %H:%M") : scanner.take("%H:%M");
  // After "15:00", a hyphen more often starts the end of a range than an offset.
  const bool with_seconds = with_time && scanner.take(":%S");
  if (with_seconds && scanner.take(".")) {
    scanner.rest.remove_prefix(std::min(scanner.rest.find_first_not_of("0123456789"), scanner.rest.size()));
  }
  if (with_seconds || (with_time && !scanner.rest.starts_with('-'))) scanner.take("%z");
  return scanner.stamp(with_date, with_time, zone);
}

Stamp read_stamp(const Json& value, std::string_view layout, const std::string& zone) {
  if (has_code(layout, "sQ")) {
    constexpr double kYear10000 = 253'402'300'800;
    const double number = value.is_number()   ? value.get<double>()
                          : value.is_string() ? std::strtod(as_text(value).c_str(), nullptr)
                                              : 0;
    const double unix_time = std::floor(layout == "%Q" ? number / 1000 : number);
    if (std::isnan(unix_time) || unix_time <= 0 || unix_time >= kYear10000) return {};
    const int64_t wall = to_wall(static_cast<int64_t>(unix_time), zone);
    return {day_at(wall), seconds_at(wall)};
  }
  if (!value.is_string()) return {};
  Scanner scanner = {as_text(value)};
  if (scanner.take(layout) && scanner.rest.empty()) return scanner.stamp(has_date(layout), has_time(layout), zone);
  return read_iso(as_text(value), zone);
}

int64_t wall_time(const Clock& clock) {
  const Stamp now = read_iso(clock.now, clock.time_zone);
  if (!now.day) fail("invalid-option", concat({"`now` must be an ISO date and time, not ", quote(clock.now), "."}));
  return wall_time(*now.day, now.seconds.value_or(0));
}

std::string spelled_layout(std::string_view description) {
  for (size_t i = 0; i < description.size(); ++i) {
    if (i > 0 && is_letter(description[i - 1])) continue;
    constexpr size_t kLongest = 40;
    std::string layout = spelled_at(description.substr(i, kLongest));
    if (std::ranges::count(layout, '%') >= 2) return layout;
  }
  return {};
}

}  // namespace pipit::values
