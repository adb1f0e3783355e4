#include "deciding/dated_text.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

using values::Slot;
using values::Value;

std::string first_reading(const Value& moment, Slot::Kind kind, const values::Clock& clock) {
  const std::vector<values::Reading> readings = values::readings_of(moment, {kind}, clock);
  return readings.empty() || !readings[0].value.is_string() ? "" : as_text(readings[0].value);
}

}  // namespace

IsoMoment::IsoMoment(const Value& moment, const values::Clock& clock) {
  if (moment.has_date) date = first_reading(moment, Slot::Kind::date, clock);
  if (moment.has_time) time = first_reading(moment, Slot::Kind::time, clock).substr(0, sizeof "HH:MM" - 1);
}

bool is_meant(const Utterance& said, const Value& value) {
  if (!said.has_marks() || value.kind == Value::Kind::unit) return !value.is_doubtful;
  const bool is_moment = value.kind == Value::Kind::moment;
  const float marked = said.mark_of(value.span, is_moment ? Mark::when : Mark::amount);
  return marked > (value.is_doubtful ? 0.5F : 0.2F);
}

float shift_of(const Utterance& said, const Value& value) {
  const float shift = value.shift != 0 ? static_cast<float>(value.shift) : said.part_at(value.span).shift();
  return values::is_length_of_time(value) && std::abs(shift) > 0.5F ? shift : 0;
}

bool names_day_and_hour(const Utterance& said, const Value& value) {
  const bool has_digits = std::ranges::any_of(value.span.of(said.text), is_digit);
  return value.has_date && value.has_time && (!value.is_time_assumed || has_digits);
}

DatedText::DatedText(const Utterance& said, bool works_out_dates) {
  size_t copied = 0;
  const auto copy_to = [&](size_t end) {
    text_ += Span{copied, end}.of(said.text);
    for (const Word& word : said.words_in({copied, end})) words_.push_back(word);
  };
  for (const Value& value : said.values) {
    if (!works_out_dates || value.kind != Value::Kind::moment || value.span.begin < copied) continue;
    if (!is_meant(said, value)) continue;
    const IsoMoment iso(value, said.part_at(value.span).clock);
    const std::string written = concat({iso.date, iso.date.empty() || iso.time.empty() ? "" : " at ", iso.time});
    copy_to(value.span.begin);
    text_ += written;
    for (Word& word : split_words(written)) static_cast<Span&>(words_.emplace_back(std::move(word))) = value.span;
    copied = value.span.end;
  }
  copy_to(said.text.size());
}

std::optional<Span> DatedText::locate(std::string_view phrase) const { return find_phrase(words_, phrase); }

}  // namespace pipit::deciding
