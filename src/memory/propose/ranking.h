#pragma once

#include <string>
#include <vector>

#include "memory/propose/catalogue.h"

namespace pipit::memory {

/// A request, with what the store and the descriptions say about it.
struct Query {
  Sentence sentence;
  Direction direction;
  /// The nearest examples, the best first.
  std::vector<Hit> hits;
  /// The cosine with each offered tool's description.
  std::vector<float> fits;
};

/// How many hits `rank_tools` wants.
inline constexpr size_t kNeighbours = 128;

struct Candidate {
  /// Empty for "no call".
  std::string tool;
  /// Near one for a request like the tool's examples, and near zero for one unlike them.
  float score = 0;
  /// The request's words that this tool's nearby examples have.
  WordSet known;
};

/// Fits kernel ridge regression, on vectors and words, to the request's neighbours and the descriptions that fit best.
/// Being local, it needs no training, takes the same time in any store, and follows a correction at once.
std::vector<Candidate> rank_tools(const Query& query, const Store& store, Catalogue& catalogue);

}  // namespace pipit::memory
