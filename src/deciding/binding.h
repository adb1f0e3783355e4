#pragma once

#include "deciding/proposal.h"

namespace pipit::deciding {

/// No request makes more calls than this.
inline constexpr size_t kMostCalls = 32;

/// Which proposals are taken.
struct Binding {
  /// How it differs from the likeliest: by taking what the model wrote, or one proposal more or fewer.
  enum class Variation { none, written, more, fewer };

  std::vector<const Proposal*> of(const Parameter& parameter) const;

  /// In the order that they were said. A parameter with several is a list, or makes one call for each.
  std::vector<const Proposal*> taken;
  /// Those that the user has ruled out or replaced.
  std::vector<const Proposal*> withdrawn;
  /// Set when "all" or "both" stands for these options of `every`.
  const Parameter* every = nullptr;
  std::vector<const Option*> members;
  Variation variation = Variation::none;
};

/// Takes the likeliest proposals, so that no words fill two parameters.
Binding bind_proposals(const Hearing& hearing, const Proposals& proposals);

/// The next likeliest bindings. Each value was weighed by itself, and only a whole call shows what it leaves unsaid.
std::vector<Binding> vary_binding(const Hearing& hearing, const Proposals& proposals, const Binding& likeliest);

/// The arguments of each call that the binding makes.
std::vector<Json> spell_out(const Hearing& hearing, const Binding& binding);

}  // namespace pipit::deciding
