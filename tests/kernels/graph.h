#pragma once

#include <cmath>
#include <cstring>
#include <random>
#include <vector>

#include "ggml-cpu.h"
#include "ggml.h"

namespace pipit::kernels {

/// Owns the tensors of one small computation.
class Graph {
 public:
  explicit Graph(size_t megabytes = 64) : context_(ggml_init({.mem_size = megabytes << 20})) {}
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph() { ggml_free(context_); }

  operator ggml_context*() const { return context_; }

  /// Seeded, bell-shaped values.
  std::vector<float> noise(size_t count, float spread = 1) {
    std::normal_distribution<float> normal(0, spread);
    std::vector<float> values(count);
    for (float& value : values) value = normal(random_);
    return values;
  }

  ggml_tensor* tensor(ggml_type type, const std::vector<int64_t>& shape, const std::vector<float>& values) {
    ggml_tensor* made = ggml_new_tensor(context_, type, static_cast<int>(shape.size()), shape.data());
    ggml_quantize_chunk(type, values.data(), made->data, 0, ggml_nrows(made), shape[0], nullptr);
    return made;
  }

  ggml_tensor* random(ggml_type type, const std::vector<int64_t>& shape, float spread = 1) {
    size_t count = 1;
    for (const int64_t size : shape) count *= size;
    return tensor(type, shape, noise(count, spread));
  }

  void compute(ggml_tensor* result, int threads) {
    ggml_cgraph* graph = ggml_new_graph(context_);
    ggml_build_forward_expand(graph, result);
    ggml_cplan plan = ggml_graph_plan(graph, threads, nullptr);
    // Scratch memory holds NaNs, so a kernel that reads what it has not written gives itself away.
    std::vector<uint8_t> scratch(plan.work_size, 0xFF);
    plan.work_data = scratch.data();
    ggml_graph_compute(graph, &plan);
  }

 private:
  ggml_context* context_;
  std::mt19937 random_{1};
};

/// A contiguous tensor's values, read by ggml's scalar code.
inline std::vector<float> values_of(const ggml_tensor* tensor) {
  std::vector<float> values(ggml_nelements(tensor));
  if (tensor->type == GGML_TYPE_F32) {
    std::memcpy(values.data(), tensor->data, ggml_nbytes(tensor));
  } else {
    ggml_get_type_traits(tensor->type)->to_float(tensor->data, values.data(), ggml_nelements(tensor));
  }
  return values;
}

}  // namespace pipit::kernels
