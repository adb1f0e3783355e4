#include "memory/learn/choice.h"

#include <algorithm>

#include "base/text.h"
#include "schema/values.h"

namespace pipit::memory {
namespace {

/// From here on, enough of the words that shared a cue are present.
constexpr float kSureWeight = 0.74F;

std::vector<std::string> spelling_of(std::string_view option) {
  const Json value = value_of(option);
  return value.is_string() ? terms_of(as_text(value)) : std::vector<std::string>();
}

class MentionFinder {
 public:
  MentionFinder(const Sentence& sentence, const Expectation& expectation)
      : sentence_(sentence), expectation_(expectation) {}

  std::vector<Mention> find() {
    for (const std::string& option : expectation_.options) find_spelled(option);
    for (size_t word = 0; word < sentence_.words.size(); ++word) {
      const std::string term = cue_term(sentence_, word);
      if (!term.empty() && !spelled_.test(word) && !find_cue(word, term)) find_opposite(word, term);
    }
    // "Dark blue" is not also a mention of "blue".
    std::erase_if(found_, [all = found_](const Mention& mention) {
      return std::ranges::any_of(all, [&](const Mention& other) {
        return other.words != mention.words && (other.words & mention.words) == mention.words;
      });
    });
    const auto is_doubtful = [](const Mention& mention) { return mention.weight < kSureWeight; };
    if (!std::ranges::all_of(found_, is_doubtful)) std::erase_if(found_, is_doubtful);
    for (Mention& mention : found_) mention.weight = is_doubtful(mention) ? mention.weight / 2 : 1;
    return std::move(found_);
  }

 private:
  void note(const Mention& mention) {
    const auto same = std::ranges::find(found_, mention.value, &Mention::value);
    if (same == found_.end()) return found_.push_back(mention);
    // The spelled words alone are what a tagger would pick out.
    if (same->is_spelled == mention.is_spelled) same->words |= mention.words;
    same->weight += mention.weight;
  }

  void find_spelled(const std::string& option) {
    const Json value = value_of(option);
    for (size_t word = 0; value.is_number() && word < sentence_.words.size(); ++word) {
      if (sentence_.words[word].number == value.get<double>()) note({option, WordSet().set(word), true});
    }
    for (const Segment& segment : find_terms(sentence_, spelling_of(option))) {
      const Word& word = sentence_.words[segment.first];
      const bool is_one_word = segment.end == segment.first + 1;
      if (is_one_word && is_polar(word.term) && cue_term(sentence_, segment.first) != word.term) continue;
      // The grade "A" and the state "IN" are not the words "a" and "in".
      if (is_one_word && word.is(kGlue) && to_lower(option) != option && word.shape == Shape::lower) continue;
      note({option, words_of(segment), true});
      spelled_ |= words_of(segment);
    }
  }

  bool find_cue(size_t word, const std::string& term) {
    const auto cue = std::ranges::find(expectation_.cues, term, &Cue::term);
    if (cue == expectation_.cues.end()) return false;
    note({cue->value, WordSet().set(word), false, cue->weight});
    return true;
  }

  /// With two options, "quieter" is the one that "louder" is not.
  void find_opposite(size_t word, const std::string& term) {
    const std::vector<std::string>& options = expectation_.options;
    for (size_t side = 0; options.size() == 2 && side < 2; ++side) {
      const auto opposes = [&](const Cue& cue) {
        return cue.value == options[side] && cue.weight == 1 && are_opposite(cue.term, term);
      };
      if (are_opposite(join(spelling_of(options[side]), " "), term) ||
          std::ranges::any_of(expectation_.cues, opposes)) {
        note({options[1 - side], WordSet().set(word)});
      }
    }
  }

  const Sentence& sentence_;
  const Expectation& expectation_;
  std::vector<Mention> found_;
  WordSet spelled_;
};

}  // namespace

bool Expectation::has_opposites() const {
  if (options.size() > 4) return false;
  return std::ranges::any_of(
      options, [](const std::string& option) { return option == "true" || is_polar(join(spelling_of(option), " ")); });
}

std::vector<Mention> find_mentions(const Sentence& sentence, const Expectation& expectation) {
  return MentionFinder(sentence, expectation).find();
}

Json value_of(std::string_view text) { return parse_json(text).value_or(Json()); }

}  // namespace pipit::memory
