#pragma once

#include <string_view>

#include "engine/runtime.h"

namespace pipit::engine {

/// Where each of the first `count` tokens of `text` starts and ends in its bytes, without the space around it:
/// two numbers a token. Tokens that share a character, as a Hangul syllable's may, each get all of it.
std::vector<uint32_t> token_spans(const llama_vocab& vocab, std::string_view text, size_t count);

}  // namespace pipit::engine
