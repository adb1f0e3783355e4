#include "engine/drafter.h"

#include <algorithm>
#include <bit>

#include "engine/kernels/install.h"

namespace pipit::engine {
namespace {

constexpr size_t kLongestMatch = 32;

}  // namespace

Drafter::Drafter() : records_{{{1, 5}, {2, 5}, {3, 5}, {4, 5}, {9.3F, 10}, {19.6F, 20}}} {}

/// Matches of 1, 2, 3 to 4, 5 to 8, 9 to 16, and more tokens.
size_t Drafter::grade(size_t match_length) { return std::min(std::bit_width(match_length - 1), 5); }

Drafter::Match Drafter::longest_match(TokenSpan text) const {
  const TokenSpan ending = text.last(std::min(text.size(), kLongestMatch));
  Match best;
  // Among equals the last wins: the latest place, and a given source before the text.
  const auto search = [&](TokenSpan source) {
    for (size_t end = 1; end < source.size(); ++end) {
      if (source[end - 1] != ending.back()) continue;
      const TokenSpan before = source.first(end);
      const size_t length =
          std::mismatch(ending.rbegin(), ending.rend(), before.rbegin(), before.rend()).first - ending.rbegin();
      if (length >= best.length) best = {length, source.subspan(end)};
    }
  };
  search(text);
  for (const Tokens& source : sources_) search(source);
  return best;
}

Tokens Drafter::draft(TokenSpan text, size_t limit, size_t replies) const {
  const Match match = longest_match(text);
  // The length at which the pass is expected to yield the most tokens for its cost.
  size_t best_length = 0;
  float best_yield = 1 / kernels::pass_cost(replies);
  float chance = 1;
  float expected_tokens = 1;
  for (size_t length = 1; length <= std::min(match.following.size(), limit); ++length) {
    const Record& record = records_[grade(match.length + length - 1)];
    chance *= record.right / record.total;
    expected_tokens += chance;
    if (const float yield = expected_tokens / kernels::pass_cost(replies * (length + 1)); yield > best_yield) {
      best_yield = yield;
      best_length = length;
    }
  }
  const TokenSpan tokens = match.following.first(best_length);
  return {tokens.begin(), tokens.end()};
}

void Drafter::observe(TokenSpan text, Token chosen) {
  const Match match = longest_match(text);
  if (match.length == 0) return;
  Record& record = records_[grade(match.length)];
  record.total += 1;
  if (match.following[0] == chosen) record.right += 1;
}

}  // namespace pipit::engine
