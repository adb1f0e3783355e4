#include "memory/language/numbers.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace pipit::memory {
namespace {

constexpr std::string_view kSmall[] = {"zero",     "one",     "two",     "three",     "four",     "five",    "six",
                                       "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen",
                                       "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
constexpr std::string_view kTens[] = {"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"};

struct Factor {
  std::string_view term;
  double value;
};

constexpr Factor kMultiples[] = {{"dozen", 12}, {"hundr", 100}, {"thousand", 1e3}, {"million", 1e6}};
constexpr Factor kTimeUnits[] = {{"second", 1}, {"sec", 1},    {"minut", 60}, {"min", 60},    {"hour", 3600},
                                 {"hr", 3600},  {"hrs", 3600}, {"h", 3600},   {"day", 86400}, {"week", 604800}};

/// Doubles hold whole numbers exactly up to this many digits.
constexpr size_t kMaxDigits = 15;

/// "1,000" has a group, and "1,5" has a decimal comma. "1.2.3" is not a number.
std::optional<double> numeral(std::string_view text) {
  double value = 0;
  double divisor = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (is_digit(text[i])) {
      value = value * 10 + (text[i] - '0');
      divisor *= 10;
      continue;
    }
    if (divisor > 0) return std::nullopt;
    const size_t digits_after = std::min(text.find_first_of(".,", i + 1), text.size()) - i - 1;
    if (text[i] == '.' || digits_after != 3) divisor = 1;
  }
  if (text.size() > kMaxDigits) return std::nullopt;
  return divisor > 0 ? value / divisor : value;
}

class Scanner {
 public:
  Scanner(std::span<const Word> words, size_t start) : position(start), words_(words) {}

  std::optional<double> number() {
    const size_t start = position;
    std::optional<double> value;
    if (position < words_.size() && words_[position].shape == Shape::digits) {
      value = numeral(words_[position++].text);
      if (value) *value *= std::max(factor(kMultiples), 1.0);
    } else {
      value = spelled();
    }
    if (!value) position = start;
    return value ? std::optional(*value + half()) : value;
  }

  /// One amount of one unit of time, in seconds, or zero.
  double duration() {
    const size_t start = position;
    double amount = 0;
    if (take({"half", "an"}) || take({"half", "a"}) || take({"half"})) {
      amount = 0.5;
    } else if (take({"quarter", "of", "an"})) {
      amount = 0.25;
    } else {
      amount = take({"an"}) || take({"a"}) ? 1 : number().value_or(0);
    }
    take({"-"});
    const double unit = amount > 0 ? factor(kTimeUnits) : 0;
    if (unit == 0) position = start;
    return unit == 0 ? 0 : (amount + half()) * unit;
  }

  bool take(std::initializer_list<std::string_view> texts) {
    size_t next = position;
    for (const std::string_view text : texts) {
      if (next == words_.size() || words_[next++].text != text) return false;
    }
    position = next;
    return true;
  }

  size_t position;

 private:
  double half() { return take({"and", "a", "half"}) ? 0.5 : 0; }

  /// Takes a word of the list, and gives its place in it. Negative when there is none.
  int place(std::span<const std::string_view> list) {
    for (size_t i = 0; i < list.size(); ++i) {
      if (take({list[i]})) return static_cast<int>(i);
    }
    return -1;
  }

  double factor(std::span<const Factor> list) {
    if (position == words_.size()) return 0;
    const auto found = std::ranges::find(list, words_[position].term, &Factor::term);
    if (found == list.end()) return 0;
    ++position;
    return found->value;
  }

  int below_hundred() {
    const int tens = place(kTens);
    if (tens < 0) return place(kSmall);
    const size_t after_tens = position;
    take({"-"});
    const int units = place(std::span(kSmall).subspan(1, 9)) + 1;
    if (units == 0) position = after_tens;
    return (tens + 2) * 10 + units;
  }

  std::optional<double> spelled() {
    const size_t start = position;
    double total = 0;
    double group = take({"half", "a"}) ? 0.5 : below_hundred();
    bool is_number = group >= 0 && group != 0.5;
    while (const double multiple = factor(kMultiples)) {
      is_number = true;
      group = (group > 0 ? group : 1) * multiple;
      if (multiple > 100) total += std::exchange(group, 0);
      const size_t after_multiple = position;
      take({"and"});
      const int rest = below_hundred();
      if (rest < 0) position = after_multiple;
      group += std::max(rest, 0);
    }
    if (!is_number || position == start) return std::nullopt;
    const size_t before_point = position;
    const int tenths = take({"point"}) ? place(std::span(kSmall).first(10)) : -1;
    if (tenths < 0) position = before_point;
    return ((total + group) * 10 + std::max(tenths, 0)) / 10;
  }

  std::span<const Word> words_;
};

bool is_negative(std::span<const Word> words, size_t at) {
  if (at == 0) return false;
  const Word& before = words[at - 1];
  const bool is_sign = before.end == words[at].begin && (at == 1 || words[at - 2].end < before.begin);
  return before.text == "minus" || before.text == "negative" || (is_sign && (before.text == "-" || before.text == "−"));
}

/// Reads "1 hour and 30 minutes" as one length. Returns where it ends.
size_t read_duration(std::span<Word> words, size_t start) {
  Scanner scanner(words, start);
  size_t end = start;
  while (const double part = scanner.duration()) {
    words[start].seconds += part;
    end = scanner.position;
    scanner.take({"and"});
  }
  return end;
}

}  // namespace

void read_numbers(std::span<Word> words) {
  for (size_t i = 0; i < words.size();) {
    Scanner scanner(words, i);
    Word& word = words[i];
    word.number = scanner.number();
    const size_t end = std::max({i + 1, scanner.position, read_duration(words, i)});
    // "An hour" is one of something, where "an apple" is left to the examples.
    if (!word.number && word.seconds > 0) word.number = word.text == "half" ? 0.5 : word.text == "quarter" ? 0.25 : 1;
    // In "the front one", it is a pronoun.
    if (word.text == "one" && end == i + 1 && i >= 2 && (words[i - 2].text == "the" || words[i - 1].text == "that")) {
      word.number.reset();
    }
    if (word.number) word.kinds = 0;
    if (word.number && is_negative(words, i)) word.number = -*word.number;
    while (++i < end) words[i].continues_number = true;
  }
}

}  // namespace pipit::memory
