#include "memory/learn/chooser.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "memory/bytes.h"

namespace pipit::memory {
namespace {

// Stopping early is what regularises it.
constexpr size_t kEpochs = 12;
constexpr size_t kMaxSteps = 1500;
constexpr float kRate = 0.25F;
constexpr float kVectorPace = 12;
/// What a sure cue adds to its option's score.
constexpr float kCueScore = 3;
/// The chance that an unknown word names an option, which may be one that no example shows.
constexpr float kUnknownShare = 0.5F;
/// Options past this many are known only by their spellings and cues, so that learning takes bounded time.
constexpr size_t kMaxShown = 32;
constexpr size_t kLeftOut = 0;
constexpr uint32_t kBias = 0;

/// Turns scores into probabilities, beside `others` that all score zero.
void softmax(std::vector<float>& scores, size_t others = 0) {
  const float most = std::max(std::ranges::max(scores), 0.0F);
  float total = static_cast<float>(others) * std::exp(-most);
  for (float& score : scores) total += score = std::exp(score - most);
  for (float& score : scores) score /= total;
}

}  // namespace

Chooser::Chooser(size_t options, std::vector<Cue> cues, std::span<const Sighting> sightings,
                 std::span<const DirectionView> directions)
    : options_(options), cues_(std::move(cues)), shown_{options}, rows_{{"", kBias}} {
  std::vector<int> uses = {0};
  std::set<size_t> unnamed;
  mean_.resize(directions.empty() ? 0 : directions[0].size());
  for (size_t i = 0; i < sightings.size(); ++i) {
    const Sighting& sighting = sightings[i];
    if (outcome_of(sighting.option) == outcomes() && outcomes() < kMaxShown) shown_.push_back(sighting.option);
    for (const Word& word : sighting.sentence->words) {
      const uint32_t row = rows_.try_emplace(word.text, rows_.size()).first->second;
      uses.resize(rows_.size());
      ++uses[row];
    }
    for (size_t at = 0; at < mean_.size(); ++at)
      mean_[at] += static_cast<float>(directions[i][at]) / static_cast<float>(sightings.size());
    if (sighting.spelled.none() && cued_in(*sighting.sentence, sighting.free).empty()) unnamed.insert(sighting.option);
  }
  if (unnamed.size() == 1 && *unnamed.begin() < options) usual_ = *unnamed.begin();

  std::vector<Case> cases;
  for (size_t i = 0; i < sightings.size(); ++i) add_cases(sightings[i], directions[i], uses, cases);
  word_weights_.resize(rows_.size() * outcomes());
  vector_weights_.resize(mean_.size() * outcomes());
  const size_t steps = std::min(kEpochs * cases.size(), kMaxSteps);
  for (size_t done = 0; done < steps; ++done) {
    // Shuffles as it goes.
    const size_t place = done % cases.size();
    std::swap(cases[place], cases[place + hash_bytes({}, done) % (cases.size() - place)]);
    step(cases[place], kRate * static_cast<float>(steps - done) / static_cast<float>(steps));
  }
}

size_t Chooser::outcome_of(size_t option) const { return std::ranges::find(shown_, option) - shown_.begin(); }

std::vector<float> Chooser::centred(DirectionView direction) const {
  const float unit = std::sqrt(kUnitDot);
  std::vector<float> vector(mean_.size());
  for (size_t at = 0; at < vector.size(); ++at) vector[at] = (static_cast<float>(direction[at]) - mean_[at]) / unit;
  return vector;
}

// An example that names its option teaches three things. Those words mean it. With an unknown word in their place, the
// vector still shows it. And with nothing in their place, the argument is left out.
void Chooser::add_cases(const Sighting& sighting, DirectionView direction, const std::vector<int>& uses,
                        std::vector<Case>& cases) const {
  const Sentence& sentence = *sighting.sentence;
  Case seen = {.vector = centred(direction), .outcome = outcome_of(sighting.option)};
  if (seen.outcome == outcomes()) return;
  WordSet naming = sighting.spelled;
  for (const Mention& mention : cued_in(sentence, sighting.free)) {
    if (mention.option == sighting.option && sighting.spelled.none()) naming |= words_of(mention);
  }
  (naming.any() ? seen.other : seen.telling).push_back(kBias);
  for (size_t word = 0; word < sentence.words.size(); ++word) {
    if (!sighting.free.test(word) && !naming.test(word)) continue;
    const uint32_t row = rows_.at(sentence.term(word));
    (naming.none() || naming.test(word) ? seen.telling : seen.other).push_back(row);
    // No other example has it, so it is as new as a request's word can be.
    seen.has_unknown |= uses[row] == 1 && !naming.test(word);
  }
  if (naming.any()) {
    cases.push_back({{}, seen.other, true, seen.vector, seen.outcome});
    cases.push_back({{}, seen.other, false, {}, kLeftOut});
  }
  cases.push_back(std::move(seen));
}

std::vector<float> Chooser::scores_of(const Case& seen) const {
  std::vector<float> scores(outcomes());
  for (const uint32_t row : seen.telling) add_scaled(scores.data(), &word_weights_[row * outcomes()], 1, outcomes());
  for (const uint32_t row : seen.other) scores[kLeftOut] += word_weights_[row * outcomes() + kLeftOut];
  if (seen.has_unknown) scores[kLeftOut] += unknown_weight_;
  // Hiding the vector would otherwise be the surest sign that the argument is left out.
  for (size_t outcome = kLeftOut + 1; outcome < outcomes() && !seen.vector.empty(); ++outcome)
    scores[outcome] += dot(&vector_weights_[outcome * mean_.size()], seen.vector.data(), mean_.size());
  return scores;
}

void Chooser::step(const Case& seen, float rate) {
  std::vector<float> slopes = scores_of(seen);
  softmax(slopes, options_ + 1 - outcomes());
  for (size_t outcome = 0; outcome < outcomes(); ++outcome)
    slopes[outcome] = rate * ((outcome == seen.outcome ? 1.0F : 0.0F) - slopes[outcome]);
  for (const uint32_t row : seen.telling) add_scaled(&word_weights_[row * outcomes()], slopes.data(), 1, outcomes());
  for (const uint32_t row : seen.other) word_weights_[row * outcomes() + kLeftOut] += slopes[kLeftOut];
  if (seen.has_unknown) unknown_weight_ += 2 * slopes[kLeftOut];
  for (size_t outcome = kLeftOut + 1; outcome < outcomes() && !seen.vector.empty(); ++outcome)
    add_scaled(&vector_weights_[outcome * mean_.size()], seen.vector.data(), kVectorPace * slopes[outcome],
               mean_.size());
}

std::vector<Mention> Chooser::cued_in(const Sentence& sentence, WordSet free) const {
  std::vector<Mention> mentions;
  for (size_t word = 0; word < sentence.words.size(); ++word) {
    const auto cue = std::ranges::find(cues_, sentence.term(word), &Cue::term);
    if (!free.test(word) || cue == cues_.end()) continue;
    mentions.push_back({{static_cast<uint8_t>(word), static_cast<uint8_t>(word + 1)}, cue->option, cue->weight});
  }
  return mentions;
}

bool Chooser::has_unknown(const Sentence& sentence, WordSet free) const {
  for (size_t word = 0; word < sentence.words.size(); ++word) {
    if (free.test(word) && !rows_.contains(sentence.term(word))) return true;
  }
  return false;
}

std::optional<size_t> Chooser::usual_for(const Sentence& sentence, WordSet free) const {
  return has_unknown(sentence, free) || !cued_in(sentence, free).empty() ? std::nullopt : usual_;
}

std::vector<float> Chooser::choose(const Sentence& sentence, WordSet free, DirectionView direction) const {
  Case seen = {.telling = {kBias}, .has_unknown = has_unknown(sentence, free), .vector = centred(direction)};
  for (size_t word = 0; word < sentence.words.size(); ++word) {
    const auto row = rows_.find(sentence.term(word));
    if (free.test(word) && row != rows_.end()) seen.telling.push_back(row->second);
  }
  const std::vector<float> learned = scores_of(seen);
  std::vector<float> chances(options_ + 1);
  for (size_t outcome = 0; outcome < outcomes(); ++outcome) chances[shown_[outcome]] = learned[outcome];
  float cued = 0;
  for (const Mention& mention : cued_in(sentence, free)) {
    chances[mention.option] += kCueScore * mention.weight;
    cued += mention.weight;
  }
  softmax(chances);
  if (!seen.has_unknown) return chances;
  // Examples that all switch a thing on say nothing of the word for switching it off.
  const float each = kUnknownShare * std::max(1 - cued, 0.0F) / static_cast<float>(options_);
  for (float& chance : chances) chance *= 1 - each * static_cast<float>(options_ + 1 - outcomes());
  for (size_t option = 0; option < options_; ++option) chances[option] += outcome_of(option) == outcomes() ? each : 0;
  return chances;
}

}  // namespace pipit::memory
