#include "memory/propose/ranking.h"

#include <algorithm>
#include <cmath>

#include "memory/propose/ridge.h"
#include "memory/text/script.h"

namespace pipit::memory {
namespace {

constexpr size_t kDescriptions = 12;
/// How little each kind of text is trusted.
constexpr float kTaughtNoise = 0.3F;
constexpr float kLearnedNoise = 0.8F;

Point point_of(DirectionView direction, const std::vector<uint32_t>& terms, float noise) {
  Point point = {direction, {}, noise};
  for (const uint32_t term : terms) point.terms.set(term % point.terms.size());
  point.length = std::sqrt(static_cast<float>(std::max<size_t>(point.terms.count(), 1)));
  return point;
}

class Ranker {
 public:
  Ranker(const Query& query, const Store& store, Catalogue& catalogue) : query_(query) {
    for (const Word& word : query.sentence.words) word_hashes_.push_back(hash_term(word.text));
    const bool is_other = is_other_script(query.sentence.text);
    for (const Hit& hit : query.hits) {
      const Entry& entry = store.entries()[hit.id];
      add(entry.tool, store.direction(hit.id), catalogue.term_hashes(entry.prompt),
          entry.learned ? kLearnedNoise : kTaughtNoise);
      is_foreign_ &= is_other_script(entry.prompt) != is_other;
    }
    std::vector<Hit> fits;
    for (uint32_t place = 0; place < query.fits.size(); ++place)
      keep_best(fits, {place, query.fits[place]}, kDescriptions);
    for (const Hit& fit : fits) {
      const Offered& offered = catalogue.tools()[fit.id];
      add(offered.tool.name, offered.direction, offered.terms, kTaughtNoise);
    }
  }

  std::vector<Candidate> rank(float baseline) {
    const Point request = point_of(query_.direction, hash_terms(query_.sentence), 0);
    const std::vector<float> votes = ridge_votes(points_, request, {baseline, !is_foreign_});
    for (size_t i = 0; i < votes.size(); ++i) candidates_[owners_[i]].score += votes[i];

    return std::move(candidates_);
  }

 private:
  void add(const std::string& tool, DirectionView direction, const std::vector<uint32_t>& terms, float noise) {
    const size_t owner = std::ranges::find(candidates_, tool, &Candidate::tool) - candidates_.begin();
    if (owner == candidates_.size()) candidates_.push_back({.tool = tool});
    for (size_t word = 0; word < word_hashes_.size(); ++word) {
      if (std::ranges::contains(terms, word_hashes_[word])) candidates_[owner].known.set(word);
    }
    points_.push_back(point_of(direction, terms, noise));
    owners_.push_back(owner);
  }

  const Query& query_;
  std::vector<uint32_t> word_hashes_;
  std::vector<Point> points_;
  /// Each point's place in `candidates_`.
  std::vector<uint32_t> owners_;
  std::vector<Candidate> candidates_;
  /// The request is in another script than the examples, so only its vector is compared.
  bool is_foreign_ = true;
};

}  // namespace

std::vector<Candidate> rank_tools(const Query& query, const Store& store, Catalogue& catalogue) {
  return Ranker(query, store, catalogue).rank(catalogue.baseline());
}

}  // namespace pipit::memory
