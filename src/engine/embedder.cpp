#include "engine/embedder.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "base/error.h"
#include "base/text.h"
#include "engine/token_spans.h"
#include "engine/vocabulary.h"
#include "llama-vocab.h"

namespace pipit::engine {
namespace {

/// Short texts share a pass up to these sizes. Its attention mask grows with the square of its tokens.
constexpr size_t kSharedPassTokens = 128;
constexpr size_t kSharedPassTexts = 32;
constexpr size_t kDefaultMaxTokens = 512;

size_t number_in(const llama_model& model, const std::string& key) {
  return std::strtoul(metadata(model, key).c_str(), nullptr, 10);
}

enum llama_pooling_type pooling_of(const llama_model& model, const std::string& name) {
  const size_t pooling = number_in(model, metadata(model, "general.architecture") + ".pooling_type");
  if (pooling < LLAMA_POOLING_TYPE_MEAN || pooling > LLAMA_POOLING_TYPE_LAST) {
    fail("invalid-model", concat({name, " is not an embedding model. If it is a chat model, use localModel()."}));
  }
  return static_cast<enum llama_pooling_type>(pooling);
}

size_t choose_max_tokens(const llama_model& model, size_t wanted) {
  if (wanted == 0) wanted = number_in(model, "sentence_transformers.max_seq_length");
  return std::min<size_t>(wanted > 0 ? wanted : kDefaultMaxTokens, llama_model_n_ctx_train(&model));
}

llama_context_params context_params(size_t max_tokens) {
  llama_context_params params = llama_context_default_params();
  params.n_ctx = params.n_batch = std::max(max_tokens, kSharedPassTokens);
  params.n_seq_max = kSharedPassTexts;
  params.n_outputs_max_per_seq = 0;
  params.embeddings = true;
  // Pooling here lets one pass give both a text's vector and its tokens'.
  params.pooling_type = LLAMA_POOLING_TYPE_NONE;
  return params;
}

void normalize(std::vector<float>& vector) {
  const float length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F));
  if (length == 0) return;
  for (float& value : vector) value /= length;
}

}  // namespace

Embedder::Embedder(const ModelFile& file, size_t max_tokens, int threads)
    : model_(load_model(file)),
      vocab_(*llama_model_get_vocab(model_.get())),
      pooling_(pooling_of(*model_, file.name)),
      max_tokens_(choose_max_tokens(*model_, max_tokens)),
      context_(*model_, context_params(max_tokens_), threads) {
  const Tokens framed = vocab_.tokenize("a", /*add_special=*/true);
  const auto own = std::ranges::search(framed, plain_tokens(vocab_, "a"));
  before_.assign(framed.begin(), own.begin());
  after_.assign(own.end(), framed.end());
}

void Embedder::start(std::vector<std::string> texts, bool with_tokens) {
  texts_ = std::move(texts);
  next_ = 0;
  with_tokens_ = with_tokens;
}

Embedder::Input Embedder::prepare(std::string_view text) const {
  const size_t room = max_tokens_ - before_.size() - after_.size();
  Input input;
  // Only as much of a long text is read as fills the model, with a margin for the word that the cut splits.
  for (size_t bytes = 16 * max_tokens_; input.text.size() < text.size() && input.tokens.size() < room + 64;
       bytes *= 4) {
    input.text = head(text, bytes);
    input.tokens = plain_tokens(vocab_, input.text);
  }
  input.tokens.resize(std::min(input.tokens.size(), room));
  input.tokens = framed(input.tokens);
  return input;
}

Tokens Embedder::framed(TokenSpan own) const {
  Tokens tokens = before_;
  tokens.insert(tokens.end(), own.begin(), own.end());
  tokens.insert(tokens.end(), after_.begin(), after_.end());
  return tokens;
}

size_t Embedder::pass_room() const {
  const size_t longest = std::min<size_t>(kSharedPassTokens, llama_model_n_ctx_train(model_.get()));
  return longest - std::min(longest, before_.size() + after_.size());
}

bool Embedder::has_room(const std::vector<Tokens>& pass, size_t tokens) {
  for (const Tokens& text : pass) tokens += text.size();
  return pass.empty() || (pass.size() < kSharedPassTexts && tokens <= kSharedPassTokens);
}

std::vector<const float*> Embedder::run(const std::vector<Tokens>& pass, llama_adapter_lora* adapter) {
  Batch batch;
  for (size_t text = 0; text < pass.size(); ++text) {
    for (size_t position = 0; position < pass[text].size(); ++position) {
      batch.add(pass[text][position], position, {static_cast<llama_seq_id>(text)}, true);
    }
  }
  float scale = 1;
  llama_set_adapters_lora(context_.get(), &adapter, adapter != nullptr ? 1 : 0, &scale);
  // An embedder that was made from a chat model has a KV cache.
  llama_memory_clear(llama_get_memory(context_.get()), /*data=*/false);
  if (batch.size() > 0 && !context_.run(batch)) fail("engine-crashed", "The embedder has no room for its texts.");
  std::vector<const float*> outputs(batch.size());
  for (int index = 0; index < std::ssize(outputs); ++index)
    outputs[index] = llama_get_embeddings_ith(context_.get(), index);
  return outputs;
}

std::vector<Embedding> Embedder::step() {
  std::vector<Input> inputs;
  std::vector<Tokens> pass;
  for (; next_ < texts_.size() && has_room(pass, 1); ++next_) {
    Input input = prepare(texts_[next_]);
    if (!has_room(pass, input.tokens.size())) break;
    pass.push_back(input.tokens);
    inputs.push_back(std::move(input));
  }
  const std::vector<const float*> outputs = run(pass);
  std::vector<Embedding> embeddings;
  size_t first_output = 0;
  for (const Input& input : inputs) {
    embeddings.push_back(read(input, std::span(outputs).subspan(first_output, input.tokens.size())));
    first_output += input.tokens.size();
  }
  return embeddings;
}

Embedding Embedder::read(const Input& input, std::span<const float* const> outputs) const {
  Embedding embedding{.vector = std::vector<float>(dimensions())};
  const size_t count = outputs.size();
  for (size_t index = 0; index < count; ++index) {
    const float* row = outputs[index];
    if (pooling_ == LLAMA_POOLING_TYPE_MEAN || index == (pooling_ == LLAMA_POOLING_TYPE_CLS ? 0 : count - 1)) {
      std::transform(embedding.vector.begin(), embedding.vector.end(), row, embedding.vector.begin(), std::plus());
    }
    if (with_tokens_ && index >= before_.size() && index + after_.size() < count) {
      embedding.token_vectors.insert(embedding.token_vectors.end(), row, row + dimensions());
    }
  }
  normalize(embedding.vector);
  if (with_tokens_) embedding.spans = token_spans(vocab_, input.text, count - before_.size() - after_.size());
  return embedding;
}

}  // namespace pipit::engine
