#pragma once

#include <list>
#include <optional>

#include "engine/runtime.h"

namespace pipit::engine {

/// The model's score for each token that might come next.
class Logits {
 public:
  void assign(std::span<const float> values);
  std::span<const float> values() const { return values_; }
  Token most_likely() const;
  /// The natural log of the probability that one of `tokens` comes next.
  float log_probability(TokenSpan tokens) const;

 private:
  std::vector<float> values_;
  mutable std::optional<float> log_total_;
};

/// The logits of the latest passes, found by the tokens that they follow.
class RecentLogits {
 public:
  explicit RecentLogits(size_t capacity) : capacity_(capacity) {}

  /// The logits after `stem` and then `more`, or null. Valid until the next `keep`.
  const Logits* find(TokenSpan stem, TokenSpan more);
  void keep(TokenSpan stem, TokenSpan more, std::span<const float> values, bool partial);
  /// Forgets the logits that were computed for only some tokens.
  void drop_partial();
  void clear();

 private:
  struct Entry {
    Tokens tokens;
    Logits logits;
    bool partial = false;
  };

  size_t capacity_;
  /// The most recently used comes first.
  std::list<Entry> entries_;
};

}  // namespace pipit::engine
