// Times one kernel, for tuning. It prints billions of multiplications a second, from one of the fastest of many runs.
//   [stock] product TYPE COLUMNS ROWS MATRICES TOKENS...   (enough matrices overflow the cache, as a model does)
//   [stock] attention HEAD_SIZE HEADS KEY_HEADS KEYS TOKENS...
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>

#include "../../tests/kernels/graph.h"
#include "engine/kernels/install.h"
#include "ggml-impl.h"

namespace pipit::kernels {
namespace {

void report(ggml_cgraph* nodes, const std::string& tokens, double multiplications) {
  using Clock = std::chrono::steady_clock;
  ggml_cplan plan = ggml_graph_plan(nodes, 1, nullptr);
  std::vector<uint8_t> scratch(plan.work_size);
  plan.work_data = scratch.data();
  const int count = ggml_graph_n_nodes(nodes);
  std::vector<double> seconds;
  const auto end = Clock::now() + std::chrono::milliseconds(150);
  for (int pass = 0; pass < 2 || Clock::now() < end; ++pass) {
    for (int node = 0; node < count; ++node) {
      ggml_cgraph one = ggml_graph_view(nodes, node, node + 1);
      const auto start = Clock::now();
      ggml_graph_compute(&one, &plan);
      seconds.push_back(std::chrono::duration<double>(Clock::now() - start).count());
    }
  }
  std::ranges::sort(seconds);
  std::printf("%s: %.1f  ", tokens.c_str(), multiplications / seconds[seconds.size() / 20] / 1e9);
}

ggml_type type_named(const std::string& name) {
  for (int type = 0; type < GGML_TYPE_COUNT; ++type) {
    const char* known = ggml_type_name(static_cast<ggml_type>(type));
    if (known && name == known) return static_cast<ggml_type>(type);
  }
  GGML_ABORT("ggml has no type named %s", name.c_str());
}

void time_product(const std::vector<std::string>& words) {
  const int columns = std::stoi(words.at(2));
  const int rows = std::stoi(words.at(3));
  Graph graph(1024);
  const ggml_tensor* sample = graph.random(type_named(words.at(1)), {columns, 16}, 0.05F);
  std::vector<ggml_tensor*> matrices(std::stoi(words.at(4)));
  for (ggml_tensor*& matrix : matrices) {
    matrix = ggml_new_tensor_2d(graph, sample->type, columns, rows);
    for (int row = 0; row < rows; ++row) {
      std::memcpy(static_cast<char*>(matrix->data) + row * matrix->nb[1],
                  static_cast<char*>(sample->data) + row % 16 * sample->nb[1], sample->nb[1]);
    }
  }
  for (size_t i = 5; i < words.size(); ++i) {
    ggml_tensor* input = graph.random(GGML_TYPE_F32, {columns, std::stoi(words[i])});
    ggml_cgraph* nodes = ggml_new_graph(graph);
    for (ggml_tensor* matrix : matrices) ggml_build_forward_expand(nodes, ggml_mul_mat(graph, matrix, input));
    report(nodes, words[i], static_cast<double>(ggml_nelements(input) * rows));
  }
}

void time_attention(const std::vector<std::string>& words) {
  const int size = std::stoi(words.at(1));
  const int keys = std::stoi(words.at(4));
  Graph graph(256);
  const auto cache = [&] {
    ggml_tensor* tensor = graph.random(GGML_TYPE_F16, {size, keys, std::stoi(words.at(3))});
    // In llama.cpp's cache, the heads of a key lie together.
    tensor->nb[2] = tensor->nb[1];
    tensor->nb[1] *= tensor->ne[2];
    return tensor;
  };
  ggml_tensor* k = cache();
  ggml_tensor* v = cache();
  for (size_t i = 5; i < words.size(); ++i) {
    const int tokens = std::stoi(words[i]);
    ggml_tensor* q = graph.random(GGML_TYPE_F32, {size, tokens, std::stoi(words.at(2))});
    ggml_tensor* mask = graph.tensor(GGML_TYPE_F16, {keys, tokens}, std::vector<float>(keys * tokens));
    ggml_cgraph* nodes = ggml_new_graph(graph);
    ggml_build_forward_expand(nodes, ggml_flash_attn_ext(graph, q, k, v, mask, 0.1F, 0, 0));
    report(nodes, words[i], 2 * static_cast<double>(ggml_nelements(q) * keys));
  }
}

}  // namespace
}  // namespace pipit::kernels

int main(int count, char** arguments) {
  using namespace pipit::kernels;
  std::vector<std::string> words(arguments + 1, arguments + count);
  ggml_cpu_init();
  if (words.at(0) == "stock") {
    words.erase(words.begin());
  } else {
    install();
  }
  (words.at(0) == "attention" ? time_attention : time_product)(words);
  std::puts("");
}
