#include "memory/learn/reading.h"

#include <algorithm>

#include "schema/values.h"

namespace pipit::memory {
namespace {

constexpr size_t kMaxDrafts = 5;
/// What a tagging's probability is multiplied by for each value that it leaves unused, or required one that it lacks.
constexpr float kOmissionPenalty = 0.1F;
/// The same for each unknown word that it leaves next to a copied text, as "paper" would be next to "towels".
constexpr float kStrandedPenalty = 0.25F;

/// Settles what it can by cues and options, and leaves the rest to the tagger.
class ArgumentReader {
 public:
  ArgumentReader(const Skill& skill, const Sentence& sentence, const Expectations& expectations)
      : skill_(skill), sentence_(sentence), allowed_(skill.labels_for(sentence)) {
    for (const Expectation& expectation : expectations) {
      const auto argument = std::ranges::find(skill.arguments, expectation.name, &Argument::name);
      Slot slot = {&expectation, argument == skill.arguments.end() ? nullptr : &*argument};
      if (slot.argument != nullptr && slot.argument->copied > 0)
        slot.label = 1U << (argument - skill.arguments.begin());
      slot.mentions = find_mentions(sentence, expectation);
      if (expectation.options.empty() && slot.label != 0)
        (slot.argument->is_number() ? numbers_ : texts_) |= slot.label;
      slots_.push_back(std::move(slot));
    }
    for (Labels& labels : allowed_) labels &= numbers_ | texts_;
    for (Slot& slot : slots_) assign(slot);
    for (size_t word = 0; word < allowed_.size(); ++word) {
      if (fixed_words_.test(word)) allowed_[word] = 0;
      if (is_stated_number(word)) wanted_.set(word);
      unknown_.set(word, sentence.words[word].has_content() && !skill.vocabulary.has(sentence.words[word].term));
    }
  }

  Reading read() const {
    Reading reading = {drafts()};
    Draft& best = reading.drafts[0];
    for (size_t i = 0; i < sentence_.words.size(); ++i) {
      const Word& word = sentence_.words[i];
      if (!word.has_content() || word.continues_number || best.claimed.test(i)) continue;
      (word.is(kNegates) || skill_.vocabulary.has(word.term) ? reading.familiar : reading.unfamiliar).set(i);
    }
    for (const Slot& slot : slots_) {
      const std::string& name = slot.expectation->name;
      if (best.args.contains(name)) continue;
      if (slot.argument != nullptr && !slot.argument->cues.usual.empty() && reading.unfamiliar.none()) {
        best.args[name] = value_of(slot.argument->cues.usual);
      } else if (slot.expectation->required) {
        reading.missing.push_back(name);
      }
    }
    reading.is_ambiguous = (wanted_ & ~best.claimed).any() || qualifies_number(reading);
    return reading;
  }

 private:
  struct Slot {
    const Expectation* expectation;
    /// Null when no example gives it.
    const Argument* argument;
    /// Zero when the tagger does not know it.
    Labels label = 0;
    std::vector<Mention> mentions;
    /// The mention that gives its value, when the tagger has no say.
    const Mention* fixed = nullptr;
  };

  bool is_stated_number(size_t word) const {
    const Word& read = sentence_.words[word];
    return numbers_ != 0 && read.number && (read.seconds > 0 || !skill_.vocabulary.has(read.term));
  }

  /// Whether another argument could have the same words: "from euros", or "high" in "the high school".
  bool is_contested(const Slot& slot) const {
    const Mention& mention = slot.mentions[0];
    const bool is_optional = slot.argument != nullptr && slot.argument->given < skill_.examples;
    if (slot.label != 0 && mention.is_spelled && texts_ != 0 && is_optional) return true;
    return std::ranges::any_of(slots_, [&](const Slot& other) {
      return &other != &slot && std::ranges::any_of(other.mentions, [&](const Mention& it) {
        return it.weight >= mention.weight && (it.words & mention.words).any();
      });
    });
  }

  void assign(Slot& slot) {
    const bool is_open = slot.expectation->options.empty();
    // A cue gives way to a stated number, and a doubtful one to any text that could be copied.
    if (is_open && slot.label != 0) {
      const bool has_number =
          std::ranges::any_of(allowed_, [&](Labels it) { return (it & slot.label & numbers_) != 0; });
      std::erase_if(slot.mentions, [&](const Mention& mention) {
        return has_number || (mention.weight < 1 && (slot.label & texts_) != 0);
      });
    }
    // A switch is never thrown on a guess.
    if (slot.expectation->has_opposites())
      std::erase_if(slot.mentions, [](const Mention& it) { return it.weight < 1; });
    if (slot.mentions.empty()) return;
    if (slot.mentions.size() == 1 && !is_contested(slot)) {
      slot.fixed = slot.mentions.data();
      if (slot.fixed->weight == 1) fixed_words_ |= slot.fixed->words;
      for (Labels& labels : allowed_) labels &= ~slot.label;
      return;
    }
    for (const Mention& mention : slot.mentions) {
      if (mention.weight == 1) wanted_ |= mention.words;
      for (size_t word = 0; word < allowed_.size(); ++word) {
        if (mention.is_spelled && mention.words.test(word)) allowed_[word] |= slot.label;
      }
    }
  }

  /// Null when the tagging gives this argument nothing that it can take.
  Json tagged_value(const Slot& slot, const Tagging& tagging, Draft& draft) const {
    const auto segment = std::ranges::find(tagging.segments, slot.label, [](Segment it) { return 1U << it.label; });
    if (segment == tagging.segments.end()) return nullptr;
    const WordSet words = (slot.label & numbers_) != 0 ? WordSet().set(segment->first) : words_of(*segment);
    if (slot.expectation->options.empty()) {
      draft.claimed |= words;
      if ((slot.label & texts_) != 0) draft.copied |= words;
      return slot.argument->copying.value(sentence_, segment->first, segment->end);
    }
    for (const Mention& mention : slot.mentions) {
      if ((mention.words & words) != words) continue;
      draft.claimed |= words;
      return value_of(mention.value);
    }
    return nullptr;
  }

  Draft draft_of(const Tagging& tagging) const {
    Draft draft = {Json::object(), tagging.probability, fixed_words_};
    for (const Slot& slot : slots_) {
      Json value = slot.fixed != nullptr ? value_of(slot.fixed->value) : tagged_value(slot, tagging, draft);
      if (!value.is_null()) {
        draft.args[slot.expectation->name] = std::move(value);
      } else if (slot.expectation->required) {
        draft.probability *= kOmissionPenalty;
      }
    }
    for (const Segment& segment : tagging.segments) {
      if (sentence_.words[segment.first].continues_number && numbers_ != 0)
        draft.probability *= kOmissionPenalty * kOmissionPenalty;
    }
    const WordSet stranded = (draft.copied << 1U | draft.copied >> 1U) & unknown_ & ~draft.claimed;
    for (size_t count = stranded.count(); count > 0; --count) draft.probability *= kStrandedPenalty;
    for (size_t unused = (wanted_ & ~draft.claimed).count(); unused > 0; --unused)
      draft.probability *= kOmissionPenalty;
    return draft;
  }

  std::vector<Draft> drafts() const {
    std::vector<Draft> drafts;
    float total = 1e-30F;
    for (const Tagging& tagging : skill_.tagger.tag(sentence_, allowed_)) {
      Draft draft = draft_of(tagging);
      total += draft.probability;
      const auto same = std::ranges::find_if(drafts, [&](const Draft& it) { return same_value(it.args, draft.args); });
      if (same != drafts.end()) {
        same->probability += draft.probability;
        draft = std::move(*same);
        drafts.erase(same);
      }
      const auto place = std::ranges::upper_bound(drafts, draft.probability, std::greater(), &Draft::probability);
      drafts.insert(place, std::move(draft));
    }
    for (const Slot& slot : slots_) total /= slot.fixed == nullptr ? 1 : slot.fixed->weight;
    while (drafts.size() > kMaxDrafts) drafts.pop_back();
    for (Draft& draft : drafts) draft.probability /= total;
    return drafts;
  }

  /// Whether an unknown word may change what a number means, as in "up by 2" or "70 Fahrenheit".
  bool qualifies_number(const Reading& reading) const {
    const Draft& best = reading.drafts[0];
    for (size_t word = 0; word < sentence_.words.size(); ++word) {
      if (!sentence_.words[word].number || !best.claimed.test(word) || best.copied.test(word)) continue;
      if (word > 0 && reading.unfamiliar.test(word - 1) && sentence_.words[word - 1].text == "by") return true;
      size_t next = word + 1;
      while (next < sentence_.words.size() && sentence_.words[next].continues_number) ++next;
      const bool has_unit = sentence_.words[word].seconds > 0;
      if (!has_unit && next < sentence_.words.size() && reading.unfamiliar.test(next)) return true;
    }
    return false;
  }

  const Skill& skill_;
  const Sentence& sentence_;
  std::vector<Labels> allowed_;
  std::vector<Slot> slots_;
  /// The labels of the arguments that take any number, and any text.
  Labels numbers_ = 0;
  Labels texts_ = 0;
  WordSet fixed_words_;
  /// Words that some argument should take.
  WordSet wanted_;
  /// Words with content that no example has outside its values.
  WordSet unknown_;
};

}  // namespace

Expectations expectations_of(const Skill& skill) {
  Expectations expectations;
  for (const Argument& argument : skill.arguments) {
    expectations.push_back({argument.name, argument.given == skill.examples, argument.values, argument.cues.cues});
  }
  return expectations;
}

Reading read_arguments(const Skill& skill, const Sentence& sentence, const Expectations& expectations) {
  return ArgumentReader(skill, sentence, expectations).read();
}

}  // namespace pipit::memory
