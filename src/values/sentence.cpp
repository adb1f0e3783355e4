#include "values/sentence.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "language/unicode.h"
#include "values/units.h"

namespace pipit::values {
namespace {

constexpr size_t kLongestPhrase = 6;

/// Keys are words with a space between them. The start of a longer phrase is there too, with no senses.
using Lexicon = std::unordered_map<std::string, std::vector<Sense>>;

std::string without_accents(std::string_view word) {
  // With its accent it is French for "at", and without it an English article.
  if (word == "à") return std::string(word);
  std::string plain;
  for (size_t position = 0; position < word.size();) {
    const char32_t c = next_character(word, position);
    if (c == U'ß') {
      plain += "ss";
    } else if (const char32_t bare = character_of(c).bare; bare != 0) {
      append_character(plain, c == U'ё' ? U'е' : bare);
    }
  }
  return plain;
}

/// The mark at which a word is split further, or 0. "3,4,5" is a list, since no convention groups digits so.
char32_t divider_of(const Word& word) {
  if (word.shape != Shape::digits) return word.shape != Shape::mark && word.text.contains("'") ? '\'' : 0;
  const std::vector<std::string_view> groups = split(word.text, ',');
  return groups.size() > 2 && groups.back().size() < 3 && !word.text.contains(".") ? ',' : 0;
}

/// Apostrophes are words of their own here, so that "Friday's" holds a day and "d'heure" a unit.
Words split_finely(std::string_view text) {
  Words words;
  for (Word& word : split_words(text)) {
    const char32_t divider = divider_of(word);
    if (divider == 0) {
      words.push_back(std::move(word));
      continue;
    }
    size_t position = word.begin;
    bool is_open = false;
    for (size_t i = 0; i < word.text.size();) {
      const char32_t c = next_character(word.text, i);
      if (c == divider || !is_open)
        words.push_back({{position, position}, "", c == divider ? Shape::mark : word.shape});
      is_open = c != divider;
      next_character(text, position);
      append_character(words.back().text, c);
      words.back().end = position;
    }
  }
  return words;
}

/// Its first four letters, which "Swedish krona" and "Swedish kronor" share.
std::string start_of(std::string_view word) {
  size_t end = 0;
  for (int letters = 0; letters < 4 && end < word.size(); ++letters) next_character(word, end);
  return without_accents(word.substr(0, end));
}

void add_phrase(Lexicon& lexicon, std::string_view phrase, Sense sense,
                std::string (*form)(std::string_view) = without_accents) {
  std::string key;
  for (const Word& word : split_finely(phrase)) {
    if (!key.empty()) {
      lexicon.try_emplace(key);
      key += ' ';
    }
    key += form(word.text);
  }
  lexicon[key].push_back(sense);
}

void add_synonyms(Lexicon& lexicon, std::string_view synonyms, Sense sense, std::string_view endings) {
  for (std::string_view phrase : split(synonyms, '|')) {
    if (phrase.empty()) continue;
    sense.is_doubtful = phrase.front() == '?';
    phrase.remove_prefix(sense.is_doubtful ? 1 : 0);
    const std::vector<std::string_view> forms = split(phrase, '~');
    for (size_t i = 1; i < forms.size(); ++i) add_phrase(lexicon, concat({forms[0], forms[i]}), sense);
    for (const std::string_view ending : split(endings, '~')) add_phrase(lexicon, concat({forms[0], ending}), sense);
  }
}

Sense unit_sense(size_t place) { return {Role::unit, Language::any, false, static_cast<int>(place)}; }

const Lexicon& lexicon() {
  static const Lexicon built = [] {
    Lexicon all;
    for (const Entry& entry : vocabulary()) {
      Sense sense = {entry.role, entry.language, false, entry.first};
      for (const std::string_view synonyms : split(entry.phrases, ';')) {
        add_synonyms(all, synonyms, sense, entry.endings);
        sense.value += entry.step;
      }
    }
    for (size_t i = 0; i < first_host_unit(); ++i) add_synonyms(all, units()[i].phrases, unit_sense(i), "");
    return all;
  }();
  return built;
}

/// The host's currencies, by their codes and the starts of their names.
const Lexicon& currencies() {
  static const Lexicon built = [] {
    Lexicon all;
    for (size_t i = first_host_unit(); i < units().size(); ++i) {
      add_phrase(all, units()[i].name, unit_sense(i));
      for (const std::string_view name : split(units()[i].phrases, '|')) add_phrase(all, name, unit_sense(i), start_of);
    }
    return all;
  }();
  return built;
}

/// Every phrase of a lexicon that starts at a word, the shortest first.
void look_up(const Lexicon& known, const std::vector<std::string>& keys, size_t first, std::vector<Match>& matches) {
  std::string key;
  for (size_t last = first; last < keys.size(); ++last, key += ' ') {
    const auto found = known.find(key += keys[last]);
    if (found == known.end()) return;
    for (const Sense& sense : found->second) matches.push_back({sense, {first, last + 1}});
  }
}

}  // namespace

Sentence::Sentence(std::string_view text) : words_(split_finely(text)), matches_(words_.size()) {
  std::vector<std::string> starts;
  bool is_shouted = size() > 2;
  for (const Word& word : words_) {
    plain_.push_back(without_accents(word.text));
    starts.push_back(start_of(word.text));
    is_shouted = is_shouted && word.shape != Shape::lower && word.shape != Shape::capitalised;
  }
  for (size_t i = 0; i < size(); ++i) {
    std::vector<Match>& matches = matches_[i];
    look_up(currencies(), starts, i, matches);
    // One word is a currency only as its code, in capitals that stand out: "ALL", "TRY" and "PEN" are codes.
    const bool is_code = words_[i].shape == Shape::upper && plain_[i].size() == 3 && !is_shouted;
    std::erase_if(matches, [&](const Match& match) { return match.end == i + 1 && !is_code; });
    look_up(lexicon(), plain_, i, matches);
    std::ranges::stable_sort(matches, std::greater(), &Match::end);
    if (!matches.empty() && matches.front().role == Role::idiom) {
      matches.resize(1);
      i = matches.front().end - 1;
    }
  }
}

const Word& Sentence::operator[](size_t i) const {
  static const Word none = {{}, "", Shape::mark};
  return i < size() ? words_[i] : none;
}

const std::string& Sentence::plain(size_t i) const { return i < size() ? plain_[i] : (*this)[i].text; }

bool Sentence::is_ideograph(size_t i) const {
  return is_letters(i) && static_cast<unsigned char>(words_[i].text.front()) >= 0xE3;
}

const std::vector<Match>& Sentence::matches(size_t i) const {
  static const std::vector<Match> none;
  return i < size() ? matches_[i] : none;
}

const Match* Sentence::at(size_t i, Role role) const {
  for (const Match& match : matches(i)) {
    if (match.role == role) return &match;
  }
  return nullptr;
}

const Match* Sentence::before(size_t i, Role role) const {
  for (size_t first = i - std::min(i, kLongestPhrase); first < i; ++first) {
    for (const Match& match : matches(first)) {
      if (match.role == role && match.end == i) return &match;
    }
  }
  return nullptr;
}

size_t Sentence::past(size_t i, Role role) const {
  const Match* match = at(i, role);
  return match ? match->end : i;
}

const std::vector<Sense>& senses_of(const std::string& word) {
  static const std::vector<Sense> none;
  const auto found = lexicon().find(word);
  return found == lexicon().end() ? none : found->second;
}

}  // namespace pipit::values
