#pragma once

#include <span>

#include "coding/agent/steering.h"
#include "coding/suspects.h"

namespace pipit::coding {

/// What a strategy has to go on.
struct Lead {
  Steering& steering;
  const Focus& focus;
  const Suspect& suspect;
  /// What the tests printed about the first failure.
  const std::string& failure;
  /// No likelier suspect is in the same file.
  bool leads_file;
  /// How often the strategy has been put to this suspect before.
  int round;
};

/// Text in place of some bytes of the suspect's file.
struct Candidate {
  size_t start;
  size_t end;
  std::string text;
  /// That it cures the failure, if the suspect is the culprit. It serves only to order the tries.
  double chance;
};

using Candidates = std::vector<Candidate>;

struct Strategy {
  std::string_view name;
  /// The chance that its best candidate is likely to have, less for what it costs to find. Zero when it does not apply.
  double (*promise)(const Lead& lead);
  Task<Candidates> (*propose)(Lead lead);
  /// It adds what a change has left missing. The others could win the tests back by undoing what the task asked for.
  bool completes_change;
};

std::span<const Strategy> strategies();

}  // namespace pipit::coding
