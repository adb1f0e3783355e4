#include <algorithm>

#include "base/text.h"
#include "effects/values.h"
#include "schema/values.h"
#include "values/layout.h"
#include "values/piece.h"

namespace pipit::values {
namespace {

using enum Piece::Sureness;

constexpr size_t kNoWord = SIZE_MAX;
constexpr size_t kSpace = SIZE_MAX - 1;

/// The text that chrono-node is shown: numbers are digits, and what has been read already is hidden, so that the hour
/// in "5 March 15 Uhr" cannot be taken for a year.
struct Shown {
  std::string text;
  /// For each UTF-16 position, the word that starts there and the word after one that ends there.
  std::vector<size_t> starts = {kNoWord};
  std::vector<size_t> ends = {kNoWord};

  void add(std::string_view part, Run run = {kNoWord, kNoWord}) {
    starts.back() = run.first;
    text += part;
    for (size_t i = 0; i < part.size();)
      starts.resize(starts.size() + (next_character(part, i) > 0xFFFF ? 2 : 1), kNoWord);
    ends.resize(starts.size(), kNoWord);
    ends.back() = run.end;
  }
};

/// A number that is alone may yet be the day of a date.
bool may_be_day(const Piece& piece) {
  return piece.number > 0 || piece.date.day > 0 || (piece.sureness == bare && !piece.date.fixed);
}

bool is_hidden(const Source& source, size_t i) {
  const Sentence& sentence = source.sentence;
  const Found* measure = source.measure_at(i);
  // The "г." after a year is no gram.
  if (measure && (measure->unit != "gram" || measure->number <= 1900)) return true;
  if (sentence.at(i, Role::range_link))
    return !source.numerals.is_in_code(i) &&
           (!sentence.joins(i, "-") || sentence.is_letters(i - 1) == sentence.is_letters(i + 1));
  constexpr size_t kLongestWord = 24;
  return sentence[i].text.size() > kLongestWord || sentence.at(i, Role::turn) || sentence.at(i, Role::turn_after);
}

/// "Sept" is a month beside a number, and Chinese numerals are chrono-node's to read.
bool is_shown_as_digits(const Source& source, const Numeral& numeral) {
  if (!numeral.is_whole(1, 2999) || numeral.language == Language::zh) return false;
  if (numeral.is_ordinal) return true;
  if (numeral.language == Language::any) return false;
  const Numerals& all = source.numerals;
  return !numeral.is_doubtful || (numeral.value > 2 && !all.at(numeral.end) && !all.before(numeral.first) &&
                                  !all.before(numeral.first - 1) && source.sentence.is_letters(numeral.end));
}

Shown show(const Source& source, const Pieces& pieces) {
  const Sentence& sentence = source.sentence;
  std::vector<bool> is_read(sentence.size());
  for (const Piece& piece : pieces) {
    for (size_t i = piece.first; i < piece.end && !may_be_day(piece); ++i) is_read[i] = true;
  }
  Shown shown;
  for (size_t i = 0, end = 0; i < sentence.size(); i = end) {
    if (i > 0 && !sentence.is_glued(i)) shown.add(" ", {kSpace, kSpace});
    const Numeral* numeral = source.numerals.at(i);
    const Match* idiom = sentence.at(i, Role::idiom);
    end = idiom ? idiom->end : i + 1;
    if (idiom || is_read[i] || is_hidden(source, i)) {
      shown.add(";");
    } else if (numeral && is_shown_as_digits(source, *numeral)) {
      end = numeral->end;
      shown.add(std::to_string(static_cast<int>(numeral->value)), *numeral);
    } else {
      shown.add(sentence[i].text, {i, end});
    }
  }
  return shown;
}

std::vector<std::string> locales_for(const Sentence& sentence) {
  bool has_latin = false;
  bool has_cyrillic = false;
  bool has_han = false;
  for (size_t i = 0; i < sentence.size(); ++i) {
    if (!sentence.is_letters(i)) continue;
    const auto lead = static_cast<unsigned char>(sentence[i].text.front());
    (sentence.is_ideograph(i) ? has_han : lead == 0xD0 || lead == 0xD1 ? has_cyrillic : has_latin) = true;
  }
  // English also reads the dates that are all digits.
  std::vector<std::string> locales = {"en"};
  if (has_latin) locales.insert(locales.end(), {"es", "de", "fr"});
  if (has_cyrillic) locales.emplace_back("ru");
  if (has_han) locales.emplace_back("zh");
  return locales;
}

/// The words of a result, without the prepositions and marks at its ends. Nothing when it cuts a word.
std::optional<Run> words_of(const Sentence& sentence, const Shown& shown, given::FoundDate result) {
  size_t begin = std::min<size_t>(to_int(result.begin()), shown.starts.size() - 1);
  size_t end = std::min<size_t>(to_int(result.end()), shown.ends.size() - 1);

  if (begin < end && shown.starts[begin] == kSpace) ++begin;
  if (begin < end && shown.ends[end] == kSpace) --end;
  Run run = {shown.starts[begin], shown.ends[end]};
  if (run.first >= kSpace || run.end >= kSpace) return {};
  const auto is_filler = [&](size_t i) { return sentence[i].shape == Shape::mark || sentence.at(i, Role::link); };
  while (run.first < run.end && is_filler(run.first) && sentence.plain(run.first) != "〇") ++run.first;
  while (run.first < run.end && is_filler(run.end - 1)) --run.end;
  return run.first < run.end ? std::optional(run) : std::nullopt;
}

std::optional<Piece> read_weekday(const Source& source, given::FoundDate result, Piece piece) {
  const Sentence& sentence = source.sentence;
  // The short forms of other languages are everyday words: "so", "do", "dim", "Sam".
  const bool is_short = piece.end == piece.first + 1 && sentence[piece.first].text.size() <= 3;
  if (is_short && result.locale() != "en") return {};
  piece.date = {.weekday = (to_int(result.weekday()) + 6) % 7};
  const Match* before = sentence.before(piece.first, Role::turn);
  const Match* turn = before ? before : sentence.at(piece.end, Role::turn_after);
  if (turn) {
    piece.date.turn = static_cast<Turn>(turn->value);
    piece.first = std::min(piece.first, turn->first);
    piece.end = std::max(piece.end, turn->end);
  }
  const Numeral* rank = source.numerals.before(piece.first);
  if (rank && rank->is_ordinal && rank->is_whole(1, 5) && sentence.is_letters(piece.end) &&
      sentence.at(piece.end, Role::link) && !sentence.at(piece.end, Role::time_cue)) {
    piece.date.nth = static_cast<int>(rank->value);
    piece.first = rank->first;
  }
  if (is_short && !turn && sentence.plain(piece.first - 1) != "on") piece.sureness = possible;
  return piece;
}

/// "3/5" may be a fraction, and its order depends on the writer's country.
void judge_digits(const Source& source, Piece& piece) {
  const Sentence& sentence = source.sentence;
  DayFields& date = piece.date;
  const std::string& first = sentence[piece.first].text;
  if (first.find_first_not_of("0123456789") == 4 || (first.size() == 4 && !first.contains("."))) return;
  if (date.day <= 12 && date.day != date.month) {
    const std::string& zone = source.clock.time_zone;
    const bool has_points = first.contains(".");
    const bool is_day_first =
        has_points || zone.starts_with("Europe/") || zone.starts_with("Africa/") || zone.starts_with("Australia/");
    if ((std::stoi(first.substr(0, 2)) == date.day) != is_day_first) std::swap(date.day, date.month);
    date.is_swappable = !has_points;
  }
  if (date.year == 0 && !sentence.before(piece.first, Role::day_cue)) piece.sureness = possible;
}

std::optional<Piece> read_date(const Source& source, given::FoundDate result, Run run) {
  const Sentence& sentence = source.sentence;
  Piece piece = {run};
  DayFields& date = piece.date;
  date = {.year = to_int(result.year()), .month = to_int(result.month()), .day = to_int(result.day())};
  if (date.month == 0) return !result.has_weekday() ? std::nullopt : read_weekday(source, result, piece);
  const bool is_iso = source.numerals.is_in_code(run.first) && sentence[run.first].text.size() == 4;
  if (result.has_hour()) {
    if (!is_iso) return {};
    std::string text;
    for (size_t i = run.first; i < run.end; ++i) text += sentence[i].text;
    const Stamp stamp = read_iso(text, source.clock.time_zone);
    if (!stamp.day || !stamp.seconds) return piece;
    date = {Days{*stamp.day, *stamp.day}};
    piece.time = {*stamp.seconds / kHour, *stamp.seconds % kHour, Half::exact};
    return piece;
  }
  // Part of a longer code, such as "INV-2027-01-08".
  if (sentence.joins(run.first - 1, "-") && source.numerals.is_in_code(run.first)) return {};
  bool has_letters = false;
  bool has_number = false;
  for (size_t i = run.first; i < run.end; ++i) {
    has_letters = has_letters || sentence.is_letters(i);
    has_number = has_number || source.numerals.at(i);
  }
  if (!has_letters) {
    if (date.year != 0 && (date.year < 1000 || date.year > 2999)) return {};
    if (date.day == 0) piece.sureness = possible;
    if (date.day != 0) judge_digits(source, piece);
    return piece;
  }
  // A short number after a date counts something more often than it is the year.
  const Numeral* last = source.numerals.before(run.end);
  if (date.year != 0 && last && last->value < 1000 && last->first > run.first && !sentence.is_glued(last->first) &&
      last->language != Language::zh) {
    if (date.day == 0) return {};
    date.year = 0;
    for (piece.end = last->first;
         sentence[piece.end - 1].shape == Shape::mark || sentence.at(piece.end - 1, Role::link);)
      --piece.end;
  }
  if (date.year != 0 && (date.year < 1000 || date.year > 2999)) return {};
  // A month alone may be a name or a verb: "April", "may".
  if (date.day == 0 && date.year == 0 && !sentence.is_ideograph(run.first)) {
    const bool is_cued = sentence.plain(run.first - 1) == "in" || sentence.plain(run.first - 1) == "в";
    const Match* edge = sentence.before(run.first, Role::edge);
    if (edge) std::tie(piece.first, date.edge) = std::tie(edge->first, edge->value);
    piece.sureness = is_cued || edge ? sure : bare;
  }
  // "Today" and its like.
  if (!has_number && sentence.is_ideograph(run.first) && run.end == run.first + 1) return {};
  if (!has_number && date.day != 0 && date.year != 0 && day_of({date.year, date.month, date.day})) {
    const int day = day_of({date.year, date.month, date.day}).value_or(0);
    date = {Days{day, day}};
  }
  return piece;
}

/// Of the dates that overlap, keeps the longest. "For 2 March 5th" gives its 2 back.
Pieces longest_of(const Sentence& sentence, Pieces dates) {
  std::ranges::stable_sort(dates, {}, &Piece::first);
  const auto weight = [&](const Piece& date) {
    const bool is_cued = sentence.before(date.first, Role::time_cue) || sentence.before(date.first, Role::duration_cue);
    return (date.date.day != 0 ? 100 : 0) + (date.end - date.first) * 2 + (is_cued ? 0 : 1);
  };
  Pieces kept;
  for (const Piece& date : dates) {
    if (kept.empty() || kept.back().end <= date.first) {
      kept.push_back(date);
    } else if (weight(date) > weight(kept.back())) {
      kept.back() = date;
    }
  }
  return kept;
}

}  // namespace

Task<Pieces> add_calendar_dates(Host& host, const Source& source, Pieces pieces) {
  const Shown shown = show(source, pieces);
  const Date today = date_of(source.today());
  const auto results = co_await host.perform(effects::ValuesDates{{.text = shown.text,
                                                                   .locales = locales_for(source.sentence),
                                                                   .year = today.year,
                                                                   .month = today.month,
                                                                   .day = today.day}});
  Pieces dates;
  for (const auto result : *results) {
    // Distances are read here, from what they are counted from: "the week before" is not last week.
    if (result.is_relative()) continue;
    const std::optional<Run> run = words_of(source.sentence, shown, result);
    if (const std::optional<Piece> date = run ? read_date(source, result, *run) : std::nullopt) dates.push_back(*date);
  }
  Pieces all;
  auto piece = pieces.begin();
  for (const Piece& date : longest_of(source.sentence, std::move(dates))) {
    for (; piece != pieces.end() && piece->first < date.end; ++piece) {
      if (piece->end <= date.first) all.push_back(*piece);
    }
    all.push_back(date);
  }
  all.insert(all.end(), piece, pieces.end());
  co_return all;
}

}  // namespace pipit::values
