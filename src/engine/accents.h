#pragma once

#include <string_view>

#include "engine/runtime.h"

namespace pipit::engine {

/// Whether llama.cpp would strip this text's accents for an uncased BERT, which it does too broadly:
/// it also drops the vowels of Hangul and of Indian scripts.
bool needs_accents_stripped(const llama_vocab& vocab, std::string_view text);

/// Tokenises such a text as BERT's own tokeniser does.
Tokens tokens_without_accents(const llama_vocab& vocab, std::string_view text);

}  // namespace pipit::engine
