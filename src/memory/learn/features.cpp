#include "memory/learn/features.h"

#include <algorithm>

#include "base/text.h"
#include "memory/bytes.h"

namespace pipit::memory {
namespace {

using enum Scores::Role;

/// The label of a word outside every value.
constexpr uint32_t kOutside = kMaxLabels;
constexpr uint32_t kEmptyValue = kOutside + 1;

uint32_t key(std::string_view text, uint64_t salt) { return static_cast<uint32_t>(hash_bytes(text, salt)); }
uint32_t value_key(uint32_t value, uint32_t label) { return value + label * 0x9E3779B9U; }

/// The ways to describe a word. Its novelty is how other examples used it.
enum Aspect : uint8_t { kNothing, kTerm, kShape, kNovelty, kPrefix, kSuffix };

/// A feature joins one aspect of the words from `first` to `last`, counted from the word that it scores.
struct Template {
  Scores::Role role;
  Aspect aspect;
  int first;
  int last;
  float pace;
};

constexpr Template kTemplates[] = {
    {kInside, kNothing, 0, 0, 0.5F}, {kFirst, kNothing, 0, 0, 0.5F},   {kInside, kTerm, 0, 0, 0.4F},
    {kFirst, kTerm, 0, 0, 0.3F},     {kLast, kTerm, 0, 0, 0.3F},       {kFirst, kTerm, -1, -1, 1},
    {kLast, kTerm, 1, 1, 1},         {kFirst, kTerm, -2, -2, 0.5F},    {kLast, kTerm, 2, 2, 0.5F},
    {kInside, kShape, 0, 0, 1.2F},   {kFirst, kShape, -1, 0, 1.2F},    {kLast, kShape, 0, 1, 1.2F},
    {kInside, kNovelty, 0, 0, 0.5F}, {kFirst, kNovelty, -1, -1, 0.5F}, {kLast, kNovelty, 1, 1, 0.5F},
    {kInside, kPrefix, 0, 0, 0.3F},  {kInside, kSuffix, 0, 0, 0.3F},
};

char shape_of(const Word& word, bool is_first) {
  if (word.shape == Shape::digits) return word.text.size() == 4 ? 'Y' : '9';
  const Shape shape = is_first && word.shape == Shape::capitalised ? Shape::lower : word.shape;
  return static_cast<char>('a' + static_cast<int>(shape));
}

std::string describe(const Sentence& sentence, std::span<const Labels> seen_as, int place, Aspect aspect) {
  const int size = static_cast<int>(sentence.words.size());
  if (aspect == kNothing || place < 0) return "^";
  // A final full stop is as good as none.
  if (place >= size || (place == size - 1 && sentence.words[place].shape == Shape::mark)) return "$";
  const Word& word = sentence.words[place];
  switch (aspect) {
    case kShape: return {shape_of(word, place == 0)};
    case kNovelty: return {seen_as[place] >> kOutside != 0 ? 'o' : '-', seen_as[place] << 1U != 0 ? 'v' : '-'};
    case kPrefix: return std::string(head(word.text, 3));
    case kSuffix: return std::string(tail(word.text, 3));
    default: return sentence.term(place);
  }
}

void add_sparse(Features& features, std::span<const Labels> seen_as) {
  for (int word = 0; word < static_cast<int>(seen_as.size()); ++word) {
    for (const Template& it : kTemplates) {
      auto hash = static_cast<uint32_t>(&it - kTemplates);
      for (int place = word + it.first; place <= word + it.last; ++place) {
        hash = key(describe(*features.sentence, seen_as, place, it.aspect), hash);
      }
      features.sparse.push_back({hash, 0, static_cast<uint8_t>(word), it.role, it.pace});
    }
  }
}

/// A quantity or a moment is likely to be a whole value, and its unit or its side of a range tells whose.
void add_said(Features& features, const Said& said) {
  constexpr float kSaidPace = 1;
  const values::Value& value = said.value;
  const char kind =
      static_cast<char>('a' + (value.has_date ? 1 : 0) + (value.has_time ? 2 : 0) + (value.is_doubtful ? 4 : 0));
  const std::string facts[] = {
      {kind}, concat({"unit ", value.unit}), concat({"side ", std::to_string(value.range_side)})};
  for (const std::string& fact : facts) {
    if (&fact != facts && value.is_doubtful) break;
    features.sparse.push_back({key(fact, kEmptyValue + kFirst), 0, said.first, kFirst, kSaidPace});
    features.sparse.push_back(
        {key(fact, kEmptyValue + kLast), 0, static_cast<uint8_t>(said.end - 1), kLast, kSaidPace});
  }
  const auto is_surer = [&](const Said& it) { return it.first == said.first && !it.value.is_doubtful; };
  if (std::ranges::any_of(features.sentence->said, is_surer)) return;
  for (size_t label = 0; label < features.labels; ++label) {
    if ((features.openings->texts >> label & 1U) != 0) continue;
    features.tied.push_back({Features::kDoubtful, kFirst, static_cast<uint16_t>(said.first * features.labels + label)});
  }
}

void add_tied(Features& features, size_t place, Labels seen_as) {
  const Word& word = features.sentence->words[place];
  const bool is_capital = word.shape == Shape::capitalised || word.shape == Shape::upper;
  // In most languages, the words that only join others are the shortest.
  const bool is_short = word.shape == Shape::mark || (word.shape != Shape::digits && word.text.size() <= 3);
  for (size_t label = 0; label < features.labels; ++label) {
    const bool is_text = (features.openings->texts >> label & 1U) != 0;
    const auto add = [&](bool holds, Features::Tie tie, Scores::Role role) {
      if (holds) features.tied.push_back({tie, role, static_cast<uint16_t>(place * features.labels + label)});
    };
    const bool is_seen = (seen_as >> label & 1U) != 0;
    add(is_seen, Features::kSeenAsThis, kInside);
    add(!is_seen && seen_as << 1U != 0, Features::kSeenAsOther, kInside);
    add(seen_as >> kOutside != 0, Features::kSeenOutside, kInside);
    add(place > 0 && is_capital && word.text.size() > 1, Features::kCapital, kInside);
    add(is_text && !is_seen && is_short, Features::kShortAtEdge, kLast);
    add(is_text && !is_seen && is_short && !is_capital, Features::kShortAtEdge, kFirst);
  }
}

}  // namespace

uint32_t outside_key(std::string_view term) { return key(term, kOutside); }

Counts sightings_in(const Sentence& sentence, std::span<const Segment> segments) {
  Counts seen;
  std::vector<uint32_t> labels(sentence.words.size(), kOutside);
  for (const Segment& segment : segments) {
    uint32_t value = kEmptyValue;
    for (size_t word = segment.first; word < segment.end; ++word) {
      labels[word] = segment.label;
      value = key(sentence.words[word].text, value);
    }
    seen[value_key(value, segment.label)] = 1;
  }
  for (size_t word = 0; word < labels.size(); ++word) seen[key(sentence.term(word), labels[word])] = 1;
  return seen;
}

Features::Features(const Sentence& source, const Openings& openings, size_t labels, const Counts& seen,
                   const Counts& own)
    : sentence(&source), openings(&openings), labels(labels), known(source.words.size() * source.words.size()) {
  const auto bit = [&](uint32_t hash, uint32_t label) -> Labels {
    const auto found = seen.find(hash);
    return found != seen.end() && found->second > own.count(hash) ? 1U << label : 0;
  };
  const std::vector<Word>& words = source.words;
  std::vector<Labels> seen_as(words.size());
  for (size_t first = 0; first < words.size(); ++first) {
    seen_as[first] = bit(key(source.term(first), kOutside), kOutside);
    for (uint32_t label = 0; label < labels; ++label) seen_as[first] |= bit(key(source.term(first), label), label);
    add_tied(*this, first, seen_as[first]);
    uint32_t value = kEmptyValue;
    for (size_t last = first; last < words.size() && seen_as[first] << 1U != 0; ++last) {
      value = key(words[last].text, value);
      for (uint32_t label = 0; label < labels; ++label)
        known[first * words.size() + last] |= bit(value_key(value, label), label);
    }
  }
  add_sparse(*this, seen_as);
  for (const Said& said : source.said) add_said(*this, said);
}

}  // namespace pipit::memory
