#include "agent/small/choice.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "agent/small/fit.h"
#include "agent/small/request.h"
#include "base/text.h"
#include "prompt/worksheet.h"

namespace pipit::small {
namespace {

// Evidence is on the scale of a cosine, and a tool needs more than none. docs/small-models.md says how these were set.

constexpr double kOverlapWeight = 0.25;
constexpr double kBar = 0.19;
constexpr double kUncheckedBar = 0.08;
/// With no embedder, shared words and the model's lift have to do.
constexpr double kLoneOverlapWeight = 0.36;
constexpr double kLoneLiftWeight = 0.06;
constexpr double kLoneBar = 0.1;
/// Tools this close are a tie, which the model breaks.
constexpr double kTie = 0.05;
constexpr double kTieLiftWeight = 0.02;

struct Candidate {
  const Tool* tool;
  double evidence;
};

/// A wrong choice usually shows when a required value is not found. Nothing would show this one.
bool is_unchecked(const Fit& fit) {
  return fit.overlap == 0 && std::ranges::none_of(fit.tool->parameters.parameters(), &Schema::Property::required);
}

/// A longer request has more words to match by chance.
double length_penalty(std::string_view request) {
  constexpr double kShort = 6;
  return std::clamp(0.1 * std::log(static_cast<double>(count_words(request)) / kShort), 0.0, 0.1);
}

/// How much likelier the model finds a tool's summary after this request than after a blank one.
Task<double> measure_lift(Model& model, const Tool& tool, std::string_view request) {
  constexpr size_t kRequestBytes = 400;
  const std::vector<std::string> summary{std::string(summary_of(tool))};
  const auto blank = co_await model.score({.messages = purpose_worksheet(kBlankRequest)}, summary);
  const auto given = co_await model.score({.messages = purpose_worksheet(tail(request, kRequestBytes))}, summary);
  const double lift = std::accumulate(given.at(0).begin(), given.at(0).end(), 0.0) -
                      std::accumulate(blank.at(0).begin(), blank.at(0).end(), 0.0);
  co_return std::clamp(lift / std::sqrt(static_cast<double>(given.at(0).size()) + 1e-9), -3.0, 6.0);
}

}  // namespace

Task<std::vector<const Tool*>> choose_tools(Model& model, const Setting& setting, Tools tools) {
  const std::string& request = setting.transcript.current.prompt;
  const std::vector<Fit> fits = co_await measure_fits(model, setting, tools);
  const Fit& best = fits.front();
  if (best.precedent < 1 && is_small_talk(request, *best.tool)) co_return {};

  // Each lift costs the model a dozen tokens, so only the first few are weighed, and only when it can matter.
  const size_t most = best.cosine ? 3 : best.overlap > 0.5 ? 4 : 10;
  const double reach = best.cosine ? 3 * kTie : 0.5;
  const double penalty = length_penalty(request);
  std::vector<Candidate> candidates;
  for (const Fit& fit : fits) {
    if (candidates.size() == most || fit.rank() < best.rank() - reach) break;
    const double evidence =
        fit.cosine ? *fit.cosine + kOverlapWeight * fit.overlap - kBar : kLoneOverlapWeight * fit.overlap - kLoneBar;
    candidates.push_back({fit.tool, evidence + fit.precedent - penalty - (is_unchecked(fit) ? kUncheckedBar : 0)});
  }
  const double top = candidates.front().evidence;
  const bool is_tie = candidates.size() > 1 && candidates[1].evidence > top - kTie && top > -kTie;
  if (!best.cosine || is_tie) {
    for (Candidate& candidate : candidates) {
      const double lift = co_await measure_lift(model, *candidate.tool, request);
      candidate.evidence += best.cosine ? kTieLiftWeight * (lift - 1) : kLoneLiftWeight * lift;
    }
  }

  std::vector<const Tool*> chosen;
  for (double floor = 0; !candidates.empty();) {
    const auto next = std::ranges::max_element(candidates, {}, &Candidate::evidence);
    if (next->evidence <= floor) break;
    // A runner-up is tried only when the best lacks a value, and must have been nearly as likely.
    floor = std::max(floor, next->evidence - 2 * kTie);
    chosen.push_back(next->tool);
    candidates.erase(next);
  }
  co_return chosen;
}

}  // namespace pipit::small
