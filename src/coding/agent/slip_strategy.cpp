#include "coding/agent/slip_strategy.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "coding/agent/code_request.h"
#include "coding/failure_digest.h"
#include "coding/imports.h"
#include "coding/syntax/slips.h"

namespace pipit::coding {
namespace {

// The model sees little of what follows, so its odds count for less than they say, and only up to a point.
constexpr double kTrust = 0.6;
constexpr double kMostOdds = 7;
constexpr double kMostOddsOfNews = 1;
constexpr double kChanceAtEvenOdds = 0.03;
constexpr double kLeastWorthReading = 0.02;
constexpr double kNamedInError = 6;
/// The log probability of a name below which the model is asked for its own, and the prior of that.
constexpr double kSurprising = -3.5;
constexpr double kPriorOfOwnWord = 0.15;

/// Code has many more names than operators, so each one of them is less likely to be the mistake.
double share_of(Slip::Kind kind) {
  switch (kind) {
    case Slip::Kind::condition: return 3;
    case Slip::Kind::constant: return 1.5;
    case Slip::Kind::arithmetic: return 0.6;
    case Slip::Kind::name: return 0.7;
  }
  return 1;
}

/// Either sense of a condition reads well until the code under it is seen, and so do most constants.
double least_odds(Slip::Kind kind) {
  return kind == Slip::Kind::condition ? -1.5 : kind == Slip::Kind::constant ? -3 : -10;
}

/// What follows a slip on its line, up to a token's edge. It shows whether a correction fits.
std::string_view following(const SyntaxTree& tree, size_t end) {
  constexpr size_t kBytes = 20;
  const std::string_view next = head(std::string_view(tree.bytes).substr(end), kBytes);
  return next.substr(0, next.contains("\n") ? next.find('\n') + 1 : next.find_last_of(" (.") + 1);
}

/// Whether a quoted text is in what the test got, and not in what it wants.
bool shows_up(std::string_view literal, std::string_view error, std::string_view test) {
  constexpr size_t kLeastBytes = 5;
  if (literal.size() < kLeastBytes || !starts_with_any(literal, "'|\"")) return false;
  const std::string_view text = literal.substr(1, literal.size() - 2);
  return error.contains(text) && !test.contains(text);
}

/// The log odds of each correction against what is there. The right name or text may be one that the file lacks, so
/// the model's own is added.
Task<std::vector<double>> weigh(const Lead& lead, CodeRequest request, Slip& slip, std::string_view next) {
  Steering& steering = lead.steering;
  const Traits& traits = steering.model.traits;
  if (!traits.local || !traits.prefill) co_return std::vector<double>(slip.corrections.size());
  Texts texts = {concat({slip.text, next})};
  for (const Slip::Correction& correction : slip.corrections) texts.push_back(concat({correction.text, next}));
  std::vector<double> first = co_await ask_for_first_odds(steering, request, texts);
  const std::string quote(starts_with_any(slip.text, "'|\"") && slip.kind == Slip::Kind::constant ? head(slip.text, 1)
                                                                                                  : "");
  // The first token of a text is only its quotation mark, so it shows no surprise.
  if (!quote.empty() || (slip.reads_name() && first[0] < kSurprising)) {
    const std::string own = co_await ask_for_word(steering, request, quote);
    if (slip.may_become(own, tree_of(lead))) {
      slip.corrections.push_back({own, kPriorOfOwnWord});
      texts.push_back(concat({own, next}));
      first.push_back(0);
    }
  }
  co_return co_await ask_for_odds(steering, std::move(request), std::move(texts), std::move(first));
}

}  // namespace

double promise_of_slip(const Lead& lead) {
  const Node* function = lead.suspect.function;
  if (lead.round > (shows_crash(lead.failure) ? 0 : 1)) return 0;
  return function != nullptr && is_stub(*function) ? 0.01 : lead.round == 0 ? 0.15 : 0.05;
}

Task<Candidates> correct_slip(Lead lead) {
  const SyntaxTree& tree = tree_of(lead);
  const std::string prompt = prompt_without_code(lead, 0);
  const Names undefined = undefined_in(lead.failure);
  const std::string error = bare_error(lead.failure, lead.focus.tests);
  const bool crashed = shows_crash(lead.failure);
  Candidates candidates;
  for (Slip& slip : slips_in(tree, lead.suspect.lines, bare_error(lead.failure, "") + "\n" + lead.focus.tests)) {
    const bool is_blamed = undefined.contains(slip.text) || shows_up(slip.text, error, lead.focus.tests);
    const double suspicion = lead.suspect.suspicion_of(*slip.node) * (is_blamed ? kNamedInError : 1);
    // Names are most of the reading, so they wait for a second round, unless a crash points to one.
    const int round = slip.kind == Slip::Kind::name && !crashed ? 1 : 0;
    if (suspicion * lead.suspect.score < kLeastWorthReading || round != lead.round) continue;
    const size_t start = slip.text.data() - tree.bytes.data();
    const size_t end = start + slip.text.size();
    const std::string before = code_before(lead, start);
    // A name or a text that the model has not met surprises it, right or wrong.
    const bool is_news = slip.kind != Slip::Kind::condition && names_in(slip.text).size() == 1 &&
                         !has_name(prompt + before, names_in(slip.text)[0]) && !is_blamed;
    const std::vector<double> odds = co_await weigh(lead, {prompt, tree.path, "", before}, slip, following(tree, end));
    for (size_t i = 0; i < odds.size(); ++i) {
      const auto& [text, prior] = slip.corrections[i];
      if (undefined.contains(text)) continue;
      const double most = is_news ? kMostOddsOfNews : kMostOdds;
      const double evidence = std::exp(kTrust * std::min(std::max(odds[i], least_odds(slip.kind)), most));
      candidates.push_back({start, end, text, kChanceAtEvenOdds * share_of(slip.kind) * suspicion * prior * evidence});
    }
  }
  co_return candidates;
}

}  // namespace pipit::coding
