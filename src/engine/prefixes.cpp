#include "engine/prefixes.h"

#include <algorithm>
#include <cmath>

namespace pipit::engine {
namespace {

/// An ending this short, such as a rejected draft, is not worth a sequence of its own.
constexpr size_t kDisposableTokens = 32;

}  // namespace

size_t common_length(TokenSpan left, TokenSpan right) { return std::ranges::mismatch(left, right).in1 - left.begin(); }

Prefixes::Prefixes(llama_context* context, size_t kept, size_t scratch, bool rewinds)
    : context_(context),
      memory_(llama_get_memory(context)),
      kept_(kept),
      rewinds_(rewinds),
      sequences_(kept + scratch) {}

size_t Prefixes::reusable_from(const Sequence& sequence, TokenSpan tokens) const {
  const size_t common = common_length(sequence.tokens, tokens);
  return rewinds_ || common == sequence.tokens.size() ? common : 0;
}

size_t Prefixes::reusable(TokenSpan tokens) const { return reusable_from(sequences_[best_source(tokens)], tokens); }

size_t Prefixes::shared(TokenSpan tokens) const {
  size_t longest = 0;
  for (const Sequence& sequence : sequences_) longest = std::max(longest, common_length(sequence.tokens, tokens));
  return longest;
}

/// The sequence that gives the most reuse, and among equals has the least to drop.
size_t Prefixes::best_source(TokenSpan tokens) const {
  const auto best = std::ranges::max_element(sequences_, {}, [&](const Sequence& sequence) {
    return std::pair(reusable_from(sequence, tokens), -std::ssize(sequence.tokens));
  });
  return best - sequences_.begin();
}

llama_seq_id Prefixes::open(TokenSpan tokens) {
  const size_t source = best_source(tokens);
  Sequence& best = sequences_[source];
  const size_t length = reusable_from(best, tokens);
  const bool in_place = source < kept_ && !best.saved && best.tokens.size() - length <= kDisposableTokens;
  const size_t target = in_place ? source : cheapest(source, /*among_empty=*/true);
  if (in_place) {
    truncate(target, length);
  } else {
    copy(source, target, length);
  }
  // A recurrent model returns to its saved state each time. Other sequences are outlived by their copies.
  if (best.saved && length > 0) best.last_used = clock_;
  sequences_[target].last_used = ++clock_;
  for (size_t scratch = kept_; scratch < sequences_.size(); ++scratch) truncate(scratch, 0);
  return static_cast<llama_seq_id>(target);
}

std::vector<llama_seq_id> Prefixes::open_apart(std::span<const TokenSpan> starts) {
  std::vector<size_t> sources;
  sources.reserve(starts.size());
  for (const TokenSpan start : starts) sources.push_back(best_source(start));
  std::vector<size_t> unused;
  for (size_t id = kept_; id < sequences_.size(); ++id) {
    if (std::ranges::contains(sources, id)) continue;
    truncate(id, 0);
    unused.push_back(id);
  }
  std::vector<llama_seq_id> ids(starts.size());
  // The first to want a scratch sequence keeps it, and so cuts it short only after the others have their copies.
  for (size_t index = starts.size(); index-- > 0;) {
    const size_t source = sources[index];
    const size_t length = reusable_from(sequences_[source], starts[index]);
    const bool in_place =
        source >= kept_ && std::ranges::find(sources, source) == sources.begin() + std::ssize(starts.first(index));
    ids[index] = static_cast<llama_seq_id>(in_place ? source : unused.back());
    if (in_place) {
      truncate(source, length);
    } else {
      copy(source, unused.back(), length);
      unused.pop_back();
    }
  }
  return ids;
}

llama_seq_id Prefixes::branch(llama_seq_id source, size_t index) {
  copy(source, kept_ + index, length(source));
  return static_cast<llama_seq_id>(kept_ + index);
}

void Prefixes::append(llama_seq_id id, TokenSpan tokens) {
  sequences_[id].tokens.insert(sequences_[id].tokens.end(), tokens.begin(), tokens.end());
}

std::vector<uint8_t> Prefixes::export_state(TokenSpan tokens) {
  const llama_seq_id id = open(tokens);
  std::vector<uint8_t> state(llama_state_seq_get_size(context_, id));
  state.resize(llama_state_seq_get_data(context_, state.data(), state.size(), id));
  return state;
}

bool Prefixes::import_state(TokenSpan tokens, std::span<const uint8_t> state) {
  const llama_seq_id id = open({});
  while (llama_state_seq_set_data(context_, state.data(), state.size(), id) == 0) {
    if (!evict(id)) return false;
  }
  append(id, tokens);
  return true;
}

bool Prefixes::evict(llama_seq_id spared) {
  const size_t id = cheapest(spared, /*among_empty=*/false);
  if (id == kept_) return false;
  truncate(id, 0);
  return true;
}

void Prefixes::clear() {
  for (size_t id = 0; id < sequences_.size(); ++id) truncate(id, 0);
}

/// The tokens that only this sequence can give, discounted by its age. So an agent's many requests push out
/// each other's endings, and not another agent's long system prompt.
double Prefixes::worth(size_t id) const {
  const Sequence& sequence = sequences_[id];
  size_t elsewhere = 0;
  for (size_t other = 0; other < kept_; ++other) {
    if (other != id) elsewhere = std::max(elsewhere, reusable_from(sequences_[other], sequence.tokens));
  }
  return static_cast<double>(sequence.tokens.size() - elsewhere) /
         std::sqrt(static_cast<double>(clock_ - sequence.last_used + 1));
}

/// Returns `kept_` when no sequence qualifies.
size_t Prefixes::cheapest(size_t spared, bool among_empty) const {
  size_t found = kept_;
  double least = INFINITY;
  for (size_t id = 0; id < kept_; ++id) {
    if (id == spared || (!among_empty && sequences_[id].tokens.empty())) continue;
    if (const double value = worth(id); value < least) {
      least = value;
      found = id;
    }
  }
  return found;
}

void Prefixes::truncate(size_t id, size_t length) {
  Sequence& sequence = sequences_[id];
  if (length == sequence.tokens.size()) return;
  llama_memory_seq_rm(memory_, static_cast<llama_seq_id>(id), static_cast<llama_pos>(length), -1);
  sequence.tokens.resize(length);
  sequence.saved = false;
}

void Prefixes::copy(size_t source, size_t target, size_t length) {
  truncate(target, 0);
  if (length == 0) return;
  llama_memory_seq_cp(memory_, static_cast<llama_seq_id>(source), static_cast<llama_seq_id>(target), 0,
                      static_cast<llama_pos>(length));
  append(static_cast<llama_seq_id>(target), TokenSpan(sequences_[source].tokens).first(length));
}

}  // namespace pipit::engine
