#include "memory/learn/lattice.h"

#include <algorithm>
#include <cmath>

namespace pipit::memory {
namespace {

constexpr size_t kBeamWidth = 24;
/// Training with a margin makes scores too sure of themselves.
constexpr double kTemperature = 1.4;

size_t length_place(const Segment& segment) {
  return segment.label * Scores::kLengths + std::min<size_t>(segment.end - segment.first, Scores::kLengths) - 1;
}

bool is_known(const Lattice& lattice, const Segment& segment) {
  return (lattice.known[segment.first * lattice.words + segment.end - 1] >> segment.label & 1U) != 0;
}

struct Scored {
  Segment segment;
  double score;
};

/// Every allowed segment, ordered by its first word.
std::vector<Scored> segments_of(const Lattice& lattice, const Scores& scores) {
  std::vector<Scored> all;
  for (size_t first = 0; first < lattice.words; ++first) {
    for (size_t label = 0; label < lattice.labels; ++label) {
      float sum = scores.roles[Scores::kFirst][first * lattice.labels + label];
      for (size_t last = first; last < lattice.words; ++last) {
        sum += scores.roles[Scores::kInside][last * lattice.labels + label];
        if ((lattice.openings.of(first, last) >> label & 1U) == 0) continue;
        const Segment segment = {{static_cast<uint8_t>(first), static_cast<uint8_t>(last + 1)},
                                 static_cast<uint8_t>(label)};
        const float whole = scores.length[length_place(segment)] + (is_known(lattice, segment) ? scores.known : 0);
        all.push_back({segment, sum + scores.roles[Scores::kLast][last * lattice.labels + label] + whole});
      }
    }
  }
  return all;
}

void count(const Lattice& lattice, const Segment& segment, float weight, Scores& counts) {
  for (size_t word = segment.first; word < segment.end; ++word) {
    counts.roles[Scores::kInside][word * lattice.labels + segment.label] += weight;
  }
  counts.roles[Scores::kFirst][segment.first * lattice.labels + segment.label] += weight;
  counts.roles[Scores::kLast][(segment.end - 1) * lattice.labels + segment.label] += weight;
  counts.length[length_place(segment)] += weight;
  if (is_known(lattice, segment)) counts.known += weight;
}

/// The forward and backward sums. A state is a place between words, and the label last used.
class Sums {
 public:
  Sums(const Lattice& lattice, const Scores& scores)
      : lattice_(lattice),
        states_(lattice.labels + 1),
        segments_(segments_of(lattice, scores)),
        before_((lattice.words + 1) * states_),
        entering_(before_),
        after_(before_),
        leaving_(before_) {
    for (Scored& scored : segments_) scored.score = std::exp(scored.score);
    for (const float score : scores.order) order_.push_back(std::exp(score));
    sum_forward();
    sum_backward();
  }

  /// Takes away how often each part is expected. Returns false when the sums overflowed.
  bool subtract_expected(Scores& counts) const {
    const double total = after_[lattice_.labels];
    if (!std::isnormal(total)) return false;
    for (const auto& [segment, weight] : segments_) {
      const double share =
          entering_[at(segment.first, segment.label)] * weight * after_[at(segment.end, segment.label)];
      if (share > 1e-4 * total) count(lattice_, segment, static_cast<float>(-share / total), counts);
    }
    for (size_t place = 0; place <= lattice_.words; ++place) {
      for (size_t from = 0; from < states_; ++from) {
        const double share = before_[at(place, from)] / total;
        for (size_t to = 0; to < states_; ++to) {
          counts.order[at(from, to)] -= static_cast<float>(share * order_[at(from, to)] * leaving_[at(place, to)]);
        }
      }
    }
    return true;
  }

 private:
  size_t at(size_t row, size_t state) const { return row * states_ + state; }

  void sum_forward() {
    before_[lattice_.labels] = 1;
    auto next = segments_.begin();
    for (size_t place = 0; place < lattice_.words; ++place) {
      for (size_t from = 0; from < states_; ++from) {
        const double sum = before_[at(place, from)];
        before_[at(place + 1, from)] += sum;
        for (size_t to = 0; to < states_; ++to) entering_[at(place, to)] += sum * order_[at(from, to)];
      }
      for (; next != segments_.end() && next->segment.first == place; ++next) {
        before_[at(next->segment.end, next->segment.label)] += entering_[at(place, next->segment.label)] * next->score;
      }
    }
  }

  void sum_backward() {
    leaving_[at(lattice_.words, lattice_.labels)] = 1;
    auto next = segments_.rbegin();
    for (size_t place = lattice_.words + 1; place-- > 0;) {
      for (; next != segments_.rend() && next->segment.first == place; ++next) {
        leaving_[at(place, next->segment.label)] += next->score * after_[at(next->segment.end, next->segment.label)];
      }
      for (size_t from = 0; from < states_; ++from) {
        double sum = place < lattice_.words ? after_[at(place + 1, from)] : 0;
        for (size_t to = 0; to < states_; ++to) sum += order_[at(from, to)] * leaving_[at(place, to)];
        after_[at(place, from)] = sum;
      }
    }
  }

  const Lattice& lattice_;
  size_t states_;
  std::vector<Scored> segments_;
  std::vector<double> order_;
  /// Sums over all ways up to a state, and up to a segment that starts there.
  std::vector<double> before_, entering_;
  /// Sums over all ways on from a state, and on from a segment that starts there.
  std::vector<double> after_, leaving_;
};

/// A way through the first words. It ends with `segment`, and `parent` is the way before that.
struct Path {
  double score;
  Labels used;
  Segment segment;
  const Path* parent;
};

/// Keeps the beam ordered, the best first.
void offer(std::vector<Path>& beam, const Path& path) {
  if (beam.size() == kBeamWidth && path.score <= beam.back().score) return;
  if (beam.size() == kBeamWidth) beam.pop_back();
  beam.insert(std::ranges::upper_bound(beam, path.score, std::greater(), &Path::score), path);
}

std::vector<Tagging> taggings_of(const std::vector<Path>& beam) {
  double total = 0;
  for (const Path& path : beam) total += std::exp((path.score - beam[0].score) / kTemperature);
  std::vector<Tagging> taggings;
  for (const Path& path : beam) {
    Tagging& tagging = taggings.emplace_back();
    tagging.probability = static_cast<float>(std::exp((path.score - beam[0].score) / kTemperature) / total);
    for (const Path* part = &path; part->parent != nullptr; part = part->parent) {
      tagging.segments.insert(tagging.segments.begin(), part->segment);
    }
  }
  return taggings;
}

}  // namespace

void Openings::close(Labels labels) {
  texts &= ~labels;
  for (Labels& open : phrases_) open &= ~labels;
}

bool Openings::is_closed() const {
  return texts == 0 && std::ranges::all_of(phrases_, [](Labels open) { return open == 0; });
}

Scores::Scores(size_t words, size_t labels) : length(labels * kLengths), order((labels + 1) * (labels + 1)) {
  for (std::vector<float>& role : roles) role.resize(words * labels);
}

Scores Lattice::gradient(const Scores& scores, std::span<const Segment> truth) const {
  Scores counts(words, labels);
  if (!Sums(*this, scores).subtract_expected(counts)) return counts;
  size_t previous = labels;
  for (const Segment& segment : truth) {
    count(*this, segment, 1, counts);
    counts.order[previous * (labels + 1) + segment.label] += 1;
    previous = segment.label;
  }
  counts.order[previous * (labels + 1) + labels] += 1;
  return counts;
}

std::vector<Tagging> Lattice::best(const Scores& scores) const {
  const auto order = [&](const Path& path, size_t to) { return scores.order[path.segment.label * (labels + 1) + to]; };
  const std::vector<Scored> segments = segments_of(*this, scores);
  std::vector<std::vector<Path>> beams(words + 1);
  beams[0].push_back({.segment = {{}, static_cast<uint8_t>(labels)}});
  auto next = segments.begin();
  for (size_t place = 0; place < words; ++place) {
    for (const Path& path : beams[place]) offer(beams[place + 1], path);
    for (; next != segments.end() && next->segment.first == place; ++next) {
      const Labels label = 1U << next->segment.label;
      for (const Path& path : beams[place]) {
        if ((path.used & label & ~openings.lists) != 0) continue;
        const double score = path.score + order(path, next->segment.label) + next->score;
        offer(beams[next->segment.end], {score, path.used | label, next->segment, &path});
      }
    }
  }
  std::vector<Path> finished;
  for (Path path : beams[words]) {
    path.score += order(path, labels);
    offer(finished, path);
  }
  return taggings_of(finished);
}

}  // namespace pipit::memory
