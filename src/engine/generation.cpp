#include "engine/generation.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "engine/outline.h"

namespace pipit::engine {
namespace {

/// A given draft follows this much of the prompt, so that a reply which starts as it does soon matches it at length.
constexpr size_t kDraftLeadTokens = 4;
/// No more of a draft is read than could fill the context.
constexpr size_t kDraftBytesPerToken = 8;

}  // namespace

Generation::Generation(const llama_model& model, Vocabulary& vocabulary, Session& session, GenerationRequest request)
    : vocabulary_(vocabulary),
      session_(session),
      tokens_(std::move(request.prompt)),
      prompt_size_(tokens_.size()),
      max_size_(std::min(prompt_size_ + request.max_tokens, session.context_size())),
      sampler_(request.temperature, request.seed),
      text_(std::move(request.stops)) {
  const Token last = tokens_.back();
  const bool reopens = request.reopens_last_token && request.max_tokens > 0 && tokens_.size() > 1 &&
                       !vocabulary.is_special(last) && is_ascii(vocabulary.piece(last));
  const std::string_view lead = reopens ? vocabulary.piece(last) : "";
  if (!request.grammar.empty()) grammar_.emplace(model, request.grammar, lead);
  if (reopens) tokens_.pop_back();
  if (!request.likely.empty()) request.likely.push_back(last);
  // A grammar may allow none of the likely tokens.
  cached_tokens_ = session.begin(tokens_, grammar_ ? Tokens() : std::move(request.likely));
  reopened_bytes_ = lead.size();

  if (request.drafting && session.rewinds()) {
    drafter_.emplace();
    if (!grammar_) outline_ = std::move(request.outline);
    for (const std::string& text : request.drafts) {
      const size_t most_bytes = session.context_size() * kDraftBytesPerToken;
      Tokens source = vocabulary.encode_continuation(concat({lead, head(text, most_bytes)}));
      source.insert(source.begin(), tokens_.end() - std::min(tokens_.size(), kDraftLeadTokens), tokens_.end());
      drafter_->add_source(std::move(source));
    }
  }
  if (request.max_tokens == 0) return;
  if (grammar_ && grammar_->complete()) finish_ = Finish::kStop;
  // When the grammar goes on from the prefill with text of its own, the two are tokenised as one.
  if (reopens && (!grammar_ || grammar_->forced().text == lead)) hold_back(last);
}

void Generation::advance() {
  const Tokens guess = draft(1);
  const TokenSpan branch = guess;
  // A draw uses up chance in a way that depends on the illegal tokens too, and so on what happened to be cached.
  const bool may_narrow = grammar_ && sampler_.is_greedy() && guess.size() <= 1 && tokens_.size() < max_size_;
  session_.advance(tokens_, {&branch, 1}, may_narrow ? grammar_->few_legal(guess) : Tokens());
}

void Generation::write_known_tokens() {
  while (finish_ == Finish::kNotYet) {
    if (tokens_.size() < max_size_) write_forced_text();
    const Logits* logits = session_.logits(tokens_);
    if (finish_ != Finish::kNotYet || logits == nullptr) return;
    // A request for no tokens only reads its prompt into the cache.
    if (tokens_.size() == max_size_) {
      finish_ = Finish::kLength;
      return;
    }
    const Token token =
        held_ ? sampler_.among(*logits, std::move(choices_)) : sampler_.next(*logits, grammar_ ? &*grammar_ : nullptr);
    if (token == LLAMA_TOKEN_NULL) fail("schema-rejected", "The grammar asks for text that the model cannot spell.");
    if (drafter_ && !held_) drafter_->observe(tokens_, token);
    held_.reset();
    has_chosen_ = true;
    if (vocabulary_.ends_reply(token)) {
      finish_ = Finish::kStop;
    } else {
      write(token);
    }
  }
}

void Generation::write_forced_text() {
  if (!grammar_ || held_) return;
  const Grammar::Forced forced = grammar_->forced();
  if (forced.text.empty()) return;
  const Tokens tokens = vocabulary_.encode_continuation(forced.text);
  for (size_t index = 0; index < tokens.size() && finish_ == Finish::kNotYet; ++index) {
    if (index + 1 < tokens.size() || forced.completes) {
      write(tokens[index]);
    } else {
      hold_back(tokens[index]);
    }
  }
}

/// Writing the last token of known text could push the model into a split that it would not choose,
/// such as `"` and `,` for `",`.
void Generation::hold_back(Token token) {
  choices_ = vocabulary_.starting_with(vocabulary_.piece(token));
  std::erase_if(choices_, [&](Token choice) { return choice == token || vocabulary_.ends_reply(choice); });
  if (grammar_) grammar_->keep_legal(choices_);
  if (choices_.empty()) return write(token);
  choices_.push_back(token);
  held_ = token;
}

void Generation::write(Token token) {
  tokens_.push_back(token);
  if (grammar_) grammar_->accept(token);
  const std::string_view piece = vocabulary_.piece(token);
  const size_t skipped = std::min(reopened_bytes_, piece.size());
  reopened_bytes_ -= skipped;
  // A reopened token that has grown is the reply's first.
  if (skipped > 0 && piece.size() > skipped && tokens_.size() <= prompt_size_) {
    max_size_ -= prompt_size_ - (tokens_.size() - 1);
    prompt_size_ = tokens_.size() - 1;
  }
  if (!outline_.empty()) written_ += piece.substr(skipped);
  if (!text_.append(piece.substr(skipped)) || (grammar_ && grammar_->complete())) {
    finish_ = Finish::kStop;
  } else if (tokens_.size() >= max_size_) {
    finish_ = Finish::kLength;
  }
}

Tokens Generation::draft_from_outline() {
  const std::string_view rest =
      head(rest_of_outline(outline_, written_), Session::kMaxBranchTokens * kDraftBytesPerToken);
  return rest.empty() ? Tokens()
                      : vocabulary_.encode_continuation(concat({held_ ? vocabulary_.piece(*held_) : "", rest}));
}

Tokens Generation::draft(size_t replies) {
  const size_t share = (Session::kMaxBranchTokens + 1) / replies - 1;
  // The reply's last token needs no logits of its own.
  const size_t room = std::min(max_size_ - std::min(max_size_, tokens_.size() + 1), share);
  if (!session_.rewinds() || room == 0) return {};
  Tokens guess = draft_from_outline();
  guess.resize(std::min(guess.size(), room));
  if (guess.empty() && drafter_) guess = drafter_->draft(tokens_, room, replies);
  const bool extends_held = held_ && !guess.empty() && std::ranges::contains(choices_, guess[0]);
  if (held_ && !extends_held) guess = {*held_};
  if (grammar_) guess.resize(grammar_->legal_length(guess));
  return guess;
}

}  // namespace pipit::engine
