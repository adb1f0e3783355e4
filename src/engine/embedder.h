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

  llama_model& model() const { return *model_; }
  const llama_vocab& vocab() const { return vocab_; }
  /// A text's own tokens, between the special ones that the model expects.
  Tokens framed(TokenSpan own) const;
  size_t leading_tokens() const { return before_.size(); }
  /// How many of a text's own tokens a pass can take, whatever `max_tokens` is.
  size_t pass_room() const;
  /// Whether a framed text of this many tokens should join a pass.
  static bool has_room(const std::vector<Tokens>& pass, size_t tokens);
  /// One pass over framed texts. Gives each token's output, in order, which is valid until the next pass.
  std::vector<const float*> run(const std::vector<Tokens>& pass, llama_adapter_lora* adapter = nullptr);

 private:
  struct Input {
    std::string_view text;
    /// With the special tokens before and after the text's own.
    Tokens tokens;
  };

  Input prepare(std::string_view text) const;
  Embedding read(const Input& input, std::span<const float* const> outputs) const;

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
