#include "memory/learn/lattice.h"

#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <random>

using namespace pipit::memory;

namespace {

constexpr size_t kWords = 4;
constexpr size_t kLabels = 2;

using Way = std::vector<Segment>;

void list_ways(const Lattice& lattice, const Way& start, uint8_t word, std::vector<Way>& ways) {
  if (word == kWords) return ways.push_back(start);
  list_ways(lattice, start, word + 1, ways);
  for (uint8_t label = 0; label < kLabels; ++label) {
    for (uint8_t end = word + 1; end <= kWords; ++end) {
      if ((lattice.openings.of(word, end - 1) >> label & 1U) == 0) continue;
      Way longer = start;
      longer.push_back({{word, end}, label});
      list_ways(lattice, longer, end, ways);
    }
  }
}

double score_of(const Lattice& lattice, const Scores& scores, const Way& way) {
  double sum = 0;
  size_t previous = kLabels;
  for (const Segment& segment : way) {
    const auto [first, end, label] = std::tuple(segment.first, segment.end, segment.label);
    for (size_t word = first; word < end; ++word) sum += scores.roles[Scores::kInside][word * kLabels + label];
    sum += scores.roles[Scores::kFirst][first * kLabels + label] +
           scores.roles[Scores::kLast][(end - 1) * kLabels + label];
    sum += scores.length[label * Scores::kLengths + end - first - 1] + scores.order[previous * (kLabels + 1) + label];
    if ((lattice.known[first * kWords + end - 1] >> label & 1U) != 0) sum += scores.known;
    previous = label;
  }
  return sum + scores.order[previous * (kLabels + 1) + kLabels];
}

std::vector<float*> parts_of(Scores& scores) {
  std::vector<float*> parts = {&scores.known};
  for (auto* list : {&scores.roles[0], &scores.roles[1], &scores.roles[2], &scores.length, &scores.order}) {
    for (float& score : *list) parts.push_back(&score);
  }
  return parts;
}

}  // namespace

TEST_CASE("the lattice agrees with listing every way") {
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    Openings openings(kWords);
    openings.open_all(1);
    for (const Phrase phrase : {Phrase{0, 2}, Phrase{1, 2}, Phrase{3, 4}}) openings.open(phrase, 2);
    openings.lists = seed % 2 == 0 ? 0 : 3;
    std::vector<Labels> known(kWords * kWords);
    for (Labels& labels : known) labels = random() % 4;
    const Lattice lattice = {kWords, kLabels, openings, known};
    Scores scores(kWords, kLabels);
    for (float* score : parts_of(scores)) *score = static_cast<float>(random() % 2000) / 1000 - 1;
    std::vector<Way> ways;
    list_ways(lattice, {}, 0, ways);

    const Way& truth = ways[random() % ways.size()];
    const auto log_probability = [&] {
      double total = 0;
      for (const Way& way : ways) total += std::exp(score_of(lattice, scores, way));
      return score_of(lattice, scores, truth) - std::log(total);
    };
    Scores gradient = lattice.gradient(scores, truth);
    const std::vector<float*> slopes = parts_of(gradient);
    const std::vector<float*> parts = parts_of(scores);
    for (size_t i = 0; i < parts.size(); ++i) {
      const double before = log_probability();
      *parts[i] += 1e-3F;
      CHECK(std::abs((log_probability() - before) / 1e-3 - *slopes[i]) < 5e-3);
      *parts[i] -= 1e-3F;
    }

    const double best = score_of(lattice, scores, lattice.best(scores)[0].segments);
    for (const Way& way : ways) {
      const bool repeats_label = way.size() > 2 || (way.size() == 2 && way[0].label == way[1].label);
      CHECK(((repeats_label && openings.lists == 0) || score_of(lattice, scores, way) <= best + 1e-5));
    }
  }
}
