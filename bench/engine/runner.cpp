// llama.cpp and nothing else, built with and without our kernels, and natively. It prints JSON.
//   speed MODEL TEXT PROMPT_TOKENS NEW_TOKENS FLASH_ATTENTION CACHE_TYPE
//   perplexity MODEL TEXT TOKENS
//   prefix MODEL TEXT TOKENS     the bytes of the text that its first tokens cover
//   quantise MODEL OUTPUT FILE_TYPE
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "llama-cpp.h"

#ifdef PIPIT_KERNELS
#include "engine/kernels/install.h"
#endif

namespace {

using Words = std::vector<std::string>;

struct Work {
  llama_model_ptr model;
  const llama_vocab* vocabulary;
  std::vector<llama_token> tokens;
};

Work load(const Words& words) {
  llama_model_params parameters = llama_model_default_params();
  parameters.load_mode = LLAMA_LOAD_MODE_NONE;
  parameters.vocab_only = words[0] == "prefix";
  Work work{llama_model_ptr(llama_model_load_from_file(words.at(1).c_str(), parameters))};
  GGML_ASSERT(work.model);
  work.vocabulary = llama_model_get_vocab(work.model.get());
  const std::string& text = words.at(2);
  const int size = static_cast<int>(text.size());
  const int wanted = std::stoi(words.at(3));
  work.tokens.resize(size + 2);
  GGML_ASSERT(llama_tokenize(work.vocabulary, text.data(), size, work.tokens.data(), size + 2, true, false) >= wanted);
  work.tokens.resize(wanted);
  return work;
}

llama_context_params one_thread(size_t tokens) {
  llama_context_params parameters = llama_context_default_params();
  parameters.n_ctx = parameters.n_batch = std::max<size_t>(tokens, 512);
  parameters.n_threads = parameters.n_threads_batch = 1;
  return parameters;
}

std::span<const float> logits_of(const Work& work, llama_context* context, int index) {
  return {llama_get_logits_ith(context, index), static_cast<size_t>(llama_vocab_n_tokens(work.vocabulary))};
}

void speed(const Words& words) {
  static const std::map<std::string, ggml_type> kCacheTypes{
      {"f32", GGML_TYPE_F32}, {"f16", GGML_TYPE_F16}, {"q8_0", GGML_TYPE_Q8_0}};
  Work work = load(words);
  const int new_tokens = std::stoi(words.at(4));
  llama_context_params parameters = one_thread(work.tokens.size() + new_tokens);
  parameters.flash_attn_type = words.at(5) == "true" ? LLAMA_FLASH_ATTN_TYPE_ENABLED : LLAMA_FLASH_ATTN_TYPE_DISABLED;
  parameters.type_k = parameters.type_v = kCacheTypes.at(words.at(6));
  const llama_context_ptr context(llama_init_from_model(work.model.get(), parameters));
  const auto next_after = [&](llama_token* tokens, size_t count) {
    GGML_ASSERT(llama_decode(context.get(), llama_batch_get_one(tokens, static_cast<int>(count))) == 0);
    const auto logits = logits_of(work, context.get(), -1);
    return static_cast<llama_token>(std::ranges::max_element(logits) - logits.begin());
  };

  // The runtime optimises a function only after it has run for a while.
  llama_token token = next_after(work.tokens.data(), std::min<size_t>(16, work.tokens.size()));
  for (int i = 0; i < 2; ++i) token = next_after(&token, 1);
  llama_memory_clear(llama_get_memory(context.get()), true);

  const int64_t start = llama_time_us();
  token = next_after(work.tokens.data(), work.tokens.size());
  const int64_t middle = llama_time_us();
  // The first new token came with the prompt.
  for (int i = 1; i < new_tokens; ++i) token = next_after(&token, 1);
  std::printf("{\"prefillMs\":%f,\"decodeMs\":%f}\n", static_cast<double>(middle - start) / 1000,
              static_cast<double>(llama_time_us() - middle) / 1000);
}

void perplexity(const Words& words) {
  Work work = load(words);
  const int count = static_cast<int>(work.tokens.size()) - 1;
  const llama_context_ptr context(llama_init_from_model(work.model.get(), one_thread(count)));
  std::vector<int8_t> wanted(count, 1);
  llama_batch batch = llama_batch_get_one(work.tokens.data(), count);
  batch.logits = wanted.data();
  GGML_ASSERT(llama_decode(context.get(), batch) == 0);
  double surprise = 0;
  for (int i = 0; i < count; ++i) {
    const auto logits = logits_of(work, context.get(), i);
    double odds = 0;
    for (const float logit : logits) odds += std::exp(double{logit} - logits[work.tokens[i + 1]]);
    surprise += std::log(odds);
  }
  std::printf("%f\n", std::exp(surprise / count));
}

void prefix(const Words& words) {
  const Work work = load(words);
  std::string text(words[2].size(), ' ');
  std::printf("%d\n", llama_detokenize(work.vocabulary, work.tokens.data(), static_cast<int>(work.tokens.size()),
                                       text.data(), static_cast<int>(text.size()), true, false));
}

void quantise(const Words& words) {
  static const std::map<std::string, llama_ftype> kFileTypes{{"Q4_0", LLAMA_FTYPE_MOSTLY_Q4_0},
                                                             {"Q4_K_M", LLAMA_FTYPE_MOSTLY_Q4_K_M},
                                                             {"Q5_K_M", LLAMA_FTYPE_MOSTLY_Q5_K_M},
                                                             {"Q6_K", LLAMA_FTYPE_MOSTLY_Q6_K},
                                                             {"F16", LLAMA_FTYPE_MOSTLY_F16}};
  llama_model_quantize_params parameters = llama_model_quantize_default_params();
  parameters.ftype = kFileTypes.at(words.at(3));
  parameters.nthread = 1;
  parameters.allow_requantize = true;
  GGML_ASSERT(llama_model_quantize(words.at(1).c_str(), words.at(2).c_str(), &parameters) == 0);
  std::puts("null");
}

}  // namespace

int main(int count, char** arguments) {
  const std::map<std::string, void (*)(const Words&)> commands{
      {"speed", speed}, {"perplexity", perplexity}, {"prefix", prefix}, {"quantise", quantise}};
  const auto log_errors = [](ggml_log_level level, const char* text, void* /*user*/) {
    if (level == GGML_LOG_LEVEL_ERROR) std::fputs(text, stderr);
  };
  llama_log_set(log_errors, nullptr);
  llama_backend_init();
#ifdef PIPIT_KERNELS
  pipit::kernels::install();
#endif
  const Words words(arguments + 1, arguments + count);
  commands.at(words.at(0))(words);
}
