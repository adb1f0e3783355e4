#include "engine/fresh_memory.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "ggml-backend.h"

namespace pipit::engine {
namespace {

/// The allocator keeps its own records at the old end of the heap.
constexpr uintptr_t kMargin = 4096;

bool trusting = false;
/// The newest allocation, and where the heap ended before it. Emscripten's heap never shrinks.
void* newest = nullptr;
uintptr_t fresh_from = 0;

}  // namespace

TrustFreshMemory::TrustFreshMemory() {
  trusting = true;
  newest = nullptr;
}

TrustFreshMemory::~TrustFreshMemory() { trusting = false; }

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's --wrap sets these names.
extern "C" {

void* __real_ggml_aligned_malloc(size_t size);
void __real_ggml_backend_buffer_clear(ggml_backend_buffer_t buffer, uint8_t value);

void* __wrap_ggml_aligned_malloc(size_t size) {
  fresh_from = reinterpret_cast<uintptr_t>(sbrk(0)) + kMargin;
  return newest = __real_ggml_aligned_malloc(size);
}

void __wrap_ggml_backend_buffer_clear(ggml_backend_buffer_t buffer, uint8_t value) {
  const bool is_newest = trusting && newest != nullptr && ggml_backend_buffer_get_base(buffer) == newest;
  if (!is_newest || value != 0) return __real_ggml_backend_buffer_clear(buffer, value);
  const auto start = reinterpret_cast<uintptr_t>(newest);
  std::memset(newest, 0, std::min<size_t>(ggml_backend_buffer_get_size(buffer), std::max(fresh_from, start) - start));
  newest = nullptr;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace pipit::engine
