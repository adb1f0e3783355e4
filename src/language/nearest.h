#pragma once

#include <algorithm>
#include <vector>

namespace pipit {

/// Puts `found` in its place among `best`, the highest `cosine` first, and keeps `count` at most. The earlier of two
/// equals wins.
template <typename Found>
void keep_best(std::vector<Found>& best, Found found, size_t count) {
  if (best.size() == count && found.cosine <= best.back().cosine) return;
  if (best.size() == count) best.pop_back();
  const auto place = std::ranges::upper_bound(best, found.cosine, std::greater(), &Found::cosine);
  best.insert(place, std::move(found));
}

}  // namespace pipit
