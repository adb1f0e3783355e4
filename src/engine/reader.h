#pragma once

#include <deque>
#include <string>

#include "base/json.h"
#include "engine/embedder.h"

namespace pipit::engine {

/// Whether `embedder` is the one that a reader was trained on, whose outputs for `probe` have the mean `direction`.
bool computes(Embedder& embedder, std::string_view probe, std::span<const float> direction);

/// Labels each token of a text, by a low-rank adapter on an embedder and a linear head. training/README.md describes
/// the file. A request is started and then stepped, as an embedder's is.
class Reader {
 public:
  /// Throws "invalid-model" unless the file is the reader called `name`.
  Reader(Embedder& embedder, const ModelFile& file, std::string_view name);

  void start(std::vector<std::string> texts);
  /// Reads the next few windows in one pass. Gives `{ labels, done }`, where each of `labels` is a part of the
  /// `TokenLabels` of bindings/embedder.ts, with the number of its `text`.
  Json step();

 private:
  /// A run of a text's tokens. Only the `spans.size() / 2` from `first` on are labelled: the rest are their context.
  struct Window {
    size_t text;
    Tokens tokens;
    size_t first;
    std::vector<uint32_t> spans;
  };

  /// Whether there is a window left to read, after cutting up the next text if need be.
  bool has_window();
  void add_windows(size_t text);
  Json labels_of(const Window& window, std::span<const float* const> outputs) const;

  Embedder& embedder_;
  llama_adapter_lora_ptr adapter_;
  /// A row for each column of the labels: its weights, and then its bias.
  std::vector<float> head_;
  size_t window_tokens_ = 0;
  std::vector<std::string> texts_;
  size_t next_ = 0;
  std::deque<Window> windows_;
};

}  // namespace pipit::engine
