#pragma once

#include <bitset>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "engine/runtime.h"

namespace pipit::engine {

/// Which special tokens a text may hold. Any other that it spells stays ordinary text.
enum class Allow {
  kNone,
  /// Such as `[TOOL_CALLS]`, but none that starts or ends a turn.
  kMarkers,
};

bool is_ascii(std::string_view text);

/// Tokenises `text` as ordinary text, whatever it spells.
Tokens plain_tokens(const llama_vocab& vocab, std::string_view text);

/// A chat model's tokens. In a prompt, the spelling of a special token is that token unless `escape` marked it.
/// A mark survives the chat template, so outside text is still tokenised in one piece with the text around it.
class Vocabulary {
 public:
  explicit Vocabulary(const llama_model& model);

  size_t size() const { return pieces_.size(); }
  /// The token's bytes. A special token gives its spelling.
  std::string_view piece(Token token) const { return pieces_[token]; }
  bool is_special(Token token) const;
  /// False for digits, punctuation, spaces, and tokens that were added to the tokeniser.
  bool is_word(Token token) const;
  bool ends_reply(Token token) const { return llama_vocab_is_eog(&vocab_, token); }
  std::string_view begin_text() const { return spelling(llama_vocab_bos(&vocab_)); }
  std::string_view end_text() const { return spelling(llama_vocab_eos(&vocab_)); }
  size_t longest_piece() const { return longest_piece_; }
  /// The tokens whose bytes start with `text`.
  Tokens starting_with(std::string_view text) const;

  /// Notes that the special tokens of this rendered conversation start and end turns.
  void learn_turn_tokens(std::string_view conversation);
  std::string escape(std::string_view text, Allow allowed) const;

  /// A whole prompt, with the token that the model expects first.
  Tokens encode(std::string_view prompt);
  /// Text in the middle of a reply. Empty when no tokens spell it exactly.
  Tokens encode_continuation(std::string_view text);
  Tokens encode_plain(std::string_view text) const { return plain_tokens(vocab_, text); }

 private:
  std::string_view spelling(Token token) const { return token == LLAMA_TOKEN_NULL ? "" : piece(token); }
  Token special_at(std::string_view text, size_t position) const;
  Tokens encode_segments(std::string_view text);
  const Tokens& encode_segment(std::string_view segment);

  const llama_vocab& vocab_;
  std::vector<std::string_view> pieces_;
  size_t longest_piece_ = 1;
  std::unordered_map<std::string_view, Token> specials_;
  std::set<size_t, std::greater<>> special_lengths_;
  std::bitset<256> special_starts_;
  std::set<Token> turn_tokens_;
  /// Requests repeat most of their turns, so each is tokenised once.
  std::unordered_map<std::string, Tokens> segments_;
  size_t segment_bytes_ = 0;
};

}  // namespace pipit::engine
