#pragma once

#include "deciding/profile.h"

namespace pipit::deciding {

/// How the words of an utterance fit one option.
struct OptionMatch {
  const Option* option = nullptr;
  /// The words that its label or its detail has, and the dates that its detail falls on, in order.
  std::vector<Span> spans;
  /// The one of them that tells it from the other options best.
  Span anchor;
  /// The share of its label that was said. Rare words count for more.
  float label_share = 0;
  /// How much the words that were said narrow the options down.
  float strength = 0;
  /// The least sure match of a word.
  float least_likeness = 1;
  /// Its whole label, or its value, was said as it is.
  bool is_named = false;
  bool fits_date = false;
  /// Another option fits all the same words, and more.
  bool is_outdone = false;
  /// How many others fit just the same words.
  size_t ties = 0;
};

/// The options that share words with the utterance, the best first, and no more than `most`.
std::vector<OptionMatch> match_options(const Utterance& said, const OptionIndex& options, size_t most);

}  // namespace pipit::deciding
