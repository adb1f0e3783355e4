#include "memory/advice/contenders.h"

#include <algorithm>

namespace pipit::memory {
namespace {

constexpr size_t kMaxContenders = 4;
/// A description with this cosine may fit, for a tool with no examples and for one with a few.
constexpr float kPossibleFit = 0.2F;
constexpr float kLikelyFit = 0.3F;
/// Fewer examples show only some of the ways to ask for a tool.
constexpr size_t kExamplesForCoverage = 8;

}  // namespace

Contenders::Contenders(const Query& query, const Store& store, Catalogue& catalogue)
    : query_(query), store_(store), catalogue_(catalogue), ranking_(rank_tools(query, store, catalogue)) {
  for (const Candidate& candidate : ranking_.candidates) {
    if (all_.size() < kMaxContenders && candidate.score > best().score / 16) interpret(candidate.tool);
  }
}

const Interpretation* Contenders::interpret(const std::string& tool) {
  const Offered* offered = catalogue_.find(tool);
  if (offered == nullptr) return nullptr;
  for (const Interpretation& known : all_) {
    if (known.knowledge->offered == offered) return &known;
  }
  return &all_.emplace_back(catalogue_.knowledge(*offered, store_), query_.sentence);
}

float Contenders::score_of(const Interpretation& it) const {
  const auto found = std::ranges::find(ranking_.candidates, it.tool(), &Candidate::tool);
  return found == ranking_.candidates.end() ? 0 : std::max(found->score, 0.0F);
}

const Interpretation* Contenders::twin_of(const Interpretation& it) const {
  for (const Interpretation& other : all_) {
    if (other.knowledge->offered->is_twin_of(*it.knowledge->offered)) return &other;
  }
  return nullptr;
}

float Contenders::fit_of(const Offered& offered) const {
  const float baseline = catalogue_.baseline();
  return (query_.fits[&offered - catalogue_.tools().data()] - baseline) / (1 - baseline);
}

bool Contenders::has_bare_rival(const Interpretation& it) const {
  return std::ranges::any_of(catalogue_.tools(), [&](const Offered& offered) {
    if (fit_of(offered) < kPossibleFit || store_.count(offered.tool.name) > 0) return false;
    for (size_t i = 0; i < query_.sentence.words.size(); ++i) {
      if (it.strange.test(i) && offered.vocabulary.has(query_.sentence.words[i].term)) return true;
    }
    return (it.strange | it.best().copied).any() && fit_of(offered) > fit_of(*it.knowledge->offered);
  });
}

bool Contenders::has_untaught_fit() const {
  return std::ranges::any_of(catalogue_.tools(), [&](const Offered& offered) {
    const size_t examples = store_.count(offered.tool.name);
    return examples < kExamplesForCoverage && fit_of(offered) >= (examples == 0 ? kPossibleFit : kLikelyFit);
  });
}

std::vector<const Interpretation*> Contenders::shortlist(const Interpretation* first) {
  std::vector<const Interpretation*> tools;
  const auto add = [&](const std::string& tool) {
    const Interpretation* it = tools.size() < kMaxContenders ? interpret(tool) : nullptr;
    if (it != nullptr && !it->is_contrary && std::ranges::count(tools, it) == 0) tools.push_back(it);
  };
  add(first == nullptr ? best().tool : first->tool());
  std::vector<Hit> untaught;
  for (const Offered& offered : catalogue_.tools()) {
    const Hit hit = {static_cast<uint32_t>(&offered - catalogue_.tools().data()), fit_of(offered)};
    if (hit.cosine >= kPossibleFit && store_.count(offered.tool.name) < kExamplesForCoverage)
      keep_best(untaught, hit, 2);
  }
  for (const Hit& hit : untaught) add(catalogue_.tools()[hit.id].tool.name);
  for (const Candidate& candidate : ranking_.candidates) {
    if (candidate.score >= best().score / 2) add(candidate.tool);
  }
  return tools;
}

}  // namespace pipit::memory
