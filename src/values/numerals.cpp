#include "values/numerals.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "values/number_words.h"
#include "values/units.h"

namespace pipit::values {
namespace {

/// A double holds no more than this exactly.
constexpr size_t kMostDigits = 15;
constexpr size_t kTelephoneDigits = 10;

/// Reads digits, skipping marks. `decimals` of them follow the point.
double digits_value(std::string_view text, size_t decimals = 0) {
  double value = 0;
  for (const char c : text) value = is_digit(c) ? value * 10 + (c - '0') : value;
  return value / std::pow(10.0, static_cast<double>(decimals));
}

/// Whether `mark` parts the digits in thousands, or in lakhs as India does.
bool is_grouped(std::string_view text, char mark) {
  const std::vector<std::string_view> groups = split(text, mark);
  if (groups.size() < 2 || groups[0].size() > 3 || text.front() == '0' || groups.back().size() != 3) return false;
  return std::all_of(groups.begin() + 1, groups.end(), [&](std::string_view group) {
    return (group.size() == 3 || (group.size() == 2 && mark == ',')) && std::ranges::all_of(group, is_digit);
  });
}

/// Nothing when the marks fit no convention, as in "1.2.3".
std::optional<Numeral> read_marked_digits(std::string_view text, size_t i) {
  Numeral numeral = {{i, i + 1}, digits_value(text)};
  const size_t last = text.find_last_of(".,");
  if (last == std::string_view::npos) {
    numeral.is_code = text.size() >= kTelephoneDigits || (text.size() > 2 && text.front() == '0');
    return numeral;
  }
  const bool has_one_mark = text.find_first_of(".,") == last;
  if (is_grouped(text, text[last])) {
    if (!has_one_mark || text[last] == ',') return numeral;
    numeral.other = numeral.value;
  } else if (!has_one_mark && !is_grouped(text.substr(0, last), text[last] == '.' ? ',' : '.')) {
    return {};
  }
  numeral.value = digits_value(text, text.size() - last - 1);
  return numeral;
}

bool is_integer(const Sentence& sentence, size_t i) {
  return sentence.is_digits(i) && std::ranges::all_of(sentence[i].text, is_digit);
}

bool is_money_at(const Sentence& sentence, size_t i) {
  const Match* unit = sentence.at(i, Role::unit);
  return unit && units()[unit->value].dimension == Dimension::money;
}

/// "10 000" is one number, but "2 500 ml bottles" has two. A no-break space or a currency settles it.
bool is_next_group(const Sentence& sentence, size_t i) {
  const std::string& text = sentence[i].text;
  if (!sentence.is_digits(i) || std::min(text.find_first_of(".,"), text.size()) != 3) return false;
  const bool is_special_space = sentence[i].begin - sentence[i - 1].end > 1;
  return text.front() == '0' || is_special_space || is_money_at(sentence, i + 1) || sentence[i + 1].text == "000";
}

/// A fraction such as "3/4", unless it is part of a date.
std::optional<double> slash_fraction(const Sentence& sentence, size_t i) {
  if (!is_integer(sentence, i) || !sentence.joins(i + 1, "/") || !is_integer(sentence, i + 2)) return {};
  if (sentence.joins(i - 1, "/") || sentence.joins(i + 3, "/") || sentence[i].text.front() == '0') return {};
  const double above = digits_value(sentence[i].text);
  const double below = digits_value(sentence[i + 2].text);
  return above < below && below <= 16 ? std::optional(above / below) : std::nullopt;
}

void add_scales(const Sentence& sentence, Numeral& numeral) {
  const Match* scale = sentence.at(numeral.end, Role::short_scale);
  // "5m" is a length or a time, and "$5m" is not.
  if (scale &&
      (!sentence.is_glued(scale->first) || (scale->is_doubtful && !is_money_at(sentence, numeral.first - 1)))) {
    scale = nullptr;
  }
  if (!scale && !sentence.at(numeral.end, Role::unit)) scale = sentence.at(numeral.end, Role::scale);
  if (!scale) return;
  numeral.value *= scale->value;
  numeral.other.reset();
  numeral.has_fraction = numeral.is_doubtful = false;
  numeral.end = scale->end;
  if (scale->language != Language::zh) return;
  // 3千万, and 1万5 for 15,000.
  if (sentence.at(numeral.end, Role::scale)) return add_scales(sentence, numeral);
  if (is_integer(sentence, numeral.end) && sentence[numeral.end].text.size() == 1) {
    const Match* lower = sentence.at(numeral.end + 1, Role::scale);
    numeral.value += digits_value(sentence[numeral.end].text) * (lower ? lower->value : scale->value / 10.0);
    numeral.end += lower ? 2 : 1;
  }
}

std::optional<Numeral> read_digits(const Sentence& sentence, size_t i) {
  const bool may_begin = !sentence.is_glued(i) || sentence[i - 1].shape == Shape::mark;
  if (sentence.plain(i) == "." && may_begin && sentence.plain(i - 1) != "." && sentence.is_glued(i + 1) &&
      is_integer(sentence, i + 1) && sentence[i + 1].text.size() <= kMostDigits) {
    return Numeral{{i, i + 2}, digits_value(sentence[i + 1].text, sentence[i + 1].text.size())};
  }
  if (!sentence.is_digits(i) || static_cast<size_t>(std::ranges::count_if(sentence[i].text, is_digit)) > kMostDigits)
    return {};
  if (const auto fraction = slash_fraction(sentence, i))
    return Numeral{{i, i + 3}, *fraction, {}, {}, false, false, true};
  std::string text = sentence[i].text;
  size_t end = i + 1;
  if (text.size() <= 3 && is_integer(sentence, i) && !sentence.joins(i - 1, ":") && !sentence.is_digits(i - 1)) {
    while (is_integer(sentence, end - 1) && text.size() < kMostDigits - 3 && is_next_group(sentence, end)) {
      text += sentence[end++].text;
    }
  }
  std::optional<Numeral> numeral = read_marked_digits(text, i);
  if (!numeral) return {};
  numeral->end = end;
  const Match* ending = sentence.at(end, Role::ordinal_ending);
  if (ending && sentence.is_glued(end) && is_integer(sentence, i)) {
    numeral->is_ordinal = true;
    numeral->end = ending->end;
  }
  return numeral;
}

std::optional<Numeral> read_plain(const Sentence& sentence, size_t i) {
  std::optional<Numeral> numeral = read_digits(sentence, i);
  return numeral ? numeral : read_number_words(sentence, i);
}

/// "Half", "three quarters", "¾" or 三分之一.
std::optional<Numeral> read_fraction(const Sentence& sentence, size_t i) {
  Numeral fraction = {{i, i}, 1, {}, {}, false, false, true};
  if (const Match* quarters = sentence.at(i, Role::quarters)) {
    fraction.value = quarters->value / 4.0;
    fraction.end = quarters->end;
    return fraction;
  }
  const std::optional<Numeral> count = read_plain(sentence, i);
  if (count && count->has_fraction && count->value < 1) return count;
  if (count && !count->is_ordinal) {
    if (sentence.plain(count->end) == "分" && sentence.plain(count->end + 1) == "之" && count->value > 0) {
      const std::optional<Numeral> above = read_plain(sentence, count->end + 2);
      if (above) return Numeral{{i, above->end}, above->value / count->value, {}, {}, false, false, true};
    }
    fraction.value = count->value;
    fraction.end = count->end + (sentence.joins(count->end, "-") ? 1 : 0);
  }
  const Match* part = sentence.at(fraction.end, Role::fraction);
  if (!part || fraction.value >= part->value || fraction.value < 1) return {};
  // Alone, "third" is an ordinal.
  if (fraction.end == i && part->is_doubtful && count) return {};
  fraction.is_doubtful = fraction.value == 1;
  fraction.value /= part->value;
  fraction.language = part->language;
  fraction.end = part->end;
  return fraction;
}

/// The ending of "two and a half", "1 1/2" or 两个半.
void add_fraction(const Sentence& sentence, Numeral& numeral) {
  const size_t end = numeral.end;
  const size_t i = sentence.plain(end) == "个" ? end + 1 : sentence.past(end, Role::conjunction);
  const std::optional<Numeral> fraction = read_fraction(sentence, i);
  if (!fraction || fraction->value >= 1 || (i == end && sentence.is_letters(i))) return;
  numeral.value += fraction->value;
  numeral.end = fraction->end;
  numeral.has_fraction = true;
  numeral.is_doubtful = false;
}

/// The ending of "three point one four". Chinese tells the time with the same word, so there a unit must follow.
void add_decimals(const Sentence& sentence, Numeral& numeral) {
  const bool is_chinese = sentence.plain(numeral.end) == "点" && numeral.language == Language::zh;
  if (!is_chinese && !sentence.at(numeral.end, Role::decimal_point)) return;
  std::string decimals;
  size_t i = numeral.end + 1;
  while (decimals.size() < kMostDigits) {
    const std::optional<Numeral> part = read_plain(sentence, i);
    if (!part || part->is_ordinal || !part->is_whole(0, is_chinese ? 9 : 99) || sentence.plain(i) == "a") break;
    decimals += std::to_string(static_cast<int>(part->value));
    i = part->end;
  }
  if (decimals.empty() || sentence.at(i, Role::fraction) || (is_chinese && sentence.at(i, Role::minute_word))) return;
  if (is_chinese && !sentence.at(i, Role::unit) && !sentence.at(i, Role::scale) && i < sentence.size()) return;
  numeral.value += digits_value(decimals, decimals.size());
  numeral.end = i;
  numeral.is_doubtful = false;
}

std::optional<Numeral> read_numeral(const Sentence& sentence, size_t i) {
  if (sentence.plain(i) == "第") {
    std::optional<Numeral> rank = read_plain(sentence, i + 1);
    if (!rank) return {};
    return Numeral{{i, rank->end}, rank->value, {}, Language::zh, true};
  }
  // The 三 of 周三 names Wednesday.
  const Match* week = sentence.before(i, Role::period);
  if (week && week->value == static_cast<int>(Period::week) && sentence.at(i, Role::weekday_digit)) return {};
  std::optional<Numeral> numeral = read_fraction(sentence, i);
  if (numeral) {
    // "Half a million", but not the "a" of "half a day".
    const size_t linked = sentence.past(numeral->end, Role::unit_link);
    if (sentence.at(linked, Role::scale) && !sentence.at(linked, Role::unit)) numeral->end = linked;
  } else {
    numeral = read_plain(sentence, i);
    if (!numeral && sentence.plain(i) == "point") {
      Numeral zero = {{i, i}};
      add_decimals(sentence, zero);
      zero.is_doubtful = true;
      if (zero.end > i && !sentence.is_digits(i + 1)) numeral = zero;
    }
    if (!numeral || numeral->is_ordinal) return numeral;
    const size_t whole_end = numeral->end;
    add_fraction(sentence, *numeral);
    add_decimals(sentence, *numeral);
    // Words have taken their own scales.
    if (numeral->end == whole_end && numeral->language != Language::any) return numeral;
  }
  add_scales(sentence, *numeral);
  return numeral;
}

std::vector<bool> find_codes(const Sentence& sentence) {
  std::vector<bool> in_code(sentence.size());
  for (size_t first = 0, end = 0; first < sentence.size(); first = end) {
    int hyphens = 0;
    bool is_code = false;
    for (end = first;
         end == first || (sentence.is_glued(end) && !sentence.is_ideograph(end) && !sentence.is_ideograph(first));
         ++end) {
      if (sentence.joins(end, "-") && sentence.is_digits(end + 1)) ++hyphens;
      const bool is_telephone = sentence.joins(end, "-") && is_integer(sentence, end - 1) &&
                                is_integer(sentence, end + 1) && sentence[end - 1].text.size() == 3 &&
                                sentence[end + 1].text.size() == 4 && !sentence[end + 1].text.ends_with("00");
      is_code = is_code || is_telephone || sentence.joins(end, "_") ||
                (sentence.joins(end, "/") && sentence.plain(end + 1) == "/") ||
                (sentence.joins(end, "@") && sentence.is_letters(end + 1));
    }
    for (size_t i = first; i < end; ++i) in_code[i] = is_code || hyphens > 1;
  }
  return in_code;
}

/// Digits that hang on a word, as in "A12" and "INV-204", but not in "x2", "USD20" or "9am-5pm".
bool follows_letters(const Sentence& sentence, size_t i) {
  if (!sentence.is_digits(i) || !sentence.is_glued(i)) return false;
  const size_t word = sentence.joins(i - 1, "-") ? i - 2 : i - 1;
  if (!sentence.is_letters(word) || sentence.is_ideograph(word)) return false;
  const bool ends_number = sentence.is_glued(word) && sentence.is_digits(word - 1);
  if (word == i - 2) return !ends_number && !sentence.at(word, Role::meridiem) && !sentence.at(word, Role::named_hour);
  return sentence.plain(word) != "x" && (!is_money_at(sentence, word) || sentence.plain(word).size() == 1);
}

}  // namespace

bool Numeral::is_whole(int least, int most) const {
  return value >= least && value <= most && value == std::floor(value);
}

Numerals::Numerals(const Sentence& sentence) : holder_(sentence.size(), -1), in_code_(find_codes(sentence)) {
  for (size_t i = 0; i < sentence.size();) {
    // The "a" of "a las tres" is no article.
    const Match* cue = sentence.at(i, Role::time_cue);
    const Match* idiom = cue ? cue : sentence.at(i, Role::idiom);
    std::optional<Numeral> numeral = idiom ? std::nullopt : read_numeral(sentence, i);
    if (!numeral) {
      i = idiom ? idiom->end : i + 1;
      continue;
    }
    // The groups of a telephone number follow its "+", or one another.
    const Numeral* previous = before(i);
    const bool is_dialled = sentence.is_digits(i) && sentence.is_digits(i + 1) && sentence.plain(i - 1) == "+";
    const bool continues_code = previous && previous->is_code && is_integer(sentence, i) &&
                                sentence[i].text.size() > 1 && !sentence.at(i + 1, Role::unit) &&
                                !follows_letters(sentence, i - 1) && !in_code_[i - 1];
    numeral->is_code = numeral->is_code || in_code_[i] || follows_letters(sentence, i) || is_dialled || continues_code;
    for (; i < numeral->end; ++i) holder_[i] = static_cast<int>(all_.size());
    all_.push_back(*numeral);
  }
}

const Numeral* Numerals::at(size_t i) const {
  const Numeral* numeral = i < holder_.size() && holder_[i] >= 0 ? &all_[holder_[i]] : nullptr;
  return numeral && numeral->first == i ? numeral : nullptr;
}

const Numeral* Numerals::before(size_t i) const {
  const Numeral* numeral = i - 1 < holder_.size() && holder_[i - 1] >= 0 ? &all_[holder_[i - 1]] : nullptr;
  return numeral && numeral->end == i ? numeral : nullptr;
}

}  // namespace pipit::values
