#include "engine/chat_model.h"

#include <ranges>

#include "base/error.h"
#include "base/text.h"

namespace pipit::engine {
namespace {

constexpr double kDefaultMaxTokens = 1024;
/// Fewer are computed again about as fast as they are stored.
constexpr size_t kFewestFrontTokens = 32;

llama_model_ptr load_chat_model(const ModelFile& file) {
  llama_model_ptr model = load_model(file);
  const std::string causal = metadata(*model, metadata(*model, "general.architecture") + ".attention.causal");
  if (causal == "false" || llama_model_has_encoder(model.get()) || llama_model_is_diffusion(model.get())) {
    fail("invalid-model", concat({file.name, " is not a chat model. If it is an embedder, use localEmbedder()."}));
  }
  return model;
}

std::string chat_template(const llama_model& model, const Json& options) {
  const std::string& given = text_of(options, "chatTemplate");
  return given.empty() ? metadata(model, "tokenizer.chat_template") : given;
}

bool is_raw(const Json& request) { return member(request, "text").is_string(); }

const char* name_of(Finish finish) { return finish == Finish::kStop ? "stop" : "length"; }

template <typename Number>
Json number_array(const std::vector<Number>& numbers) {
  Json array = Json::array();
  for (const Number number : numbers) array.push_back(number);
  return array;
}

}  // namespace

ChatModel::ChatModel(const ModelFile& file, const Json& options, Renderer renderer)
    : model_(load_chat_model(file)),
      vocabulary_(*model_),
      format_(chat_template(*model_, options), std::move(renderer), vocabulary_),
      session_(*model_, int_of(options, "contextSize"), int_of(options, "threads", 1)) {}

Json ChatModel::traits() const {
  return Object().set("contextSize", session_.context_size()).set("chatTemplate", format_.source());
}

Json ChatModel::tokenize(std::string_view text) const { return number_array(vocabulary_.encode_plain(text)); }

Json ChatModel::missing_front(const Json& request) {
  front_.clear();
  if (session_.rewinds() && !is_raw(request)) {
    front_ = begin(prompt_of(request));
    front_.resize(common_length(front_, vocabulary_.encode(format_.front(request))));
  }
  if (front_.size() < session_.prefixes().reusable(front_) + kFewestFrontTokens) front_.clear();
  return number_array(front_);
}

std::vector<uint8_t> ChatModel::export_front() {
  if (front_.empty() || session_.prefixes().reusable(front_) < front_.size()) return {};
  return session_.prefixes().export_state(front_);
}

bool ChatModel::import_front(std::span<const uint8_t> state) { return session_.prefixes().import_state(front_, state); }

void ChatModel::start_generating(const Json& request) {
  started_us_ = llama_time_us();
  const bool raw = is_raw(request);
  const double max_tokens = number_of(request, "maxTokens", kDefaultMaxTokens);
  GenerationRequest wanted{
      .prompt = begin(prompt_of(request)),
      .reopens_last_token = !raw && !text_of(request, "prefill").empty(),
      .grammar = text_of(request, "grammar"),
      .stops = texts_of(request, "stop"),
      .drafts = texts_of(request, "drafts"),
      .outline = texts_of(request, "outline"),
      .likely = likely_tokens(request),
      .drafting = flag_of(request, "drafting", true),
      .max_tokens = static_cast<size_t>(std::min(max_tokens, static_cast<double>(session_.context_size()))),
      .temperature = static_cast<float>(number_of(request, "temperature")),
      .seed = static_cast<uint32_t>(number_of(request, "seed")),
  };
  if (!raw) wanted.stops.emplace_back(format_.turn_end());
  if (!flag_of(request, "cache", true)) session_.forget();
  const size_t count = std::clamp<size_t>(int_of(request, "samples", 1), 1, Samples::kMost);
  samples_.emplace(*model_, vocabulary_, session_, std::move(wanted), count);
}

void ChatModel::start_scoring(const Json& request) {
  started_us_ = llama_time_us();
  const std::string prompt = prompt_of(request);
  ScoringRequest wanted{
      .prompt = prompt,
      .prompt_tokens = begin(prompt),
      .candidates = texts_of(request, "candidates"),
      .drafts = texts_of(request, "drafts"),
      .likely = likely_tokens(request),
      .first_token_only = flag_of(request, "firstTokenOnly"),
  };
  scoring_.emplace(vocabulary_, session_, std::move(wanted));
  if (scoring_->longest() > session_.context_size()) overflow(std::to_string(scoring_->longest()));
}

std::string ChatModel::prompt_of(const Json& request) const {
  // A text that cannot fit is refused before the time is spent to render and tokenise it.
  size_t bytes = text_of(request, "text").size() + text_of(request, "prefill").size();
  for (const Json& message : member(request, "messages")) bytes += text_of(message, "content").size();
  const size_t fewest = bytes / vocabulary_.longest_piece();
  if (fewest > session_.context_size()) overflow("at least " + std::to_string(fewest));
  return is_raw(request) ? vocabulary_.escape(text_of(request, "text"), Allow::kNone) : format_.prompt(request);
}

Tokens ChatModel::likely_tokens(const Json& request) {
  if (!flag_of(request, "likelyTokensOnly")) return {};
  std::string said = text_of(request, "text");
  for (const Json& message : member(request, "messages")) {
    if (text_of(message, "role") != "system") said += concat({text_of(message, "content"), "\n"});
  }
  if (!likely_) likely_.emplace(vocabulary_);
  return likely_->after(said);
}

Tokens ChatModel::begin(const std::string& prompt) {
  samples_.reset();
  scoring_.reset();
  Tokens tokens = vocabulary_.encode(prompt);
  if (tokens.empty()) fail("invalid-option", "This model needs a prompt that is not empty.");
  if (tokens.size() >= session_.context_size()) overflow(std::to_string(tokens.size()));
  prompt_tokens_ = tokens.size();
  return tokens;
}

void ChatModel::overflow(std::string_view needed) const {
  fail("context-overflow",
       concat({"The prompt has ", needed, " tokens, and the context holds ", std::to_string(session_.context_size()),
               " with the reply. Shorten it, or give localModel() a larger contextSize."}));
}

Json ChatModel::step() {
  Object progress;
  if (scoring_) {
    if (!scoring_->step()) return progress;
    prompt_read_us_ = llama_time_us();
    Json lists = Json::array();
    for (const auto& scores : scoring_->log_probabilities()) lists.push_back(number_array(scores));
    return progress.set("logprobs", std::move(lists)).set("usage", usage(scoring_->cached_tokens(), 0));
  }
  Generation& first = samples_->replies().front();
  const bool was_reading = !first.has_chosen();
  samples_->step();
  if (was_reading) prompt_read_us_ = llama_time_us();
  progress.set("text", first.take_text()).set("usage", usage(first.cached_tokens(), samples_->new_tokens()));
  if (!samples_->done()) return progress;
  Json others = Json::array();
  for (Generation& reply : samples_->replies() | std::views::drop(1)) {
    others.push_back(Object().set("text", reply.take_text()).set("finish", name_of(reply.finish())).take());
  }
  return progress.set("finish", name_of(first.finish())).set("others", std::move(others));
}

Json ChatModel::usage(size_t cached_tokens, size_t new_tokens) const {
  return Object()
      .set("promptTokens", prompt_tokens_)
      .set("cachedTokens", cached_tokens)
      .set("newTokens", new_tokens)
      .set("prefillMs", static_cast<double>(prompt_read_us_ - started_us_) / 1000)
      .set("decodeMs", static_cast<double>(llama_time_us() - prompt_read_us_) / 1000);
}

}  // namespace pipit::engine
