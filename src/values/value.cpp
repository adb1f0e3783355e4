#include "values/value.h"

#include <algorithm>

#include "values/layout.h"
#include "values/piece.h"

namespace pipit::values {
namespace {

Pieces find_pieces(const Source& source) {
  Pieces pieces;
  for (size_t i = 0; i < source.sentence.size();) {
    const std::optional<Piece> relative = read_relative(source, i);
    const std::optional<Piece> time = read_time(source, i);
    const std::optional<Piece>& longer = !relative || (time && time->end > relative->end) ? time : relative;
    if (longer) pieces.push_back(*longer);
    i = longer ? longer->end : i + 1;
  }
  return pieces;
}

/// The end of a range comes after its start: "Friday to Monday", "from 9 to 5", "10pm to 2am".
void order_range(const Value& start, Value& end) {
  if (start.days.empty() != end.days.empty()) return;
  const bool is_same_day = start.days == end.days;
  if (!is_same_day && end.days.size() > 1) {
    const int first = start.days.front().first;
    const int step = std::abs(end.days[0].first - end.days[1].first);
    if (end.days.front().last < first && step == 7)
      end.days.insert(end.days.begin(), {end.days[0].first + 7, end.days[0].last + 7});
    const auto later = std::ranges::find_if(end.days, [&](Days days) { return days.last >= first; });
    if (end.days.front().last < first && later != end.days.end()) std::rotate(end.days.begin(), later, later + 1);
    if (end.days.front().last < first && end.day_of_month != 0) {
      const Date date = date_of(first);
      if (const auto day = day_of({date.year, date.month + 1, end.day_of_month}))
        end.days.insert(end.days.begin(), {*day, *day});
    }
  }
  if (!is_same_day || start.times.empty() || end.times.empty()) return;
  const int begins = start.times.front();
  for (int& time : end.times) time += time <= begins && end.has_date ? kDay : 0;
  std::ranges::stable_sort(end.times, {}, [&](int time) { return time > begins ? time : time + kDay; });
}

double range_length(const Value& start, const Value& end) {
  if (start.days.empty() != end.days.empty() || start.has_time != end.has_time) return 0;
  const auto wall = [](const Value& moment) {
    return wall_time(moment.days.empty() ? 0 : moment.days.front().first, moment.has_time ? moment.times.front() : 0);
  };
  const int64_t length = wall(end) - wall(start);
  return static_cast<double>(length < 0 && !end.has_date ? length + kDay : length);
}

/// Adds the quantities, but not the numbers that are only part of a moment.
void add_quantities(const Source& source, const Pieces& moments, std::vector<Value>& values) {
  auto moment = moments.begin();
  for (Found quantity : source.quantities) {
    while (moment != moments.end() && moment->end <= quantity.first) ++moment;
    if (moment != moments.end() && moment->first < quantity.end && moment->sureness == Piece::Sureness::sure) {
      const bool is_kept = moment->quantity.first <= quantity.first && quantity.first < moment->quantity.end;
      if (!is_kept) continue;
      quantity.is_doubtful = quantity.is_doubtful || moment->is_quantity_doubtful;
    }
    quantity.span = source.sentence.span(quantity);
    for (const Match* side : {source.sentence.before(quantity.first, Role::comparative),
                              source.sentence.at(quantity.end, Role::comparative)}) {
      if (side != nullptr) quantity.shift = side->value;
    }
    values.push_back(static_cast<Value&&>(quantity));
  }
}

/// "The day after" is a length of time, unless it is part of a moment, as in "the day after tomorrow".
void add_steps(const Sentence& sentence, const Pieces& moments, std::vector<Value>& values) {
  auto moment = moments.begin();
  for (size_t i = 0; i < sentence.size(); ++i) {
    const Match* step = sentence.at(i, Role::step);
    while (moment != moments.end() && moment->end <= i) ++moment;
    if (step == nullptr || (moment != moments.end() && moment->first < step->end)) continue;
    values.push_back({.span = sentence.span(*step),
                      .is_doubtful = true,
                      .number = static_cast<double>(std::abs(step->value)),
                      .unit = "day",
                      .shift = step->value > 0 ? 1 : -1});
  }
}

}  // namespace

const Found* Source::measure_at(size_t i) const {
  const auto found = std::ranges::upper_bound(quantities, i, {}, &Found::end);
  const bool holds = found != quantities.end() && found->first <= i;
  return holds && found->kind == Value::Kind::quantity && !found->unit.empty() ? &*found : nullptr;
}

Task<std::vector<Value>> find_values(Host& host, std::string text, Clock clock) {
  const Sentence sentence(text);
  const Numerals numerals(sentence);
  const std::vector<Found> quantities = find_quantities(sentence, numerals);
  const Source source = {sentence, numerals, quantities, clock, wall_time(clock)};
  const Pieces pieces = co_await add_calendar_dates(host, source, find_pieces(source));
  const Pieces moments = compose(source, pieces);
  std::vector<Value> values;
  for (const Piece& moment : moments) {
    values.push_back(resolve(source, moment));
    if (moment.range_side <= 0) continue;
    const Value& start = values[values.size() - 2];
    order_range(start, values.back());
    values.back().range_length = range_length(start, values.back());
  }
  add_quantities(source, moments, values);
  add_steps(sentence, moments, values);
  std::ranges::stable_sort(values, {}, [](const Value& value) { return value.span.begin; });
  co_return values;
}

std::optional<Value> join_moments(const Value& date, const Value& time) {
  // The hour of "on Friday evening ... at 8" says more than its part of the day.
  const bool has_part = date.is_time_assumed && date.times.size() == 1;
  if (!date.has_date || (date.has_time && !has_part) || !time.has_time || time.has_date) return {};
  Value joined = date;
  joined.span = {std::min(date.span.begin, time.span.begin), std::max(date.span.end, time.span.end)};
  joined.is_doubtful = date.is_doubtful || time.is_doubtful;
  joined.range_side = time.range_side != 0 ? time.range_side : date.range_side;
  joined.has_time = true;
  joined.times = time.times;
  joined.is_time_assumed = time.is_time_assumed;
  joined.zone_shift = time.zone_shift;
  if (has_part)
    std::ranges::stable_sort(joined.times, {}, [&](int seconds) { return std::abs(seconds - date.times.front()); });
  return joined;
}

}  // namespace pipit::values
