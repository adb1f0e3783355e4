#include "memory/learn/reading.h"

#include <algorithm>
#include <cmath>

namespace pipit::memory {
namespace {

constexpr float kLeastListed = 0.02F;
/// The chance that a spelled option is meant, when no example spells any, so that the tagger cannot say.
constexpr float kUntaughtSpelling = 0.9F;

struct Found {
  const std::string* argument;
  /// Empty for the usual value.
  Phrase phrase;
  float probability = 0;
  bool is_best = false;
  /// Null when the caller reads it from the words.
  Json value;
};

class ArgumentReader {
 public:
  ArgumentReader(const Knowledge& knowledge, const Sentence& sentence)
      : knowledge_(knowledge), skill_(knowledge.skill), sentence_(sentence) {}

  Reading read(DirectionView direction) {
    const float probability = tag();
    share_moments();
    Object choices;
    for (const Choice& choice : knowledge_.choices) choose(choice, direction, choices);

    const WordSet outside = plain_words() & ~claimed_except(nullptr);
    const size_t unknown = (outside & skill_.unknown_words(sentence_)).count();
    const float trust = unknown == 0 ? skill_.calibration.familiar : skill_.calibration.unfamiliar;
    // What lies past the words that were read could change any of it.
    results::Reading reading{.probability = sentence_.is_cut ? 0 : rounded(std::min(probability * trust, 1.0F)),
                             .values = encode_values(),
                             .arguments = encode_arguments(),
                             .choices = choices.take()};
    if (outside.any())
      return {std::move(reading), 1 - static_cast<float>(unknown) / static_cast<float>(outside.count())};
    // Any request at all can be taken whole for free text.
    const auto is_free_text = [&](const Found& it) {
      return it.is_best && it.value.is_string() && choice_for(*it.argument) == nullptr;
    };
    return {std::move(reading), std::ranges::any_of(found_, is_free_text) ? 0.0F : 1.0F};
  }

 private:
  const Choice* choice_for(const std::string& name) const {
    const auto choice = std::ranges::find(knowledge_.choices, name, &Choice::name);
    return choice == knowledge_.choices.end() ? nullptr : &*choice;
  }

  bool is_offered(size_t label) const { return (knowledge_.offered >> label & 1U) != 0; }

  WordSet plain_words() const {
    WordSet words;
    for (size_t word = 0; word < sentence_.words.size(); ++word) words.set(word, !sentence_.is_mark(word));
    return words;
  }

  WordSet claimed_except(const Choice* choice) const {
    WordSet claimed;
    for (const Found& found : found_) {
      if (found.is_best && (choice == nullptr || *found.argument != choice->name)) claimed |= words_of(found.phrase);
    }
    return claimed;
  }

  Found& entry(const std::string& argument, Phrase phrase) {
    const auto is_same = [&](const Found& it) { return *it.argument == argument && it.phrase == phrase; };
    const auto same = std::ranges::find_if(found_, is_same);
    return same != found_.end() ? *same : found_.emplace_back(Found{&argument, phrase});
  }

  /// Returns the probability of the best tagging.
  float tag() {
    Openings openings = skill_.openings_in(sentence_);
    std::vector<Phrase> expected;
    for (size_t label = 0; label < skill_.arguments.size(); ++label) {
      const Choice* choice = choice_for(skill_.arguments[label].name);
      if (choice == nullptr || skill_.arguments[label].copied == 0) continue;
      openings.close(1U << label);
      for (const Mention& mention : choice->options.spelled_in(sentence_)) {
        openings.open(mention, 1U << label);
        if (!std::ranges::contains(expected, Phrase(mention))) expected.push_back(mention);
      }
    }
    const std::vector<Tagging> taggings = skill_.tag(sentence_, openings, expected);
    for (const Tagging& tagging : taggings) {
      for (const Segment& segment : tagging.segments) {
        if (!is_offered(segment.label)) continue;
        const Argument& argument = skill_.arguments[segment.label];
        Found& found = entry(argument.name, segment);
        found.probability += tagging.probability;
        found.is_best |= &tagging == taggings.data();
        if (argument.form == Form::text) found.value = restyle(sentence_.quote(segment), argument.style);
      }
    }
    return taggings[0].probability;
  }

  /// A tagging gives "tomorrow at 5" to the date or to the time, and it belongs to both.
  void share_moments() {
    for (const Found& found : std::vector(found_)) {
      const auto owner = std::ranges::find(skill_.arguments, *found.argument, &Argument::name);
      const auto owner_label = static_cast<size_t>(owner - skill_.arguments.begin());
      for (size_t label = 0; label < skill_.arguments.size(); ++label) {
        const Argument& other = skill_.arguments[label];
        const bool shares = ((other.shares >> owner_label | owner->shares >> label) & 1U) != 0;
        const auto gives = [&](const Said& said) { return Phrase(said) == found.phrase && other.takes(said); };
        if (!shares || !is_offered(label) || std::ranges::none_of(sentence_.said, gives)) continue;
        const auto is_own = [&](const Found& it) { return it.is_best && *it.argument == other.name; };
        const bool has_own = std::ranges::any_of(found_, is_own);
        Found& shared = entry(other.name, found.phrase);
        shared.probability = std::min(shared.probability + found.probability, 1.0F);
        shared.is_best |= found.is_best && !has_own;
      }
    }
  }

  /// Gives the spelled options their values. Returns the probability of each option.
  std::vector<float> read_spelled(const Choice& choice) {
    const auto argument = std::ranges::find(skill_.arguments, choice.name, &Argument::name);
    const bool is_tagged = argument != skill_.arguments.end() && argument->copied > 0;
    std::vector<Mention> mentions = choice.options.spelled_in(sentence_);
    const WordSet claimed = claimed_except(&choice);
    if (!is_tagged) std::erase_if(mentions, [&](const Mention& it) { return (words_of(it) & claimed).any(); });
    std::vector<float> chances(choice.options.size() + 1);
    for (const Mention& mention : mentions) {
      Found& found = entry(choice.name, mention);
      found.value = choice.options[mention.option];
      if (!is_tagged) {
        found.is_best = choice.options.is_list() || mentions.size() == 1;
        found.probability = kUntaughtSpelling / static_cast<float>(found.is_best ? 1 : mentions.size());
      }
      chances[mention.option] += found.probability;
    }
    return chances;
  }

  void choose(const Choice& choice, DirectionView direction, Object& choices) {
    std::vector<float> chances = read_spelled(choice);
    if (choice.options.is_list()) return;
    float rest = 1;
    for (const float chance : chances) rest = std::max(rest - chance, 0.0F);
    WordSet free = plain_words() & ~claimed_except(&choice);
    for (size_t word = 0; word < sentence_.words.size(); ++word) {
      if (sentence_.words[word].shape == Shape::digits) free.reset(word);
    }
    const std::vector<float> unspelled = choice.chooser.choose(sentence_, free, direction);
    add_scaled(chances.data(), unspelled.data(), rest, chances.size());

    std::vector<Mention> mentions = choice.chooser.cued_in(sentence_, free);
    if (const auto usual = choice.chooser.usual_for(sentence_, free)) mentions.push_back({{}, *usual});
    std::ranges::stable_sort(mentions, std::greater(), &Mention::weight);
    const auto likeliest = static_cast<size_t>(std::ranges::max_element(chances) - chances.begin());
    const auto is_own = [&](const Found& it) { return it.is_best && *it.argument == choice.name; };
    for (const Mention& mention : mentions) {
      const bool is_best = mention.option == likeliest && std::ranges::none_of(found_, is_own);
      const float share = mention.weight / std::ranges::find(mentions, mention.option, &Mention::option)->weight;
      found_.push_back(
          {&choice.name, mention, rest * unspelled[mention.option] * share, is_best, choice.options[mention.option]});
    }
    choices.set(choice.name, encode_chances(choice.options, std::move(chances)));
  }

  static Json encode_chances(const Options& options, std::vector<float> chances) {
    Json listed = Json::array();
    for (auto most = std::ranges::max_element(chances); listed.empty() || *most > kLeastListed;
         most = std::ranges::max_element(chances)) {
      const auto option = static_cast<size_t>(most - chances.begin());
      const Json value = option < options.size() ? options[option] : Json();
      listed.push_back(
          results::ReadingChoicesValueItem{.value = effects::Any(value), .probability = rounded(std::min(*most, 1.0F))}
              .encode());
      *most = 0;
    }
    return listed;
  }

  effects::ListOf<results::ReadingValuesItem> encode_values() const {
    effects::ListOf<results::ReadingValuesItem> values;
    for (const Found& found : found_) {
      if (!found.is_best && found.probability <= kLeastListed) continue;
      const Span span = found.phrase.end == 0 ? Span() : sentence_.span(found.phrase);
      results::ReadingValuesItem value{.argument = *found.argument,
                                       .begin = span.begin,
                                       .end = span.end,
                                       .probability = rounded(std::min(found.probability, 1.0F)),
                                       .best = found.is_best};
      if (!found.value.is_null()) value.value = effects::Any(found.value);
      values.push_back(std::move(value));
    }
    return values;
  }

  Json encode_arguments() const {
    const auto share = [](uint32_t part, uint32_t whole) { return rounded(part / std::max<double>(whole, 1)); };
    Object arguments;
    for (size_t label = 0; label < skill_.arguments.size(); ++label) {
      const Argument& argument = skill_.arguments[label];
      if (!is_offered(label)) continue;
      results::ReadingArgumentsValue facts{.given = share(argument.given, skill_.examples),
                                           .copied = share(argument.copied, skill_.examples),
                                           .unit = effects::unless_empty(argument.unit)};
      if (argument.scale != 1) facts.scale = argument.scale;
      if (argument.dated > 0) facts.past = share(argument.past, argument.dated);
      arguments.set(argument.name, std::move(facts).encode());
    }
    return arguments;
  }

  const Knowledge& knowledge_;
  const Skill& skill_;
  const Sentence& sentence_;
  std::vector<Found> found_;
};

}  // namespace

Reading read_arguments(const Knowledge& knowledge, const Sentence& sentence, DirectionView direction) {
  return ArgumentReader(knowledge, sentence).read(direction);
}

double rounded(double number) { return std::round(number * 1e4) / 1e4; }

}  // namespace pipit::memory
