// Numbers, units, dates and times: each is worked out from the message, and a proposer only says where it belongs.
#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "deciding/proposal.h"
#include "values/calendar.h"

namespace pipit::deciding {
namespace {

using values::Reading;
using values::Slot;
using values::Value;

bool is_written(const Json& written, const Value& value, const Reading& reading, const Parameter& parameter,
                const values::Clock& clock) {
  if (same_value(written, reading.value)) return true;
  const std::string text = bare_text(written);
  if (parameter.type == Parameter::Type::unit) return same_name(text, bare_text(reading.value));
  if (value.kind == Value::Kind::quantity) {
    // The model often drops a sign or forgets to convert. It has still said which number it means.
    const Json number = parse_json(text).value_or(Json());
    return number.is_number() && std::abs(number.get<double>()) == std::abs(value.number);
  }
  if (parameter.type != Parameter::Type::moment) return false;
  if (values::falls_on(value, written, parameter.slot, clock)) return true;
  const IsoMoment iso(value, clock);
  const bool has_date = iso.date.empty() || text.contains(iso.date);
  const bool has_time = iso.time.empty() || text.contains(iso.time);
  if (parameter.slot.kind == Slot::Kind::date) return has_date && !iso.date.empty();
  return has_time && (has_date || parameter.slot.kind == Slot::Kind::time);
}

double log_odds(double probability) { return std::log((probability + 0.02) / (1.02 - probability)); }

/// Puts the past reading first if the request's tense, the tool's examples and its nearness call for it.
/// Returns how close the choice was, from 0 to 1.
double order_by_tense(std::vector<Reading>& readings, const Hearing& hearing, const Parameter& parameter,
                      const Value& value) {
  if (std::ranges::count(readings, readings[0].is_past, &Reading::is_past) == std::ssize(readings)) return 0;
  const Utterance& said = hearing.request.said;
  const Part& part = said.part_at(value.span);
  double odds = said.has_marks() ? log_odds(std::max(part.past, said.head().kinds[Kind::report])) : -1;
  odds += log_odds(hearing.reading().arguments(parameter.name).past(0.5));
  // "And on the 1st?" looks the same way as the call that it follows up.
  const Json& before = hearing.previous(parameter);
  const bool was_past = before.is_string() && parameter.slot.layout.starts_with("%Y-%m-%d") &&
                        as_text(before) < part.clock.now.substr(0, sizeof "2000-01-01" - 1);
  if (was_past) odds = std::lerp(odds, log_odds(1), said.latest_kind(Kind::follow_up));
  // A date in ten days is likelier than the same date nearly a year ago.
  const auto number = [&](size_t start, size_t size) { return std::stoi(part.clock.now.substr(start, size)); };
  const int today = values::day_of({number(0, 4), number(5, 2), number(8, 2)}).value_or(0);
  const auto [earliest, latest] = std::ranges::minmax(value.days, {}, &values::Days::first);
  constexpr double kNearDays = 5;
  odds += std::log((std::abs(latest.first - today) + kNearDays) / (std::abs(today - earliest.first) + kNearDays));
  std::ranges::stable_partition(readings, [&](const Reading& reading) { return reading.is_past == (odds > 0); });
  return 2 / (1 + std::exp(std::abs(odds)));
}

/// Whether the value and the parameter are as far from the start among their kind: the earlier date for the first.
void weigh_order(Evidence& evidence, const Hearing& hearing, const Parameter& parameter, const Value& value) {
  int before = 0;
  int alike = 0;
  for (const Parameter& other : hearing.profile.parameters) {
    if (other.slot.kind != parameter.slot.kind) continue;
    ++alike;
    before += &other < &parameter;
  }
  const Utterance& said = hearing.request.said;
  int said_before = 0;
  int said_alike = 0;
  for (const Value& other : said.values) {
    const values::Clock& clock = said.part_at(other.span).clock;
    if (!is_meant(said, other) || values::readings_of(other, parameter.slot, clock).empty()) continue;
    ++said_alike;
    said_before += other.span.begin < value.span.begin;
  }
  evidence.set("like parameters", alike).set("like values", said_alike);
  if (alike > 1 && alike == said_alike) evidence.set("in order", before == said_before);
  if (alike > 1 && value.range_side != 0) evidence.set("in order", (before == 0) == (value.range_side < 0));
}

void propose_value(const Hearing& hearing, const Parameter& parameter, const Value& value, const Json& base,
                   std::vector<Span> also, Proposals& proposals) {
  const Utterance& said = hearing.request.said;
  const values::Clock& clock = said.part_at(value.span).clock;
  std::vector<Reading> readings = values::readings_of(value, parameter.slot, clock, base);
  if (readings.empty()) return;
  const double tense_doubt = value.days.empty() ? 0 : order_by_tense(readings, hearing, parameter, value);
  const Reading& reading = readings.front();
  Proposal& proposal = proposals.emplace_back(&parameter, reading.value, Origin::message, value.span, std::move(also));
  if (parameter.scale != 1 && reading.value.is_number()) {
    constexpr double kPrecision = 1e6;
    proposal.value =
        *parse_json(canonical(std::round(reading.value.get<double>() * parameter.scale * kPrecision) / kPrecision));
  }
  proposal.lacks_time = reading.lacks_time;
  Evidence& evidence = proposal.evidence;
  evidence.set("doubtful", value.is_doubtful).set("meant", is_meant(said, value)).set("ordinal", value.is_ordinal);
  evidence.set("assumed", reading.is_assumed).set("lacks time", reading.lacks_time).set("joined", proposal.also.size());
  evidence.set("tense doubt", tense_doubt);
  if (value.kind == Value::Kind::quantity) {
    evidence.set("unit fits",
                 parameter.slot.unit.empty() ? -static_cast<int>(!value.unit.empty()) : !value.unit.empty());
  } else if (parameter.slot.kind == Slot::Kind::date_time) {
    evidence.set("lacks date", !value.has_date && base.is_null());
  }
  weigh_order(evidence, hearing, parameter, value);
  for (const Json& written : hearing.written(parameter)) {
    evidence.raise("model same", is_written(written, value, reading, parameter, clock));
  }
  // The "a" of "a hotel" is a number only where one is needed, and is backed.
  const bool is_idle = value.kind == Value::Kind::quantity && value.is_doubtful && !is_meant(said, value);
  const bool is_backed = evidence.get("model same") > 0 || said.part_at(value.span).asked == parameter.name;
  if (is_idle && !(parameter.is_required && is_backed)) proposals.pop_back();
}

/// "Push it back an hour". Returns whether the request is of that kind.
bool propose_shift(const Hearing& hearing, const Parameter& parameter, const Json& base, Proposals& proposals) {
  const Utterance& said = hearing.request.said;
  const auto length = std::ranges::find_if(said.values, [&](const Value& it) { return shift_of(said, it) != 0; });
  if (length == said.values.end() || parameter.type != Parameter::Type::moment || base.is_null()) return false;
  const float shift = shift_of(said, *length);
  const values::Clock& clock = said.part_at(length->span).clock;
  const std::optional<Json> moved = values::moved_by(base, *length, shift > 0, parameter.slot, clock);
  if (!moved) return false;
  Proposal& proposal = proposals.emplace_back(&parameter, *moved, Origin::message, length->span);
  proposal.evidence.set("meant", 1).set("doubtful", 0).set("tense doubt", 1 - std::abs(shift));
  // The model is not shown what is moved, so what it wrote says nothing against this.
  proposal.is_worked_out = true;
  return true;
}

}  // namespace

void propose_values(const Hearing& hearing, const Parameter& parameter, const Json& base, Proposals& proposals) {
  if (propose_shift(hearing, parameter, base, proposals)) return;
  const Utterance& said = hearing.request.said;
  const bool joins = parameter.slot.kind == Slot::Kind::date_time;
  std::vector<const Value*> joined;
  for (const Value& date : said.values) {
    if (!joins || date.has_time || !is_meant(said, date)) continue;
    for (const Value& time : said.values) {
      std::optional<Value> both = is_meant(said, time) ? values::join_moments(date, time) : std::nullopt;
      if (!both) continue;
      // It is as recent as the later of the two.
      const auto [earlier, later] = std::ranges::minmax({date.span, time.span}, {}, &Span::begin);
      both->span = later;
      propose_value(hearing, parameter, *both, base, {earlier}, proposals);
      joined.insert(joined.end(), {&date, &time});
    }
  }
  for (const Value& value : said.values) {
    if (!std::ranges::contains(joined, &value)) propose_value(hearing, parameter, value, base, {}, proposals);
  }
}

}  // namespace pipit::deciding
