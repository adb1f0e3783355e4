#include "memory/learn/tagger.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "language/vectors.h"

namespace pipit::memory {
namespace {

using enum Scores::Role;

// The constants in this file and the features' paces were set by cross-validation, at 3 to 80 examples a tool.
constexpr size_t kEpochs = 8;
constexpr float kRate = 0.12F;
constexpr float kTiedPace = 0.1F;
constexpr float kStructurePace = 0.5F;
constexpr float kSharedPace = 0.5F;
/// True segments must win by this much. With few examples, it keeps each of them teaching to the end.
constexpr float kMargin = 7;
constexpr float kLeadWeight = 5;
constexpr float kTiedPriors[Features::kTies] = {0.3F, 0, -0.5F, 1, -1, -2, 1};
/// Weights are stored in 16 bits, as multiples of this.
constexpr float kQuantum = 1.0F / 512;

/// A word's score in a role also depends on the vector of the word at this offset.
struct View {
  Scores::Role role;
  int offset;
  float pace;
};
constexpr View kViews[] = {{kInside, 0, 4}, {kFirst, -1, 2}, {kLast, 1, 2}, {kFirst, 0, 4}, {kLast, 0, 4}};

void write_counts(const Counts& counts, Writer& out) {
  out.count(counts.size());
  for (const auto& [key, count] : counts) out.put(uint64_t{key} << 32U | count);
}

Counts read_counts(Reader& in) {
  Counts counts;
  for (const uint64_t pair : in.list<uint64_t>()) counts[pair >> 32U] = static_cast<uint32_t>(pair);
  return counts;
}

}  // namespace

size_t Tagger::vectors_start() const { return Features::kTies + labels_ * Scores::kLengths + width() * width(); }
size_t Tagger::rows_start() const { return vectors_start() + std::size(kViews) * width() * dimensions_; }

template <typename Visit>
void Tagger::each_vector(const Sentence& sentence, Visit visit) const {
  if (dimensions_ == 0 || sentence.dimensions != dimensions_) return;
  size_t start = vectors_start();
  for (const View& view : kViews) {
    for (size_t word = 0; word < sentence.words.size(); ++word) {
      const size_t source = word + view.offset;
      if (source < sentence.words.size())
        visit(start, &sentence.vectors[source * dimensions_], view.role, word, view.pace);
    }
    start += width() * dimensions_;
  }
}

Scores Tagger::score(const Features& features) const {
  Scores scores(features.sentence->words.size(), labels_);
  add_scaled(scores.roles[kInside].data(), features.leads.data(), kLeadWeight, features.leads.size());
  scores.known = weights_[Features::kSeenAsValue];
  for (const Features::Tied& it : features.tied) scores.roles[it.role][it.place] += weights_[it.tie];
  std::copy_n(&weights_[Features::kTies], scores.length.size(), scores.length.begin());
  std::copy_n(&weights_[Features::kTies + scores.length.size()], scores.order.size(), scores.order.begin());
  each_vector(*features.sentence, [&](size_t start, const float* vector, Scores::Role role, size_t word, float) {
    const float shared = dot(&weights_[start + labels_ * dimensions_], vector, dimensions_);
    for (size_t label = 0; label < labels_; ++label) {
      scores.roles[role][word * labels_ + label] +=
          shared + dot(&weights_[start + label * dimensions_], vector, dimensions_);
    }
  });
  for (const Features::Sparse& it : features.sparse) {
    for (size_t label = 0; label < labels_ && it.row != 0; ++label) {
      scores.roles[it.role][it.word * labels_ + label] += weights_[it.row + label] + weights_[it.row + labels_];
    }
  }
  return scores;
}

void Tagger::step(const Features& features, const Scores& gradient, float rate) {
  constexpr float kNegligible = 3e-3F;
  weights_[Features::kSeenAsValue] += rate * kTiedPace * gradient.known;
  for (const Features::Tied& it : features.tied)
    weights_[it.tie] += rate * kTiedPace * gradient.roles[it.role][it.place];
  float* structure = &weights_[Features::kTies];
  add_scaled(structure, gradient.length.data(), rate * kStructurePace, gradient.length.size());
  add_scaled(structure + gradient.length.size(), gradient.order.data(), rate * kStructurePace, gradient.order.size());
  each_vector(*features.sentence, [&](size_t start, const float* vector, Scores::Role role, size_t word, float pace) {
    float shared = 0;
    for (size_t label = 0; label <= labels_; ++label) {
      const float slope = label < labels_ ? gradient.roles[role][word * labels_ + label] : kSharedPace * shared;
      shared += slope;
      if (std::abs(slope) < kNegligible) continue;
      add_scaled(&weights_[start + label * dimensions_], vector, rate * pace * slope, dimensions_);
    }
  });
  for (const Features::Sparse& it : features.sparse) {
    for (size_t label = 0; label < labels_; ++label) {
      const float change = rate * it.pace * gradient.roles[it.role][it.word * labels_ + label];
      weights_[it.row + label] += change;
      weights_[it.row + labels_] += kSharedPace * change;
    }
  }
}

Tagger::Tagger(std::span<const Tagged> examples, size_t labels) : labels_(labels) {
  for (const Tagged& example : examples) {
    for (const auto& [key, count] : sightings_in(*example.sentence, example.segments)) seen_[key] += count;
  }
  // With nothing to find, it only notes the words.
  if (std::ranges::all_of(examples, [](const Tagged& it) { return it.openings.is_closed(); })) examples = {};
  for (const Tagged& example : examples) dimensions_ = std::max(dimensions_, example.sentence->dimensions);
  exemplars_ = Exemplars(examples, labels, dimensions_);
  std::vector<Features> features;
  features.reserve(examples.size());
  for (const Tagged& example : examples) {
    const Counts own = sightings_in(*example.sentence, example.segments);
    for (Features::Sparse& it : features.emplace_back(*example.sentence, example.openings, labels, seen_, own).sparse) {
      const size_t next_row = rows_start() + rows_.size() * width();
      it.row = rows_.try_emplace(it.key, next_row).first->second;
    }
    features.back().leads = exemplars_.leads(*example.sentence, features.size() - 1);
  }
  weights_.resize(rows_start() + rows_.size() * width());
  std::ranges::copy(kTiedPriors, weights_.begin());
  train(examples, features);
}

void Tagger::train(std::span<const Tagged> examples, std::span<const Features> features) {
  std::vector<size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  const size_t steps = kEpochs * order.size();
  for (size_t done = 0; done < steps; ++done) {
    // Shuffles as it goes.
    const size_t place = done % order.size();
    std::swap(order[place], order[place + hash_bytes({}, done) % (order.size() - place)]);
    const std::vector<Segment>& truth = examples[order[place]].segments;
    const Features& seen = features[order[place]];
    Scores scores = score(seen);
    for (const Segment& segment : truth) {
      scores.roles[kFirst][segment.first * labels_ + segment.label] -= kMargin / 2;
      scores.roles[kLast][(segment.end - 1) * labels_ + segment.label] -= kMargin / 2;
    }
    step(seen, seen.lattice().gradient(scores, truth),
         kRate * static_cast<float>(steps - done) / static_cast<float>(steps));
  }
}

std::vector<Tagging> Tagger::tag(const Sentence& sentence, const Openings& openings) const {
  Features features(sentence, openings, labels_, seen_, {});
  for (Features::Sparse& it : features.sparse) {
    if (const auto row = rows_.find(it.key); row != rows_.end()) it.row = row->second;
  }
  features.leads = exemplars_.leads(sentence);
  return features.lattice().best(score(features));
}

void Tagger::write(Writer& out) const {
  out.count(labels_);
  out.count(dimensions_);
  write_counts(seen_, out);
  write_counts(rows_, out);
  out.count(weights_.size());
  for (const float weight : weights_)
    out.put(static_cast<int16_t>(std::fmin(std::fmax(std::rint(weight / kQuantum), -32767), 32767)));
  exemplars_.write(out);
}

Tagger::Tagger(Reader& in)
    : labels_(in.get<uint32_t>()), dimensions_(in.count()), seen_(read_counts(in)), rows_(read_counts(in)) {
  for (const int16_t weight : in.list<int16_t>()) weights_.push_back(static_cast<float>(weight) * kQuantum);
  const bool is_whole = labels_ <= kMaxLabels && dimensions_ < 1U << 16U && weights_.size() >= rows_start();
  const auto is_inside = [&](const auto& row) { return row.second <= weights_.size() - width(); };
  if (!is_whole || !std::ranges::all_of(rows_, is_inside)) damaged("what was learned has the wrong size");
  exemplars_ = Exemplars(in, labels_, dimensions_);
}

}  // namespace pipit::memory
