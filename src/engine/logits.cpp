#include "engine/logits.h"

#include <algorithm>
#include <cmath>

namespace pipit::engine {
namespace {

/// Logits this far under the largest add nothing that a float can hold.
constexpr float kNegligible = 24;

float log_sum_exp(std::span<const float> values) {
  const float largest = std::ranges::max(values);
  double total = 0;
  for (const float value : values) {
    if (value > largest - kNegligible) total += std::exp(value - largest);
  }
  return largest + static_cast<float>(std::log(total));
}

}  // namespace

void Logits::assign(std::span<const float> values) {
  values_.assign(values.begin(), values.end());
  log_total_.reset();
}

Token Logits::most_likely() const { return static_cast<Token>(std::ranges::max_element(values_) - values_.begin()); }

float Logits::log_probability(TokenSpan tokens) const {
  if (!log_total_) log_total_ = log_sum_exp(values_);
  std::vector<float> chosen;
  for (const Token token : tokens) chosen.push_back(values_[token]);
  return log_sum_exp(chosen) - *log_total_;
}

const Logits* RecentLogits::find(TokenSpan stem, TokenSpan more) {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    const TokenSpan tokens = entry.tokens;
    return tokens.size() == stem.size() + more.size() && std::ranges::equal(tokens.last(more.size()), more) &&
           std::ranges::equal(tokens.first(stem.size()), stem);
  });
  if (found == entries_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found);
  return &found->logits;
}

void RecentLogits::keep(TokenSpan stem, TokenSpan more, std::span<const float> values, bool partial) {
  if (find(stem, more) == nullptr) {
    if (entries_.size() < capacity_) entries_.emplace_back();
    entries_.splice(entries_.begin(), entries_, std::prev(entries_.end()));
  }
  Entry& entry = entries_.front();
  entry.logits.assign(values);
  entry.partial = partial;
  entry.tokens.assign(stem.begin(), stem.end());
  entry.tokens.insert(entry.tokens.end(), more.begin(), more.end());
}

void RecentLogits::drop_partial() {
  entries_.remove_if([](const Entry& entry) { return entry.partial; });
}

void RecentLogits::clear() { entries_.clear(); }

}  // namespace pipit::engine
