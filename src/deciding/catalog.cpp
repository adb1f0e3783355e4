#include "deciding/catalog.h"

#include <algorithm>

#include "deciding/labels.h"

namespace pipit::deciding {
namespace {

/// A tool that must be given one of two directions raises and lowers, whatever its description says.
Task<Description> with_directions(Sources& sources, const Profile& profile, Description described) {
  for (const Parameter& parameter : profile.parameters) {
    if (parameter.type != Parameter::Type::choice || !parameter.is_required || parameter.options->size() != 2) continue;
    std::vector<Effects> sides;
    for (const Option& option : *parameter.options) {
      sides.push_back((co_await read_description(sources, option.label)).value_or(Description()).effects);
    }
    const float opposed = std::max(std::min(sides[0][Effect::up], sides[1][Effect::down]),
                                   std::min(sides[0][Effect::down], sides[1][Effect::up]));
    for (const Effect way : {Effect::up, Effect::down}) {
      described.effects.of[static_cast<size_t>(way)] = std::max(described.effects[way], opposed);
    }
  }
  co_return described;
}

}  // namespace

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
  for (size_t i = 0; i < labels.size(); ++i) {
    std::optional<Description> described = description_of(labels[i]);
    if (described) described = co_await with_directions(sources, *unread[i], *described);
    descriptions_[key_of(*unread[i])] = described;
  }
  for (Profile& profile : profiles) {
    profile.described = descriptions_[key_of(profile)];
    if (!profile.described || profile.tool.read_only || profile.tool.needs_approval) continue;
    profile.changes = 1 - profile.described->effects[Effect::read];
  }
  co_return {};
}

}  // namespace pipit::deciding
