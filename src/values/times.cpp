#include <cmath>

#include "values/piece.h"

namespace pipit::values {
namespace {

using enum Piece::Sureness;

int whole(double number) { return static_cast<int>(std::lround(number)); }

class Reader {
 public:
  explicit Reader(const Source& source) : source_(source), sentence_(source.sentence), numerals_(source.numerals) {}

  std::optional<Piece> read(size_t i) {
    cue_ = sentence_.before(i, Role::time_cue);
    piece_ = {{i, i}, bare};
    if (!read_minutes_first(i) && !read_named(i) && !read_hour_first(i)) return {};
    if (!piece_.time.hour) return piece_;
    read_meridiem();
    read_zone();
    if (*piece_.time.hour > 12 || *piece_.time.hour == 0) piece_.time.half = Half::exact;
    if (piece_.sureness == sure) {
      piece_.number = 0;
      return piece_;
    }
    if (!is_free_of_units()) return {};
    piece_.quantity = {piece_.first, piece_.first + 1};
    piece_.is_quantity_doubtful = piece_.number == 0 && piece_.end > piece_.first + 1;
    // The number in "at 3 locations" or "à un ami" counts what follows it.
    const bool is_number = piece_.end == piece_.first + 1;
    const bool has_noun = is_number && sentence_.is_letters(piece_.end) && sentence_.matches(piece_.end).empty();
    if (is_number && (sentence_.is_ideograph(i) || (has_noun && numerals_.at(i) && numerals_.at(i)->is_doubtful)))
      return {};
    if (cue_) piece_.sureness = cue_->is_doubtful || has_noun || (is_number && piece_.time.hour == 0) ? possible : sure;
    return piece_;
  }

 private:
  const Numeral* cardinal(size_t i, int least, int most) const {
    const Numeral* numeral = numerals_.at(i);
    const bool is_article =
        numeral && numeral->is_doubtful && numeral->language == Language::en && sentence_.plain(i) != "one";
    return numeral && !is_article && !numeral->is_ordinal && numeral->is_whole(least, most) ? numeral : nullptr;
  }

  bool is_cued() const { return cue_ && !cue_->is_doubtful; }

  /// "At 3 km" is no time, but the "ночи" of "в 3 ночи" is no unit.
  bool is_free_of_units() const {
    const Found* measure = source_.measure_at(piece_.end - 1);
    if (!measure || has_hour_word_) return true;
    return is_cued() && measure->first == piece_.first && sentence_.at(piece_.end, Role::day_part);
  }

  bool set(int hour, int minutes, size_t end, Piece::Sureness sureness) {
    piece_.time.hour = hour;
    piece_.time.seconds = minutes * kMinute;
    piece_.end = end;
    piece_.sureness = sureness;
    return true;
  }

  bool read_named(size_t i) {
    if (const Match* half = sentence_.at(i, Role::half_hour)) return set(half->value, 30, half->end, sure);
    const Match* named = sentence_.at(i, Role::named_hour);
    if (!named || (named->is_doubtful && !is_cued())) return false;
    if (!named->is_doubtful) piece_.time.half = Half::exact;
    set(named->value, 0, named->end, sure);
    read_added_minutes();
    return true;
  }

  /// The hour that ends "ten past nine".
  bool read_last_hour(size_t i, int minutes, Piece::Sureness sureness) {
    const Match* named = sentence_.at(i, Role::named_hour);
    const Numeral* hour = cardinal(i, 1, 12);
    if (named) {
      if (!named->is_doubtful) piece_.time.half = Half::exact;
      return set(named->value, minutes, named->end, sure);
    }
    if (!hour || sentence_.joins(hour->end, ":")) return false;
    if (source_.measure_at(i) && source_.measure_at(i)->end > hour->end && !sentence_.at(hour->end, Role::day_part))
      return false;
    return set(whole(hour->value), minutes, sentence_.past(hour->end, Role::oclock), sureness);
  }

  /// "Quarter to 6", "halb acht", "без десяти три".
  bool read_minutes_first(size_t i) {
    const Match* less = sentence_.at(i, Role::minutes_less);
    const Numeral* count = numerals_.at(less ? less->end : i);
    if (!count || count->is_ordinal || count->is_code) return false;
    const bool is_fraction = count->value == 0.25 || count->value == 0.5 || count->value == 0.75;
    if (is_fraction ? !count->has_fraction : !count->is_whole(1, 35)) return false;
    const int minutes = whole(is_fraction ? count->value * 60 : count->value);
    const size_t next = sentence_.past(count->end, Role::minute_word);
    if (less) return read_last_hour(next, -minutes, sure);
    const Match* past = sentence_.at(next, Role::minutes_past);
    if (const Match* link = past ? past : sentence_.at(next, Role::minutes_to)) {
      const bool is_plain = is_fraction || next > count->end || !link->is_doubtful;
      // "From ten to six" and "10 to 6" are ranges.
      const bool is_spoken =
          minutes % 5 == 0 && (count->language == Language::en || is_cued()) && !opens_range(sentence_, i);
      if (!is_plain && !is_spoken) return false;
      const Numeral* hour = numerals_.at(link->end);
      const bool may_be_range = !is_plain && hour && (hour->value > minutes || !is_cued());
      if (may_be_range && hour->value > minutes && !is_cued()) return false;
      return read_last_hour(link->end, past ? minutes : -minutes, may_be_range ? possible : sure);
    }
    const Numeral* hour = numerals_.at(next);
    // Russian counts the minutes of the hour that has begun: "десять минут восьмого".
    if (hour && hour->is_ordinal && hour->language == Language::ru && hour->is_whole(1, 12) &&
        (is_fraction || next > count->end)) {
      return set(whole(hour->value), minutes - 60, hour->end, sure);
    }
    if (!is_fraction || count->end > i + 1 || !sentence_.is_letters(i) || sentence_.is_ideograph(i)) return false;
    return count->language == Language::en ? minutes == 30 && read_last_hour(next, minutes, possible)
                                           : read_last_hour(next, minutes - 60, sure);
  }

  bool read_hour_first(size_t i) {
    const Numeral* numeral = numerals_.at(i);
    const std::string& text = sentence_[i].text;
    const bool is_padded = text.size() > 1 && text.front() == '0';
    if (!numeral || numeral->is_ordinal || (numeral->is_code && !is_padded) || numerals_.is_in_code(i)) return false;
    if (sentence_.joins(i - 1, "/") || sentence_.joins(i + 1, "/") ||
        (sentence_.joins(i - 1, ":") && sentence_.is_digits(i - 2)))
      return false;
    if (is_padded) piece_.time.half = Half::exact;
    if (sentence_.is_digits(i) && text.size() > 2) return read_run_together(*numeral);
    // "Tres y media" has been read as a number.
    if (numeral->has_fraction && numeral->value > 1 && numeral->value < 13 && sentence_.at(i + 1, Role::conjunction) &&
        is_cued()) {
      return set(static_cast<int>(numeral->value), whole(numeral->value * 60) % 60, numeral->end, possible);
    }
    if (!cardinal(i, 0, 31)) return false;
    piece_.end = numeral->end;
    piece_.number = whole(numeral->value);
    if (piece_.number > 24) return !source_.measure_at(i);
    set(piece_.number, 0, numeral->end, bare);
    if (read_colon()) return true;
    const bool has_word = read_hour_word(*numeral);
    if (has_hour_word_ && sentence_.before(i, Role::duration_cue) && !sentence_.at(piece_.end, Role::day_part) &&
        !opens_range(sentence_, i))
      return false;
    read_added_minutes(has_word);
    if (piece_.end > numeral->end) piece_.number = 0;
    // "One" and "ein" are hours only where something says so.
    return !numeral->is_doubtful || has_word || cue_ || piece_.end > numeral->end ||
           sentence_.at(piece_.end, Role::meridiem) || sentence_.at(piece_.end, Role::day_part) ||
           sentence_.before(i, Role::day_part) || i == 0;
  }

  /// "7.30" and "730", which need a cue or "pm".
  bool read_run_together(const Numeral& numeral) {
    const std::string& text = sentence_[numeral.first].text;
    const bool has_point = text[text.size() - 3] == '.';
    if (numeral.end > numeral.first + 1 || text.size() > 5 ||
        (!has_point && text.find_first_of(".,") != std::string::npos))
      return false;
    const int digits = whole(numeral.value * (has_point ? 100 : 1));
    if (digits > 2359 || digits % 100 > 59) return false;
    const size_t end = sentence_.past(numeral.end, Role::oclock);
    const bool is_marked = end > numeral.end || sentence_.at(end, Role::meridiem);
    const bool is_military = is_cued() && text.size() == 4 && digits % 5 == 0 && !sentence_.is_letters(end);
    if (!is_marked && !has_point && !is_military) return false;
    return set(digits / 100, digits % 100, end, end > numeral.end ? sure : bare);
  }

  bool read_colon() {
    const auto pair_after = [&](size_t colon) {
      const bool is_pair =
          sentence_.joins(colon, ":") && sentence_.is_digits(colon + 1) && sentence_[colon + 1].text.size() == 2;
      const int number = is_pair ? std::stoi(sentence_[colon + 1].text) : 60;
      return number < 60 ? std::optional(number) : std::nullopt;
    };
    const std::optional<int> minutes = pair_after(piece_.end);
    if (!minutes) return false;
    set(*piece_.time.hour, *minutes, piece_.end + 2, sure);
    if (const std::optional<int> seconds = pair_after(piece_.end)) {
      piece_.time.seconds += *seconds;
      piece_.end += 2;
    }
    const size_t end = sentence_.past(sentence_.past(piece_.end, Role::oclock), Role::hour_word);
    piece_.time.counts_to_24 = sentence_.plain(piece_.end) == "uhr" || sentence_.plain(piece_.end) == "h";
    piece_.end = end;
    return true;
  }

  bool read_hour_word(const Numeral& numeral) {
    const Match* oclock = sentence_.at(piece_.end, Role::oclock);
    const Match* word = oclock ? oclock : sentence_.at(piece_.end, Role::hour_word);
    if (!word) return false;
    piece_.end = word->end;
    piece_.time.counts_to_24 = sentence_.plain(word->first).front() == 'h' || sentence_.plain(word->first) == "uhr";
    has_hour_word_ = !oclock;
    // 一点 is also "a little", and "2h" is more often a duration than a time.
    const bool is_likely = oclock || *piece_.time.hour > 6;
    piece_.sureness = oclock && (!numeral.is_doubtful || numeral.language != Language::zh) ? sure
                      : is_likely                                                          ? possible
                                                                                           : bare;
    return true;
  }

  /// What follows the hour in "seven thirty", "15h30", "trois heures et quart", "las tres menos diez" or 三点半.
  void read_added_minutes(bool has_word = false) {
    const size_t end = piece_.end;
    const Match* less = sentence_.at(end, Role::minutes_less);
    const bool has_oh = sentence_.plain(end) == "oh" || sentence_.plain(end) == "o";
    const size_t i = less ? less->end : has_oh ? end + 1 : sentence_.past(end, Role::conjunction);
    const Numeral* count = numerals_.at(i);
    if (!count || count->is_ordinal || sentence_.joins(count->end, ":") || sentence_.joins(count->end, "/")) return;
    const bool is_fraction = count->has_fraction && count->value < 1;
    if (!is_fraction && (!count->is_whole(0, 59) || count->is_doubtful)) return;
    const size_t last = sentence_.past(count->end, Role::minute_word);
    // Without its word for the hour, 三四 is "three or four".
    if (!has_word && sentence_.is_ideograph(piece_.first)) return;
    const bool is_spaced = i == end && !sentence_.is_glued(i);
    if (!is_fraction && last == count->end && !sentence_.is_glued(i)) {
      const bool is_pair = sentence_.is_digits(i) ? sentence_[i].text.size() == 2 : count->value >= 10 || has_oh;
      const bool is_linked =
          less || (sentence_.plain(end) == "y" && is_cued() && !opens_range(sentence_, piece_.first));
      const bool has_support =
          has_word || has_oh || (count->language == Language::en) || is_cued() || sentence_.at(last, Role::meridiem);
      if (!is_linked && !((is_spaced || has_oh) && is_pair && has_support)) return;
      // In "at 5 20 people" the second number counts something.
      if (sentence_.is_digits(i) && sentence_.is_letters(last) && sentence_.matches(last).empty() && !is_linked) return;
      if (source_.measure_at(i) && source_.measure_at(i)->first == i) return;
    }
    if (!is_fraction && !has_word && last > count->end && !less && i == end) return;
    piece_.time.seconds = whole(count->value * (is_fraction ? kHour : kMinute)) * (less ? -1 : 1);
    piece_.end = last;
    if (sentence_.is_ideograph(end - 1)) piece_.sureness = sure;
    if (piece_.sureness == bare && !has_hour_word_) piece_.sureness = possible;
  }

  void read_meridiem() {
    const Match* meridiem = sentence_.at(piece_.end, Role::meridiem);
    if (!meridiem) return;
    // German's "am" means "on".
    const bool is_german =
        (cue_ && cue_->language == Language::de) || piece_.time.counts_to_24 || *piece_.time.hour > 12;
    if (sentence_.plain(piece_.end) == "am" && is_german) return;
    piece_.time.half = static_cast<Half>(meridiem->value);
    piece_.end = meridiem->end;
    piece_.sureness = sure;
  }

  void read_zone() {
    const Match* zone = sentence_.at(piece_.end, Role::zone);
    // In lower case, "est" is French.
    if (!zone || (sentence_[zone->first].shape == Shape::lower && piece_.time.counts_to_24 &&
                  sentence_.plain(zone->first) == "est"))
      return;
    piece_.time.zone = kZones[zone->value];
    piece_.end = zone->end;
  }

  const Source& source_;
  const Sentence& sentence_;
  const Numerals& numerals_;
  const Match* cue_ = nullptr;
  bool has_hour_word_ = false;
  Piece piece_;
};

}  // namespace

std::optional<Piece> read_time(const Source& source, size_t i) { return Reader(source).read(i); }

}  // namespace pipit::values
