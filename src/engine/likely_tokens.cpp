#include "engine/likely_tokens.h"

#include <cctype>

namespace pipit::engine {
namespace {

/// Tokenisers number their tokens from the commonest down.
constexpr Token kCommonTokens = 32768;
/// A longer token is still found where the prompt holds it as it is.
constexpr size_t kLongestPart = 16;
/// Two texts with one hash only cost a row.
constexpr int kHashBits = 23;

/// FNV-1a.
class Hash {
 public:
  void add(char byte) { state_ = (state_ ^ std::tolower(static_cast<unsigned char>(byte))) * 16777619U; }
  uint32_t value() const { return (state_ ^ (state_ >> kHashBits)) % (1U << kHashBits); }

 private:
  uint32_t state_ = 2166136261U;
};

}  // namespace

LikelyTokens::LikelyTokens(const Vocabulary& vocabulary) {
  for (Token token = 0; token < static_cast<Token>(vocabulary.size()); ++token) {
    if (token < kCommonTokens || !vocabulary.is_word(token)) always_.push_back(token);
    const std::string_view piece = vocabulary.piece(token);
    Hash hash;
    const bool is_joined = !piece.empty() && std::isalnum(static_cast<unsigned char>(piece[0])) == 0;
    for (const char byte : piece.substr(is_joined ? 1 : 0)) hash.add(byte);
    hashes_.push_back(hash.value());
  }
}

Tokens LikelyTokens::after(std::string_view said) const {
  if (!is_ascii(said)) return {};
  std::vector<bool> is_part(1U << kHashBits);
  for (size_t start = 0; start < said.size(); ++start) {
    Hash hash;
    for (const char byte : said.substr(start, kLongestPart)) {
      hash.add(byte);
      is_part[hash.value()] = true;
    }
  }
  Tokens tokens = always_;
  for (Token token = kCommonTokens; token < std::ssize(hashes_); ++token) {
    if (is_part[hashes_[token]]) tokens.push_back(token);
  }
  return tokens;
}

}  // namespace pipit::engine
