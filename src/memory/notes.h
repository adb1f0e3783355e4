#pragma once

#include "base/host.h"
#include "memory/memory.h"

namespace pipit::memory {

/// Has a memory note what it must know of some requests to learn from them or read them, for as long as this lives.
class Notes {
 public:
  Notes(Host& host, Memory& memory) : host_(host), memory_(memory) {}
  Notes(const Notes&) = delete;
  ~Notes() { memory_.drop_notes(); }

  /// Its values, and its token vectors if the host holds any.
  Task<> take(const Entry& request);

 private:
  Host& host_;
  Memory& memory_;
};

/// Fails with "invalid-example" when the host cannot read the example's time or zone.
Task<> check_clock(Host& host, const Entry& example);

/// The numbers of a `Float32Array`.
std::vector<float> floats_in(std::string_view bytes);

}  // namespace pipit::memory
