#include "agent/model.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "prompt/trained_form.h"

namespace pipit {
namespace {

constexpr double kMaxTokens = 1e8;
constexpr int kMostSamples = 16;

Traits read_traits(given::ModelSettings settings, const ChatFormat& chat_format) {
  const given::KnownTraits traits = settings.traits();
  const bool callback = traits.callback();
  const bool can_prefill = callback ? !chat_format.is_plain() : traits.prefill();
  return {
      .absent = traits.absent(),
      .callback = callback,
      .local = traits.local(),
      .strong = traits.strong(),
      .grammar = traits.grammar(),
      .schema = traits.schema(),
      .native_tools = traits.native_tools(),
      .prefill = can_prefill && settings.prefill(true),
      .samples = traits.samples(),
      .context_size = static_cast<size_t>(read_option(settings.context_size(), traits.context_size(), 1, kMaxTokens)),
      .trained_form = trained_form(traits.json()),
  };
}

std::optional<Form> read_format(const Json& format) {
  const std::string& name = text_in(format);
  if (format.is_null() || name == "auto") return std::nullopt;
  if (name == "json") return Form::json;
  if (name == "text") return Form::text;
  if (name == "bracket") return Form::bracket;
  fail("invalid-option",
       concat({"format (or PIPIT_AGENT_FORMAT) is ", dump(format), R"(. Use "auto", "json", "text" or "bracket".)"}));
}

/// The messages from `first` on.
effects::ListOf<effects::Message> encode_messages(const Messages& messages, size_t first) {
  constexpr std::array kRoles = {"system", "user", "assistant", "tool"};
  // Nine letters and digits: Mistral's servers take no other id.
  const auto id_of = [](size_t number) { return concat({"call", std::to_string(10001 + number)}); };
  effects::ListOf<effects::Message> list;
  size_t results = 0;
  for (size_t i = 0; i < messages.size(); ++i) {
    const Message& message = messages[i];
    const bool is_result = message.role == Message::Role::tool;
    size_t number = is_result ? results++ : results;
    if (i < first) continue;
    effects::Message encoded{.role = kRoles.at(static_cast<size_t>(message.role)),
                             .content = message.content,
                             .opaque = effects::unless_empty(message.opaque)};
    if (is_result) {
      encoded.tool_call_id = id_of(number);
      encoded.tool_name = message.tool;
    }
    effects::ListOf<effects::NativeCall> calls;
    for (const auto& [tool, arguments] : message.calls)
      calls.push_back({.id = id_of(number++), .name = tool, .arguments = arguments});
    if (!message.calls.empty()) encoded.tool_calls = std::move(calls);
    list.push_back(std::move(encoded));
  }
  return list;
}

Generation read_generation(given::GenerateReply reply) {
  Generation generation{reply.text(), reply.reasoning(), {}, reply.finish() == "length"};
  for (const auto call : reply.tool_calls()) generation.calls.push_back({call.name(), call.arguments()});
  generation.opaque = reply.opaque();
  return generation;
}

}  // namespace

double read_option(given::Unchecked option, double fallback, double least, double most) {
  const auto& [name, value] = option;
  if (value.is_null()) return fallback;
  if (value.is_number() && value.get<double>() >= least && value.get<double>() <= most) return value.get<double>();
  const auto plain = [](double bound) { return std::to_string(static_cast<int>(bound)); };
  fail("invalid-option", concat({name, " is ", abbreviate(dump(value), 40), ". Use a number from ", plain(least),
                                 " to ", plain(most), "."}));
}

Model::Model(Host& host, given::ModelSettings settings)
    : host(host),
      traits(read_traits(settings, read_chat_format(settings.chat_format()))),
      format(read_format(settings.format().value)),
      max_retries(static_cast<int>(read_option(settings.max_retries(), 3, 1, 100))),
      repair(settings.repair(true)),
      streaming(settings.streaming()),
      chat_format_(read_chat_format(settings.chat_format())),
      is_fallback_(settings.is_fallback()),
      max_tokens_(static_cast<int>(read_option(settings.max_tokens(), 0, 1, kMaxTokens))),
      temperature_(read_option(settings.temperature(), -1, 0, 10)) {}

effects::ModelRequest Model::encode(Request request) {
  effects::ModelRequest input{.watched = static_cast<bool>(host.on_text), .to_fallback = is_fallback_};
  if (traits.callback) {
    input.prompt = chat_format_.render(request.messages) + request.prefill;
    request.stop.push_back(chat_format_.stop());
  } else {
    size_t kept = 0;
    const size_t most = std::min(sent_messages_.size(), request.messages.size());
    while (kept < most && sent_messages_[kept] == request.messages[kept]) ++kept;
    sent_messages_ = std::move(request.messages);
    input.kept_messages = kept;
    input.messages = encode_messages(sent_messages_, kept);
    input.prefill = effects::unless_empty(request.prefill);
  }
  if (request.tools != sent_tools_) input.tool_names = sent_tools_ = std::move(request.tools);
  if (!request.listing.is_null()) input.tools.emplace(std::move(request.listing));
  if (!request.schema.is_null()) input.schema.emplace(std::move(request.schema));
  input.grammar = effects::unless_empty(request.grammar);
  input.stop = effects::unless_empty(request.stop);
  input.drafts = effects::unless_empty(request.drafts);
  input.outline = effects::unless_empty(request.outline);
  if (request.seed != 0 || request.samples > 1) input.seed = request.seed;
  if (request.samples > 1) input.samples = request.samples;
  if (request.likely_tokens_only) input.likely_tokens_only = true;
  const int max_tokens = request.max_tokens > 0 ? request.max_tokens : max_tokens_;
  if (max_tokens > 0) input.max_tokens = max_tokens;
  // A model that we steer by grammar is small, and is most accurate when greedy. Others keep their own default,
  // since some refuse any other.
  const double temperature = request.temperature >= 0 ? request.temperature : temperature_;
  if (temperature >= 0 || traits.grammar) input.temperature = std::max(temperature, 0.0);
  return input;
}

Task<std::vector<Generation>> Model::request_replies(Request request) {
  auto outcome = co_await host.attempt(effects::Generate{encode(std::move(request))});
  host.on_text = nullptr;
  if (!outcome.failed()) {
    ++usage_[0];
    count(outcome->usage());
  }
  for (const std::string& warning : outcome->warnings()) {
    if (std::ranges::contains(warnings_, warning)) continue;
    host.emit(events::Warning{.message = warnings_.emplace_back(warning)});
  }
  std::vector<Generation> generations;
  for (const auto sample : outcome->samples()) {
    generations.push_back({.text = sample.text(), .cut_off = sample.finish() == "length"});
  }
  if (generations.empty()) generations.push_back(read_generation(*outcome));
  Generation& generation = generations.front();
  generation.outcome.error = std::move(outcome.error);
  // A callback may know nothing of stop texts.
  if (traits.callback) {
    generation.text.resize(std::min(generation.text.size(), generation.text.find(chat_format_.stop())));
  }
  co_return generations;
}

Task<Generation> Model::attempt(Request request) {
  request.samples = 1;
  std::vector<Generation> generations = co_await request_replies(std::move(request));
  co_return std::move(generations.front());
}

Task<std::vector<Generation>> Model::sample(Request request) {
  std::vector<Generation> all;
  while (std::ssize(all) < request.samples && (all.empty() || !all.back().outcome.failed())) {
    Request next = request;
    const auto done = static_cast<int>(all.size());
    next.seed += done;
    next.samples = traits.samples ? std::min(request.samples - done, kMostSamples) : 1;
    for (Generation& generation : co_await request_replies(std::move(next))) all.push_back(std::move(generation));
  }
  co_return all;
}

Task<Generation> Model::generate(Request request) {
  Generation generation = co_await attempt(std::move(request));
  generation.outcome.take();
  co_return generation;
}

Task<std::vector<std::vector<double>>> Model::score(Request request, std::vector<std::string> candidates,
                                                    bool first_token_only) {
  const bool is_constant = request.is_constant;
  const auto reply = co_await host.perform(effects::Score{.request = encode(std::move(request)),
                                                          .candidates = candidates,
                                                          .first_token_only = first_token_only,
                                                          .constant = is_constant});
  count(reply->usage());
  // JSON writes the log of zero as null.
  constexpr double kImpossible = -100;
  std::vector<std::vector<double>> scores;
  for (const Json& candidate : reply->logprobs()) {
    std::vector<double>& tokens = scores.emplace_back();
    for (const Json& token : candidate) tokens.push_back(token.is_number() ? token.get<double>() : kImpossible);
  }
  co_return scores;
}

size_t Model::prompt_budget() const {
  constexpr size_t kMostReserved = 4096;
  const size_t reply = max_tokens_ > 0 ? std::min<size_t>(max_tokens_, traits.context_size / 2)
                                       : std::min(kMostReserved, traits.context_size / 4);
  return traits.context_size - reply;
}

void Model::count(given::PartialUsage usage) {
  const std::array counts = {usage.prompt_tokens(), usage.cached_tokens(), usage.new_tokens(), usage.prefill_ms(),
                             usage.decode_ms()};
  for (size_t i = 0; i < counts.size(); ++i) usage_[i + 1] += counts[i];
}

results::RunUsage Model::usage(const Model* other) const {
  const auto sum = [&](size_t place) { return usage_[place] + (other ? other->usage_[place] : 0); };
  return {.prompt_tokens = sum(1),
          .cached_tokens = sum(2),
          .new_tokens = sum(3),
          .prefill_ms = sum(4),
          .decode_ms = sum(5),
          .model_calls = sum(0)};
}

}  // namespace pipit
