#include <algorithm>

#include "values/piece.h"

namespace pipit::values {
namespace {

using enum Piece::Sureness;

constexpr size_t kMostLinks = 3;

/// Only small words stand between the two positions.
bool is_linked(const Sentence& sentence, size_t from, size_t to) {
  if (sentence.plain(from) == "'" && sentence.plain(from + 1) == "s") from += 2;
  for (size_t links = 0; from < to && links < kMostLinks; ++links) {
    // A link's last word may start the next piece.
    const Match* link = sentence.at(from, Role::link);
    if (!link) return false;
    from = link->end;
  }
  return from >= to;
}

bool goes_with(const DayFields& a, const DayFields& b) {
  if (a.fixed && b.fixed) return *a.fixed == *b.fixed;
  if (a.fixed)
    return b.month == 0 && b.day == 0 && !b.period &&
           (!b.weekday || a.periods != 0 || *b.weekday == weekday_of(a.fixed->first));
  if (!a.period) return true;
  if (*a.period == Period::year) return !b.weekday && b.year == 0;
  return b.month == 0 && (*a.period == Period::month ? a.edge == 0 || (b.day == 0 && !b.weekday) : b.day == 0);
}

bool fit_together(const Piece& a, const Piece& b) {
  const DayFields& x = a.date;
  const DayFields& y = b.date;
  const bool repeats = (x.day != 0 && y.day != 0) || (x.month != 0 && y.month != 0) || (x.weekday && y.weekday) ||
                       (x.period && y.period) || (a.time.hour && b.time.hour) || (a.time.part && b.time.part);
  return !repeats && goes_with(x, y) && goes_with(y, x);
}

/// Whether a piece that is bare belongs with its neighbour.
bool is_supported(const Sentence& sentence, const Piece& piece, const Piece& other) {
  if (piece.sureness != bare) return true;
  const bool is_first = piece.first < other.first;
  const bool touches = is_first ? piece.end == other.first : other.end == piece.first;
  if (piece.date.month != 0 && !is_first && (other.date.nth != 0 || other.date.turn == Turn::last)) return true;
  if (piece.date.month != 0)
    return (other.date.day != 0 && (touches || is_first || sentence.plain(piece.first - 1) == "of")) ||
           other.date.period == Period::year;
  if (piece.date.day != 0) return other.date.period == Period::month || (other.date.month != 0 && !is_first);
  if (!piece.time.hour || piece.date.fixed) return false;
  const bool is_last = !sentence.is_letters(piece.end) || sentence.at(piece.end, Role::range_link);
  if (!other.time.part)
    return !is_first && touches && is_last && other.sureness == sure && !sentence.joins(piece.first - 1, "-");
  // "2 in the afternoon" and "evening 5", but not "a table for 2 tonight".
  if (is_first)
    return other.date.empty() && (touches || other.first == piece.end + 1) && sentence.plain(piece.end) != "for";
  return touches && (is_last || !sentence.matches(piece.end).empty() || other.date.empty());
}

void absorb(Piece& piece, const Piece& next) {
  DayFields& date = piece.date;
  const DayFields& more = next.date;
  if (more.fixed) date.fixed = more.fixed;
  date.year = std::max(date.year, more.year);
  date.month = std::max(date.month, more.month);
  date.day = std::max(date.day, more.day);
  date.is_swappable = date.is_swappable || more.is_swappable;
  if (more.weekday) std::tie(date.weekday, date.turn, date.nth) = std::tie(more.weekday, more.turn, more.nth);
  if (more.period) std::tie(date.period, date.periods, date.edge) = std::tie(more.period, more.periods, more.edge);
  const std::optional<int> part = piece.time.part ? piece.time.part : next.time.part;
  if (next.time.hour) piece.time = next.time;
  piece.time.part = part;
  // A number that its neighbour explains is hardly a quantity, but a distance from now stays a duration.
  const bool is_distance = piece.quantity.end > 0 && piece.quantity.first > piece.first;
  if (!is_distance && next.quantity.end > 0) piece.quantity = next.quantity;
  piece.is_quantity_doubtful = true;
  piece.end = next.end;
  piece.number = 0;
  piece.sureness = sure;
}

bool can_join(const Sentence& sentence, const Piece& piece, const Piece& next) {
  if (piece.date.empty() && piece.date.days_after != 0)
    return !next.date.empty() && next.sureness != bare && is_linked(sentence, piece.end, next.first);
  if (next.date.days_after != 0 || (next.date.empty() && next.time.empty()) ||
      (piece.date.empty() && piece.time.empty()))
    return false;
  return is_linked(sentence, piece.end, next.first) && fit_together(piece, next) &&
         is_supported(sentence, piece, next) && is_supported(sentence, next, piece);
}

/// Gives one end of a range the half of the day that keeps it nearest to the other, on the right side of it.
void share_half(TimeFields& open, const TimeFields& known, int direction) {
  const int anchor = times_of(known).front();
  const int morning = *open.hour % 12 * kHour + open.seconds;
  const auto distance = [&](int time) { return ((time - anchor) * direction + 2 * kDay - 1) % kDay; };
  open.half = distance(morning) < distance(morning + 12 * kHour) ? Half::am : Half::pm;
}

void share_times(TimeFields& start, TimeFields& end) {
  if (!start.hour || !end.hour) return;
  const auto is_open = [](const TimeFields& time) { return time.half == Half::unknown && !time.part; };
  if (is_open(start) && !is_open(end)) share_half(start, end, -1);
  if (is_open(end) && !is_open(start)) share_half(end, start, 1);
  if (!start.zone) start.zone = end.zone;
}

void share_month(DayFields& open, const DayFields& known, int direction) {
  if (open.day == 0 || open.month != 0 || open.period || known.day == 0) return;
  // "The 28th to 3 March" starts in February.
  const int carry = (open.day - known.day) * direction < 0 ? direction : 0;
  open.period = known.period;
  open.periods = known.periods + carry;
  if (known.month == 0) return;
  open.month = (known.month + carry + 11) % 12 + 1;
  open.year = known.year == 0 ? 0 : known.year + (known.month + carry + 11) / 12 - 1;
}

/// In "6 to 8 March" the first number is a day.
void take_as_day(Piece& piece, const Piece& other) {
  if (piece.number == 0 || other.date.day == 0 || (other.time.hour && piece.first > other.first)) return;
  piece.date.day = std::exchange(piece.number, 0);
  piece.time = {};
}

void link_range(const Sentence& sentence, Piece& start, Piece& end) {
  Run run = start;
  if (start.number > 0 && sentence.plain(run.end) == ".") ++run.end;
  size_t next = past_range_link(sentence, run);
  // "Tomorrow between 3 and 5" and "de las 3 a las 5".
  if (next == run.end && start.quantity.end > 0) next = past_range_link(sentence, {start.quantity.first, run.end});
  if (next == run.end || next > end.first || start.range_side != 0 || !is_linked(sentence, next, end.first)) return;
  take_as_day(start, end);
  take_as_day(end, start);
  const bool has_times = start.time.hour && end.time.hour;
  const bool has_dates = !start.date.empty() && !end.date.empty();
  if (!has_times && !has_dates) return;
  start.range_side = -1;
  end.range_side = 1;
  start.is_quantity_doubtful = end.is_quantity_doubtful = start.sureness == sure || end.sureness == sure;
  start.sureness = end.sureness = std::max(start.sureness, end.sureness);
  share_times(start.time, end.time);
  share_month(start.date, end.date, -1);
  share_month(end.date, start.date, 1);
  if (start.date.year == 0 && start.date.month != 0 && end.date.year != 0) {
    start.date.year = end.date.year - (start.date.month > end.date.month ? 1 : 0);
  }
  if (start.date.weekday && !start.date.period && end.date.weekday && start.date.turn == Turn::none) {
    std::tie(start.date.period, start.date.periods) = std::tie(end.date.period, end.date.periods);
  }
  if (start.date.empty()) start.date = end.date;
  if (end.date.empty()) end.date = start.date;
}

}  // namespace

Pieces compose(const Source& source, const Pieces& pieces) {
  const Sentence& sentence = source.sentence;
  Pieces moments;
  for (const Piece& next : pieces) {
    moments.push_back(next);
    // A piece may complete the one before it, and so let that join the one before: "Friday for 6 in the evening".
    while (moments.size() > 1 && can_join(sentence, moments[moments.size() - 2], moments.back())) {
      absorb(moments[moments.size() - 2], moments.back());
      moments.pop_back();
    }
  }
  for (size_t i = 1; i < moments.size(); ++i) link_range(sentence, moments[i - 1], moments[i]);
  std::erase_if(moments, [](const Piece& piece) { return piece.date.empty() && piece.time.empty(); });
  return moments;
}

}  // namespace pipit::values
