#include "memory/learn/cues.h"

#include <algorithm>
#include <map>

namespace pipit::memory {
namespace {

class CueFinder {
 public:
  CueFinder(std::span<const Sighting> sightings, size_t options) : sightings_(sightings), explained_(sightings.size()) {
    for (size_t i = 0; i < sightings.size(); ++i) {
      const Sighting& sighting = sightings[i];
      explained_[i] = sighting.spelled.any() || sighting.option == options;
      for (size_t word = 0; word < sighting.sentence->words.size(); ++word) {
        if (!sighting.free.test(word) || sighting.spelled.test(word)) continue;
        std::vector<size_t>& places = places_[sighting.sentence->term(word)];
        if (places.empty() || places.back() != i) places.push_back(i);
      }
    }
  }

  std::vector<Cue> find() {
    std::vector<Cue> cues;
    while (take_best(cues)) continue;
    return cues;
  }

 private:
  struct Candidate {
    const std::string* term;
    /// The first sighting that it would explain.
    size_t first = 0;
    int gained = 0;
    int worth = 0;
  };

  Candidate weigh(const std::string& term, const std::vector<size_t>& places) const {
    const auto first = std::ranges::find_if(places, [&](size_t place) { return !explained_[place]; });
    if (first == places.end()) return {&term};
    int gained = 0;
    int agreeing = 0;
    for (const size_t place : places) {
      if (sightings_[place].option != sightings_[*first].option) continue;
      ++agreeing;
      gained += explained_[place] ? 0 : 1;
    }
    const int against = static_cast<int>(places.size()) - agreeing;
    if (against * kAgreeingPerException > agreeing) return {&term};
    // A word that also comes with the spelled option is less likely to be its substitute.
    return {&term, *first, gained, 2 * gained - (gained < agreeing ? 1 : 0)};
  }

  bool take_best(std::vector<Cue>& cues) {
    std::vector<Candidate> best;
    for (const auto& [term, places] : places_) {
      const Candidate candidate = weigh(term, places);
      if (candidate.worth == 0) continue;
      if (!best.empty() && candidate.worth > best[0].worth) best.clear();
      if (best.empty() || (candidate.worth == best[0].worth && candidate.first == best[0].first)) {
        best.push_back(candidate);
      }
    }
    for (const Candidate& candidate : best) {
      const size_t option = sightings_[candidate.first].option;
      const auto seen = static_cast<float>(candidate.gained);
      cues.push_back({*candidate.term, option, seen / (seen + 0.5F) / static_cast<float>(best.size())});
      for (const size_t place : places_.at(*candidate.term)) {
        if (sightings_[place].option == option) explained_[place] = true;
      }
    }
    return !best.empty();
  }

  static constexpr int kAgreeingPerException = 4;

  std::span<const Sighting> sightings_;
  std::vector<bool> explained_;
  /// The sightings that have each term.
  std::map<std::string, std::vector<size_t>> places_;
};

}  // namespace

std::vector<Cue> learn_cues(std::span<const Sighting> sightings, size_t options) {
  // Without another option to contrast with, every word would look like a cue.
  const auto differs = [&](const Sighting& it) { return it.option != sightings[0].option; };
  return std::ranges::any_of(sightings, differs) ? CueFinder(sightings, options).find() : std::vector<Cue>();
}

}  // namespace pipit::memory
