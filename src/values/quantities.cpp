#include "values/quantities.h"

#include <algorithm>
#include <cmath>

#include "values/units.h"

namespace pipit::values {
namespace {

/// The units that one phrase can mean.
struct Named : Run {
  std::vector<std::string> names;

  bool is(Dimension dimension) const { return !names.empty() && unit_named(names.front()).dimension == dimension; }
};

Named named_by(const Sentence& sentence, const Match* longest) {
  if (!longest) return {};
  Named named = {*longest};
  for (const Match& match : sentence.matches(longest->first)) {
    if (match.role == Role::unit && match.end == longest->end) named.names.emplace_back(units()[match.value].name);
  }
  return named;
}

/// The unit of a number that ends before the word `i`.
Named unit_after(const Sentence& sentence, size_t i, bool is_fraction = false) {
  const Match* link = sentence.at(i, Role::unit_link);
  // "Half an hour" has a unit, and "5 an hour" is a rate.
  if (link && (link->value == 0 || is_fraction) && sentence.at(link->end, Role::unit)) {
    if (!sentence.at(i, Role::unit) || sentence.at(i, Role::unit)->is_doubtful) i = link->end;
  } else if (sentence.joins(i, "-")) {
    ++i;
  }
  const Match* unit = sentence.at(i, Role::unit);
  if (!unit || (sentence.joins(unit->end, "'") && sentence.plain(i).size() == 1)) return {};
  if (unit->is_doubtful && !sentence.is_glued(i) && unit->end < sentence.size() &&
      sentence[unit->end].shape != Shape::mark) {
    return {};
  }
  return named_by(sentence, unit);
}

void set_unit(Found& quantity, const std::vector<std::string>& names) {
  quantity.unit = names.front();
  quantity.other_units.assign(names.begin() + 1, names.end());
}

bool is_coin(std::string_view unit) {
  return unit_named(unit).dimension == Dimension::money && unit_named(unit).size > 0;
}

/// "50 cents" is kept as half a dollar, so that a slot with no unit is never given 50.
void convert_coins(Found& quantity) {
  if (!is_coin(quantity.unit)) return;
  quantity.number /= 100;
  if (quantity.unit == "cent") return set_unit(quantity, {"USD", "EUR", "CAD", "AUD", "NZD", "MXN", "CHF"});
  set_unit(quantity, {quantity.unit == "penny" ? "GBP" : "RUB"});
}

class Reader {
 public:
  Reader(const Sentence& sentence, const Numerals& numerals) : sentence_(sentence), numerals_(numerals) {}

  std::vector<Found> read() {
    std::vector<Found> found;
    for (size_t i = 0; i < sentence_.size();) {
      const Numeral* numeral = numerals_.at(i);
      // The "a" of "de 3 a 5" is no article.
      if (numeral && numeral->is_doubtful && i > 0 && i == taken_ && sentence_.at(i, Role::range_link))
        numeral = nullptr;
      std::optional<Found> quantity = numeral ? read_quantity(*numeral) : read_without_number(i);
      if (!quantity) {
        ++i;
        continue;
      }
      // A currency that stood alone turns out to belong to this number.
      while (!found.empty() && found.back().end > quantity->first) found.pop_back();
      if (!found.empty()) link_range(found.back(), *quantity);
      i = quantity->end;
      if (quantity->kind == Value::Kind::quantity) taken_ = i;
      found.push_back(std::move(*quantity));
    }
    return found;
  }

 private:
  Found read_quantity(const Numeral& numeral) const {
    Found quantity = {{}, numeral};
    quantity.number = numeral.value;
    quantity.other_number = numeral.other;
    quantity.is_ordinal = numeral.is_ordinal;
    quantity.is_fraction = numeral.has_fraction && numeral.value < 1;
    quantity.is_doubtful = numeral.is_doubtful || numeral.is_code;
    if (numeral.is_code || numeral.is_ordinal) return quantity;
    add_spoken_cents(numeral, quantity);
    // A run of "5k" is 5000 metres.
    if (sentence_.plain(numeral.end - 1) == "k") quantity.other_units = {"meter"};
    add_unit(numeral, quantity);
    add_sign(quantity);
    const size_t end = quantity.end;
    // Digits that run into a word, as in "4b", or stand by a colon, are not plainly a number.
    const bool runs_on = sentence_.is_glued(end) && sentence_[end].shape != Shape::mark &&
                         !sentence_.is_ideograph(end) && !sentence_.is_ideograph(end - 1) &&
                         sentence_.plain(end) != "x";
    const auto joins_digits = [&](size_t i) {
      return (sentence_.joins(i, ":") || sentence_.joins(i, "/")) && sentence_.is_digits(i - 1) &&
             sentence_.is_digits(i + 1);
    };
    if (runs_on || joins_digits(end) || joins_digits(quantity.first - 1)) quantity.is_doubtful = true;
    return quantity;
  }

  /// "Twelve fifty" is 12.50, or else 1250.
  void add_spoken_cents(const Numeral& numeral, Found& quantity) const {
    const Numeral* cents = numerals_.at(numeral.end);
    if (!cents || numeral.language != Language::en || cents->language != Language::en || cents->is_ordinal) return;
    if (!numeral.is_whole(1, 99) || !cents->is_whole(10, 99) || sentence_.plain(numeral.first).front() == 'a') return;
    // "Two ten minute breaks" counts them.
    const Named unit = unit_after(sentence_, cents->end);
    if (unit.is(Dimension::time)) return;
    quantity.number = (numeral.value * 100 + cents->value) / 100;
    quantity.other_number = numeral.value * 100 + cents->value;
    quantity.end = cents->end;
    quantity.is_doubtful = false;
  }

  void add_unit(const Numeral& numeral, Found& quantity) const {
    if (numeral.has_fraction && numeral.value < 1 && sentence_.plain(numeral.first + 1) == "分") return;
    const size_t first = numeral.first;
    if (first >= 3 && sentence_.plain(first - 3) == "百" && sentence_.plain(first - 1) == "之") {
      quantity.first -= 3;
      return set_unit(quantity, {"percent"});
    }
    Named unit = unit_after(sentence_, quantity.end, quantity.is_fraction);
    // 2027年 is a year's name.
    if (unit.is(Dimension::time) && unit.names.front() == "year" && numeral.value > 1000) return;
    // An article takes no abbreviation.
    if (numeral.is_doubtful && numeral.value == 1 && sentence_.plain(unit.first).size() == 1) unit = {};
    const Named symbol = named_by(sentence_, sentence_.before(first, Role::unit));
    const bool is_symbol = sentence_[first - 1].shape == Shape::mark || sentence_.plain(first - 1).size() <= 3;
    if (symbol.is(Dimension::money) && is_symbol && !is_coin(symbol.names.front()) && symbol.first >= taken_ &&
        !sentence_.is_ideograph(first - 1) && numeral.language == Language::any) {
      quantity.first = symbol.first;
      if (!unit.is(Dimension::money)) unit = {{quantity.end, quantity.end}, symbol.names};
    }
    if (unit.names.empty()) return;
    set_unit(quantity, unit.names);
    quantity.end = unit.end;
    quantity.is_fraction = false;
    quantity.is_doubtful = quantity.is_doubtful && numeral.value == 1;
    // Money has no third decimal, so "1.250 €" is grouped.
    if (unit.is(Dimension::money) && numeral.other) quantity.number = *std::exchange(quantity.other_number, {});
    convert_coins(quantity);
    while (add_smaller_part(quantity)) quantity.is_doubtful = false;
  }

  /// The rest of "an hour and a half", "2 hours 15 minutes", "1h30" or "12 euros 50".
  bool add_smaller_part(Found& quantity) const {
    const size_t end = quantity.end;
    const size_t i = sentence_.plain(end) == "," ? end + 1 : sentence_.past(end, Role::conjunction);
    const Numeral* part = numerals_.at(i);
    if (!part || part->is_ordinal || quantity.number != std::floor(quantity.number)) return false;
    const Unit& larger = unit_named(quantity.unit);
    const Named named = unit_after(sentence_, part->end, part->has_fraction);
    if (named.names.empty() && part->has_fraction && part->value < 1 && sentence_.plain(end) != ",") {
      quantity.number += part->value;
      quantity.end = part->end;
      return true;
    }
    if (larger.dimension == Dimension::money) return add_cents(*part, named, quantity);
    if (quantity.unit == "meter" && named.names.empty() && i == end && sentence_.is_glued(i) &&
        add_centimeters(*part, quantity))
      return true;
    std::vector<std::string> names = named.names;
    const bool stands_alone = i == end && (sentence_.is_glued(i) || is_last(*part));
    if (names.empty() && stands_alone && part->is_whole(2, 59) && !sentence_.joins(part->end, ":")) {
      if (quantity.unit == "hour") names = {"minute"};
      if (quantity.unit == "foot") names = {"inch"};
    }
    if (sentence_.is_glued(i) && quantity.unit == "hour" && names.empty() && part->is_whole(0, 1)) names = {"minute"};
    for (const std::string& name : names) {
      // The "m" of "5m 30s" is a minute.
      const bool is_other = std::ranges::contains(quantity.other_units, "minute") && name == "second";
      const Unit& whole = is_other ? unit_named("minute") : larger;
      const Unit& smaller = unit_named(name);
      const bool adds_up = smaller.dimension == whole.dimension && smaller.dimension <= Dimension::volume;
      if (!adds_up || part->value * smaller.size >= whole.size || smaller.size >= whole.size || name == "night")
        continue;
      const double each = whole.name == "year" && name == "month" ? 12 : whole.size / smaller.size;
      quantity.number = quantity.number * each + part->value;
      quantity.end = std::max(part->end, named.end);
      set_unit(quantity, {name});
      return true;
    }
    return false;
  }

  /// "1m80", 一米八 and 一米六五.
  bool add_centimeters(const Numeral& part, Found& quantity) const {
    const bool is_tenths = sentence_.is_ideograph(part.first - 1) && part.is_whole(1, 9);
    if (quantity.number > 2 || (!is_tenths && !part.is_whole(10, 99))) return false;
    const Numeral* ones = is_tenths ? numerals_.at(part.end) : nullptr;
    if (ones && !ones->is_whole(1, 9)) ones = nullptr;
    quantity.number = (quantity.number * 100 + part.value * (is_tenths ? 10 : 1) + (ones ? ones->value : 0)) / 100;
    quantity.end = ones ? ones->end : part.end;
    return true;
  }

  bool add_cents(const Numeral& part, const Named& named, Found& quantity) const {
    const bool is_bare =
        named.names.empty() && part.first == quantity.end && is_last(part) && !numerals_.before(part.first);
    const bool is_tenths = is_bare && sentence_.is_ideograph(part.first - 1) && part.is_whole(1, 9);
    const bool is_named = !named.names.empty() && is_coin(named.names.front());
    if (!is_tenths && !(is_named && part.is_whole(1, 99)) && !(is_bare && part.is_whole(10, 99))) return false;
    quantity.number = (quantity.number * 100 + part.value * (is_tenths ? 10 : 1)) / 100;
    quantity.end = std::max(part.end, named.end);
    return true;
  }

  /// No noun follows it.
  bool is_last(const Numeral& numeral) const {
    const size_t i = numeral.end;
    if (sentence_.joins(i, ":") || sentence_.joins(i, "/") || sentence_.joins(i, "-")) return false;
    return !sentence_.is_letters(i) || sentence_.at(i, Role::function_word) ||
           (sentence_.at(i, Role::link) && !sentence_.at(i, Role::meridiem));
  }

  void add_sign(Found& quantity) const {
    const Match* below = sentence_.at(quantity.end, Role::below_zero);
    if (below && (!below->is_doubtful || quantity.end + 1 == sentence_.size())) {
      quantity.end = below->end;
      quantity.number = -quantity.number;
      return;
    }
    size_t sign = quantity.first - 1;
    if (const Match* word = sentence_.before(quantity.first, Role::minus)) {
      sign = word->first;
    } else {
      const std::string& mark = sentence_.plain(sign);
      const bool is_dash = mark == "-" || mark == "−" || mark == "–";
      const bool hangs_on = sentence_.is_glued(sign) && !sentence_.is_ideograph(sign - 1) &&
                            (sentence_[sign - 1].shape != Shape::mark || sentence_.plain(sign - 1) == mark);
      if (!is_dash || !sentence_.is_glued(quantity.first) || hangs_on) return;
      if (sentence_.is_letters(quantity.first) && quantity.unit.empty()) return;
    }
    // After a number it subtracts, or makes a range.
    if (sign > 0 && sign == taken_ && !(numerals_.before(sign) && numerals_.before(sign)->is_doubtful)) return;
    quantity.first = sign;
    quantity.number = -quantity.number;
    if (quantity.other_number) quantity.other_number = -*quantity.other_number;
    // "$-5".
    const Named symbol = named_by(sentence_, sentence_.before(sign, Role::unit));
    if (quantity.unit.empty() && sentence_.is_glued(sign) && symbol.is(Dimension::money)) {
      quantity.first = symbol.first;
      set_unit(quantity, symbol.names);
    }
  }

  /// "Полчаса", "hora y media", and the unit of "to euros".
  std::optional<Found> read_without_number(size_t i) const {
    if (const Match* minutes = sentence_.at(i, Role::minutes)) {
      Found quantity = {{}, *minutes};
      if (numerals_.before(i) && numerals_.before(i)->is_doubtful) quantity.first = numerals_.before(i)->first;
      quantity.number = minutes->value;
      quantity.unit = "minute";
      return quantity;
    }
    const Match* match = sentence_.at(i, Role::unit);
    if (!match || match->is_doubtful || numerals_.is_in_code(i)) return {};
    const Named named = named_by(sentence_, match);
    Found quantity = {{}, named};
    set_unit(quantity, named.names);
    quantity.number = 1;
    if (named.is(Dimension::time)) {
      // Russian needs no "one": "через час".
      const bool is_russian =
          static_cast<unsigned char>(sentence_.plain(i).front()) >= 0xD0 && !sentence_.is_ideograph(i);
      const bool is_counted =
          is_russian && (sentence_.before(i, Role::duration_cue) || sentence_.at(named.end, Role::offset_after));
      if (sentence_.at(named.end, Role::conjunction) && add_smaller_part(quantity)) return quantity;
      quantity.is_doubtful = true;
      if (is_counted) return quantity;
    }
    const size_t least_bytes = sentence_.is_ideograph(i) ? 6 : 3;
    if (sentence_[named.end - 1].end - sentence_[i].begin < least_bytes && sentence_[i].shape != Shape::mark) return {};
    if (is_coin(quantity.unit) || named.is(Dimension::share)) return {};
    quantity.kind = Value::Kind::unit;
    quantity.number = 0;
    quantity.is_doubtful = true;
    return quantity;
  }

  void link_range(Found& start, Found& end) const {
    if (start.kind != Value::Kind::quantity || end.kind != start.kind || start.range_side != 0) return;
    if (start.end == end.first || past_range_link(sentence_, start) != end.first) return;
    if (end.is_doubtful || numerals_.is_in_code(start.first) || start.is_ordinal != end.is_ordinal) return;
    // "Set lamp 2 to 50%" has no range: a word before the first number may be what it names.
    const size_t before = start.first - 1;
    const bool may_be_name =
        sentence_.is_letters(before) && sentence_.matches(before).empty() && sentence_.is_letters(start.end);
    if (!opens_range(sentence_, start.first) && (start.number >= end.number || may_be_name)) return;
    if (!start.unit.empty() && !end.unit.empty() && unit_named(start.unit).dimension != unit_named(end.unit).dimension)
      return;
    start.range_side = -1;
    end.range_side = 1;
    start.is_doubtful = false;
    Found& bare = start.unit.empty() ? start : end;
    const Found& full = start.unit.empty() ? end : start;
    if (!bare.unit.empty()) return;
    bare.unit = full.unit;
    bare.other_units = full.other_units;
  }

  const Sentence& sentence_;
  const Numerals& numerals_;
  /// The end of the last quantity.
  size_t taken_ = 0;
};

/// Steps back over the "the" of "from the 6th".
const Match* opener_before(const Sentence& sentence, size_t i, Role role) {
  const Match* opener = sentence.before(i, role);
  return opener || !sentence.before(i, Role::link) ? opener : sentence.before(i - 1, role);
}

}  // namespace

std::vector<Found> find_quantities(const Sentence& sentence, const Numerals& numerals) {
  return Reader(sentence, numerals).read();
}

bool opens_range(const Sentence& sentence, size_t i) {
  return opener_before(sentence, i, Role::range_opener) || opener_before(sentence, i, Role::between);
}

size_t past_range_link(const Sentence& sentence, Run start) {
  const Match* link = sentence.at(start.end, Role::range_link);
  if (link && (!link->is_doubtful || opens_range(sentence, start.first))) return link->end;
  return opener_before(sentence, start.first, Role::between) ? sentence.past(start.end, Role::conjunction) : start.end;
}

}  // namespace pipit::values
