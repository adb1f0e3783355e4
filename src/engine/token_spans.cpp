#include "engine/token_spans.h"

#include <algorithm>

#include "base/text.h"
#include "engine/prefixes.h"
#include "engine/vocabulary.h"
#include "llama-vocab.h"

namespace pipit::engine {
namespace {

/// Where each token ends, if the tokens are as long as the word. Most are: only their letter case has changed.
std::vector<size_t> ends_by_length(const llama_vocab& vocab, std::string_view word, const Tokens& tokens) {
  std::vector<size_t> ends;
  size_t end = word.size() - trim(word).size();
  for (const Token token : tokens) {
    end += trim(vocab.token_to_piece(token)).size();
    if (token == vocab.token_unk() || (end < word.size() && is_continuation_byte(word[end]))) return {};
    ends.push_back(end);
  }
  return end == word.size() ? ends : std::vector<size_t>();
}

/// A token ends where the start of the word gives exactly the tokens up to it. That holds whatever the tokeniser
/// does to accents and other forms, which llama.cpp does not report. 0 stands for a token that ends mid-character.
std::vector<size_t> ends_by_trial(const llama_vocab& vocab, std::string_view word, const Tokens& tokens,
                                  size_t wanted) {
  // Longer words are data, and the trials take time by the square of the length.
  constexpr size_t kMaxTriedBytes = 2048;
  std::vector<size_t> ends(tokens.size());
  for (size_t end = 0; end < std::min(word.size(), kMaxTriedBytes);) {
    next_character(word, end);
    const Tokens start = plain_tokens(vocab, word.substr(0, end));
    const size_t same = common_length(start, tokens);
    if (same > 0 && same == start.size()) ends[same - 1] = end;
    if (same > wanted) break;
  }
  ends.back() = word.size();
  return ends;
}

/// The characters that Unicode counts as space, and tokenisers drop.
bool is_blank(char32_t c) {
  return (c < 0x80 && is_space(static_cast<char>(c))) || c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x2028 ||
         c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF;
}

/// Moves past the characters that are, or are not, blank.
size_t skip(std::string_view text, size_t position, bool blank) {
  for (size_t next = position; next < text.size() && is_blank(next_character(text, next)) == blank;) position = next;
  return position;
}

}  // namespace

std::vector<uint32_t> token_spans(const llama_vocab& vocab, std::string_view text, size_t count) {
  std::vector<uint32_t> spans;
  for (size_t offset = 0; offset < text.size() && spans.size() < 2 * count;) {
    // A word keeps the space before it, which some tokenisers make part of its first token.
    const std::string_view word = text.substr(offset, skip(text, skip(text, offset, true), false) - offset);
    const Tokens tokens = plain_tokens(vocab, word);
    std::vector<size_t> ends = ends_by_length(vocab, word, tokens);
    if (ends.size() != tokens.size()) ends = ends_by_trial(vocab, word, tokens, count - (spans.size() / 2));

    size_t start = skip(word, 0, true);
    for (auto end = ends.begin(); end != ends.end(); ++end) {
      const auto known = std::find_if(end, ends.end(), [&](size_t position) { return position > start; });
      const bool only_space = trim(vocab.token_to_piece(tokens[end - ends.begin()])).empty();
      const size_t shown_end = only_space || known == ends.end() ? start : *known;
      spans.insert(spans.end(), {offset + start, offset + shown_end});
      start = std::max(start, *end);
    }
    offset += word.size();
  }
  spans.resize(2 * count, text.size());
  return spans;
}

}  // namespace pipit::engine
