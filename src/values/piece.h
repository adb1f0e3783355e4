#pragma once

#include <optional>
#include <vector>

#include "values/calendar.h"
#include "values/quantities.h"

namespace pipit::values {

/// What has been read of a text before its moments.
struct Source {
  const Sentence& sentence;
  const Numerals& numerals;
  const std::vector<Found>& quantities;
  const Clock& clock;
  int64_t now;

  int today() const { return day_at(now); }
  /// The quantity with a unit that holds a word, or null.
  const Found* measure_at(size_t i) const;
};

/// What some words say of a day.
struct DayFields {
  /// Days that need nothing more, such as tomorrow.
  std::optional<Days> fixed;
  /// Each is 0 when it is not given.
  int year = 0;
  int month = 0;
  int day = 0;
  /// The day and month may be the other way round, as in "3/5".
  bool is_swappable = false;
  std::optional<int> weekday;
  Turn turn = Turn::none;
  /// Which such weekday of a month it is, from 1.
  int nth = 0;
  std::optional<Period> period;
  /// How many periods from this one, or weeks for "in 2 weeks".
  int periods = 0;
  int edge = 0;
  /// Added at the end, for "a week from Friday".
  int days_after = 0;

  bool empty() const { return !fixed && month == 0 && day == 0 && !weekday && !period; }
};

/// What some words say of a time of day.
struct TimeFields {
  std::optional<int> hour;
  /// Negative for "quarter to".
  int seconds = 0;
  Half half = Half::unknown;
  /// Its writer counts to 24, so "7h" is in the morning.
  bool counts_to_24 = false;
  /// The hour that stands for "morning" or "evening".
  std::optional<int> part;
  const char* zone = nullptr;

  bool empty() const { return !hour && !part; }
};

/// A moment, or a piece of one.
struct Piece : Run {
  /// How surely its words are about time. One that is `possible` becomes sure beside another piece, and a `bare` number
  /// only beside some.
  enum class Sureness : uint8_t { bare, possible, sure };

  Sureness sureness = Sureness::sure;
  DayFields date;
  TimeFields time;
  /// Words that are a quantity as well, as in "at 3" and "in 20 minutes".
  Run quantity;
  bool is_quantity_doubtful = false;
  /// The number that is all of it, which in a range may be a day.
  int number = 0;
  int range_side = 0;
};

using Pieces = std::vector<Piece>;

/// A time of day that starts at a word.
std::optional<Piece> read_time(const Source& source, size_t i);

/// A part of the day, a period, a day of the month or a distance from now that starts at a word.
std::optional<Piece> read_relative(const Source& source, size_t i);

/// Puts the dates and weekdays that the host's chrono-node finds among the pieces.
Task<Pieces> add_calendar_dates(Host& host, const Source& source, Pieces pieces);

/// Joins neighbours into moments, and shares what the ends of a range leave out.
Pieces compose(const Source& source, const Pieces& pieces);

/// The days and times that a whole moment can mean.
Value resolve(const Source& source, const Piece& piece);

/// The times that the fields can mean, the likeliest first.
std::vector<int> times_of(const TimeFields& time);

}  // namespace pipit::values
