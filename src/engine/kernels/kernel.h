#pragma once

#include <cstddef>
#include <cstdint>

#include "ggml-cpu-impl.h"
#include "ggml.h"

namespace pipit::kernels {

/// Our version of one ggml operation. Whatever it does not accept is left to ggml.
struct Kernel {
  bool (*accepts)(const ggml_tensor& op);
  /// The scratch memory that `run` needs for all its threads together.
  size_t (*scratch_bytes)(const ggml_tensor& op, int threads);
  /// Every thread calls this, and does its share.
  void (*run)(const ggml_compute_params& thread, ggml_tensor& op);
};

extern const Kernel kProduct;
extern const Kernel kThinProduct;
extern const Kernel kAttention;
extern const Kernel kGelu;
extern const Kernel kGate;
extern const Kernel kLayerNorm;
extern const Kernel kPad;
extern const Kernel kCast;
extern const Kernel kSetRows;

/// The product in relaxed/. It is null unless that is linked, and suits this processor.
const Kernel* byte_product();

constexpr size_t kCacheLine = 64;

constexpr int divide_up(int count, int size) { return (count + size - 1) / size; }
constexpr int round_up(int count, int size) { return divide_up(count, size) * size; }

/// The row of a tensor with these indices.
template <class T>
T* row_of(const ggml_tensor& tensor, size_t i1, size_t i2 = 0, size_t i3 = 0) {
  return reinterpret_cast<T*>(static_cast<char*>(tensor.data) + i1 * tensor.nb[1] + i2 * tensor.nb[2] +
                              i3 * tensor.nb[3]);
}

/// Hands out arrays from scratch memory, each on cache lines of its own. Without memory, it only counts.
class Scratch {
 public:
  explicit Scratch(void* memory = nullptr) : memory_(static_cast<char*>(memory)) {}

  template <class T>
  T* take(size_t count) {
    used_ += memory_ ? -reinterpret_cast<uintptr_t>(memory_ + used_) % kCacheLine : kCacheLine;
    T* array = memory_ ? reinterpret_cast<T*>(memory_ + used_) : nullptr;
    used_ += count * sizeof(T);
    return array;
  }

  size_t used() const { return used_; }

 private:
  char* memory_;
  size_t used_ = 0;
};

/// Calls `work(task)` once for each task, on whichever thread is free: cores differ in speed.
/// No thread starts before all have arrived, so what they wrote earlier can be read.
template <class Work>
void share_tasks(const ggml_compute_params& thread, int tasks, Work work) {
  if (thread.ith == 0) ggml_threadpool_chunk_set(thread.threadpool, thread.nth);
  ggml_barrier(thread.threadpool);
  for (int task = thread.ith; task < tasks; task = ggml_threadpool_chunk_add(thread.threadpool, 1)) work(task);
}

}  // namespace pipit::kernels
