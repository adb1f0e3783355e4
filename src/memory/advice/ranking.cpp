#include "memory/advice/ranking.h"

#include <algorithm>
#include <cmath>

#include "memory/advice/ridge.h"

namespace pipit::memory {
namespace {

constexpr size_t kDescriptions = 12;
/// How little each kind of text is trusted.
constexpr float kTaughtNoise = 0.3F;
constexpr float kLearnedNoise = 0.8F;

void note_term(Point& point, std::string_view term) { point.terms.set(hash_bytes(term) % point.terms.size()); }

/// Whether most letters are outside ASCII.
bool is_other_script(std::string_view text) {
  const auto count = std::ranges::count_if(text, [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
  return static_cast<size_t>(count) * 5 > text.size() * 2;
}

Point point_of(const Sentence& sentence, DirectionView direction, float noise) {
  Point point = {direction, {}, noise};
  for (const Word& word : sentence.words) {
    if (word.shape != Shape::mark) note_term(point, word.term);
  }
  return point;
}

std::vector<Hit> best_fits(const std::vector<float>& fits) {
  std::vector<Hit> best;
  for (uint32_t place = 0; place < fits.size(); ++place) {
    best.insert(std::ranges::upper_bound(best, fits[place], std::greater(), &Hit::cosine), {place, fits[place]});
    if (best.size() > kDescriptions) best.pop_back();
  }
  return best;
}

/// Found by cross-validation against requests that fit no tool, at 3 to 80 examples a tool.
float floor_for(size_t examples) {
  return 0.12F + 0.056F * std::log(static_cast<float>(std::min(examples, kNeighbours) + 0.5));
}

}  // namespace

Ranking rank_tools(const Query& query, const Store& store, const Catalogue& catalogue) {
  Ranking ranking = {.is_foreign = true};
  std::vector<Point> points;
  std::vector<const std::string*> tools;
  for (const Hit& hit : query.hits) {
    const Entry& entry = store.entries()[hit.id];
    const float noise = entry.learned ? kLearnedNoise : kTaughtNoise;
    points.push_back(point_of(Sentence(entry.prompt), store.direction(hit.id), noise));
    tools.push_back(&entry.tool);
    ranking.is_foreign &= is_other_script(entry.prompt) != is_other_script(query.sentence.text);
  }
  for (const Hit& fit : best_fits(query.fits)) {
    const Offered& offered = catalogue.tools()[fit.id];
    Point& point = points.emplace_back(Point{offered.direction, {}, kTaughtNoise});
    for (const std::string& term : offered.vocabulary.terms) note_term(point, term);
    tools.push_back(&offered.tool.name);
  }

  const Kernel kernel = {catalogue.baseline(), !ranking.is_foreign};
  const std::vector<float> votes = ridge_votes(points, point_of(query.sentence, query.direction, 0), kernel);
  std::vector<Candidate> found;
  for (size_t i = 0; i < points.size(); ++i) {
    auto candidate = std::ranges::find(found, *tools[i], &Candidate::tool);
    if (candidate == found.end()) candidate = found.insert(candidate, {*tools[i]});
    candidate->score += votes[i];
  }
  for (Candidate& candidate : found) {
    const auto shelf = store.shelves().find(candidate.tool);
    candidate.examples = shelf == store.shelves().end() ? 0 : shelf->second.ids.size();
    candidate.floor = floor_for(candidate.examples);
    const auto place = std::ranges::upper_bound(ranking.candidates, candidate.score, std::greater(), &Candidate::score);
    ranking.candidates.insert(place, std::move(candidate));
  }
  return ranking;
}

}  // namespace pipit::memory
