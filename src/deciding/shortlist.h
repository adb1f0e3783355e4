#pragma once

#include "deciding/catalog.h"

namespace pipit::deciding {

inline constexpr size_t kMostListed = 20;

/// What a shortlist is drawn from.
struct Shelf {
  const Catalog& catalog;
  Tools tools;
  /// The tokens that a model's prompt has left for listing tools.
  size_t room;
};

/// Every tool, when they are few and fit. Otherwise none.
std::vector<Profile> whole_list(Shelf shelf);

/// The tools to weigh for a text: all of them while they are few and fit, so that the engine's cache serves every
/// request. Otherwise the `kept` ones, and those that suit the text best.
Task<std::vector<Profile>> shortlist(Sources& sources, Shelf shelf, std::string text, std::vector<std::string> kept);

}  // namespace pipit::deciding
