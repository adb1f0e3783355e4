#include "values/number_words.h"

#include <algorithm>

namespace pipit::values {
namespace {

constexpr size_t kLongestNumber = 32;

bool is_number_part(const Sense& sense, Language language) {
  return sense.language == language &&
         (sense.role == Role::number || sense.role == Role::ordinal || sense.role == Role::scale);
}

const Match* part_at(const Sentence& sentence, size_t i, Language language) {
  for (const Match& match : sentence.matches(i)) {
    if (is_number_part(match, language)) return &match;
  }
  return nullptr;
}

/// Adds up number words from the largest to the smallest.
struct Sum {
  double total = 0;
  double group = 0;
  /// The next word must be less than this.
  double room = 1e12;
  double last_scale = 1e12;
  bool is_empty = true;

  double value() const { return total + group; }

  bool add(const Sense& word) {
    if (!(word.role == Role::scale ? multiply(word.value) : append(word))) return false;
    is_empty = false;
    return true;
  }

 private:
  bool multiply(double scale) {
    if (scale >= last_scale || (scale < 1000 && group >= 100) || (!is_empty && group == 0)) return false;
    group = (is_empty ? 1 : group) * scale;
    room = scale == 12 ? 0 : scale;
    if (scale < 1000) return true;
    total += group;
    group = 0;
    last_scale = scale;
    return true;
  }

  bool append(const Sense& word) {
    if (word.value >= room || (word.value == 0 && !is_empty)) return false;
    group += word.value;
    const bool counts_twenties = word.language == Language::fr && (word.value == 60 || word.value == 80);
    const bool is_tens = word.value >= 20 && word.value % 10 == 0;
    room = word.value >= 100 ? 100 : counts_twenties ? 20 : is_tens ? 10 : 0;
    return true;
  }
};

/// "Twenty and five" is two numbers, but "a hundred and five" and "treinta y cinco" are one.
bool takes_conjunction(const Sum& sum, Language language) {
  return language == Language::es || language == Language::fr ? sum.room <= 20 : sum.room >= 100;
}

std::optional<Numeral> read_spaced(const Sentence& sentence, size_t first, Language language) {
  Numeral numeral = {{first, first}};
  Sum sum;
  for (size_t i = first; !numeral.is_ordinal;) {
    const Match* word = part_at(sentence, i, language);
    if (!word) break;
    // An article adds nothing, and neither does the unit in "a thirty second timer".
    const bool is_article = sentence.plain(i) == "a" || sentence.plain(i) == "an";
    const bool is_unit = sentence.plain(i) == "second" && sentence.is_letters(i + 1) &&
                         !sentence.at(i + 1, Role::link) && !sentence.before(first, Role::day_cue) &&
                         !sentence.at(i + 1, Role::function_word);
    if (!sum.is_empty && (is_article || is_unit)) break;
    if (!sum.add(*word)) break;
    numeral.is_doubtful = i == first && word->is_doubtful;
    numeral.is_ordinal = word->role == Role::ordinal;
    i = numeral.end = word->end;
    if (sentence.joins(i, "-")) ++i;
    if (takes_conjunction(sum, language)) i = sentence.past(i, Role::conjunction);
    if (sentence.joins(i, "-")) ++i;
  }
  if (sum.is_empty) return {};
  numeral.value = sum.value();
  numeral.language = language;
  return numeral;
}

/// Takes the longest German number word from the start of `rest`.
const Sense* take_german(std::string_view& rest) {
  constexpr size_t kLongestPart = 14;
  for (size_t length = std::min(rest.size(), kLongestPart); length >= 3; --length) {
    for (const Sense& sense : senses_of(std::string(rest.substr(0, length)))) {
      if (!is_number_part(sense, Language::de) || (sense.role == Role::ordinal && length < rest.size())) continue;
      rest.remove_prefix(length);
      return &sense;
    }
  }
  return nullptr;
}

/// German writes a number as one word, with its ones before its tens.
std::optional<Numeral> read_compound(const Sentence& sentence, size_t i) {
  Numeral numeral = {{i, i + 1}};
  std::string_view rest = sentence.plain(i);
  numeral.has_fraction = rest.ends_with("einhalb");
  if (numeral.has_fraction) rest.remove_suffix(7);
  Sum sum;
  while (!rest.empty()) {
    if (!sum.is_empty && rest.starts_with("und")) rest.remove_prefix(3);
    const Sense* part = take_german(rest);
    if (!part) return {};
    Sense word = *part;
    if (word.value < 10 && rest.starts_with("und")) {
      rest.remove_prefix(3);
      part = take_german(rest);
      if (!part || part->value < 20 || part->value > 90) return {};
      word.value += part->value;
    }
    if (!sum.add(word)) return {};
    numeral.is_ordinal = part->role == Role::ordinal;
  }
  if (sum.is_empty) return {};
  numeral.value = sum.value() + (numeral.has_fraction ? 0.5 : 0);
  numeral.language = Language::de;
  return numeral;
}

std::optional<Numeral> read_chinese(const Sentence& sentence, size_t first) {
  double total = 0;
  double group = 0;
  double digit = -1;
  // What a last digit counts: tens in 两百五, and ones in 两百零五.
  double place = 1;
  size_t i = first;
  for (; i < first + kLongestNumber; ++i) {
    const Match* word = part_at(sentence, i, Language::zh);
    if (!word || sentence.at(i, Role::minus)) break;
    if (word->role == Role::number) {
      if (digit > 0 || (digit == 0 && i == first + 1)) break;
      digit = word->value;
      if (digit == 0) place = 1;
      continue;
    }
    // Only ten needs no digit before it: 百 and 万 begin other words.
    if (i == first && word->value > 10) break;
    if (word->value >= 10'000) {
      total += (group + std::max(digit, 0.0)) * word->value;
      group = 0;
    } else {
      // 千克 and 千米 are units, and give the same amount either way.
      group += std::max(digit, 1.0) * word->value;
    }
    digit = -1;
    place = word->value / 10.0;
  }
  if (i == first) return {};
  Numeral numeral = {{first, i}, total + group + std::max(digit, 0.0) * place};
  numeral.language = Language::zh;
  numeral.is_doubtful = i == first + 1 && numeral.value <= 1;
  return numeral;
}

}  // namespace

std::optional<Numeral> read_number_words(const Sentence& sentence, size_t first) {
  std::optional<Numeral> best = read_chinese(sentence, first);
  if (best || !sentence.is_letters(first)) return best;
  for (const Language language : {Language::en, Language::es, Language::de, Language::fr, Language::ru}) {
    const std::optional<Numeral> numeral = read_spaced(sentence, first, language);
    if (!numeral || (best && numeral->end <= best->end)) continue;
    // "Six cents" is money, and "six cents euros" is French.
    const bool ends_in_unit = best && best->end + 1 == numeral->end && sentence.at(best->end, Role::unit);
    if (!ends_in_unit || sentence.at(numeral->end, Role::unit)) best = numeral;
  }
  return best ? best : read_compound(sentence, first);
}

}  // namespace pipit::values
