#pragma once

#include <cstdio>
#include <cstdlib>

namespace pipit {

/// Stops the fuzzer, which then saves the input.
inline void require(bool holds, const char* rule) {
  if (holds) return;
  std::fprintf(stderr, "Broken rule: %s\n", rule);
  std::abort();
}

}  // namespace pipit
