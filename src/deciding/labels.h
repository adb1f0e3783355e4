#pragma once

#include "deciding/sources.h"

namespace pipit::deciding {

/// Gives an utterance its parts and mentions from the reader's `TokenLabels` (bindings/embedder.ts).
/// False, with nothing changed, when there are none or the reader does not know the language.
bool apply_labels(Utterance& utterance, const Json& labels);

/// Nothing when the reader does not know the description's language.
std::optional<Description> description_of(const Json& labels);

/// The same for a text that has not been read yet. Nothing, too, when there is no reader.
Task<std::optional<Description>> read_description(Sources& sources, std::string text);

/// Turns log odds into probabilities that add up to one.
void soften(std::span<float> scores);

}  // namespace pipit::deciding
