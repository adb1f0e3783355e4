// Writes small models with random weights and runs each through llama.cpp: on ggml's kernels with the weights as
// plain floats, on ggml's kernels as they are stored, then on ours. It prints a line for each model:
// its name, and how far ggml's logits and ours are from the plain ones, as a share of their typical size.
#include <cstdio>
#include <string>

#include "engine/kernels/install.h"
#include "ggml-cpp.h"
#include "graph.h"
#include "llama-cpp.h"

namespace pipit::kernels {
namespace {

constexpr int kVocabulary = 301;
constexpr int kLayers = 6;
constexpr int kHiddenWidth = 512;

struct Shape {
  std::string architecture;
  ggml_type type;
  int width, heads, key_heads, head_size;

  bool is_gemma() const { return architecture.starts_with("gemma"); }
  std::string name() const { return architecture + "-" + ggml_type_name(type); }
};

gguf_context_ptr metadata(const Shape& shape) {
  gguf_context_ptr file(gguf_init_empty());
  gguf_set_val_str(file.get(), "general.architecture", shape.architecture.c_str());
  gguf_set_val_str(file.get(), "tokenizer.ggml.model", "none");
  const auto set = [&](const char* key, int value) {
    gguf_set_val_u32(file.get(), (shape.architecture + key).c_str(), value);
  };
  set(".vocab_size", kVocabulary);
  set(".context_length", 512);
  set(".block_count", kLayers);
  set(".embedding_length", shape.width);
  set(".feed_forward_length", kHiddenWidth);
  set(".attention.head_count", shape.heads);
  set(".attention.head_count_kv", shape.key_heads);
  set(".attention.key_length", shape.head_size);
  set(".attention.value_length", shape.head_size);
  if (shape.is_gemma()) set(".attention.sliding_window", 24);
  gguf_set_val_f32(file.get(), (shape.architecture + ".attention.layer_norm_rms_epsilon").c_str(), 1e-6F);
  return file;
}

void write_model(const Shape& shape, bool as_floats, const std::string& path) {
  Graph graph(128);
  const gguf_context_ptr file = metadata(shape);
  const auto add = [&](const std::string& name, ggml_tensor* tensor) {
    gguf_add_tensor(file.get(), ggml_set_name(tensor, (name + ".weight").c_str()));
  };
  const auto matrix = [&](const std::string& name, int columns, int rows) {
    ggml_tensor* stored = graph.random(shape.type, {columns, rows}, 1 / std::sqrt(static_cast<float>(columns)));
    add(name, as_floats ? graph.tensor(GGML_TYPE_F32, {columns, rows}, values_of(stored)) : stored);
  };
  const auto norm = [&](const std::string& name, int size) {
    add(name, graph.tensor(GGML_TYPE_F32, {size}, std::vector<float>(size, 1)));
  };
  matrix("token_embd", shape.width, kVocabulary);
  norm("output_norm", shape.width);
  for (int layer = 0; layer < kLayers; ++layer) {
    const std::string block = "blk." + std::to_string(layer) + ".";
    matrix(block + "attn_q", shape.width, shape.heads * shape.head_size);
    matrix(block + "attn_k", shape.width, shape.key_heads * shape.head_size);
    matrix(block + "attn_v", shape.width, shape.key_heads * shape.head_size);
    matrix(block + "attn_output", shape.heads * shape.head_size, shape.width);
    matrix(block + "ffn_gate", shape.width, kHiddenWidth);
    matrix(block + "ffn_up", shape.width, kHiddenWidth);
    matrix(block + "ffn_down", kHiddenWidth, shape.width);
    for (const char* name : {"attn_norm", "ffn_norm"}) norm(block + name, shape.width);
    if (shape.architecture.ends_with("3")) {
      for (const char* name : {"attn_q_norm", "attn_k_norm"}) norm(block + name, shape.head_size);
    }
    if (shape.is_gemma()) {
      for (const char* name : {"post_attention_norm", "post_ffw_norm"}) norm(block + name, shape.width);
    }
  }
  GGML_ASSERT(gguf_write_to_file(file.get(), path.c_str(), false));
}

/// The logits after each batch of a prompt, a draft and single tokens.
std::vector<float> logits_of(const std::string& path, llama_flash_attn_type attention) {
  const llama_model_ptr model(llama_model_load_from_file(path.c_str(), llama_model_default_params()));
  GGML_ASSERT(model);
  llama_context_params parameters = llama_context_default_params();
  parameters.n_threads = parameters.n_threads_batch = 1;
  parameters.flash_attn_type = attention;
  const llama_context_ptr context(llama_init_from_model(model.get(), parameters));
  std::vector<float> logits;
  int position = 0;
  for (const int count : {67, 5, 1, 1}) {
    std::vector<llama_token> tokens(count);
    for (llama_token& token : tokens) token = ++position * 37 % kVocabulary;
    GGML_ASSERT(llama_decode(context.get(), llama_batch_get_one(tokens.data(), count)) == 0);
    const float* last = llama_get_logits_ith(context.get(), -1);
    logits.insert(logits.end(), last, last + kVocabulary);
  }
  return logits;
}

double distance(const std::vector<float>& actual, const std::vector<float>& expected) {
  double errors = 0;
  double sizes = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    errors += std::pow(actual[i] - expected[i], 2);
    sizes += std::pow(expected[i], 2);
  }
  return std::sqrt(errors / sizes);
}

void compare(const std::vector<Shape>& shapes) {
  std::vector<std::vector<float>> plain;
  std::vector<double> stock;
  for (const Shape& shape : shapes) {
    write_model(shape, true, "plain");
    write_model(shape, false, shape.name());
    plain.push_back(logits_of("plain", LLAMA_FLASH_ATTN_TYPE_DISABLED));
    stock.push_back(distance(logits_of(shape.name(), LLAMA_FLASH_ATTN_TYPE_ENABLED), plain.back()));
  }
  install();
  for (size_t i = 0; i < shapes.size(); ++i) {
    const double ours = distance(logits_of(shapes[i].name(), LLAMA_FLASH_ATTN_TYPE_ENABLED), plain[i]);
    std::printf("%s\t%g\t%g\n", shapes[i].name().c_str(), stock[i], ours);
  }
}

}  // namespace
}  // namespace pipit::kernels

int main() {
  llama_log_set([](ggml_log_level level, const char* text,
                   void* /*user*/) { std::fputs(level == GGML_LOG_LEVEL_ERROR ? text : "", stderr); },
                nullptr);
  llama_backend_init();
  pipit::kernels::compare({{"qwen3", GGML_TYPE_Q4_K, 256, 4, 2, 128},
                           {"gemma3", GGML_TYPE_Q8_0, 160, 4, 1, 256},
                           {"gemma2", GGML_TYPE_Q6_K, 256, 2, 1, 256},
                           {"llama", GGML_TYPE_Q5_0, 192, 3, 1, 64}});
}
