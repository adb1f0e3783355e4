#pragma once

#include "deciding/binding.h"

namespace pipit::deciding {

/// What was said and is not in the call.
struct Leftovers {
  /// A time, number, exception, condition or item of a list. A change that leaves one out is not what was asked.
  Span decisive;
  /// A moment whose day is used, and whose time is not.
  Span half_used;
  /// The thing that the call accounts for least.
  Span thing;
  /// Every mention that the call does not account for.
  std::vector<Span> all;
};

/// Finds what the binding leaves out, and adds that to the call's evidence.
Task<Leftovers> find_leftovers(Sources& sources, const Hearing& hearing, const Proposals& proposals,
                               const Binding& binding, Evidence& evidence);

}  // namespace pipit::deciding
