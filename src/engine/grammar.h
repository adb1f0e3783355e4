#pragma once

#include <memory>
#include <string>

#include "engine/runtime.h"

struct llama_grammar;  // NOLINT(readability-identifier-naming): llama.cpp's name.

namespace pipit::engine {

/// A GBNF grammar, and how far a reply has come through it.
class Grammar {
 public:
  /// The reply is `lead`, which is ASCII, and then what `source` allows. Throws "schema-rejected".
  Grammar(const llama_model& model, const std::string& source, std::string_view lead);

  /// Removes the tokens that may not come next.
  void keep_legal(Tokens& tokens) const;
  void accept(Token token);
  /// Nothing more may follow.
  bool complete() const;

  struct Forced {
    /// The only text that may come next, up to the next choice.
    std::string text;
    bool completes = false;
  };
  Forced forced();

  /// How many of `tokens` may follow, one after another.
  size_t legal_length(TokenSpan tokens);

  /// Every token that may come next, or after any start of `path`, which is legal. Empty unless they are few.
  Tokens few_legal(TokenSpan path);

 private:
  void keep_legal_starts(Tokens& tokens) const;

  std::unique_ptr<llama_grammar, void (*)(llama_grammar*)> grammar_;
};

}  // namespace pipit::engine
