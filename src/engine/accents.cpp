#include "engine/accents.h"

#include <emscripten/val.h>

#include <algorithm>

#include "llama-vocab.h"

namespace pipit::engine {
namespace {

/// Decomposes the text and drops its non-spacing marks. JavaScript has the Unicode tables that llama.cpp lacks.
std::string strip_accents(std::string_view text) {
  using emscripten::val;
  const val marks = val::global("RegExp").new_(val("\\p{Mn}"), val("gu"));
  return val(std::string(text)).call<val>("normalize", val("NFD")).call<std::string>("replace", marks, val(""));
}

}  // namespace

bool needs_accents_stripped(const llama_vocab& vocab, std::string_view text) {
  return vocab.get_type() == LLAMA_VOCAB_TYPE_WPM && vocab.get_normalizer_opts().strip_accents &&
         std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80; });
}

Tokens tokens_without_accents(const llama_vocab& vocab, std::string_view text) {
  const std::string stripped = strip_accents(text);
  // llama.cpp has no setter for this, and the object itself is not constant.
  bool& strips = const_cast<bool&>(vocab.get_normalizer_opts().strip_accents);
  strips = false;
  Tokens tokens = vocab.tokenize(stripped, /*add_special=*/false, /*parse_special=*/false);
  strips = true;
  return tokens;
}

}  // namespace pipit::engine
