#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "values/value.h"

namespace pipit::values {

// A layout is a form of date or time, with strftime's codes: %Y %y %m %d %H %I %M %S and %p. Also %z is an offset such
// as +01:00, %Z makes it all UTC and writes "Z", %s is Unix time, and %Q is Unix time in milliseconds.

/// A date, a time of day or both, on the wall clock.
struct Stamp {
  std::optional<int> day;
  std::optional<int> seconds;
};

bool has_date(std::string_view layout);
bool has_time(std::string_view layout);
/// It names an instant, whatever the reader's zone.
bool has_zone(std::string_view layout);

std::string write_stamp(int64_t wall, std::string_view layout, const std::string& zone);

/// Reads ISO 8601 at the start of a text: a date, a time or both. An offset is converted to the zone.
Stamp read_iso(std::string_view text, const std::string& zone);

/// Reads a slot's value, in its layout or else in ISO 8601. It is empty when it is neither.
Stamp read_stamp(const Json& value, std::string_view layout, const std::string& zone);

/// The clock's wall time. Fails with "invalid-option" when it is malformed.
int64_t wall_time(const Clock& clock);

/// The layout that a description spells out, as in "the day, as DD/MM/YYYY", or nothing.
std::string spelled_layout(std::string_view description);

}  // namespace pipit::values
