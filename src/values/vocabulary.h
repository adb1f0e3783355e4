#pragma once

#include <cstdint>
#include <span>

namespace pipit::values {

enum class Language : uint8_t { any, en, es, de, fr, ru, zh };

/// What a phrase does in a value. A comment says what its `Sense::value` is, where it has one.
enum class Role : uint8_t {
  /// Hides its words: "good morning" gives no time.
  idiom,

  number,
  ordinal,
  /// What it multiplies by.
  scale,
  /// A scale that is written against digits, as in "2k".
  short_scale,
  ordinal_ending,
  /// The denominator.
  fraction,
  /// A number that is not whole, in quarters.
  quarters,
  conjunction,
  decimal_point,
  minus,
  below_zero,
  /// Its place in `units()`.
  unit,
  /// Stands between a number and its unit.
  unit_link,
  /// A duration in one word, in minutes.
  minutes,
  /// Comes before a unit in a parameter's description.
  unit_cue,

  range_opener,
  /// Opens a range that a conjunction closes.
  between,
  range_link,

  /// A `Half`.
  meridiem,
  oclock,
  /// Means both "o'clock" and "hours".
  hour_word,
  minute_word,
  named_hour,
  /// The hour that is half gone, less one.
  half_hour,
  minutes_past,
  minutes_to,
  /// Takes minutes from the hour before it, or in Russian from the one after.
  minutes_less,
  time_cue,
  duration_cue,
  /// The hour that is assumed for it.
  day_part,
  /// The same, for a part of today.
  today_part,
  /// Its place in `kZones`.
  zone,
  now,

  /// Days from today.
  day,
  /// Its month, times 100, and its day.
  holiday,
  /// A `Turn`, before or after what it applies to.
  turn,
  turn_after,
  /// A `Period`.
  period,
  /// Negative for the start of a period, and positive for its end.
  edge,
  weekday_digit,
  day_cue,
  day_ending,
  /// The direction in time, before or after a duration.
  offset,
  offset_after,
  /// The direction from a day that follows.
  offset_from,
  /// The direction in which a duration beside it moves something.
  comparative,
  /// The days by which it moves a date that came before.
  step,
  /// Makes the moment after it one that comes again and again.
  recurring,
  /// May stand between the pieces of a moment.
  link,
  /// Is not a noun, so a number before it does not count or rank it.
  function_word,
  /// What follows it has passed.
  since,
  year_ending,
  /// Years from this one.
  named_year,
};

struct Sense {
  Role role = Role::idiom;
  Language language = Language::any;
  bool is_doubtful = false;
  int value = 0;
};

/// A row of the vocabulary. In `phrases`, "|" parts synonyms, and ";" moves on to the next value. A leading "?" marks
/// one that often means something else, and each "~" gives another ending: "hour~s". Accents are ignored.
struct Entry {
  Role role;
  Language language;
  const char* phrases;
  int first = 0;
  int step = 1;
  /// When there are any, each phrase is a stem that takes one of these.
  const char* endings = "";
};

std::span<const Entry> vocabulary();

enum class Half : uint8_t { am, pm, unknown, exact };
enum class Turn : uint8_t { last, current, next, after_next, coming, none };
enum class Period : uint8_t { week, weekend, month, year };

inline constexpr const char* kZones[] = {
    "UTC",           "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles",
    "Europe/London", "Europe/Paris",     "Europe/Moscow",   "Asia/Shanghai",  "Asia/Tokyo"};

}  // namespace pipit::values
