#include "deciding/option_match.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "deciding/dated_text.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

/// A word that the reader gives less than this chance of naming something, such as "the", tells no options apart.
constexpr float kLeastWeight = 0.25F;

class Matcher {
 public:
  Matcher(const Utterance& said, const OptionIndex& options) : said_(said), options_(options) {
    for (const Word& word : said.words) {
      if (word.shape == Shape::mark) continue;
      for (const auto& [text, alike] : options.terms_like(word.text)) {
        if (Term& term = terms_[text]; alike >= term.likeness) term = {alike, &word};
      }
    }
  }

  /// The options that may match. Among many, a date only tells apart those that words have found, if there are any.
  std::vector<const Option*> candidates() const {
    std::vector<const Option*> found = options_.maybe_named_in(said_.words);
    if (options_.are_few()) return found;
    for (const auto& [text, term] : terms_) {
      if (weight(*term.said) >= kLeastWeight) std::ranges::copy(options_.holders(text), std::back_inserter(found));
    }
    const auto is_moment = [&](const values::Value& it) {
      return it.kind == values::Value::Kind::moment && is_meant(said_, it);
    };
    if (found.empty() && std::ranges::any_of(said_.values, is_moment)) return options_.every();
    sort_options(found);
    return found;
  }

  OptionMatch match(const Option& option) const {
    OptionMatch match{&option};
    float best = 0;
    const auto note = [&](Span span, float strength) {
      match.spans.push_back(span);
      match.strength += strength;
      if (strength >= best) match.anchor = span;
      best = std::max(best, strength);
    };
    float whole = 0;
    for (const Word& word : option.label_words) {
      const Term term = term_for(word);
      whole += rarity(word);
      match.label_share += rarity(word) * term.likeness;
      if (term.said == nullptr || (weight(*term.said) < kLeastWeight && option.label_words.size() > 1)) continue;
      note(*term.said, rarity(word) * term.likeness * std::max(weight(*term.said), kLeastWeight));
      match.least_likeness = std::min(match.least_likeness, term.likeness);
    }
    match.label_share /= std::max(whole, 1e-6F);
    for (const Word& word : option.detail_words) {
      const Term term = term_for(word);
      // A lone "3" is not the month of an ISO date, but four digits of a card are its number.
      const bool is_stray = word.shape == Shape::digits && word.text.size() < 3;
      if (term.said == nullptr || is_stray || weight(*term.said) < kLeastWeight) continue;
      note(*term.said, kDetailWeight * rarity(word) * term.likeness * weight(*term.said));
    }
    for (const values::Value& value : said_.values) {
      if (option.detail.empty() || value.kind != values::Value::Kind::moment || !is_meant(said_, value)) continue;
      if (!values::falls_on(value, option.detail, said_.part_at(value.span).clock)) continue;
      note(value.span, kDetailWeight);
      match.fits_date = true;
    }
    const std::string value = bare_text(option.value);
    std::optional<Span> named = option.value.is_boolean() ? std::nullopt : find_phrase(said_.words, value);
    if (named && match.spans.empty()) note(*named, 1);
    if (!named && match.label_share > 0.99F) named = find_phrase(said_.words, option.label);
    match.is_named = named.has_value();
    if (named && match.spans.empty()) note(*named, kLeastWeight);
    std::ranges::sort(match.spans, {}, &Span::begin);
    match.spans.erase(std::ranges::unique(match.spans).begin(), match.spans.end());
    return match;
  }

 private:
  static constexpr float kDetailWeight = 0.6F;

  struct Term {
    float likeness = 0;
    const Word* said = nullptr;
  };

  Term term_for(const Word& word) const {
    const auto found = terms_.find(word.text);
    return found == terms_.end() ? Term() : found->second;
  }

  /// One for a word that a single option has.
  float rarity(const Word& word) const {
    const auto count = static_cast<float>(options_.size());
    return std::log(1 + count / static_cast<float>(options_.holders(word.text).size())) / std::log(1 + count);
  }

  float weight(const Word& word) const {
    // Glue words are short in most languages, so a long one counts for something even when the reader misses it.
    const float by_length = std::min(word.text.size() / 5.0F, 1.0F);
    if (!said_.has_marks()) return by_length;
    return std::max(1 - said_.mark_of(word, Mark::none), kLeastWeight * by_length);
  }

  const Utterance& said_;
  const OptionIndex& options_;
  /// The options' words that were said.
  std::map<std::string_view, Term> terms_;
};

}  // namespace

std::vector<OptionMatch> match_options(const Utterance& said, const OptionIndex& options, size_t most) {
  const Matcher matcher(said, options);
  std::vector<OptionMatch> matches;
  for (const Option* option : matcher.candidates()) {
    if (OptionMatch match = matcher.match(*option); !match.spans.empty()) matches.push_back(std::move(match));
  }
  std::ranges::stable_sort(matches, std::greater(), [](const OptionMatch& it) { return it.strength + it.label_share; });
  const size_t kept = std::min(matches.size(), most);
  for (OptionMatch& match : std::span(matches).first(kept)) {
    for (const OptionMatch& other : matches) {
      if (&other == &match || !std::ranges::includes(other.spans, match.spans, {}, &Span::begin, &Span::begin))
        continue;
      const bool is_surer = other.spans.size() > match.spans.size() || other.is_named > match.is_named ||
                            other.least_likeness > match.least_likeness;
      match.is_outdone |= is_surer;
      match.ties += !is_surer && other.is_named == match.is_named && other.least_likeness == match.least_likeness;
    }
  }
  matches.resize(kept);
  return matches;
}

}  // namespace pipit::deciding
