#pragma once

#include "engine/runtime.h"

namespace pipit::engine {

size_t common_length(TokenSpan left, TokenSpan right);

/// The token sequences that the KV cache holds. Several are kept, so that agents and tools can take turns,
/// and sequences with the same start share its cells.
///
/// A recurrent model's state cannot be rewound. Its sequences are reused whole, and `save` keeps one as it is.
class Prefixes {
 public:
  /// The first `kept` sequences last. The `scratch` ones after them last until the next is opened.
  Prefixes(llama_context* context, size_t kept, size_t scratch, bool rewinds);

  /// How many of `tokens` need not be computed again.
  size_t reusable(TokenSpan tokens) const;
  /// The longest start that `tokens` has in common with a sequence, whether it is reusable or not.
  size_t shared(TokenSpan tokens) const;

  /// A sequence that holds the reusable start of `tokens`, to be extended.
  llama_seq_id open(TokenSpan tokens);
  /// A scratch sequence for each of these, likewise. One that already holds the start goes on being used.
  std::vector<llama_seq_id> open_apart(std::span<const TokenSpan> starts);
  /// Copies `source` to a scratch sequence.
  llama_seq_id branch(llama_seq_id source, size_t index);
  void append(llama_seq_id id, TokenSpan tokens);
  void save(llama_seq_id id) { sequences_[id].saved = true; }
  size_t length(llama_seq_id id) const { return sequences_[id].tokens.size(); }

  /// The cells of `tokens`, which must all be reusable, as bytes.
  std::vector<uint8_t> export_state(TokenSpan tokens);
  /// Makes `tokens` reusable from those bytes. False when llama.cpp refuses them.
  bool import_state(TokenSpan tokens, std::span<const uint8_t> state);

  /// Frees the cells of the least useful sequence but `spared`. False when there is none.
  bool evict(llama_seq_id spared);
  void clear();

 private:
  struct Sequence {
    Tokens tokens;
    uint64_t last_used = 0;
    bool saved = false;
  };

  size_t reusable_from(const Sequence& sequence, TokenSpan tokens) const;
  size_t best_source(TokenSpan tokens) const;
  double worth(size_t id) const;
  size_t cheapest(size_t spared, bool among_empty) const;
  void truncate(size_t id, size_t length);
  void copy(size_t source, size_t target, size_t length);

  llama_context* context_;
  llama_memory_t memory_;
  size_t kept_;
  bool rewinds_;
  std::vector<Sequence> sequences_;
  uint64_t clock_ = 0;
};

}  // namespace pipit::engine
