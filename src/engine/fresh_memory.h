#pragma once

namespace pipit::engine {

/// While one exists, ggml does not clear the part of its newest buffer that the heap grew for, which is zero already.
/// A KV cache then takes real memory only as it fills, and loading does not wait for all its pages to be touched.
class TrustFreshMemory {
 public:
  TrustFreshMemory();
  TrustFreshMemory(const TrustFreshMemory&) = delete;
  ~TrustFreshMemory();
};

}  // namespace pipit::engine
