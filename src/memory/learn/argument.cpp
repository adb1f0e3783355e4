#include "memory/learn/argument.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "schema/values.h"

namespace pipit::memory {
namespace {

using Style = Copying::Style;
using Lessons = std::span<const Lesson* const>;

constexpr size_t kMaxListedValues = 32;
/// A larger value that is not copied was written for the occasion, and no word stands for it.
constexpr size_t kMaxCuedBytes = 256;

/// In order of preference, for when several explain the examples equally well.
constexpr Copying kCopyings[] = {{Style::as_written},     {Style::lower},           {Style::title},
                                 {Style::upper},          {Style::snake},           {Style::number},
                                 {Style::number, 100},    {Style::number, 1, 1},    {Style::number, 1, 1e3},
                                 {Style::number, 1, 6e4}, {Style::number, 1, 36e5}, {Style::number, 1, 864e5}};

std::string restyle(std::string_view written, Style style) {
  std::string text = style == Style::as_written ? std::string(written) : to_lower(written);
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_capital = style == Style::upper || (style == Style::title && (i == 0 || text[i - 1] == ' '));
    if (is_capital && is_letter(text[i])) text[i] = static_cast<char>(text[i] - 'a' + 'A');
    if (style == Style::snake && text[i] == ' ') text[i] = '_';
  }
  return text;
}

/// Where the sentence has the words of this text, in any letter case.
std::vector<Segment> find_text(const Sentence& sentence, std::string_view text) {
  std::vector<Segment> found;
  if (text.size() > 2 * sentence.text.size()) return found;
  for (const std::string& spelling : {std::string(text), replace_all(text, "_", " ")}) {
    const Sentence value(spelling);
    const size_t size = value.words.size();
    for (size_t first = 0; size > 0 && first + size <= sentence.words.size(); ++first) {
      const auto here = std::span(sentence.words).subspan(first, size);
      if (!std::ranges::equal(here, value.words, {}, &Word::text, &Word::text)) continue;
      found.push_back({static_cast<uint8_t>(first), static_cast<uint8_t>(first + size)});
    }
    if (!found.empty() || !contains(text, "_")) break;
  }
  return found;
}

/// Where the value could have been copied from.
std::vector<Segment> find_value(const Sentence& sentence, const Json& value, const Copying& copying) {
  if (copying.style != Style::number) {
    return value.is_string() ? find_text(sentence, as_text(value)) : std::vector<Segment>();
  }
  std::vector<Segment> found;
  for (size_t word = 0; value.is_number() && word < sentence.words.size(); ++word) {
    if (!same_value(copying.value(sentence, word, word + 1), value)) continue;
    found.push_back({static_cast<uint8_t>(word), static_cast<uint8_t>(word + 1)});
  }
  return found;
}

Copying best_copying(Lessons lessons, const std::string& name) {
  int worth[std::size(kCopyings)] = {};
  for (const Lesson* lesson : lessons) {
    const Json& value = member(lesson->args, name);
    std::vector<Segment> found = find_value(lesson->sentence, value, {});
    for (size_t i = 0; i < std::size(kCopyings); ++i) {
      const Copying& copying = kCopyings[i];
      if (copying.style == Style::number) found = find_value(lesson->sentence, value, copying);
      if (found.empty() || !same_value(copying.value(lesson->sentence, found[0].first, found[0].end), value)) continue;
      // "5 minutes" for 5 shows the unit, which "2 hours" will need.
      worth[i] += copying.unit > 0 && lesson->sentence.words[found[0].first].seconds > 0 ? 3 : 2;
    }
  }
  return kCopyings[std::ranges::max_element(worth) - worth];
}

std::vector<Argument> list_arguments(Lessons lessons) {
  std::vector<Argument> arguments;
  for (const Lesson* lesson : lessons) {
    for (const auto& [name, value] : members_of(lesson->args)) {
      const bool is_new = std::ranges::count(arguments, name, &Argument::name) == 0;
      if (is_new && arguments.size() < kMaxLabels) arguments.push_back({name, best_copying(lessons, name)});
    }
  }
  return arguments;
}

/// Longer values claim their words first, so that "my" is not found inside "my best songs".
std::vector<Segment> place_values(const Lesson& lesson, const std::vector<Argument>& arguments) {
  std::vector<Segment> candidates;
  for (size_t label = 0; label < arguments.size(); ++label) {
    const Argument& argument = arguments[label];
    for (Segment segment : find_value(lesson.sentence, member(lesson.args, argument.name), argument.copying)) {
      segment.label = static_cast<uint8_t>(label);
      const auto length = [](const Segment& it) { return it.end - it.first; };
      candidates.insert(std::ranges::upper_bound(candidates, length(segment), std::greater(), length), segment);
    }
  }
  std::vector<Segment> placed;
  WordSet taken;
  for (const Segment& segment : candidates) {
    if ((taken & words_of(segment)).any() || std::ranges::count(placed, segment.label, &Segment::label) > 0) continue;
    taken |= words_of(segment);
    placed.insert(std::ranges::upper_bound(placed, segment.first, {}, &Segment::first), segment);
  }
  return placed;
}

Sighting sight(const Lesson& lesson, std::span<const Segment> segments, const Argument& argument, size_t label) {
  const Json* value = find_member(lesson.args, argument.name);
  const bool can_be_cued = value != nullptr && (!value->is_string() || as_text(*value).size() <= kMaxCuedBytes) &&
                           dump(*value).size() <= kMaxCuedBytes && !has_worked_out_date(lesson.sentence, *value);
  Sighting sighting = {&lesson.sentence, can_be_cued ? dump(*value) : "", false, WordSet().set()};
  for (const Segment& segment : segments) {
    const bool is_described = cue_term(lesson.sentence, segment.first).starts_with("is ");
    if (segment.label == label && is_described) continue;
    sighting.is_spelled |= segment.label == label;
    sighting.free &= ~words_of(segment);
  }
  // A number that the request states is never the cue for another.
  for (size_t word = 0; word < lesson.sentence.words.size(); ++word) {
    if (argument.copied > 0 && lesson.sentence.words[word].number) sighting.free.reset(word);
  }
  return sighting;
}

void learn_spellings(Lessons lessons, Alignment& alignment, size_t label, std::set<std::string>& claimed) {
  Argument& argument = alignment.arguments[label];
  std::vector<Sighting> sightings;
  std::set<std::string> values;
  for (size_t i = 0; i < lessons.size(); ++i) {
    Sighting& sighting = sightings.emplace_back(sight(*lessons[i], alignment.segments[i], argument, label));
    for (size_t word = 0; word < sighting.sentence->words.size(); ++word) {
      if (claimed.contains(sighting.sentence->words[word].term)) sighting.free.reset(word);
    }
    if (!sighting.value.empty()) values.insert(sighting.value);
  }
  argument.cues = learn_cues(sightings);
  for (const Cue& cue : argument.cues.cues) {
    if (cue.weight == 1 && is_polar(cue.term)) claimed.insert(cue.term);
  }
  const bool is_closed = argument.copied < argument.given && values.size() * 3 <= argument.given * 2;
  if (is_closed && !argument.is_number() && values.size() <= kMaxListedValues) {
    argument.values.assign(values.begin(), values.end());
  }
}

}  // namespace

Json Copying::value(const Sentence& sentence, size_t first, size_t end) const {
  if (style != Style::number) return restyle(sentence.quote(first, end), style);
  const Word& word = sentence.words[first];
  if (!word.number) return nullptr;
  const double number = unit > 0 && word.seconds > 0 ? word.seconds * 1000 / unit : *word.number / divisor;
  if (!(std::abs(number) < 0x1p53)) return nullptr;
  return number == std::floor(number) ? Json(static_cast<int64_t>(number)) : Json(number);
}

Alignment align(Lessons lessons) {
  Alignment alignment = {list_arguments(lessons)};
  std::vector<Argument>& arguments = alignment.arguments;
  for (const Lesson* lesson : lessons) {
    alignment.segments.push_back(place_values(*lesson, arguments));
    for (const Segment& segment : alignment.segments.back()) ++arguments[segment.label].copied;
    for (Argument& argument : arguments) argument.given += find_member(lesson->args, argument.name) == nullptr ? 0 : 1;
  }
  // Switches go first, so that "off" is theirs and is not taken for the name of a room.
  std::set<std::string> claimed;
  for (const bool is_copied : {false, true}) {
    for (size_t label = 0; label < arguments.size(); ++label) {
      if ((arguments[label].copied > 0) == is_copied) learn_spellings(lessons, alignment, label, claimed);
    }
  }
  return alignment;
}

std::vector<Segment> find_terms(const Sentence& sentence, const std::vector<std::string>& terms) {
  const std::vector<Word>& words = sentence.words;
  std::vector<Segment> found;
  for (size_t first = 0; first < words.size() && !terms.empty(); ++first) {
    size_t end = first;
    size_t matched = 0;
    for (; end < words.size() && matched < terms.size(); ++end) {
      if (words[end].term == terms[matched]) {
        ++matched;
      } else if (matched == 0 || words[end].shape != Shape::mark) {
        break;
      }
    }
    if (matched == terms.size()) found.push_back({static_cast<uint8_t>(first), static_cast<uint8_t>(end)});
  }
  return found;
}

WordSet words_of(const Segment& segment) {
  WordSet words;
  for (size_t word = segment.first; word < segment.end; ++word) words.set(word);
  return words;
}

bool has_worked_out_date(const Sentence& sentence, const Json& value) {
  constexpr std::string_view kDate = "9999-99-99";
  const std::string text = dump(value);
  std::string digits = text;
  std::ranges::replace_if(digits, is_digit, '9');
  const size_t at = digits.find(kDate);
  return at != std::string::npos && !contains(sentence.text, text.substr(at, kDate.size()));
}

}  // namespace pipit::memory
