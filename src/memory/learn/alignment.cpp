#include "memory/learn/alignment.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "schema/values.h"

namespace pipit::memory {
namespace {

using Lessons = std::span<const Lesson>;
using values::Slot;

/// Each unit or scale is tried on every example, so their number is bounded.
constexpr size_t kMaxConversionsTried = 24;

/// The argument's value, or each item of its list.
std::span<const Json> values_of(const Lesson& lesson, const std::string& name) {
  const Json& value = member(lesson.args, name);
  if (!value.is_array()) return {&value, value.is_null() ? 0U : 1U};
  return std::span(items_of(value)).first(std::min(value.size(), Sentence::kMaxWords));
}

bool is_near(double a, double b) { return std::abs(a - b) <= 1e-6 * std::abs(b); }

/// How well some words explain a value, the worst first.
enum class Match : uint8_t { none, partly, wholly };

Match match_number(const Lesson& lesson, const Said& said, const Argument& argument, double number) {
  if (is_near(said.value.number * argument.scale, number)) return Match::wholly;
  if (!argument.unit.empty()) {
    for (const auto& reading : values::readings_of(said.value, {Slot::Kind::number, argument.unit}, lesson.clock)) {
      if (reading.value.is_number() && is_near(reading.value.get<double>(), number)) return Match::wholly;
    }
  }
  // "Down by 3" may be -3.
  return is_near(-said.value.number * argument.scale, number) ? Match::partly : Match::none;
}

/// Whether a reading has the same bytes as `text` from `begin` up to `end`.
bool reads_as(const Lesson& lesson, const Said& said, Slot::Kind kind, std::string_view text, Span part) {
  return std::ranges::any_of(values::readings_of(said.value, {kind}, lesson.clock), [&](const auto& reading) {
    return reading.value.is_string() && as_text(reading.value).size() >= part.end && text.size() >= part.end &&
           part.of(as_text(reading.value)) == part.of(text);
  });
}

Match match_moment(const Lesson& lesson, const Said& said, Form form, std::string_view text) {
  constexpr size_t kTimeBytes = 5;
  if (form == Form::duration)
    return reads_as(lesson, said, Slot::Kind::duration, text, {0, text.size()}) ? Match::wholly : Match::none;
  // Without a clock, the year says nothing.
  const Span date = {lesson.is_dated ? 0U : std::string_view("2031-").size(), kDateBytes};
  const std::string_view time = form == Form::time ? text : text.substr(std::min(text.size(), kDateBytes + 1));
  const bool has_date = form != Form::time && reads_as(lesson, said, Slot::Kind::date, text, date);
  const bool has_time = said.value.has_time && reads_as(lesson, said, Slot::Kind::time, time, {0, kTimeBytes});
  if (!has_date && !has_time) return Match::none;
  return form != Form::date_time || (has_date && has_time) ? Match::wholly : Match::partly;
}

Match match(const Lesson& lesson, const Said& said, const Argument& argument, const Json& value) {
  if (!argument.takes(said) || form_of(value) == Form::text) return Match::none;
  if (value.is_number() != (argument.form == Form::number)) return Match::none;
  if (value.is_number()) return match_number(lesson, said, argument, value.get<double>());
  return match_moment(lesson, said, argument.form, as_text(value));
}

/// The numbers of this argument that the requests explain, with their repeats.
std::multiset<double> explained_numbers(Lessons lessons, const Argument& argument) {
  std::multiset<double> numbers;
  for (const Lesson& lesson : lessons) {
    for (const Json& value : values_of(lesson, argument.name)) {
      const auto explains = [&](const Said& said) { return match(lesson, said, argument, value) == Match::wholly; };
      if (std::ranges::any_of(lesson.sentence.said, explains)) numbers.insert(value.get<double>());
    }
  }
  return numbers;
}

/// Finds the scale, as from 30 percent to 0.3, and the unit, as from an hour to 60, that explain the most.
void learn_conversion(Lessons lessons, Argument& argument) {
  std::set<std::string> units;
  std::set<double> scales;
  for (const Lesson& lesson : lessons) {
    for (const Said& said : lesson.sentence.said) {
      if (!said.is_quantity()) continue;
      if (!said.value.unit.empty() && units.size() < kMaxConversionsTried) units.insert(said.value.unit);
      for (const Json& value : values_of(lesson, argument.name)) {
        // A ratio would tell what one user's value was.
        if (!lesson.is_taught || !value.is_number() || said.value.is_doubtful) continue;
        const double scale = value.get<double>() / said.value.number;
        if (std::isnormal(scale) && scale > 0 && scales.size() < kMaxConversionsTried) scales.insert(scale);
      }
    }
  }
  if (!units.empty()) units.insert({"millisecond", "second", "minute", "hour", "day"});

  const size_t plain = explained_numbers(lessons, argument).size();
  Argument scaled = argument;
  size_t by_scale = plain;
  for (Argument tried = argument; const double scale : scales) {
    tried.scale = scale;
    const std::multiset<double> numbers = explained_numbers(lessons, tried);
    if (numbers.size() <= by_scale) continue;
    // Any ratio explains one number.
    if (*numbers.begin() == *numbers.rbegin() && !is_near(std::pow(10, std::round(std::log10(scale))), scale)) continue;
    by_scale = numbers.size();
    scaled = tried;
  }
  size_t by_unit = plain;
  for (Argument tried = argument; const std::string& unit : units) {
    tried.unit = unit;
    const size_t count = explained_numbers(lessons, tried).size();
    if (count > by_unit) argument.unit = unit;
    by_unit = std::max(by_unit, count);
  }
  if (by_scale >= by_unit && by_scale * 3 >= argument.given * size_t{2}) argument.scale = scaled.scale;
  if (by_unit < by_scale) argument.unit.clear();
}

/// Where styles explain the examples equally well, the earlier one wins.
Style best_style(Lessons lessons, const std::string& name) {
  int worth[static_cast<int>(Style::snake) + 1] = {};
  for (const Lesson& lesson : lessons) {
    for (const Json& value : values_of(lesson, name)) {
      if (!value.is_string()) continue;
      const std::vector<Phrase> found = find_text(lesson.sentence, as_text(value));
      for (size_t style = 0; style < std::size(worth) && !found.empty(); ++style)
        worth[style] += restyle(lesson.sentence.quote(found[0]), static_cast<Style>(style)) == as_text(value) ? 1 : 0;
    }
  }
  return static_cast<Style>(std::ranges::max_element(worth) - worth);
}

Argument describe_argument(Lessons lessons, const std::string& name) {
  Argument argument = {name};
  int forms[static_cast<int>(Form::date_time) + 1] = {};
  for (const Lesson& lesson : lessons) {
    const Json& whole = member(lesson.args, name);
    if (whole.is_null()) continue;
    ++argument.given;
    argument.is_list |= whole.is_array();
    argument.is_taught |= lesson.is_taught;
    for (const Json& value : values_of(lesson, name)) {
      const Form form = form_of(value);
      ++forms[static_cast<int>(form)];
      if (!lesson.is_dated || (form != Form::date && form != Form::date_time) || as_text(value)[4] != '-') continue;
      ++argument.dated;
      argument.past += as_text(value).substr(0, kDateBytes) < lesson.clock.now.substr(0, kDateBytes) ? 1 : 0;
    }
  }
  argument.form = static_cast<Form>(std::ranges::max_element(forms) - forms);
  if (argument.form == Form::text) argument.style = best_style(lessons, name);
  if (argument.form == Form::number) learn_conversion(lessons, argument);
  return argument;
}

/// Places the values of one lesson.
class Placer {
 public:
  Placer(const Lesson& lesson, std::vector<Argument>& arguments) : lesson_(lesson), arguments_(arguments) {
    for (size_t label = 0; label < arguments.size(); ++label) {
      for (const Json& value : values_of(lesson, arguments[label].name)) {
        wanted_.push_back({&value, static_cast<uint8_t>(label)});
        list_candidates(wanted_.size() - 1);
      }
    }
  }

  std::vector<Segment> place() {
    for (const Candidate& candidate : candidates_) {
      if (!wanted_[candidate.wanted].is_placed && is_free(candidate.phrase)) claim(candidate.wanted, candidate.phrase);
    }
    for (size_t i = 0; i < wanted_.size(); ++i) {
      if (!wanted_[i].is_placed && arguments_[wanted_[i].label].is_moment()) claim_only_moment(i);
    }
    for (Wanted& wanted : wanted_) {
      if (!wanted.is_placed && arguments_[wanted.label].is_moment()) share_moment(wanted);
    }
    for (size_t label = 0; label < arguments_.size(); ++label) {
      const auto is_found = [&](const Wanted& it) { return it.label == label && it.is_placed; };
      arguments_[label].copied += std::ranges::any_of(wanted_, is_found) ? 1 : 0;
    }
    return std::move(placed_);
  }

 private:
  struct Wanted {
    const Json* value;
    uint8_t label;
    bool is_placed = false;
  };
  struct Candidate {
    size_t wanted;
    Phrase phrase;
    size_t worth;
  };

  // Longer values claim their words first, so that "my" is not found inside "my best songs".
  void offer(size_t wanted, Phrase phrase, Match match, bool is_doubtful) {
    const size_t rank = static_cast<size_t>(match) * 2 + (is_doubtful ? 0 : 1);
    const Candidate candidate = {wanted, phrase, rank * Sentence::kMaxWords + phrase.end - phrase.first};
    candidates_.insert(std::ranges::upper_bound(candidates_, candidate.worth, std::greater(), &Candidate::worth),
                       candidate);
  }

  void list_candidates(size_t wanted) {
    const Json& value = *wanted_[wanted].value;
    const Argument& argument = arguments_[wanted_[wanted].label];
    if (argument.form == Form::text && value.is_string()) {
      for (const Phrase phrase : find_text(lesson_.sentence, as_text(value)))
        offer(wanted, phrase, Match::wholly, false);
    }
    for (const Said& said : lesson_.sentence.said) {
      const Match found = match(lesson_, said, argument, value);
      if (found != Match::none) offer(wanted, said, found, said.value.is_doubtful);
    }
  }

  bool is_free(Phrase phrase) const { return (taken_ & words_of(phrase)).none(); }

  void claim(size_t wanted, Phrase phrase) {
    wanted_[wanted].is_placed = true;
    taken_ |= words_of(phrase);
    placed_.insert(std::ranges::upper_bound(placed_, phrase.first, {}, &Segment::first),
                   {phrase, wanted_[wanted].label});
  }

  /// With one date to place and one moment left, there is no need to know what day it was.
  void claim_only_moment(size_t wanted) {
    const Argument& argument = arguments_[wanted_[wanted].label];
    const auto is_rival = [&](const Wanted& it) { return !it.is_placed && arguments_[it.label].form == argument.form; };
    const auto is_open = [&](const Said& it) { return argument.takes(it) && !it.value.is_doubtful && is_free(it); };
    const std::vector<Said>& said = lesson_.sentence.said;
    if (std::ranges::count_if(wanted_, is_rival) == 1 && std::ranges::count_if(said, is_open) == 1)
      claim(wanted, *std::ranges::find_if(said, is_open));
  }

  void share_moment(Wanted& wanted) {
    Argument& argument = arguments_[wanted.label];
    for (const Segment& segment : placed_) {
      const Argument& owner = arguments_[segment.label];
      const auto gives_both = [&](const Said& it) { return Phrase(it) == Phrase(segment) && argument.takes(it); };
      const bool is_pair =
          std::min(owner.form, argument.form) == Form::date && std::max(owner.form, argument.form) == Form::time;
      if (!is_pair || std::ranges::none_of(lesson_.sentence.said, gives_both)) continue;
      argument.shares |= 1U << segment.label;
      wanted.is_placed = true;
      return;
    }
  }

  const Lesson& lesson_;
  std::vector<Argument>& arguments_;
  std::vector<Wanted> wanted_;
  /// The best first.
  std::vector<Candidate> candidates_;
  std::vector<Segment> placed_;
  WordSet taken_;
};

}  // namespace

Alignment align(Lessons lessons) {
  Alignment alignment;
  std::vector<Argument>& arguments = alignment.arguments;
  for (const Lesson& lesson : lessons) {
    for (const auto& [name, value] : members_of(lesson.args)) {
      const bool is_new = !value.is_null() && !std::ranges::contains(arguments, name, &Argument::name);
      if (is_new && arguments.size() < kMaxLabels) arguments.push_back(describe_argument(lessons, name));
    }
  }
  for (const Lesson& lesson : lessons) alignment.segments.push_back(Placer(lesson, arguments).place());
  return alignment;
}

}  // namespace pipit::memory
