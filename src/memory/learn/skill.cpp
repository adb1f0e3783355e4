#include "memory/learn/skill.h"

#include <algorithm>

#include "schema/values.h"

namespace pipit::memory {
namespace {

/// One or two examples show neither which words matter nor how far to trust them.
constexpr size_t kLeastToValidate = 3;
constexpr Calibration kUnvalidated = {0.5F, 0.25F};
/// What a tagging's probability is multiplied by for each expected phrase that it leaves unused.
constexpr float kOmissionPenalty = 0.1F;

/// Starts from what two held-out examples would usually show, so that few real ones do not swing it far.
struct Tally {
  float right;
  float promised = 2;

  float ratio() const { return std::min(right / promised, 1.2F); }
};

/// A request may have the same words twice, and either will do.
bool has_same_values(const Sentence& sentence, std::span<const Segment> a, std::span<const Segment> b) {
  return std::ranges::is_permutation(a, b, [&](const Segment& one, const Segment& other) {
    return one.label == other.label && sentence.quote(one) == sentence.quote(other);
  });
}

Calibration cross_validate(Skill skill, std::span<const Tagged> examples) {
  if (examples.size() < kLeastToValidate) return kUnvalidated;
  const size_t folds = examples.size() <= 16 ? std::min<size_t>(examples.size(), 8) : 3;
  Tally familiar = {1.9F};
  Tally unfamiliar = {1.5F};
  for (size_t fold = 0; fold < folds; ++fold) {
    std::vector<Tagged> kept;
    for (size_t i = 0; i < examples.size(); ++i) {
      if (i % folds != fold) kept.push_back(examples[i]);
    }
    skill.tagger = Tagger(kept, skill.arguments.size());
    for (size_t i = fold; i < examples.size(); i += folds) {
      const Sentence& sentence = *examples[i].sentence;
      const Tagging best = skill.tag(sentence, examples[i].openings)[0];
      Tally& tally = (skill.unknown_words(sentence) & ~words_of(best.segments)).none() ? familiar : unfamiliar;
      tally.promised += best.probability;
      tally.right += has_same_values(sentence, best.segments, examples[i].segments) ? 1 : 0;
    }
  }
  return {familiar.ratio(), unfamiliar.ratio()};
}

}  // namespace

Skill Skill::study(std::span<const Lesson> lessons) {
  Alignment alignment = align(lessons);
  Skill skill = {static_cast<uint32_t>(lessons.size()), std::move(alignment.arguments)};
  std::vector<Tagged> tagged;
  for (size_t i = 0; i < lessons.size(); ++i) {
    const Sentence& sentence = lessons[i].sentence;
    tagged.push_back({&sentence, skill.openings_in(sentence), std::move(alignment.segments[i])});
  }
  skill.calibration = cross_validate(skill, tagged);
  skill.tagger = Tagger(tagged, skill.arguments.size());
  return skill;
}

Openings Skill::openings_in(const Sentence& sentence) const {
  Openings openings(sentence.words.size());
  for (size_t label = 0; label < arguments.size(); ++label) {
    const Argument& argument = arguments[label];
    const Labels bit = 1U << label;
    if (argument.copied == 0) continue;
    if (argument.is_list) openings.lists |= bit;
    if (argument.form == Form::text) {
      openings.open_all(bit);
      continue;
    }
    for (const Said& said : sentence.said) {
      if (argument.takes(said)) openings.open(said, bit);
    }
  }
  return openings;
}

WordSet Skill::unknown_words(const Sentence& sentence) const {
  WordSet unknown;
  for (size_t word = 0; word < sentence.words.size(); ++word)
    unknown.set(word, !sentence.is_mark(word) && !tagger.has_seen_outside(sentence.term(word)));
  return unknown;
}

std::vector<Tagging> Skill::tag(const Sentence& sentence, const Openings& openings,
                                std::span<const Phrase> expected) const {
  std::vector<Tagging> taggings;
  float total = 1e-30F;
  for (Tagging& tagging : tagger.tag(sentence, openings)) {
    const WordSet claimed = words_of(tagging.segments);
    for (const Phrase phrase : expected)
      tagging.probability *= (words_of(phrase) & claimed).any() ? 1 : kOmissionPenalty;
    total += tagging.probability;
    const auto place = std::ranges::upper_bound(taggings, tagging.probability, std::greater(), &Tagging::probability);
    taggings.insert(place, std::move(tagging));
  }
  for (Tagging& tagging : taggings) tagging.probability /= total;
  return taggings;
}

bool Skill::explains(const Lesson& lesson) const {
  const Sentence& sentence = lesson.sentence;
  const Alignment own = align({&lesson, 1});
  std::vector<Segment> wanted = own.segments[0];
  for (Segment& segment : wanted) {
    const auto argument = std::ranges::find(arguments, own.arguments[segment.label].name, &Argument::name);
    segment.label = static_cast<uint8_t>(argument - arguments.begin());
  }
  const auto is_known = [&](const Argument& it) {
    const auto same = std::ranges::find(arguments, it.name, &Argument::name);
    // The first date with a clock shows which way its dates lie.
    return same != arguments.end() && same->is_taught && (it.dated == 0 || same->dated > 0);
  };
  return std::ranges::all_of(own.arguments, is_known) && (unknown_words(sentence) & ~words_of(wanted)).none() &&
         has_same_values(sentence, tag(sentence, openings_in(sentence))[0].segments, wanted);
}

Skill Skill::read(std::string_view bytes) {
  Skill skill;
  if (bytes.empty()) return skill;
  Reader in(bytes);
  skill.examples = in.get<uint32_t>();
  for (size_t count = in.count(); count > 0; --count) skill.arguments.push_back(Argument::read(in));
  skill.calibration = in.get<Calibration>();
  skill.tagger = Tagger(in);
  if (skill.tagger.labels() != skill.arguments.size()) damaged("what was learned does not fit its arguments");
  return skill;
}

std::string Skill::write() const {
  Writer out;
  out.put(examples);
  out.count(arguments.size());
  for (const Argument& argument : arguments) argument.write(out);
  out.put(calibration);
  tagger.write(out);
  return std::move(out.bytes);
}

WordSet words_of(std::span<const Segment> segments) {
  WordSet words;
  for (const Segment& segment : segments) words |= words_of(segment);
  return words;
}

}  // namespace pipit::memory
