#pragma once

#include "deciding/model_proposer.h"
#include "deciding/sources.h"

namespace pipit::deciding {

/// A tool that a request may be for.
struct Candidate {
  const Profile* profile;
  Evidence evidence;
  double probability = 0;
};

/// The places of the tools whose descriptions and examples fit a text, the best first. It is cheap, and rough.
Task<std::vector<size_t>> order_by_fit(Sources& sources, std::string text, Tools tools);

/// Weighs the tools of `profiles` for a request, the likeliest first. `tools` is all of them. `model` may be null.
Task<std::vector<Candidate>> rank_tools(Sources& sources, ModelProposer* model, const Request& request,
                                        std::span<const Profile> profiles, Tools tools);

}  // namespace pipit::deciding
