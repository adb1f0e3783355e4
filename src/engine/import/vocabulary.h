#pragma once

#include <llama.h>

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"

namespace pipit::importing {

/// A tokenizer.json, with its tokens listed by id. Ids that it leaves free hold unused placeholders.
struct Vocabulary {
  std::vector<std::string> tokens;
  std::vector<llama_token_type> types;
  /// Unigram's log probabilities.
  std::vector<float> scores;
  /// The rest of the file.
  Json rules;

  std::optional<int> id_of(std::string_view token) const;
};

/// `size` is the number of rows in the model's embedding table.
Vocabulary read_vocabulary(std::string_view tokenizer_json, int size);

}  // namespace pipit::importing
