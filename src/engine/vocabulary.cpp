#include "engine/vocabulary.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "engine/accents.h"
#include "llama-vocab.h"

namespace pipit::engine {
namespace {

/// U+FDD0, a noncharacter. The byte after it starts no special token, and no other mark.
constexpr std::string_view kMark = "\xEF\xB7\x90";
constexpr size_t kMaxSegmentBytes = 1 << 18;

bool marked_at(std::string_view text, size_t position) { return text.substr(position).starts_with(kMark); }

std::string unescape(std::string_view text) {
  std::string plain;
  for (size_t position = 0; position < text.size(); ++position) {
    if (marked_at(text, position)) position += kMark.size();
    plain += text.substr(position, 1);
  }
  return plain;
}

}  // namespace

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte > 0; });
}

Tokens plain_tokens(const llama_vocab& vocab, std::string_view text) {
  if (needs_accents_stripped(vocab, text)) return tokens_without_accents(vocab, text);
  return vocab.tokenize(std::string(text), /*add_special=*/false, /*parse_special=*/false);
}

Vocabulary::Vocabulary(const llama_model& model) : vocab_(*llama_model_get_vocab(&model)) {
  for (Token token = 0; token < llama_vocab_n_tokens(&vocab_); ++token) {
    const std::string_view text = pieces_.emplace_back(vocab_.token_to_piece(token));
    longest_piece_ = std::max(longest_piece_, text.size());
    if (text.empty() || !is_special(token)) continue;
    specials_.emplace(text, token);
    special_lengths_.insert(text.size());
    special_starts_.set(static_cast<unsigned char>(text[0]));
    if (ends_reply(token) || token == vocab_.token_bos() || token == vocab_.token_unk()) turn_tokens_.insert(token);
  }
}

bool Vocabulary::is_special(Token token) const { return vocab_.is_control(token) || vocab_.is_unknown(token); }

bool Vocabulary::is_word(Token token) const {
  const auto is_letter = [](char byte) { return byte < 0 || std::isalpha(byte) != 0; };
  return vocab_.is_normal(token) && std::ranges::any_of(piece(token), is_letter);
}

Tokens Vocabulary::starting_with(std::string_view text) const {
  Tokens tokens;
  for (size_t token = 0; token < size(); ++token) {
    if (pieces_[token].starts_with(text)) tokens.push_back(static_cast<Token>(token));
  }
  return tokens;
}

Token Vocabulary::special_at(std::string_view text, size_t position) const {
  if (position >= text.size() || !special_starts_[static_cast<unsigned char>(text[position])]) return LLAMA_TOKEN_NULL;
  for (const size_t length : special_lengths_) {
    if (const auto found = specials_.find(text.substr(position, length)); found != specials_.end()) {
      return found->second;
    }
  }
  return LLAMA_TOKEN_NULL;
}

void Vocabulary::learn_turn_tokens(std::string_view conversation) {
  for (const Token token : encode_segments(conversation)) {
    if (is_special(token)) turn_tokens_.insert(token);
  }
}

std::string Vocabulary::escape(std::string_view text, Allow allowed) const {
  std::string escaped;
  for (size_t position = 0; position < text.size(); ++position) {
    const Token token = special_at(text, position);
    const bool forbidden = token != LLAMA_TOKEN_NULL && (allowed == Allow::kNone || turn_tokens_.contains(token));
    if (forbidden || marked_at(text, position)) escaped += kMark;
    escaped += text[position];
  }
  return escaped;
}

Tokens Vocabulary::encode(std::string_view prompt) {
  Tokens tokens = encode_segments(prompt);
  const Token begin = vocab_.token_bos();
  const bool lacks_begin = tokens.empty() || (vocab_.get_add_bos() && tokens[0] != begin);
  if (lacks_begin && begin != LLAMA_TOKEN_NULL) tokens.insert(tokens.begin(), begin);
  return tokens;
}

Tokens Vocabulary::encode_continuation(std::string_view text) {
  // Some tokenisers put a space before a text. A line break in front takes that space instead.
  for (const std::string_view lead : {"", "\n"}) {
    const Tokens tokens = encode_segments(concat({lead, escape(text, Allow::kMarkers)}));
    std::string_view rest = text;
    auto first = tokens.end();
    while (!rest.empty() && first != tokens.begin() && rest.ends_with(piece(first[-1]))) {
      rest.remove_suffix(piece(*--first).size());
    }
    if (rest.empty()) return {first, tokens.end()};
  }
  return {};
}

/// A segment is a special token and the text up to the next. No token spans two.
Tokens Vocabulary::encode_segments(std::string_view text) {
  Tokens tokens;
  size_t start = 0;
  const auto end_segment = [&](size_t end) {
    const Tokens& segment = encode_segment(text.substr(start, end - start));
    tokens.insert(tokens.end(), segment.begin(), segment.end());
    start = end;
  };
  for (size_t position = 0; position < text.size(); ++position) {
    if (marked_at(text, position)) {
      position += kMark.size();
    } else if (const Token token = special_at(text, position); token != LLAMA_TOKEN_NULL) {
      end_segment(position);
      position += piece(token).size() - 1;
    }
  }
  end_segment(text.size());
  return tokens;
}

const Tokens& Vocabulary::encode_segment(std::string_view segment) {
  std::string text(segment);
  if (const auto found = segments_.find(text); found != segments_.end()) return found->second;

  Tokens tokens;
  if (segment.contains(kMark)) {
    const Token opening = special_at(segment, 0);
    tokens = encode_plain(unescape(segment.substr(spelling(opening).size())));
    if (opening != LLAMA_TOKEN_NULL) tokens.insert(tokens.begin(), opening);
  } else {
    tokens = vocab_.tokenize(text, /*add_special=*/false, /*parse_special=*/true);
  }
  segment_bytes_ += segment.size();
  if (segment_bytes_ > kMaxSegmentBytes) {
    segments_.clear();
    segment_bytes_ = segment.size();
  }
  return segments_[std::move(text)] = std::move(tokens);
}

}  // namespace pipit::engine
