#include "memory/learn/cues.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"

namespace pipit::memory {
namespace {

/// Whether "on" or "off" has an object, and does not complete a verb as in "turn on the light".
bool is_preposition(const std::vector<Word>& words, size_t at) {
  if ((words[at].text != "on" && words[at].text != "off") || at + 1 == words.size()) return false;
  if (!contains(" the a my our your this ", concat({" ", words[at + 1].text, " "}))) return false;
  size_t content = 0;
  for (size_t i = at; i-- > 0;) {
    if (words[i].clause != words[at].clause || words[i].starts_phrase()) break;
    content += words[i].has_content() ? 1 : 0;
  }
  return content > 1;
}

class CueFinder {
 public:
  explicit CueFinder(std::span<const Sighting> sightings) : sightings_(sightings), explained_(sightings.size()) {
    std::set<std::string> values;
    for (size_t i = 0; i < sightings.size(); ++i) {
      const Sighting& sighting = sightings[i];
      values.insert(sighting.value);
      explained_[i] = sighting.is_spelled || sighting.value.empty();
      for (size_t word = 0; word < sighting.sentence->words.size(); ++word) {
        const std::string term = cue_term(*sighting.sentence, word);
        if (!sighting.free.test(word) || term.empty()) continue;
        std::vector<size_t>& places = places_[term];
        if (places.empty() || places.back() != i) places.push_back(i);
      }
    }
    has_contrast_ = values.size() > 1;
    may_be_absent_ = values.erase("") > 0;
    is_two_sided_ = values.size() <= 2;
  }

  Cues find() {
    Cues found;
    while (take_best(found.cues)) continue;
    std::set<std::string> rest;
    for (size_t i = 0; i < sightings_.size(); ++i) {
      if (!explained_[i]) rest.insert(sightings_[i].value);
    }
    if (rest.size() == 1 && !may_be_absent_) found.usual = *rest.begin();
    return found;
  }

 private:
  struct Candidate {
    const std::string* term;
    /// The first sighting that it would explain.
    size_t first = 0;
    int worth = 0;
  };

  Candidate weigh(const std::string& term, const std::vector<size_t>& places) const {
    const auto first = std::ranges::find_if(places, [&](size_t place) { return !explained_[place]; });
    // Without another value to contrast with, every word would look like a cue.
    const bool is_pole = is_two_sided_ && is_polar(term);
    if (first == places.end() || (!has_contrast_ && !is_pole)) return {&term};
    int gained = 0;
    int agreeing = 0;
    for (const size_t place : places) {
      if (sightings_[place].value != sightings_[*first].value) continue;
      ++agreeing;
      gained += explained_[place] ? 0 : 1;
    }
    const int against = static_cast<int>(places.size()) - agreeing;
    if (against * 8 > agreeing) return {&term};
    // A word that also comes with the spelled value is less likely to be its substitute.
    return {&term, *first, (is_pole ? 1 << 16 : 0) + 2 * gained - (gained < agreeing ? 1 : 0)};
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
      const std::string& value = sightings_[candidate.first].value;
      cues.push_back({*candidate.term, value, 1.0F / static_cast<float>(best.size())});
      for (const size_t place : places_.at(*candidate.term)) {
        if (sightings_[place].value == value) explained_[place] = true;
      }
    }
    return !best.empty();
  }

  std::span<const Sighting> sightings_;
  std::vector<bool> explained_;
  /// The sightings that have each term.
  std::map<std::string, std::vector<size_t>> places_;
  bool has_contrast_;
  bool may_be_absent_;
  bool is_two_sided_;
};

}  // namespace

Cues learn_cues(std::span<const Sighting> sightings) { return CueFinder(sightings).find(); }

std::string cue_term(const Sentence& sentence, size_t word) {
  const Word& read = sentence.words[word];
  if (!read.has_content() || read.is(kNegates) || is_preposition(sentence.words, word)) return {};
  return is_polar(read.term) && sentence.describes(word) ? concat({"is ", read.term}) : read.term;
}

}  // namespace pipit::memory
