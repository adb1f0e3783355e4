#include "engine/scoring.h"

#include <algorithm>
#include <numeric>

namespace pipit::engine {
namespace {

std::string spell(const Vocabulary& vocabulary, TokenSpan tokens) {
  std::string text;
  for (const Token token : tokens) text += vocabulary.piece(token);
  return text;
}

Tokens agreeing_tokens(const Vocabulary& vocabulary, std::string_view text) {
  Tokens tokens;
  for (Token token = 0; token < static_cast<Token>(vocabulary.size()); ++token) {
    const std::string_view piece = vocabulary.piece(token);
    if (!piece.empty() && (piece.starts_with(text) || text.starts_with(piece))) tokens.push_back(token);
  }
  return tokens;
}

/// How many of `tokens` lie wholly within the first `bytes` of their text.
size_t count_within(const Vocabulary& vocabulary, TokenSpan tokens, size_t bytes) {
  size_t count = 0;
  for (; bytes > 0 && count < tokens.size() && vocabulary.piece(tokens[count]).size() <= bytes; ++count) {
    bytes -= vocabulary.piece(tokens[count]).size();
  }
  return count;
}

}  // namespace

Scoring::Scoring(Vocabulary& vocabulary, Session& session, ScoringRequest request)
    : session_(session), stem_(std::move(request.prompt_tokens)) {
  const auto encode = [&](const std::string& text) {
    return vocabulary.encode(request.prompt + vocabulary.escape(text, Allow::kMarkers));
  };
  const auto make_likely = [&](TokenSpan tokens) {
    if (!request.likely.empty()) request.likely.insert(request.likely.end(), tokens.begin(), tokens.end());
  };
  size_t stem_size = stem_.size();
  for (const std::string& text : request.candidates) {
    candidates_.push_back({encode(text)});
    stem_size = std::min(stem_size, std::max<size_t>(common_length(stem_, candidates_.back().tokens), 1));
  }
  const std::string reopened = spell(vocabulary, TokenSpan(stem_).subspan(stem_size));
  make_likely(TokenSpan(stem_).subspan(stem_size));
  stem_.resize(stem_size);
  if (!reopened.empty()) agreeing_ = agreeing_tokens(vocabulary, reopened);

  for (Candidate& candidate : candidates_) {
    Tokens& tokens = candidate.tokens;
    tokens = Tokens(tokens.begin() + static_cast<ptrdiff_t>(stem_size), tokens.end());
    candidate.of_prompt = count_within(vocabulary, tokens, reopened.size());
    if (candidate.of_prompt == tokens.size()) tokens.clear();
    if (request.first_token_only) tokens.resize(std::min(tokens.size(), candidate.of_prompt + 1));
    make_likely(tokens);
  }
  for (const std::string& text : request.drafts) {
    const Tokens tokens = encode(text);
    if (!session.rewinds() || tokens.size() == stem_size || common_length(stem_, tokens) < stem_size) continue;
    make_likely(drafts_.emplace_back(tokens.begin() + static_cast<ptrdiff_t>(stem_size), tokens.end()));
  }
  cached_tokens_ = session.begin(stem_, std::move(request.likely));
}

size_t Scoring::longest() const {
  size_t longest = 0;
  for (const Candidate& candidate : candidates_) longest = std::max(longest, candidate.tokens.size());
  return stem_.size() + longest;
}

bool Scoring::step() {
  if (read_known_logits()) return true;
  advance();
  return read_known_logits();
}

/// Returns true when nothing is left to score.
bool Scoring::read_known_logits() {
  for (Candidate& candidate : candidates_) {
    while (!candidate.done()) {
      const size_t index = candidate.scores.size();
      const Logits* logits = session_.logits(stem_, TokenSpan(candidate.tokens).first(index));
      if (logits == nullptr) break;
      if (index == 0 && !agreeing_score_) agreeing_score_ = agreeing_.empty() ? 0 : logits->log_probability(agreeing_);
      candidate.scores.push_back(logits->log_probability({&candidate.tokens[index], 1}));
    }
  }
  return std::ranges::all_of(candidates_, &Candidate::done);
}

void Scoring::advance() {
  // Branches take cells of the cache, even though only one of them could be written.
  const size_t room = std::min(Session::kMaxBranchTokens, session_.context_size() - stem_.size());
  std::vector<TokenSpan> branches;
  size_t size = 0;
  const auto add_branch = [&](TokenSpan inputs) {
    size_t shared = 0;
    for (const TokenSpan branch : branches) shared = std::max(shared, common_length(branch, inputs));
    const size_t added = inputs.size() - shared;
    if (added == 0 || size + added > room || branches.size() == session_.max_branches()) return;
    branches.push_back(inputs);
    size += added;
  };
  for (const Candidate& candidate : candidates_) {
    if (candidate.done()) continue;
    // The last token is only looked up.
    const TokenSpan inputs = TokenSpan(candidate.tokens).first(candidate.tokens.size() - 1);
    if (inputs.size() > room && branches.empty()) {
      const TokenSpan rest = inputs.subspan(candidate.scores.size());
      const TokenSpan part = rest.first(std::min(rest.size(), room));
      Tokens stem = stem_;
      stem.insert(stem.end(), inputs.begin(), rest.begin());
      return session_.advance(stem, {&part, 1});
    }
    add_branch(inputs);
  }
  for (const TokenSpan draft : drafts_) add_branch(draft.first(draft.size() - 1));
  session_.advance(stem_, branches);
}

std::vector<std::vector<float>> Scoring::log_probabilities() const {
  std::vector<std::vector<float>> all;
  for (const Candidate& candidate : candidates_) {
    std::vector<float>& scores = all.emplace_back();
    if (candidate.tokens.empty()) continue;
    const auto own = candidate.scores.begin() + static_cast<ptrdiff_t>(candidate.of_prompt);
    scores.assign(own, candidate.scores.end());
    scores[0] = std::min(0.0F, std::accumulate(candidate.scores.begin(), own, scores[0] - *agreeing_score_));
  }
  return all;
}

}  // namespace pipit::engine
