// Runs each kernel through ggml beside a plain scalar version, and prints a line for each case:
// its group, its name, and the largest error as a share of the results' typical size.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>

#include "engine/kernels/install.h"
#include "engine/kernels/wanted_rows.h"
#include "graph.h"

namespace pipit::kernels {
namespace {

int threads = 1;

using Values = std::vector<float>;
using Expected = std::vector<double>;

void report(const char* group, const std::string& name, const Values& actual, const Expected& expected) {
  double squares = 1e-60;
  double worst = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    squares += expected[i] * expected[i];
    const double error = std::abs(actual.at(i) - expected[i]);
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  }
  std::printf("%s\t%s\t%g\n", group, name.c_str(), worst / std::sqrt(squares / static_cast<double>(expected.size())));
}

std::string named(std::string name, std::initializer_list<int64_t> sizes) {
  for (const int64_t size : sizes) name += " " + std::to_string(size);
  return name;
}

void check_product(Graph& graph, const std::string& name, ggml_tensor* weights, ggml_tensor* input) {
  ggml_tensor* result = ggml_mul_mat(graph, weights, input);
  graph.compute(result, threads);
  const Values left = values_of(weights);
  const Values right = values_of(input);
  const size_t columns = weights->ne[0];
  const size_t rows = weights->ne[1];
  Expected expected(ggml_nelements(result));
  for (size_t i = 0; i < expected.size(); ++i) {
    for (size_t column = 0; column < columns; ++column) {
      expected[i] += double{left[i % rows * columns + column]} * right[i / rows * columns + column];
    }
  }
  report("product", named(name + " " + ggml_type_name(weights->type), {input->ne[0], result->ne[0], ggml_nrows(input)}),
         values_of(result), expected);
}

void check_shapes(ggml_type type, std::initializer_list<int> token_counts) {
  const int64_t block = std::max<int64_t>(32, ggml_blck_size(type));
  for (const int64_t columns : {block, 3 * block, int64_t{1024}, 2048 + block}) {
    for (const int rows : {7, 32, 69}) {
      Graph graph;
      ggml_tensor* weights = graph.random(type, {columns, rows}, 0.05F);
      for (const int tokens : token_counts) {
        check_product(graph, "random", weights, graph.random(GGML_TYPE_F32, {columns, tokens}));
      }
      check_product(graph, "stacked", weights, graph.random(GGML_TYPE_F32, {columns, 3, 2, 2}));
    }
  }
}

/// Inputs that would overflow a sum, divide by zero or drown the small values if a scale were chosen badly.
void check_extremes(ggml_type type, int tokens) {
  constexpr int kColumns = 2048;
  constexpr int kRows = 8;
  Graph graph;
  const auto check = [&](const char* name, const Values& weights, const Values& input) {
    check_product(graph, name, graph.tensor(type, {kColumns, kRows}, weights),
                  graph.tensor(GGML_TYPE_F32, {kColumns, tokens}, input));
  };
  const auto every = [](int step, float value, Values values) {
    for (size_t i = 0; i < values.size(); i += step) values[i] = value;
    return values;
  };
  const Values weights = graph.noise(kColumns * kRows);
  const Values input = graph.noise(kColumns * tokens);
  const Values zeros(input.size());
  check("all alike", every(1, -3, weights), every(1, 5, input));
  check("one lane", every(1, 3, weights), every(8, 5, zeros));
  check("one column", every(1024, 3, Values(weights.size())), every(1024, 5, zeros));
  check("zero weights", every(1, 0, weights), input);
  check("zero input", weights, zeros);
  check("outlying input", weights, every(1500, 3000, input));
  check("outlying weights", every(1500, 20, weights), input);
  check("tiny input", weights, graph.noise(input.size(), 1e-9F));
  check("huge input", weights, graph.noise(input.size(), 1e9F));
}

void check_products() {
  for (const ggml_type type : {GGML_TYPE_Q8_0, GGML_TYPE_Q4_0, GGML_TYPE_Q4_1, GGML_TYPE_Q5_0, GGML_TYPE_Q5_1,
                               GGML_TYPE_Q4_K, GGML_TYPE_Q5_K, GGML_TYPE_Q6_K, GGML_TYPE_F16}) {
    check_shapes(type, {1, 2, 3, 4, 5, 6, 7, 10, 33});
    for (const int tokens : {1, 3, 17}) check_extremes(type, tokens);
  }
  for (const ggml_type type : {GGML_TYPE_BF16, GGML_TYPE_Q3_K, GGML_TYPE_IQ4_NL}) check_shapes(type, {17});
  for (const int64_t rank : {1, 8, 16}) {
    Graph graph;
    ggml_tensor* weights = graph.random(GGML_TYPE_F16, {rank, 100}, 0.05F);
    for (const int tokens : {1, 33}) check_product(graph, "thin", weights, graph.random(GGML_TYPE_F32, {rank, tokens}));
  }
}

/// The wanted rows must be what they are in the whole product, and the rest minus infinity.
void check_narrowed(ggml_type type, int tokens) {
  constexpr int kRows = 1024;
  // A run of neighbours, and then scattered rows.
  std::vector<int32_t> wanted;
  for (int row = 0; row < kRows; row += row < 301 ? 1 : 3) wanted.push_back(row);
  Graph graph;
  ggml_tensor* weights = graph.random(type, {256, kRows});
  ggml_tensor* result = ggml_mul_mat(graph, weights, graph.random(GGML_TYPE_F32, {256, tokens}));
  graph.compute(result, threads);
  Values expected = values_of(result);
  for (size_t i = 0; i < expected.size(); ++i) {
    if (!std::ranges::contains(wanted, i % kRows)) expected[i] = -INFINITY;
  }
  const WantedRows narrowed(weights, wanted);
  graph.compute(result, threads);
  std::printf("narrowed\t%s\t%d\n", named(ggml_type_name(type), {tokens}).c_str(), values_of(result) != expected);
}

struct Attention {
  int key_size, value_size, heads, key_heads, tokens, keys;
  /// How many keys a token sees, up to its own. 0 means that there is no mask.
  int window;
  float soft_cap = 0;
  int streams = 1;
};

/// Causal, with holes, a bias on some keys, and a second token that sees nothing.
Values mask_for(const Attention& shape) {
  Values mask;
  for (int token = 0; token < shape.tokens; ++token) {
    for (int key = 0; key < shape.keys; ++key) {
      const int age = (shape.keys * 7 / 8 - shape.tokens + token) - key;
      const bool seen = age >= 0 && age < shape.window && key % 11 != 5 && token != 1;
      mask.push_back(seen ? (key % 7 == 3 ? -1.5F : 0) : -INFINITY);
    }
  }
  return mask;
}

void attend(const Attention& shape, const float* query, const float* keys, const float* values, const float* mask,
            Expected& output) {
  Expected total(shape.value_size);
  double weight_sum = 0;
  for (int key = 0; key < shape.keys; ++key) {
    double score = 0;
    for (int i = 0; i < shape.key_size; ++i) score += double{query[i]} * keys[key * shape.key_size + i];
    score /= std::sqrt(shape.key_size);
    if (shape.soft_cap != 0) score = shape.soft_cap * std::tanh(score / shape.soft_cap);
    const double weight = std::exp(score + (shape.window ? mask[key] : 0));
    weight_sum += weight;
    for (int i = 0; i < shape.value_size; ++i) total[i] += weight * values[key * shape.value_size + i];
  }
  for (const double value : total) output.push_back(weight_sum == 0 ? 0 : value / weight_sum);
}

void check_attention(const Attention& shape) {
  Graph graph;
  ggml_tensor* q = graph.random(GGML_TYPE_F32, {shape.key_size, shape.heads, shape.tokens, shape.streams}, 3);
  ggml_tensor* k = graph.random(GGML_TYPE_F16, {shape.key_size, shape.keys, shape.key_heads, shape.streams});
  ggml_tensor* v = graph.random(GGML_TYPE_F16, {shape.value_size, shape.keys, shape.key_heads, shape.streams});
  const Values mask = mask_for(shape);
  ggml_tensor* m = shape.window ? graph.tensor(GGML_TYPE_F16, {shape.keys, shape.tokens}, mask) : nullptr;
  const float scale = 1 / std::sqrt(static_cast<float>(shape.key_size));
  ggml_tensor* result =
      ggml_flash_attn_ext(graph, ggml_permute(graph, q, 0, 2, 1, 3), k, v, m, scale, 0, shape.soft_cap);
  graph.compute(result, threads);

  const Values queries = values_of(q);
  const Values keys = values_of(k);
  const Values values = values_of(v);
  Expected expected;
  for (int row = 0; row < ggml_nrows(q); ++row) {
    const int stream = row / shape.heads / shape.tokens;
    const int first_key = (stream * shape.key_heads + row % shape.heads / (shape.heads / shape.key_heads)) * shape.keys;
    attend(shape, &queries[row * shape.key_size], &keys[first_key * shape.key_size],
           &values[first_key * shape.value_size], &mask[row / shape.heads % shape.tokens * shape.keys], expected);
  }
  report("attention", named("heads", {shape.key_size, shape.heads, shape.tokens, shape.keys, shape.window}),
         values_of(result), expected);
}

void check_attentions() {
  for (const int tokens : {1, 2, 5, 37}) {
    for (const int window : {0, 1, 20, 1000}) {
      check_attention({32, 32, 12, 12, tokens, 43, window});
      check_attention({64, 64, 15, 5, tokens, 256, window});
      check_attention({128, 128, 4, 2, tokens, 131, window, 0, 2});
      check_attention({256, 256, 4, 1, tokens, 200, window, 5});
      check_attention({80, 48, 7, 1, tokens, 65, window});
    }
  }
}

void check_activations() {
  const auto silu = [](double x) { return x / (1 + std::exp(-x)); };
  const auto gelu = [](double x) { return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); };
  for (const float spread : {0.01F, 3.0F, 1000.0F}) {
    Graph graph;
    ggml_tensor* input = graph.random(GGML_TYPE_F32, {136, 5, 3}, spread);
    ggml_tensor* gate = graph.random(GGML_TYPE_F32, {136, 5, 3});
    const auto check = [&](const char* name, ggml_tensor* result, const std::function<double(double)>& function) {
      graph.compute(result, threads);
      const Values inputs = values_of(input);
      Expected expected(inputs.size());
      const Values gates = result->src[1] ? values_of(gate) : Values(inputs.size(), 1);
      for (size_t i = 0; i < inputs.size(); ++i) expected[i] = function(inputs[i]) * gates[i];
      report("rowwise", name, values_of(result), expected);
    };
    check("SwiGLU", ggml_swiglu_split(graph, input, gate), silu);
    check("GeGLU", ggml_geglu_split(graph, input, gate), gelu);
    check("GELU", ggml_gelu(graph, input), gelu);
  }
}

void check_layer_norm() {
  constexpr int kColumns = 384;
  Graph graph;
  Values input = graph.noise(kColumns * 7);
  for (float& value : input) value += 10;
  ggml_tensor* result = ggml_norm(graph, graph.tensor(GGML_TYPE_F32, {kColumns, 7}, input), 1e-3F);
  graph.compute(result, threads);
  Expected expected;
  for (auto row = input.begin(); row != input.end(); row += kColumns) {
    double mean = 0;
    double variance = 0;
    for (int i = 0; i < kColumns; ++i) mean += double{row[i]} / kColumns;
    for (int i = 0; i < kColumns; ++i) variance += (row[i] - mean) * (row[i] - mean) / kColumns;
    for (int i = 0; i < kColumns; ++i) expected.push_back((row[i] - mean) / std::sqrt(variance + 1e-3));
  }
  report("rowwise", "layer norm", values_of(result), expected);
}

/// Every half, and the floats around the midpoint between it and the next, must be stored as ggml stores them.
void check_halves() {
  constexpr int kRows = 1 << 16;
  Values input;
  for (int half = 0; half < kRows; ++half) {
    const float value = ggml_fp16_to_fp32(half);
    const float middle = (value + ggml_fp16_to_fp32(half + 1)) / 2;
    input.insert(input.end(), {value, middle, std::nextafter(middle, 0.0F), std::nextafter(middle, 2 * middle),
                               value * 1e-6F, value * 1e6F, value * 1.0003F, value * 1.0002F});
  }
  Graph graph;
  ggml_tensor* floats = graph.tensor(GGML_TYPE_F32, {8, kRows}, input);
  ggml_tensor* places = ggml_new_tensor_1d(graph, GGML_TYPE_I64, kRows);
  for (int row = 0; row < kRows; ++row) static_cast<int64_t*>(places->data)[row] = row ^ 5;
  const auto check = [&](const char* name, ggml_tensor* result, size_t moved) {
    graph.compute(result, threads);
    int wrong = 0;
    for (size_t i = 0; i < input.size(); ++i) {
      wrong += static_cast<ggml_fp16_t*>(result->data)[i ^ moved] != ggml_fp32_to_fp16(input[i]);
    }
    std::printf("halves\t%s\t%d\n", name, wrong);
  };
  check("cast", ggml_cast(graph, floats, GGML_TYPE_F16), 0);
  check("set rows", ggml_set_rows(graph, ggml_new_tensor_2d(graph, GGML_TYPE_F16, 8, kRows), floats, places), 5 * 8);
}

/// As a model with no cache prepares its keys.
void check_padding() {
  Graph graph;
  ggml_tensor* keys = graph.random(GGML_TYPE_F32, {32, 3, 10});
  ggml_tensor* padded = ggml_pad(graph, keys, 0, 0, 6, 0);
  ggml_tensor* result = ggml_cast(graph, ggml_permute(graph, padded, 0, 2, 1, 3), GGML_TYPE_F16);
  for (ggml_tensor* tensor : {padded, result}) std::memset(tensor->data, 0xFF, ggml_nbytes(tensor));
  graph.compute(result, threads);
  Values expected = values_of(keys);
  expected.resize(ggml_nelements(padded));
  int wrong = values_of(padded) != expected;
  for (int i = 0; i < ggml_nelements(result); ++i) {
    const float value = expected[i % 32 + i / 32 % 16 * 96 + i / 512 * 32];
    wrong += static_cast<ggml_fp16_t*>(result->data)[i] != ggml_fp32_to_fp16(value);
  }
  std::printf("halves\tpadding\t%d\n", wrong);
}

}  // namespace
}  // namespace pipit::kernels

int main(int count, char** arguments) {
  using namespace pipit::kernels;
  if (count > 1) threads = std::stoi(arguments[1]);
  ggml_cpu_init();
  install();
  check_products();
  for (const ggml_type type : {GGML_TYPE_Q8_0, GGML_TYPE_Q6_K, GGML_TYPE_F16}) {
    for (const int tokens : {1, 2, 9}) check_narrowed(type, tokens);
  }
  check_attentions();
  check_activations();
  check_layer_norm();
  check_halves();
  check_padding();
}
