#include "deciding/utterance.h"

#include <algorithm>

namespace pipit::deciding {
namespace {

template <typename Measure>
float mean_over(const Utterance& said, Span span, Measure measure) {
  float sum = 0;
  float count = 0;
  for (const Word& word : said.words_in(span)) {
    if (!said.has_marks() || word.shape == Shape::mark) continue;
    sum += measure(said.labels[&word - said.words.data()]);
    ++count;
  }
  return count > 0 ? sum / count : 0;
}

}  // namespace

float valence_of(const Effects& effects) {
  using enum Effect;
  const float sum =
      effects[on] + effects[add] + effects[done] + effects[up] - effects[off] - effects[remove] - effects[down];
  return std::clamp(sum, -1.0F, 1.0F);
}

float shared_effects(const Effects& a, const Effects& b) {
  // The last is reading, which changes nothing.
  return std::min(std::inner_product(a.of.begin(), a.of.end() - 1, b.of.begin(), 0.0F), 1.0F);
}

std::span<const Word> Utterance::words_in(Span span) const {
  const auto first = std::ranges::upper_bound(words, span.begin, {}, &Word::end);
  const auto end = std::ranges::lower_bound(words, span.end, {}, &Word::begin);
  return {first, span.empty() ? first : std::max(first, end)};
}

Span Utterance::widened(Span span, size_t before, size_t after) const {
  const std::span<const Word> own = words_in(span);
  if (own.empty()) return span;
  const size_t first = own.data() - words.data();
  const size_t last = std::min(first + own.size() + after, words.size()) - 1;
  const Span part = part_at(span).span;
  return {std::max(words[first - std::min(first, before)].begin, std::min(part.begin, span.begin)),
          std::min(words[last].end, std::max(part.end, span.end))};
}

const Part& Utterance::part_at(Span span) const {
  const auto found = std::ranges::find_if(parts, [&](const Part& part) { return span.begin < part.span.end; });
  return found == parts.end() ? parts.back() : *found;
}

const Part& Utterance::head() const { return *std::ranges::max_element(parts, {}, &Part::requests); }

float Utterance::mark_of(Span span, Mark mark) const {
  return mean_over(*this, span, [&](const WordLabels& it) { return it.marks[mark]; });
}

float Utterance::generality_of(Span span) const {
  return mean_over(*this, span, [](const WordLabels& it) { return it.general; });
}

Span Utterance::core_of(Span span) const {
  const auto is_dropped = [&](const Word& word) { return word.shape == Shape::mark || generality_of(word) > 0.5F; };
  std::span<const Word> core = words_in(span);
  while (!core.empty() && is_dropped(core.back())) core = core.first(core.size() - 1);
  while (!core.empty() && is_dropped(core.front())) core = core.subspan(1);
  return core.empty() ? Span() : Span{core.front().begin, core.back().end};
}

float Utterance::latest_mark(Mark mark) const {
  float greatest = 0;
  for (const Mention& mention : mentions) {
    if (part_at(mention.span).age == 0) greatest = std::max(greatest, mark_of(mention.span, mark));
  }
  return greatest;
}

float Utterance::latest_kind(Kind kind) const {
  float greatest = 0;
  for (const Part& part : parts) greatest = std::max(greatest, part.age == 0 ? part.kinds[kind] : 0);
  return greatest;
}

std::string Utterance::latest_text() const {
  const auto first = std::ranges::find(parts, 0, &Part::age);
  return text.substr(first == parts.end() ? 0 : first->span.begin);
}

const Mention* Utterance::mention_at(Span span) const {
  const Mention* best = nullptr;
  size_t most = 0;
  for (const Mention& mention : mentions) {
    if (!mention.span.overlaps(span)) continue;
    const size_t shared = std::min(span.end, mention.span.end) - std::max(span.begin, mention.span.begin);
    if (shared > most) best = &mention;
    most = std::max(most, shared);
  }
  return best;
}

void Utterance::append(const Utterance& other, const Part& part) {
  labeller = parts.empty() ? other.labeller : std::min(labeller, other.labeller);
  if (!parts.empty()) {
    const bool ends_message = parts.back().age != part.age && !words.empty() && words.back().shape != Shape::mark;
    text += ends_message ? ". " : " ";
  }
  const size_t shift = text.size() - part.span.begin;
  const auto moved = [&](Span span) { return Span{span.begin + shift, std::min(span.end, part.span.end) + shift}; };
  const auto is_inside = [&](Span span) { return span.begin >= part.span.begin && span.begin < part.span.end; };
  text += part.span.of(other.text);
  parts.emplace_back(part).span = moved(part.span);
  for (const Word& word : other.words_in(part.span)) {
    static_cast<Span&>(words.emplace_back(word)) = moved(word);
    labels.push_back(other.labels[&word - other.words.data()]);
  }
  for (const Mention& mention : other.mentions) {
    if (is_inside(mention.span)) mentions.emplace_back(mention).span = moved(mention.span);
  }
  for (const values::Value& value : other.values) {
    if (is_inside(value.span)) values.emplace_back(value).span = moved(value.span);
  }
}

}  // namespace pipit::deciding
