#include "deciding/catalog.h"

#include <algorithm>

#include "deciding/labels.h"

namespace pipit::deciding {

Catalog::Catalog(Tools tools) {
  for (const Tool& tool : tools) profiles_.emplace(tool.name, Profile(tool));
}

bool Catalog::takes_moments() const {
  return std::ranges::any_of(profiles_, [](const auto& entry) { return entry.second.takes(Parameter::Type::moment); });
}

Task<> Catalog::describe(Sources& sources, std::span<Profile> profiles) {
  if (sources.reader.empty()) co_return {};
  const auto key_of = [&](const Profile& profile) { return std::pair(sources.reader, profile.tool.name); };
  std::vector<const Profile*> unread;
  std::vector<std::string> meanings;
  for (const Profile& profile : profiles) {
    if (descriptions_.contains(key_of(profile))) continue;
    unread.push_back(&profile);
    meanings.push_back(profile.meaning);
  }
  const Json labels = unread.empty() ? Json() : co_await sources.read(std::move(meanings));
  for (size_t i = 0; i < labels.size(); ++i) descriptions_[key_of(*unread[i])] = description_of(labels[i]);
  for (Profile& profile : profiles) {
    profile.described = descriptions_[key_of(profile)];
    if (!profile.described || profile.tool.read_only || profile.tool.needs_approval) continue;
    profile.changes = 1 - profile.described->effects[Effect::read];
  }
  co_return {};
}

}  // namespace pipit::deciding
