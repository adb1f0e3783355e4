#include "memory/learn/skill.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "memory/learn/reading.h"
#include "schema/values.h"

namespace pipit::memory {
namespace {

/// One or two examples show neither which words matter nor how far to trust them.
constexpr size_t kLeastToTrust = 3;

/// A negation is known by the word that it negates.
std::string negation_term(const Sentence& sentence, size_t word) {
  while (++word < sentence.words.size()) {
    if (sentence.words[word].has_content()) return concat({"not ", sentence.words[word].term});
  }
  return "not";
}

template <typename Texts>
void write_texts(const Texts& texts, Writer& out) {
  out.count(texts.size());
  for (const std::string& text : texts) out.text(text);
}

std::vector<std::string> read_texts(Reader& in) {
  std::vector<std::string> texts(in.count(sizeof(uint32_t)));
  for (std::string& text : texts) text = in.text();
  return texts;
}

void write_argument(const Argument& argument, Writer& out) {
  out.text(argument.name);
  out.put(argument.copying);
  out.count(argument.cues.cues.size());
  for (const Cue& cue : argument.cues.cues) {
    out.text(cue.term);
    out.text(cue.value);
    out.put(cue.weight);
  }
  out.text(argument.cues.usual);
  write_texts(argument.values, out);
  out.put(argument.given);
  out.put(argument.copied);
}

Argument read_argument(Reader& in) {
  Argument argument = {std::string(in.text()), in.get<Copying>()};
  for (size_t count = in.count(); count > 0; --count) {
    argument.cues.cues.push_back({std::string(in.text()), std::string(in.text()), in.get<float>()});
  }
  argument.cues.usual = in.text();
  argument.values = read_texts(in);
  argument.given = in.get<uint32_t>();
  argument.copied = in.get<uint32_t>();
  return argument;
}

std::vector<Argument> read_argument_list(Reader& in) {
  std::vector<Argument> arguments;
  for (size_t count = in.count(); count > 0; --count) arguments.push_back(read_argument(in));
  return arguments;
}

/// Starts from what two held-out examples would usually show, so that few real ones do not swing it far.
struct Tally {
  float right;
  float promised = 2;

  float ratio() const { return std::min(right / promised, 1.2F); }
};

Calibration cross_validate(std::span<const Lesson> lessons) {
  if (lessons.size() < kLeastToTrust) return {};
  const size_t folds = lessons.size() <= 16 ? std::min<size_t>(lessons.size(), 8) : 3;
  Tally familiar = {1.9F};
  Tally unfamiliar = {1.5F};
  for (size_t fold = 0; fold < folds; ++fold) {
    std::vector<const Lesson*> kept;
    for (size_t i = 0; i < lessons.size(); ++i) {
      if (i % folds != fold) kept.push_back(&lessons[i]);
    }
    const Skill skill(kept);
    const Expectations expectations = expectations_of(skill);
    for (size_t i = fold; i < lessons.size(); i += folds) {
      const Reading reading = read_arguments(skill, lessons[i].sentence, expectations);
      // Such a reading is never settled, so it says nothing about those that are.
      if (reading.is_ambiguous || !reading.missing.empty()) continue;
      Tally& tally = reading.unfamiliar.none() ? familiar : unfamiliar;
      tally.promised += reading.drafts[0].probability;
      tally.right += same_value(reading.drafts[0].args, lessons[i].args) ? 1 : 0;
    }
  }
  return {familiar.ratio(), unfamiliar.ratio()};
}

}  // namespace

void Vocabulary::note(const Sentence& sentence, WordSet skipped) {
  for (size_t i = 0; i < sentence.words.size(); ++i) {
    const Word& word = sentence.words[i];
    if (skipped.test(i) || word.shape == Shape::mark) continue;
    terms.insert(word.is(kNegates) ? negation_term(sentence, i) : word.term);
  }
  if (sentence.is_question()) terms.insert("?");
}

bool Vocabulary::has_opposite_of(const std::string& term) const {
  return std::ranges::any_of(terms, [&](const std::string& own) { return are_opposite(own, term); });
}

bool Vocabulary::has_negation(const Sentence& sentence, size_t word) const {
  return has(negation_term(sentence, word));
}

Skill::Skill(std::span<const Lesson* const> lessons) : examples(lessons.size()) {
  Alignment alignment = align(lessons);
  arguments = std::move(alignment.arguments);
  std::vector<Tagged> tagged;
  std::map<std::string, int, std::less<>> uses;
  for (size_t i = 0; i < lessons.size(); ++i) {
    const Sentence& sentence = lessons[i]->sentence;
    WordSet copied;
    for (const Segment& segment : alignment.segments[i]) copied |= words_of(segment);
    Vocabulary own;
    own.note(sentence, copied);
    for (const std::string& term : own.terms) {
      vocabulary.terms.insert(term);
      if (++uses[term] * 3 >= static_cast<int>(examples)) hallmarks.terms.insert(term);
    }
    tagged.push_back({&sentence, labels_for(sentence), std::move(alignment.segments[i])});
  }
  const bool copies = std::ranges::any_of(arguments, &Argument::copied);
  tagger = Tagger(copies ? tagged : std::span<const Tagged>(), arguments.size());
}

std::vector<Labels> Skill::labels_for(const Sentence& sentence) const {
  std::vector<Labels> labels(sentence.words.size());
  for (size_t word = 0; word < labels.size(); ++word) {
    for (size_t label = 0; label < arguments.size(); ++label) {
      const bool fits = !arguments[label].is_number() || sentence.words[word].number.has_value();
      if (fits && arguments[label].copied > 0) labels[word] |= 1U << label;
    }
  }
  return labels;
}

Skill Skill::read(std::string_view bytes) {
  Skill skill;
  if (bytes.empty()) return skill;
  Reader in(bytes);
  skill.arguments = read_argument_list(in);
  skill.examples = in.get<uint32_t>();
  for (Vocabulary* vocabulary : {&skill.vocabulary, &skill.hallmarks}) {
    for (const std::string& term : read_texts(in)) vocabulary->terms.insert(term);
  }
  skill.tagger = Tagger(in);
  skill.calibration = in.get<Calibration>();
  if (skill.tagger.labels() != skill.arguments.size()) damaged("what was learned does not fit its arguments");
  return skill;
}

std::vector<Argument> Skill::read_arguments(std::string_view bytes) {
  Reader in(bytes);
  return bytes.empty() ? std::vector<Argument>() : read_argument_list(in);
}

std::string Skill::write() const {
  Writer out;
  out.count(arguments.size());
  for (const Argument& argument : arguments) write_argument(argument, out);
  out.put(examples);
  write_texts(vocabulary.terms, out);
  write_texts(hallmarks.terms, out);
  tagger.write(out);
  out.put(calibration);
  return std::move(out.bytes);
}

Skill study(std::span<const Lesson> lessons) {
  std::vector<const Lesson*> all;
  for (const Lesson& lesson : lessons) all.push_back(&lesson);
  Skill skill(all);
  skill.calibration = cross_validate(lessons);
  return skill;
}

}  // namespace pipit::memory
