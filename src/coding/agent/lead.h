#pragma once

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

/// A line that differs by more is another line, and no correction of this one.
inline constexpr double kNearMiss = 0.5;

inline const SyntaxTree& tree_of(const Lead& lead) { return *lead.suspect.file->tree; }

/// Each round of samples has less to add than the last.
inline double fading(const Lead& lead, double promise) { return promise / (1 + lead.round * lead.round); }

/// A small model copies a bug that it is shown. The test comes first, since every suspect's prompt then starts alike.
std::string prompt_without_code(const Lead& lead, size_t context_bytes);
std::string prompt_with_code(const Lead& lead);

/// The suspect's code up to an offset, after its comment, or for a later stretch after its first line.
std::string code_before(const Lead& lead, size_t offset);

Candidate on_lines(const Lead& lead, Chunk lines, std::string text, double chance);

}  // namespace pipit::coding
