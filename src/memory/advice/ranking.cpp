#include "memory/advice/ranking.h"

#include <algorithm>
#include <cmath>

#include "memory/advice/ridge.h"
#include "memory/language/script.h"

namespace pipit::memory {
namespace {

constexpr size_t kDescriptions = 12;
/// How little each kind of text is trusted.
constexpr float kTaughtNoise = 0.3F;
constexpr float kLearnedNoise = 0.8F;
/// What a tool gains when its examples have all of the request's words. A long title can pull a vector far away.
constexpr float kKnownWordsBonus = 0.2F;

/// Found by cross-validation against requests that fit no tool, at 3 to 80 examples a tool.
float floor_for(size_t examples) { return 0.115F + 0.083F * std::log(std::min(examples + 0.5F, 100.0F)); }

Point point_of(DirectionView direction, const std::vector<uint32_t>& terms, float noise) {
  Point point = {direction, {}, noise};
  for (const uint32_t term : terms) point.terms.set(term % point.terms.size());
  point.length = std::sqrt(static_cast<float>(std::max<size_t>(point.terms.count(), 1)));
  return point;
}

/// The words with content, apart from names, which no example is expected to have.
WordSet common_words(const Sentence& sentence) {
  WordSet common;
  for (size_t i = 0; i < sentence.words.size(); ++i) {
    const Word& word = sentence.words[i];
    common.set(i, word.has_content() && (i == 0 || (word.shape != Shape::capitalised && word.shape != Shape::upper)));
  }
  return common;
}

class Ranker {
 public:
  Ranker(const Query& query, const Store& store, Catalogue& catalogue) : query_(query), store_(store) {
    for (const Word& word : query.sentence.words) word_hashes_.push_back(hash_term(word.term));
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
      std::vector<uint32_t> terms;
      terms.reserve(offered.vocabulary.terms.size());
      for (const std::string& term : offered.vocabulary.terms) terms.push_back(hash_term(term));
      add(offered.tool.name, offered.direction, terms, kTaughtNoise);
    }
  }

  Ranking rank(float baseline) {
    const Point request = point_of(query_.direction, hash_terms(query_.sentence), 0);
    const std::vector<float> votes = ridge_votes(points_, request, {baseline, !is_foreign_});
    for (size_t i = 0; i < votes.size(); ++i) candidates_[owners_[i]].score += votes[i];

    const WordSet common = common_words(query_.sentence);
    std::vector<Hit> order;
    for (Candidate& candidate : candidates_) {
      const float known = static_cast<float>((candidate.known & common).count()) / std::max<size_t>(common.count(), 1);
      keep_best(order, {static_cast<uint32_t>(&candidate - candidates_.data()), candidate.score}, candidates_.size());
      candidate.margin =
          candidate.score + kKnownWordsBonus * (is_foreign_ ? 0.5F : known) - floor_for(candidate.examples);
    }
    Ranking ranking = {.is_foreign = is_foreign_};
    for (const Hit& hit : order) ranking.candidates.push_back(candidates_[hit.id]);
    return ranking;
  }

 private:
  void add(const std::string& tool, DirectionView direction, const std::vector<uint32_t>& terms, float noise) {
    const size_t owner = std::ranges::find(candidates_, tool, &Candidate::tool) - candidates_.begin();
    if (owner == candidates_.size()) candidates_.push_back({.tool = tool, .examples = store_.count(tool)});
    for (size_t word = 0; word < word_hashes_.size(); ++word) {
      if (std::ranges::count(terms, word_hashes_[word]) > 0) candidates_[owner].known.set(word);
    }
    points_.push_back(point_of(direction, terms, noise));
    owners_.push_back(owner);
  }

  const Query& query_;
  const Store& store_;
  std::vector<uint32_t> word_hashes_;
  std::vector<Point> points_;
  /// Each point's place in `candidates_`.
  std::vector<uint32_t> owners_;
  std::vector<Candidate> candidates_;
  bool is_foreign_ = true;
};

}  // namespace

Ranking rank_tools(const Query& query, const Store& store, Catalogue& catalogue) {
  return Ranker(query, store, catalogue).rank(catalogue.baseline());
}

}  // namespace pipit::memory
