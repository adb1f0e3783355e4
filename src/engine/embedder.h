#pragma once

#include <string>

#include "engine/runtime.h"

namespace pipit::engine {

/// `TokenVectors` of bindings/embedder.ts. `vector` has unit length.
struct Embedding {
  std::vector<float> vector;
  std::vector<uint32_t> spans;
  std::vector<float> token_vectors;
};

/// A loaded embedding model. A request is started and then stepped, so that the host can stop it between steps.
class Embedder {
 public:
  /// A `max_tokens` of 0 means the model's own. Longer texts lose their ends.
  Embedder(const ModelFile& file, size_t max_tokens, int threads);

  size_t dimensions() const { return llama_model_n_embd_out(model_.get()); }
  size_t max_tokens() const { return max_tokens_; }

  /// What the model reads for a text.
  Tokens tokenize(std::string_view text) const { return prepare(text).tokens; }

  void start(std::vector<std::string> texts, bool with_tokens);
  /// Embeds the next few texts in one pass. Empty when none is left.
  std::vector<Embedding> step();

 private:
  struct Input {
    std::string_view text;
    /// With the special tokens before and after the text's own.
    Tokens tokens;
  };

  Input prepare(std::string_view text) const;
  Embedding read(const Input& input, int first_output) const;

  llama_model_ptr model_;
  const llama_vocab& vocab_;
  enum llama_pooling_type pooling_;
  Tokens before_;
  Tokens after_;
  size_t max_tokens_;
  Context context_;
  std::vector<std::string> texts_;
  size_t next_ = 0;
  bool with_tokens_ = false;
};

}  // namespace pipit::engine
