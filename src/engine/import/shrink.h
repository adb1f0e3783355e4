#pragma once

#include <string>
#include <string_view>

namespace pipit::importing {

/// A smaller copy of a BERT embedder's GGUF file, for a site to serve. Any other model's file is returned as it is.
///
/// The vocabulary's rows take 4 bits a weight, and the layers stay as they are. A Unigram vocabulary also loses the
/// words of scripts that neither the readers nor `own_text` use. Single characters stay, so such a word is spelt out.
std::string shrink_embedder(std::string_view gguf, std::string_view own_text);

}  // namespace pipit::importing
