#include "deciding/shortlist.h"

#include <algorithm>

#include "base/text.h"
#include "deciding/ranking.h"

namespace pipit::deciding {
namespace {

constexpr size_t kShortlisted = 6;

/// An estimate of JSON's tokens is about a third too high.
size_t tokens_of(const Profile& profile) { return estimate_tokens(dump(profile.listing())) * 3 / 4; }

}  // namespace

std::vector<Profile> whole_list(Shelf shelf) {
  if (shelf.tools.size() > kMostListed) return {};
  std::vector<Profile> profiles;
  size_t tokens = 0;
  for (const Tool& tool : shelf.tools) tokens += tokens_of(profiles.emplace_back(shelf.catalog.of(tool)));
  if (tokens >= shelf.room) profiles.clear();
  return profiles;
}

Task<std::vector<Profile>> shortlist(Sources& sources, Shelf shelf, std::string text, std::vector<std::string> kept) {
  std::vector<Profile> profiles = whole_list(shelf);
  if (profiles.size() == shelf.tools.size()) co_return profiles;

  std::vector<size_t> places = co_await order_by_fit(sources, std::move(text), shelf.tools);
  const auto is_kept = [&](size_t place) { return std::ranges::contains(kept, shelf.tools[place].name); };
  std::ranges::stable_partition(places, is_kept);
  size_t tokens = 0;
  for (const size_t place : std::span(places).first(std::min(places.size(), kShortlisted + kept.size()))) {
    tokens += tokens_of(profiles.emplace_back(shelf.catalog.of(shelf.tools[place])));
    if (tokens < shelf.room || profiles.size() == 1) continue;
    profiles.pop_back();
    break;
  }
  // In one order, so that a cached prompt is more often the same.
  std::ranges::sort(profiles, {}, [](const Profile& profile) { return profile.tool.name; });
  co_return profiles;
}

}  // namespace pipit::deciding
