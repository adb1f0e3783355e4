#include "engine/session.h"

#include <algorithm>

#include "base/error.h"

namespace pipit::engine {
namespace {

constexpr size_t kDefaultContextSize = 4096;
constexpr size_t kKeptSequences = 8;
/// Each sequence of a recurrent model has a state of its own, of many megabytes.
constexpr size_t kKeptStates = 5;
constexpr size_t kRecentLogits = Session::kMaxBranchTokens + 5;

size_t choose_context_size(const llama_model& model, size_t wanted) {
  const auto trained = static_cast<size_t>(std::max(llama_model_n_ctx_train(&model), 2));
  return wanted > 0 ? wanted : std::min(trained, kDefaultContextSize);
}

/// Longer passes are a little faster for each token, but a request cannot be stopped during one.
size_t choose_pass_tokens(const llama_model& model) { return llama_model_n_params(&model) > 1'000'000'000 ? 64 : 128; }

llama_context_params context_params(size_t context_size, size_t pass_tokens, bool rewinds) {
  llama_context_params params = llama_context_default_params();
  params.n_ctx = context_size;
  params.n_batch = pass_tokens + Session::kMaxBranchTokens;
  params.n_seq_max = rewinds ? kKeptSequences + Session::kMaxBranches : kKeptStates;
  params.n_outputs_max = Session::kMaxBranchTokens + 1;
  params.n_outputs_max_per_seq = 0;
  // A sliding window that drops old cells could not be rewound.
  params.swa_full = true;
  return params;
}

}  // namespace

Session::Session(llama_model& model, size_t context_size, int threads)
    : rewinds_(!llama_model_is_recurrent(&model) && !llama_model_is_hybrid(&model)),
      context_size_(choose_context_size(model, context_size)),
      pass_tokens_(choose_pass_tokens(model)),
      vocabulary_size_(llama_vocab_n_tokens(llama_model_get_vocab(&model))),
      context_(model, context_params(context_size_, pass_tokens_, rewinds_), threads),
      prefixes_(context_.get(), rewinds_ ? kKeptSequences : kKeptStates, rewinds_ ? kMaxBranches : 0, rewinds_),
      recent_(kRecentLogits) {}

size_t Session::begin(TokenSpan prompt, Tokens likely) {
  if (!likely.empty()) likely.insert(likely.end(), prompt.begin(), prompt.end());
  std::ranges::sort(likely);
  likely.erase(std::ranges::unique(likely).begin(), likely.end());
  if (likely.empty() || !std::ranges::includes(likely_, likely)) recent_.drop_partial();
  likely_ = std::move(likely);
  prompt_size_ = prompt.size();
  // Logits that are no longer kept come from computing the last token again.
  const TokenSpan usable = logits(prompt) != nullptr ? prompt : prompt.first(prompt.size() - 1);
  if (!rewinds_) save_points_ = {prefixes_.shared(usable), prompt.size()};
  return prefixes_.reusable(usable);
}

void Session::advance(TokenSpan stem, std::span<const TokenSpan> branches, TokenSpan candidates) {
  const bool known = logits(stem) != nullptr;
  const llama_seq_id sequence = prefixes_.open(known ? stem : stem.first(stem.size() - 1));
  const size_t start = prefixes_.length(sequence);
  const size_t end = pass_end(start, stem.size());
  const bool saves = end > start && std::ranges::contains(save_points_, end);
  const bool reaches_end = end == stem.size();
  pass(sequence, stem.first(end), reaches_end && !known, reaches_end && !saves ? branches : branches.first(0),
       candidates);
  if (saves) prefixes_.save(sequence);
}

size_t Session::pass_end(size_t start, size_t stem_size) const {
  size_t end = std::min(stem_size, start + pass_tokens_);
  for (const size_t point : save_points_) {
    if (point > start) end = std::min(end, point);
  }
  return end;
}

void Session::pass(llama_seq_id sequence, TokenSpan stem, bool wants_logits, std::span<const TokenSpan> branches,
                   TokenSpan candidates) {
  const size_t start = prefixes_.length(sequence);
  std::vector<llama_seq_id> sequences = {sequence};
  for (size_t index = 1; index < branches.size(); ++index) sequences.push_back(prefixes_.branch(sequence, index - 1));

  Batch batch;
  std::vector<Output> outputs;
  for (size_t position = start; position < stem.size(); ++position) {
    const bool last = wants_logits && position + 1 == stem.size();
    const int index = batch.add(stem[position], position, sequences, last);
    if (last) outputs.push_back({index, stem, {}});
  }
  for (size_t index = 0; index < branches.size(); ++index) {
    for (size_t depth = 0; depth < branches[index].size(); ++depth) {
      // Branches that start alike share those tokens.
      const TokenSpan more = branches[index].first(depth + 1);
      const auto same =
          std::ranges::find_if(outputs, [&](const Output& it) { return std::ranges::equal(it.more, more); });
      if (same != outputs.end()) {
        batch.share(same->index, sequences[index]);
      } else {
        outputs.push_back({batch.add(more.back(), stem.size() + depth, {sequences[index]}, true), stem, more});
      }
    }
  }
  run(batch, outputs, sequence, candidates.empty() ? likely_ : candidates);
  for (const llama_seq_id id : sequences) prefixes_.append(id, stem.subspan(start));
  for (size_t index = 0; index < branches.size(); ++index) prefixes_.append(sequences[index], branches[index]);
}

std::span<const Session::Path> Session::fitting(std::span<const Path> paths) const {
  size_t cells = 0;
  for (size_t count = 0; count < paths.size(); ++count) {
    const Path& path = paths[count];
    // Every path holds the prompt in the same cells.
    cells += path.stem.size() + path.guess.size() - (count == 0 ? 0 : std::min(prompt_size_, path.stem.size() - 1));
    if (count > 0 && cells > context_size_) return paths.first(count);
  }
  return paths;
}

void Session::advance_apart(std::span<const Path> paths) {
  paths = fitting(paths);
  std::vector<TokenSpan> starts;
  for (const Path& path : paths) starts.push_back(path.stem.first(path.stem.size() - 1));
  const std::vector<llama_seq_id> sequences = prefixes_.open_apart(starts);

  Batch batch;
  std::vector<Output> outputs;
  size_t room = pass_tokens_;
  for (size_t index = 0; index < paths.size() && room > 0; ++index) {
    const auto& [stem, guess] = paths[index];
    const llama_seq_id sequence = sequences[index];
    const auto add = [&](Token token, bool wants_logits, TokenSpan more) {
      const int place = batch.add(token, prefixes_.length(sequence), {sequence}, wants_logits);
      prefixes_.append(sequence, {&token, 1});
      if (wants_logits) outputs.push_back({place, stem, more});
    };
    for (size_t position = prefixes_.length(sequence); position < stem.size() && room > 0; ++position, --room) {
      add(stem[position], position + 1 == stem.size(), {});
    }
    if (prefixes_.length(sequence) < stem.size()) break;
    for (size_t depth = 0; depth < guess.size(); ++depth) add(guess[depth], true, TokenSpan(guess).first(depth + 1));
  }
  run(batch, outputs, sequences[0], likely_);
}

void Session::run(Batch& batch, std::span<const Output> outputs, llama_seq_id spared, TokenSpan candidates) {
  while (!context_.run(batch, candidates)) {
    if (prefixes_.evict(spared)) continue;
    forget();
    fail("engine-crashed", "The KV cache has no room left. Please report it.");
  }
  for (const Output& output : outputs) {
    recent_.keep(output.stem, output.more, {llama_get_logits_ith(context_.get(), output.index), vocabulary_size_},
                 !candidates.empty());
  }
}

void Session::forget() {
  prefixes_.clear();
  recent_.clear();
}

}  // namespace pipit::engine
