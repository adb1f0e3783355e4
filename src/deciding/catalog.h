#pragma once

#include <map>

#include "deciding/sources.h"

namespace pipit::deciding {

/// The profiles of an agent's tools. It outlives a run, so each schema and each description is read once.
class Catalog {
 public:
  explicit Catalog(Tools tools);

  /// It has neither the reader's labels nor records.
  const Profile& of(const Tool& tool) const { return profiles_.at(tool.name); }
  bool takes_moments() const;
  /// Gives each of these profiles what the run's reader makes of its description.
  Task<> describe(Sources& sources, std::span<Profile> profiles);

 private:
  std::map<std::string, Profile> profiles_;
  /// By the embedder's id and the tool's name.
  std::map<std::pair<std::string, std::string>, std::optional<Description>> descriptions_;
};

}  // namespace pipit::deciding
