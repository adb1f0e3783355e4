#pragma once

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace pipit {

/// Each fuzzer defines this, and entry.cpp gives it to libFuzzer.
void fuzz(std::string_view input);

/// Stops the fuzzer, which then saves the input.
inline void require(bool holds, const char* rule) {
  if (holds) return;
  std::fprintf(stderr, "Broken rule: %s\n", rule);
  std::abort();
}

}  // namespace pipit
