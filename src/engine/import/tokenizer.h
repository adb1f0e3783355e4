#pragma once

#include "engine/import/checkpoint.h"
#include "engine/import/gguf_header.h"
#include "engine/import/vocabulary.h"

namespace pipit::importing {

/// Writes the checkpoint's tokenizer as one of llama.cpp's. Refuses one that none of those matches.
void describe_tokenizer(const Checkpoint& checkpoint, GgufHeader& header);

/// Writes the chat template, and which tokens start, end and pad a text.
void describe_special_tokens(const Checkpoint& checkpoint, const Vocabulary& vocabulary, GgufHeader& header);

}  // namespace pipit::importing
