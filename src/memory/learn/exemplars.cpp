#include "memory/learn/exemplars.h"

#include <algorithm>
#include <map>

namespace pipit::memory {
namespace {

constexpr size_t kMaxExemplars = 640;
/// A word is kept twice with one label, so that an example in training can find another than its own.
constexpr int kMaxCopies = 2;
/// A lower cosine says nothing.
constexpr float kLeastCosine = 0.15F;
/// Directions are stored in eight bits, as multiples of this.
constexpr int kQuantum = 128;

/// A word's vector is largely its sentence's, so the mean of all its words is taken away.
std::vector<Direction> directions_of(const Sentence& sentence) {
  const size_t size = sentence.dimensions;
  const size_t words = sentence.words.size();
  std::vector<float> context(size);
  for (size_t word = 0; word < words; ++word)
    add_scaled(context.data(), &sentence.vectors[word * size], -1 / static_cast<float>(words), size);
  std::vector<Direction> directions;
  for (size_t word = 0; word < words; ++word) {
    std::vector<float> vector = context;
    add_scaled(vector.data(), &sentence.vectors[word * size], 1, size);
    directions.push_back(direction_of(vector));
  }
  return directions;
}

}  // namespace

Exemplars::Exemplars(std::span<const Tagged> examples, size_t labels, size_t dimensions)
    : labels_(labels), dimensions_(dimensions) {
  std::map<std::pair<std::string, uint8_t>, int> copies;
  for (size_t i = 0; i < examples.size() && dimensions > 0 && all_.size() < kMaxExemplars; ++i) {
    const Sentence& sentence = *examples[i].sentence;
    if (sentence.dimensions != dimensions) continue;
    std::vector<uint8_t> word_labels(sentence.words.size(), static_cast<uint8_t>(labels));
    for (const Segment& segment : examples[i].segments)
      std::fill(word_labels.begin() + segment.first, word_labels.begin() + segment.end, segment.label);
    std::vector<Direction> directions = directions_of(sentence);
    for (size_t word = 0; word < directions.size(); ++word) {
      if (++copies[{sentence.words[word].text, word_labels[word]}] <= kMaxCopies)
        all_.push_back({std::move(directions[word]), word_labels[word], i});
    }
  }
}

std::vector<float> Exemplars::leads(const Sentence& sentence, size_t own) const {
  std::vector<float> leads;
  if (all_.empty() || sentence.dimensions != dimensions_) return leads;
  for (const Direction& direction : directions_of(sentence)) {
    std::vector<float> nearest(labels_ + 1, kLeastCosine);
    for (const Exemplar& it : all_) {
      if (it.example != own) nearest[it.label] = std::max(nearest[it.label], cosine(direction, it.direction));
    }
    for (size_t label = 0; label < labels_; ++label) leads.push_back(nearest[label] - nearest[labels_]);
  }
  return leads;
}

void Exemplars::write(Writer& out) const {
  out.count(all_.size());
  std::vector<int8_t> coarse(dimensions_);
  for (const Exemplar& it : all_) {
    out.put(it.label);
    for (size_t at = 0; at < dimensions_; ++at)
      coarse[at] = static_cast<int8_t>(std::clamp(it.direction[at] / kQuantum, -127, 127));
    out.raw(coarse.data(), coarse.size());
  }
}

Exemplars::Exemplars(Reader& in, size_t labels, size_t dimensions) : labels_(labels), dimensions_(dimensions) {
  for (size_t count = in.count(); count > 0; --count) {
    const auto label = in.get<uint8_t>();
    if (label > labels) damaged("what was learned names an argument that is not there");
    const std::string_view coarse = in.take(dimensions);
    Direction direction(dimensions);
    for (size_t at = 0; at < dimensions; ++at)
      direction[at] = static_cast<int16_t>(static_cast<int8_t>(coarse[at]) * kQuantum);
    all_.push_back({std::move(direction), label});
  }
}

}  // namespace pipit::memory
