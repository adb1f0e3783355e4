#include "memory/propose/proposals.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "memory/store/examples.h"
#include "schema/values.h"

namespace pipit::memory {
namespace {

constexpr size_t kReadAnyway = 3;
constexpr size_t kRepeatsSearched = 16;
/// An example this near is offered with its arguments.
constexpr float kNearCosine = 0.9F;
/// Tools with no example among the neighbours share this many comparisons, so a recall takes bounded time.
constexpr size_t kFarComparisons = 4096;

/// A text without its letter case and punctuation. Signs such as "-", "%" and the point of ".75" stay.
std::string gist_of(std::string_view text) {
  std::string gist;
  for (const Word& word : split_words(text)) {
    const char next = word.end < text.size() ? text[word.end] : ' ';
    const bool is_punctuation =
        word.shape == Shape::mark && std::string_view(",.;:!?'\"-()¿¡…“”«»。、").contains(word.text);
    if (!is_punctuation || (is_digit(next) && std::string_view(".-").contains(word.text)))
      gist += concat({word.text, " "});
  }
  return gist;
}

/// The example with the request's prompt. Of several, a taught one wins, then the very same text, then the latest.
const Entry* find_repeat(const Query& query, const Store& store) {
  const std::optional<uint32_t> same = store.find(query.sentence.text);
  if (same && !store.entries()[*same].learned) return &store.entries()[*same];
  const std::string gist = gist_of(query.sentence.text);
  const Entry* found = same ? &store.entries()[*same] : nullptr;
  for (const Hit& hit : std::span(query.hits).first(std::min(query.hits.size(), kRepeatsSearched))) {
    const Entry& entry = store.entries()[hit.id];
    const bool is_better = found == nullptr || (!entry.learned && (found->learned || &entry > found));
    if (is_better && !gist.empty() && gist_of(entry.prompt) == gist) found = &entry;
  }
  return found;
}

Json lasting_arguments(const Entry& entry) {
  const Json args = args_of(entry);
  Object lasting;
  for (const auto& [name, value] : members_of(args)) {
    if (!has_worked_out_date(entry.prompt, value)) lasting.set(name, value);
  }
  return lasting;
}

class Proposer {
 public:
  Proposer(const Query& query, const Store& store, Catalogue& catalogue)
      : query_(query), store_(store), catalogue_(catalogue), repeat_(find_repeat(query, store)) {
    for (Candidate& candidate : rank_tools(query, store, catalogue)) candidates_[candidate.tool] = candidate;
    for (const Hit& hit : query.hits) {
      const Entry& entry = store.entries()[hit.id];
      nearest_.try_emplace(entry.tool, hit.cosine);
      if (!entry.learned && hit.cosine >= kNearCosine) near_examples_.try_emplace(entry.tool, &entry);
    }
  }

  effects::ListOf<results::Proposal> proposals(const std::vector<std::string>& read) {
    std::multimap<std::pair<float, float>, const Offered*, std::greater<>> order;
    for (const Offered& offered : catalogue_.tools()) {
      const std::string& tool = offered.tool.name;
      if (store_.count(tool) > 0 || candidates_.contains(tool))
        order.emplace(std::pair(candidates_[tool].score, nearest(tool)), &offered);
    }
    effects::ListOf<results::Proposal> proposals;
    for (const auto& [rank, offered] : order) {
      const bool is_read = proposals.json.size() < kReadAnyway || std::ranges::contains(read, offered->tool.name);
      proposals.push_back(proposal(*offered, is_read));
    }
    return proposals;
  }

  /// The name of no tool stands for the examples with no call.
  results::Likeness likeness(const std::string& tool) {
    return {.score = rounded(candidates_[tool].score), .nearest = rounded(nearest(tool)), .repeats = repeats(tool)};
  }

 private:
  bool repeats(const std::string& tool) const { return repeat_ != nullptr && repeat_->tool == tool; }

  float nearest(const std::string& tool) {
    const auto [found, is_far] = nearest_.try_emplace(tool, 0);
    if (const auto shelf = store_.shelves().find(tool); is_far && shelf != store_.shelves().end()) {
      const std::span<const uint32_t> ids = shelf->second.ids;
      for (const uint32_t id : ids.last(std::min(ids.size(), kFarComparisons / (catalogue_.tools().size() + 1) + 1)))
        found->second = std::max(found->second, cosine(query_.direction, store_.direction(id)));
    }
    return std::clamp((found->second - catalogue_.baseline()) / (1 - catalogue_.baseline()), 0.0F, 1.0F);
  }

  results::Proposal proposal(const Offered& offered, bool is_read) {
    const std::string& tool = offered.tool.name;
    const results::Likeness like = likeness(tool);
    results::Proposal proposal{.score = like.score,
                               .nearest = like.nearest,
                               .repeats = like.repeats,
                               .tool = tool,
                               .examples = store_.count(tool),
                               .known = rounded(known_nearby(tool))};
    // What was learned from one user's run is never handed to the next.
    if (const Entry* example = repeats(tool) ? repeat_ : near_examples_[tool];
        example != nullptr && !example->learned) {
      proposal.args = effects::Any(lasting_arguments(*example));
      proposal.example = example->prompt;
    }
    if (!is_read || store_.count(tool) == 0) return proposal;
    Reading reading = read_arguments(catalogue_.knowledge(offered, store_), query_.sentence, query_.direction);
    proposal.known = rounded(reading.known);
    proposal.reading = std::move(reading.result);
    return proposal;
  }

  /// Without a reading there is no telling which words are values, so all count.
  double known_nearby(const std::string& tool) {
    size_t words = 0;
    size_t known = 0;
    for (size_t word = 0; word < query_.sentence.words.size() && store_.count(tool) > 0; ++word) {
      if (query_.sentence.is_mark(word)) continue;
      ++words;
      known += candidates_[tool].known.test(word) ? 1 : 0;
    }
    return static_cast<double>(known) / static_cast<double>(std::max<size_t>(words, 1));
  }

  const Query& query_;
  const Store& store_;
  Catalogue& catalogue_;
  const Entry* repeat_;
  // Each is by tool.
  std::map<std::string, Candidate> candidates_;
  std::map<std::string, float> nearest_;
  std::map<std::string, const Entry*> near_examples_;
};

}  // namespace

Proposed propose(const Query& query, const std::vector<std::string>& read, const Store& store, Catalogue& catalogue) {
  catalogue.make_room();
  Proposer proposer(query, store, catalogue);
  return {proposer.proposals(read), proposer.likeness("")};
}

}  // namespace pipit::memory
