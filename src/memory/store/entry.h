#pragma once

#include <string>

namespace pipit::memory {

/// An example as it is stored.
struct Entry {
  /// Empty once the example is removed.
  std::string prompt;
  /// Empty for a request that should get no call.
  std::string tool;
  /// A JSON object as text, which takes a fraction of the memory of a parsed one.
  std::string args;
  /// It comes from a run, and nobody has vouched for it.
  bool learned = false;
  /// When it was said, as they were given, or nothing.
  std::string now;
  std::string time_zone;
  /// For a correction: the call of the seed that it overrules, as `{"tool", "args"}` in JSON. Otherwise nothing.
  std::string corrects;
};

}  // namespace pipit::memory
