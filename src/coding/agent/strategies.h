#pragma once

#include <span>

#include "coding/agent/lead.h"

namespace pipit::coding {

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
