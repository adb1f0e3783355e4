#pragma once

#include "memory/advice/interpretation.h"
#include "memory/advice/ranking.h"

namespace pipit::memory {

/// The example that says the same as the request in the same words, courtesies aside. A taught one comes first.
const Entry* find_repeat(const Query& query, const Store& store);

/// The taught example that the request closely paraphrases: nearer than any of another tool, and differing in no
/// negation or opposite. This is what lets one correction outvote many examples.
const Entry* find_paraphrase(const Query& query, const Store& store, float baseline);

/// Whether the paraphrased example's arguments hold for the request too: the words that differ name no value.
bool shares_arguments(const Interpretation& request, const Entry& example);

}  // namespace pipit::memory
