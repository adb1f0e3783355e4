#include "engine/grammar.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "llama-grammar.h"
#include "llama-vocab.h"

namespace pipit::engine {
namespace {

constexpr size_t kAscii = 128;
/// A rule that only repeats itself would force text for ever.
constexpr size_t kMaxForcedBytes = 1 << 14;
/// The most tokens that are tried against the grammar to list the legal ones, and the most worth listing.
constexpr size_t kMaxTried = 4096;
constexpr size_t kMaxListed = 512;

/// Undoes what a look ahead accepted.
class Rewind {
 public:
  explicit Rewind(llama_grammar& grammar) : grammar_(grammar), stacks_(grammar.stacks), bytes_(grammar.partial_utf8) {}
  Rewind(const Rewind&) = delete;
  ~Rewind() {
    grammar_.stacks = std::move(stacks_);
    grammar_.partial_utf8 = bytes_;
  }

 private:
  llama_grammar& grammar_;
  llama_grammar_stacks stacks_;
  llama_partial_utf8 bytes_;
};

std::string with_lead(const std::string& source, std::string_view lead) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string literal;
  for (const char byte : lead) literal += concat({"\\x", kDigits.substr(byte / 16, 1), kDigits.substr(byte % 16, 1)});
  return concat({"whole-reply ::= \"", literal, "\" root\n", source});
}

/// The one character that every reading of the reply so far expects next.
std::optional<char32_t> only_character(const llama_grammar_stacks& stacks) {
  std::optional<char32_t> only;
  for (const llama_grammar_stack& stack : stacks) {
    if (stack.empty()) return std::nullopt;
    const llama_grammar_element* next = stack.back();
    const bool single = next[0].type == LLAMA_GRETYPE_CHAR && next[1].type != LLAMA_GRETYPE_CHAR_RNG_UPPER &&
                        next[1].type != LLAMA_GRETYPE_CHAR_ALT;
    if (!single || next->value == 0 || (only && *only != next->value)) return std::nullopt;
    only = next->value;
  }
  return only;
}

/// Whether every reading expects one of a short list of ASCII characters, or the end.
bool expects_few_characters(const llama_grammar_stacks& stacks) {
  constexpr uint32_t kMaxSpan = 26;
  return std::ranges::all_of(stacks, [](const llama_grammar_stack& stack) {
    if (stack.empty()) return true;
    const llama_grammar_element* next = stack.back();
    if (next->type != LLAMA_GRETYPE_CHAR) return false;
    uint32_t span = 0;
    do {
      if (next->value >= kAscii) return false;
      span += next->type == LLAMA_GRETYPE_CHAR_RNG_UPPER ? next->value - next[-1].value : 1;
      ++next;
    } while (next->type == LLAMA_GRETYPE_CHAR_ALT || next->type == LLAMA_GRETYPE_CHAR_RNG_UPPER);
    return span < kMaxSpan;
  });
}

}  // namespace

Grammar::Grammar(const llama_model& model, const std::string& source, std::string_view lead)
    : grammar_(llama_grammar_init_impl(llama_model_get_vocab(&model), with_lead(source, lead).c_str(), "whole-reply",
                                       /*lazy=*/false, nullptr, 0, nullptr, 0),
               llama_grammar_free_impl) {
  if (grammar_) return;
  fail("schema-rejected", concat({"The grammar does not compile (", take_logged_errors(),
                                  "). It must be GBNF with a rule named root, and no left recursion."}));
}

void Grammar::keep_legal(Tokens& tokens) const {
  if (tokens.size() > 4 * kAscii) keep_legal_starts(tokens);
  std::vector<llama_token_data> candidates;
  candidates.reserve(tokens.size());
  for (const Token token : tokens) candidates.push_back({token, 0, 0});
  llama_token_data_array array{candidates.data(), candidates.size(), -1, false};
  llama_grammar_apply_impl(*grammar_, &array);
  tokens.clear();
  for (const llama_token_data& candidate : candidates) {
    if (std::isfinite(candidate.logit)) tokens.push_back(candidate.id);
  }
}

/// Most tokens fail at their first character, and each character need only be tried once.
void Grammar::keep_legal_starts(Tokens& tokens) const {
  std::array<std::array<uint32_t, 2>, kAscii> texts{};
  llama_grammar_candidates rejected;
  for (uint32_t character = 1; character < kAscii; ++character) {
    texts[character][0] = character;
    rejected.push_back({character, texts[character].data(), {0, 0}, LLAMA_TOKEN_NULL});
  }
  for (const llama_grammar_stack& stack : grammar_->stacks) {
    if (!stack.empty() && stack.back()->type == LLAMA_GRETYPE_TOKEN) return;
    rejected = llama_grammar_reject_candidates_for_stack(grammar_->rules, stack, rejected);
  }
  std::bitset<256> illegal;
  for (const llama_grammar_candidate& candidate : rejected) illegal.set(candidate.index);
  const llama_vocab& vocab = *grammar_->vocab;
  std::erase_if(tokens, [&](Token token) {
    return illegal[static_cast<unsigned char>(vocab.token_to_piece(token)[0])] && !vocab.is_eog(token);
  });
}

void Grammar::accept(Token token) {
  llama_grammar_accept_token(*grammar_, token, grammar_->vocab->token_to_piece(token));
}

bool Grammar::complete() const {
  return std::ranges::all_of(grammar_->stacks, [](const auto& stack) { return stack.empty(); });
}

Grammar::Forced Grammar::forced() {
  if (grammar_->partial_utf8.n_remain != 0 || !only_character(grammar_->stacks)) return {};
  const Rewind rewind(*grammar_);
  std::string text;
  while (const std::optional<char32_t> character = only_character(grammar_->stacks)) {
    append_character(text, *character);
    llama_grammar_accept(grammar_.get(), *character);
    if (text.size() >= kMaxForcedBytes) break;
  }
  return {text, complete()};
}

size_t Grammar::legal_length(TokenSpan tokens) {
  const Rewind rewind(*grammar_);
  for (size_t length = 0; length < tokens.size(); ++length) {
    Tokens next = {tokens[length]};
    keep_legal(next);
    if (next.empty() || grammar_->vocab->is_eog(next[0])) return length;
    accept(next[0]);
  }
  return tokens.size();
}

Tokens Grammar::few_legal(TokenSpan path) {
  const Rewind rewind(*grammar_);
  std::set<Token> legal;
  for (size_t length = 0; length <= path.size(); ++length) {
    if (length > 0) accept(path[length - 1]);
    if (!expects_few_characters(grammar_->stacks)) return {};
    Tokens tokens(grammar_->vocab->n_tokens());
    std::iota(tokens.begin(), tokens.end(), 0);
    keep_legal_starts(tokens);
    if (tokens.size() > kMaxTried) return {};
    keep_legal(tokens);
    legal.insert(tokens.begin(), tokens.end());
    if (legal.size() > kMaxListed) return {};
  }
  return {legal.begin(), legal.end()};
}

}  // namespace pipit::engine
