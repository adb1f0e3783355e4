#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ggml-cpp.h"
#include "llama-cpp.h"

namespace pipit::engine {

using Token = llama_token;
using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// A GGUF file that the host reads for us.
struct ModelFile {
  std::string name;
  int64_t size = 0;
  /// Fills `target` from `position`. Returns the count, or -1 on failure.
  std::function<int(std::span<char> target, int64_t position)> read;
};

/// Streams the file's weights into their final layout. Throws "invalid-model" or "out-of-memory".
llama_model_ptr load_model(const ModelFile& file);

/// A low-rank adapter for `model`, or null when the file is not one.
llama_adapter_lora_ptr load_adapter(llama_model& model, const ModelFile& file);

/// The file's metadata and its list of tensors, or null when it is not GGUF.
gguf_context_ptr read_header(const ModelFile& file);

/// A value of the file's metadata, or "" when it is absent.
std::string metadata(const llama_model& model, const std::string& key);

/// The errors that llama.cpp has logged since the last call. Its functions fail without saying why.
std::string take_logged_errors();

/// The tokens of one pass of the model.
class Batch {
 public:
  /// Returns the token's index, by which its output is read.
  int add(Token token, size_t position, std::vector<llama_seq_id> sequences, bool wants_output);
  void share(int index, llama_seq_id sequence) { sequences_[index].push_back(sequence); }
  size_t size() const { return tokens_.size(); }

 private:
  friend class Context;
  Tokens tokens_;
  std::vector<llama_pos> positions_;
  std::vector<std::vector<llama_seq_id>> sequences_;
  std::vector<int8_t> outputs_;
};

/// A llama.cpp context, with threads that outlive each pass.
class Context {
 public:
  Context(llama_model& model, llama_context_params params, int threads);
  llama_context* get() const { return context_.get(); }

  /// Returns false, having done nothing, when the KV cache has no room for the batch.
  /// If there are `candidates`, the logits of other tokens may be left at their lowest.
  bool run(Batch& batch, TokenSpan candidates = {});

 private:
  std::unique_ptr<ggml_threadpool, void (*)(ggml_threadpool*)> threads_;
  llama_context_ptr context_;
};

}  // namespace pipit::engine
