#include "engine/sampler.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pipit::engine {
namespace {

/// A draw is from this many tokens at most, and none that is twenty times less likely than the best.
constexpr size_t kLikelyTokens = 40;
constexpr float kMinimumShare = 0.05F;

Tokens every_token(const Logits& logits) {
  Tokens tokens(logits.values().size());
  std::iota(tokens.begin(), tokens.end(), 0);
  return tokens;
}

/// Sorting the whole vocabulary for each draw would cost a batch of samples more than this.
Tokens near_best(const Logits& logits, float reach) {
  const std::span<const float> values = logits.values();
  const float least = values[logits.most_likely()] - reach;
  Tokens tokens;
  for (Token token = 0; token < std::ssize(values); ++token) {
    if (!(values[token] < least)) tokens.push_back(token);
  }
  return tokens;
}

Tokens most_likely(const Logits& logits, Tokens tokens, size_t count) {
  const std::span<const float> values = logits.values();
  const auto end = tokens.begin() + static_cast<ptrdiff_t>(std::min(count, tokens.size()));
  std::partial_sort(tokens.begin(), end, tokens.end(), [&](Token left, Token right) {
    return values[left] > values[right] || (values[left] == values[right] && left < right);
  });
  tokens.erase(end, tokens.end());
  return tokens;
}

}  // namespace

Sampler::Sampler(float temperature, uint32_t seed) : reach_(-temperature * std::log(kMinimumShare)) {
  if (temperature <= 0) return;
  draw_.reset(llama_sampler_chain_init(llama_sampler_chain_default_params()));
  llama_sampler_chain_add(draw_.get(), llama_sampler_init_temp(temperature));
  llama_sampler_chain_add(draw_.get(), llama_sampler_init_min_p(kMinimumShare, 1));
  llama_sampler_chain_add(draw_.get(), llama_sampler_init_dist(seed));
}

Token Sampler::among(const Logits& logits, Tokens tokens) {
  if (tokens.empty()) return LLAMA_TOKEN_NULL;
  if (!draw_) return most_likely(logits, std::move(tokens), 1)[0];
  std::vector<llama_token_data> candidates;
  for (const Token token : most_likely(logits, std::move(tokens), kLikelyTokens)) {
    candidates.push_back({token, logits.values()[token], 0});
  }
  llama_token_data_array array{candidates.data(), candidates.size(), -1, true};
  llama_sampler_apply(draw_.get(), &array);
  return array.data[array.selected].id;
}

Token Sampler::next(const Logits& logits, const Grammar* grammar) {
  Tokens choice = {draw_ ? among(logits, near_best(logits, reach_)) : logits.most_likely()};
  if (grammar == nullptr) return choice[0];
  // Masking the whole vocabulary costs a good part of a pass, and the model's own choice is usually legal.
  grammar->keep_legal(choice);
  if (!choice.empty()) return choice[0];
  choice = most_likely(logits, every_token(logits), kLikelyTokens);
  grammar->keep_legal(choice);
  if (choice.empty()) {
    choice = every_token(logits);
    grammar->keep_legal(choice);
  }
  return among(logits, std::move(choice));
}

}  // namespace pipit::engine
