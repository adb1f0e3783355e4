#pragma once

#include <string>
#include <vector>

#include "values/numerals.h"
#include "values/value.h"

namespace pipit::values {

/// A value, and the words that give it.
struct Found : Value, Run {};

/// The numbers of a sentence with their signs and units, and the units that it names alone, in order.
std::vector<Found> find_quantities(const Sentence& sentence, const Numerals& numerals);

/// Where the second end of a range starts, when a link follows the words of `start`. Otherwise `start.end`.
size_t past_range_link(const Sentence& sentence, Run start);

/// Whether "from" or "between" comes before a word, with or without an article.
bool opens_range(const Sentence& sentence, size_t i);

}  // namespace pipit::values
