#pragma once

#include <optional>

#include "base/json.h"
#include "engine/chat_format.h"
#include "engine/likely_tokens.h"
#include "engine/samples.h"
#include "engine/scoring.h"

namespace pipit::engine {

/// A loaded chat model, serving one request at a time. Requests and replies are those of bindings/model.ts.
/// A request is started and then stepped, so that the host can stream its text and stop it between steps.
class ChatModel {
 public:
  /// `options` are `threads`, and optionally `contextSize` and `chatTemplate`.
  ChatModel(const ModelFile& file, const Json& options, Renderer renderer);

  Json traits() const;
  Json tokenize(std::string_view text) const;

  // A prompt's front is its system message and tools, which an app sends unchanged on every visit.

  /// The tokens of the request's front, when it is worth keeping between visits and is not cached. Otherwise none.
  Json missing_front(const Json& request);
  /// The state of the front last found missing. Empty when it has not been computed since.
  std::vector<uint8_t> export_front();
  bool import_front(std::span<const uint8_t> state);

  /// A request with `text` in place of `messages` continues that text as it is.
  void start_generating(const Json& request);
  void start_scoring(const Json& request);

  /// Gives `{text, usage}`, where the text is the first sample's. The last step gives `logprobs`, or else `finish` and
  /// the `others` among the samples.
  Json step();

 private:
  std::string prompt_of(const Json& request) const;
  Tokens likely_tokens(const Json& request);
  Tokens begin(const std::string& prompt);
  [[noreturn]] void overflow(std::string_view needed) const;
  Json usage(size_t cached_tokens, size_t new_tokens) const;

  llama_model_ptr model_;
  Vocabulary vocabulary_;
  ChatFormat format_;
  Session session_;
  /// Made when it is first needed.
  std::optional<LikelyTokens> likely_;
  std::optional<Samples> samples_;
  std::optional<Scoring> scoring_;
  Tokens front_;
  size_t prompt_tokens_ = 0;
  int64_t started_us_ = 0;
  int64_t prompt_read_us_ = 0;
};

}  // namespace pipit::engine
