#include "engine/import/vocabulary.h"

#include <algorithm>

#include "base/text.h"
#include "engine/import/checkpoint.h"

namespace pipit::importing {
namespace {

constexpr int kMaxTokens = 1 << 20;
constexpr float kUnusedScore = -10000;

size_t place(Vocabulary& vocabulary, std::string token, const Json& id, llama_token_type type) {
  if (!id.is_number_unsigned() || id.get<uint64_t>() >= vocabulary.tokens.size()) {
    damaged(concat({"the token \"", abbreviate(token, 60), "\" has an id that the model's \"vocab_size\" lacks"}));
  }
  const auto index = id.get<size_t>();
  vocabulary.tokens[index] = std::move(token);
  vocabulary.types[index] = type;
  return index;
}

/// Takes the members of `model.vocab` out as they are parsed: building an ordered object of them is quadratic.
void parse_tokenizer(std::string_view text, Vocabulary& vocabulary) {
  std::string path[3];
  const auto visit = [&](int depth, Json::parse_event_t event, Json& value) {
    if (depth > kMaxJsonDepth) damaged("tokenizer.json nests too deeply");
    const bool is_key = event == Json::parse_event_t::key;
    if (is_key && depth <= 3) path[depth - 1] = value.get_ref<const std::string&>();
    if (depth != 3 || path[0] != "model" || path[1] != "vocab") return true;
    if (event == Json::parse_event_t::value) place(vocabulary, path[2], value, LLAMA_TOKEN_TYPE_NORMAL);
    return !is_key;
  };
  vocabulary.rules = Json::parse(text.data(), text.data() + text.size(), visit, false);
  if (!vocabulary.rules.is_object()) damaged("tokenizer.json is not valid JSON");
}

/// Unigram lists `[token, score]` in order of id.
void place_scored_tokens(Vocabulary& vocabulary) {
  size_t id = 0;
  for (const Json& entry : member(member(vocabulary.rules, "model"), "vocab")) {
    if (!entry.is_array() || entry.size() != 2 || !entry[0].is_string() || !entry[1].is_number()) {
      damaged("tokenizer.json has a malformed vocabulary");
    }
    const size_t index = place(vocabulary, entry[0].get_ref<const std::string&>(), id++, LLAMA_TOKEN_TYPE_NORMAL);
    vocabulary.scores[index] = entry[1].get<float>();
  }
}

void place_added_tokens(Vocabulary& vocabulary) {
  for (const Json& added : member(vocabulary.rules, "added_tokens")) {
    const std::string& token = text_of(added, "content");
    // Fine-tunes often add chat markers without calling them special, and then a user's text could spell one.
    const bool is_control = flag_of(added, "special") || (token.starts_with("<|") && token.ends_with("|>"));
    place(vocabulary, token, member(added, "id"),
          is_control ? LLAMA_TOKEN_TYPE_CONTROL : LLAMA_TOKEN_TYPE_USER_DEFINED);
  }
}

}  // namespace

std::optional<int> Vocabulary::id_of(std::string_view token) const {
  const auto found = std::ranges::find(tokens, token);
  if (token.empty() || found == tokens.end()) return std::nullopt;
  return static_cast<int>(found - tokens.begin());
}

Vocabulary read_vocabulary(std::string_view tokenizer_json, int size) {
  if (size > kMaxTokens) unsupported(concat({"more than ", std::to_string(kMaxTokens), " tokens"}));
  Vocabulary vocabulary;
  vocabulary.types.assign(size, LLAMA_TOKEN_TYPE_UNUSED);
  vocabulary.scores.assign(size, kUnusedScore);
  vocabulary.tokens.reserve(size);
  for (int id = 0; id < size; ++id) vocabulary.tokens.push_back(concat({"[PAD", std::to_string(id), "]"}));
  parse_tokenizer(tokenizer_json, vocabulary);
  place_scored_tokens(vocabulary);
  place_added_tokens(vocabulary);
  return vocabulary;
}

}  // namespace pipit::importing
