#include <algorithm>
#include <cmath>

#include "values/piece.h"
#include "values/units.h"

namespace pipit::values {
namespace {

using enum Piece::Sureness;

Days one_day(int day) { return {day, day}; }

/// The unit of time that a quantity may have, or null.
const Unit* time_unit(const Found& quantity) {
  const bool is_minutes = quantity.unit == "meter" && !quantity.other_units.empty();
  const Unit& unit = unit_named(is_minutes ? "minute" : quantity.unit);
  constexpr double kLongest = 200.0 * 365 * kDay;
  return unit.dimension == Dimension::time && quantity.number > 0 && quantity.number * unit.size < kLongest ? &unit
                                                                                                            : nullptr;
}

void move_from_now(const Source& source, double amount, const Unit& unit, Piece& piece) {
  const double months = unit.name == "month" ? amount : unit.name == "year" ? amount * 12 : 0.5;
  const double seconds = amount * unit.size;
  if (months == std::floor(months)) {
    piece.date.fixed = one_day(add_months(source.today(), static_cast<int>(months)));
  } else if (unit.size >= kDay) {
    if (unit.name == "week") piece.date.periods = static_cast<int>(amount);
    piece.date.fixed = one_day(source.today() + static_cast<int>(std::lround(seconds / kDay)));
  } else {
    const std::string& zone = source.clock.time_zone;
    const int64_t wall = to_wall(to_unix(source.now, zone) + std::llround(seconds), zone);
    piece.date.fixed = one_day(day_at(wall));
    piece.time = {seconds_at(wall) / kHour, seconds_at(wall) % kHour, Half::exact};
  }
}

/// "In 20 minutes", "3 days ago", "the last 7 days", and the start of "a week from Friday".
std::optional<Piece> read_distance(const Source& source, size_t i) {
  const Sentence& sentence = source.sentence;
  const Match* before = sentence.at(i, Role::offset);
  const Match* turn = before ? nullptr : sentence.at(i, Role::turn);
  const size_t first = before ? before->end : turn ? turn->end : i;
  const Found* duration = source.measure_at(first);
  const Unit* unit = duration && duration->first == first ? time_unit(*duration) : nullptr;
  if (!unit) return {};
  Piece piece = {{i, duration->end}};
  piece.quantity = *duration;
  if (turn) {
    const Turn direction = static_cast<Turn>(turn->value);
    if (direction == Turn::current || unit->size < kDay || duration->number < 2) return {};
    move_from_now(source, duration->number * (direction == Turn::last ? -1 : 1), *unit, piece);
    (direction == Turn::last ? piece.date.fixed->last : piece.date.fixed->first) = source.today();
    return piece;
  }
  const Match* after = sentence.at(piece.end, Role::offset_after);
  if (const Match* direction = after ? after : before) {
    if (after) piece.end = after->end;
    if (direction->is_doubtful) piece.sureness = bare;
    move_from_now(source, duration->number * direction->value, *unit, piece);
    return piece;
  }
  const Match* from = sentence.at(piece.end, Role::offset_from);
  // "3 nights from Friday" is a stay that starts then.
  if (!from || (unit->name != "day" && unit->name != "week" && unit->name != "fortnight")) return {};
  if (sentence.before(i, Role::duration_cue)) return {};
  piece.end = from->end;
  piece.date.days_after = static_cast<int>(std::lround(duration->number * unit->size / kDay)) * from->value;
  return piece;
}

/// "Day after tomorrow", "tonight", "in the morning" and "now".
std::optional<Piece> read_named(const Source& source, size_t i) {
  const Sentence& sentence = source.sentence;
  const Match* day = sentence.at(i, Role::day);
  const Match* today = sentence.at(i, Role::today_part);
  const Match* part = today ? today : sentence.at(i, Role::day_part);
  const Match* now = sentence.at(i, Role::now);
  const Match* match = day ? day : part ? part : now;
  if (!match) return {};
  Piece piece = {*match, match->is_doubtful ? possible : sure};
  if (day || today || now) piece.date.fixed = one_day(source.today() + (day ? day->value : 0));
  if (part) piece.time.part = part->value;
  if (match == now) {
    // It is as often a filler: "now check out".
    piece.sureness = bare;
    piece.time = {seconds_at(source.now) / kHour, seconds_at(source.now) % kHour, Half::exact};
  }
  return piece;
}

std::optional<Piece> read_holiday(const Source& source, size_t i) {
  const Match* holiday = source.sentence.at(i, Role::holiday);
  if (!holiday) return {};
  const bool is_sure = !holiday->is_doubtful || source.sentence.before(i, Role::day_cue);
  return Piece{*holiday, is_sure ? sure : possible, {.month = holiday->value / 100, .day = holiday->value % 100}};
}

/// "In 2019", and 2019年 with no month.
std::optional<Piece> read_year(const Source& source, size_t i) {
  const Sentence& sentence = source.sentence;
  if (const Match* named = sentence.at(i, Role::named_year))
    return Piece{*named, sure, {.period = Period::year, .periods = named->value}};
  const Numeral* year = source.numerals.at(i);
  if (!year || year->is_code || sentence[i].text.size() != 4 || !year->is_whole(1900, 2099)) return {};
  const size_t end = sentence.past(year->end, Role::year_ending);
  const bool is_cued =
      sentence.before(i, Role::offset) || sentence.before(i, Role::since) || sentence.plain(i - 1) == "в";
  const bool stands_alone = sentence.is_ideograph(year->end) ? end > year->end && !source.numerals.at(end) : is_cued;
  if (!stands_alone || sentence.joins(year->end, "-") || sentence.joins(year->end, "/") ||
      (end == year->end && source.measure_at(i)))
    return {};
  Piece piece = {{i, end}, end > year->end || !sentence.is_letters(end) ? sure : possible};
  piece.date = {.period = Period::year, .periods = static_cast<int>(year->value) - date_of(source.today()).year};
  piece.quantity = *year;
  return piece;
}

/// The start of "the day after tomorrow".
std::optional<Piece> read_next_day(const Source& source, size_t i) {
  const Match* from = source.sentence.at(i + 1, Role::offset_from);
  if (!from || source.sentence.plain(i) != "day" || source.sentence.plain(i + 1) == "from") return {};
  return Piece{{i, from->end}, sure, {.days_after = from->value}};
}

int periods_of(const Match& turn) { return turn.value == static_cast<int>(Turn::coming) ? 1 : turn.value - 1; }

/// "Next week", "la semaine prochaine", "the end of the month" and 下周三.
std::optional<Piece> read_period(const Source& source, size_t i) {
  const Sentence& sentence = source.sentence;
  const Match* edge = sentence.is_ideograph(i) ? nullptr : sentence.at(i, Role::edge);
  size_t next = i;
  if (edge) next = sentence.past(sentence.past(edge->end, Role::link), Role::link);
  const Match* turn = sentence.at(next, Role::turn);
  const Match* period = sentence.at(turn ? turn->end : next, Role::period);
  if (!period) return {};
  Piece piece = {{i, period->end}};
  if (!turn) turn = sentence.at(piece.end, Role::turn_after);
  if (turn) piece.end = std::max(piece.end, turn->end);
  piece.date.period = static_cast<Period>(period->value);
  if (turn) piece.date.periods = periods_of(*turn);
  const Match* weekday = sentence.at(period->end, Role::weekday_digit);
  if (weekday && piece.date.period == Period::week) {
    piece.date.weekday = weekday->value;
    piece.end = weekday->end;
    if (!turn) piece.date.period.reset();
    return piece;
  }
  const Match* edge_after = sentence.is_ideograph(piece.end) ? sentence.at(piece.end, Role::edge) : nullptr;
  if (edge_after && !source.numerals.before(i)) {
    edge = edge_after;
    piece.end = edge->end;
  }
  if (edge) piece.date.edge = edge->value;
  if (turn || edge || piece.date.period == Period::weekend) return piece;
  // "The 5th of the month".
  piece.sureness = possible;
  return piece.date.period == Period::month && sentence.plain(i - 2) == "of" ? std::optional(piece) : std::nullopt;
}

/// "On the 6th", "am 6.", "le 6" and 6号.
std::optional<Piece> read_day_of_month(const Source& source, size_t i) {
  const Sentence& sentence = source.sentence;
  const Numeral* numeral = source.numerals.at(i);
  if (!numeral || numeral->is_code || !numeral->is_whole(1, 31) || sentence.plain(i) == "第") return {};
  const Match* cue = sentence.before(i, Role::day_cue);
  const Match* ending = sentence.at(numeral->end, Role::day_ending);
  Piece piece = {{i, ending ? ending->end : numeral->end}};
  piece.date.day = static_cast<int>(numeral->value);
  const bool has_point =
      cue && sentence.plain(piece.end) == "." && sentence.is_glued(piece.end) && sentence.is_digits(i);
  if (!ending && !numeral->is_ordinal) {
    const bool is_english = sentence.plain(i - 1) == "the" || sentence.plain(i - 1) == "on";
    const bool runs_on =
        sentence.is_glued(piece.end) && (sentence.is_glued(piece.end + 1) || sentence.is_letters(piece.end));
    // The "am" of "I am 25" has no point after its number.
    const bool lacks_point = sentence.plain(i - 1) == "am" && (!has_point || sentence.plain(i - 2) == "i");
    if (!cue || is_english || runs_on || lacks_point || numeral->is_doubtful || source.measure_at(i)) return {};
    if (sentence.at(piece.end, Role::oclock) || sentence.at(piece.end, Role::meridiem)) return {};
    if (has_point && piece.end + 1 < sentence.size()) ++piece.end;
  }
  if (source.measure_at(i - 1) && source.measure_at(i - 1)->end > i) return {};
  // "The 6th floor" ranks something, and so does a plain "the second".
  const bool has_noun = sentence.is_letters(piece.end) && !sentence.at(piece.end, Role::function_word) &&
                        !sentence.at(piece.end, Role::link) && !sentence.at(piece.end, Role::range_link) &&
                        !sentence.at(piece.end, Role::day_part);
  const bool is_marked = ending || (cue && !cue->is_doubtful) || (cue && (sentence.is_digits(i) || numeral->value > 3));
  piece.sureness = has_noun ? bare : is_marked ? sure : possible;
  if (has_noun && ending) piece.sureness = possible;
  if (ending && numeral->is_doubtful) piece.sureness = possible;
  if (!ending && (!cue || cue->is_doubtful)) piece.quantity = piece;
  piece.is_quantity_doubtful = true;
  return piece;
}

}  // namespace

std::optional<Piece> read_relative(const Source& source, size_t i) {
  for (const auto read :
       {read_distance, read_next_day, read_holiday, read_year, read_named, read_period, read_day_of_month}) {
    if (std::optional<Piece> piece = read(source, i)) return piece;
  }
  return {};
}

}  // namespace pipit::values
