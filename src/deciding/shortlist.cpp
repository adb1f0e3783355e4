#include "deciding/shortlist.h"

#include <algorithm>

#include "base/text.h"
#include "deciding/ranking.h"

namespace pipit::deciding {
namespace {

constexpr size_t kMostListed = 20;
constexpr size_t kShortlisted = 6;

}  // namespace

Task<std::vector<Profile>> shortlist(Sources& sources, Shelf shelf, std::string text, std::vector<std::string> kept) {
  std::vector<Profile> profiles;
  size_t tokens = 0;
  const auto list = [&](const Tool& tool) {
    // An estimate of JSON's tokens is about a third too high.
    tokens += estimate_tokens(dump(profiles.emplace_back(shelf.catalog.of(tool)).listing())) * 3 / 4;
    return tokens < shelf.room;
  };
  if (shelf.tools.size() <= kMostListed && std::ranges::all_of(shelf.tools, list)) co_return profiles;

  std::vector<size_t> places = co_await order_by_fit(sources, std::move(text), shelf.tools);
  const auto is_kept = [&](size_t place) { return std::ranges::count(kept, shelf.tools[place].name) > 0; };
  std::ranges::stable_partition(places, is_kept);
  profiles.clear();
  tokens = 0;
  for (const size_t place : std::span(places).first(std::min(places.size(), kShortlisted + kept.size()))) {
    if (list(shelf.tools[place]) || profiles.size() == 1) continue;
    profiles.pop_back();
    break;
  }
  // In one order, so that a cached prompt is more often the same.
  std::ranges::sort(profiles, {}, [](const Profile& profile) { return profile.tool.name; });
  co_return profiles;
}

}  // namespace pipit::deciding
