#include "agent/model.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "prompt/trained_form.h"

namespace pipit {
namespace {

constexpr double kMaxTokens = 1e8;
constexpr int kMostSamples = 16;
constexpr std::array kUsageNames = {"modelCalls", "promptTokens", "cachedTokens", "newTokens", "prefillMs", "decodeMs"};

Traits read_traits(const Json& settings, const ChatFormat& chat_format) {
  const Json& traits = member(settings, "traits");
  const bool callback = flag_of(traits, "callback");
  const bool can_prefill = callback ? !chat_format.is_plain() : flag_of(traits, "prefill");
  return {
      .absent = flag_of(traits, "absent"),
      .callback = callback,
      .local = flag_of(traits, "local"),
      .strong = flag_of(traits, "strong"),
      .grammar = flag_of(traits, "grammar"),
      .schema = flag_of(traits, "schema"),
      .native_tools = flag_of(traits, "nativeTools"),
      .prefill = can_prefill && flag_of(settings, "prefill", true),
      .samples = flag_of(traits, "samples"),
      .context_size =
          static_cast<size_t>(read_option(settings, "contextSize", number_of(traits, "contextSize"), 1, kMaxTokens)),
      .trained_form = trained_form(traits),
  };
}

std::optional<Form> read_format(const Json& settings) {
  const std::string& name = text_of(settings, "format");
  if (member(settings, "format").is_null() || name == "auto") return std::nullopt;
  if (name == "json") return Form::json;
  if (name == "text") return Form::text;
  if (name == "bracket") return Form::bracket;
  fail("invalid-option", concat({"format (or PIPIT_AGENT_FORMAT) is ", dump(member(settings, "format")),
                                 R"(. Use "auto", "json", "text" or "bracket".)"}));
}

Generation read_generation(const Json& reply) {
  Generation generation{text_of(reply, "text"), text_of(reply, "reasoning"), {}, text_of(reply, "finish") == "length"};
  for (const Json& call : member(reply, "toolCalls")) {
    generation.calls.push_back({text_of(call, "name"), text_of(call, "arguments")});
  }
  generation.opaque = text_of(reply, "opaque");
  return generation;
}

}  // namespace

double read_option(const Json& options, std::string_view name, double fallback, double least, double most) {
  const Json& option = member(options, name);
  if (option.is_null()) return fallback;
  const double value = number_of(options, name);
  if (option.is_number() && value >= least && value <= most) return value;
  const auto plain = [](double bound) { return std::to_string(static_cast<int>(bound)); };
  fail("invalid-option", concat({name, " is ", abbreviate(dump(option), 40), ". Use a number from ", plain(least),
                                 " to ", plain(most), "."}));
}

Model::Model(Host& host, const Json& settings)
    : host(host),
      traits(read_traits(settings, read_chat_format(member(settings, "chatFormat")))),
      format(read_format(settings)),
      max_retries(static_cast<int>(read_option(settings, "maxRetries", 3, 1, 100))),
      repair(flag_of(settings, "repair", true)),
      streaming(flag_of(settings, "streaming")),
      chat_format_(read_chat_format(member(settings, "chatFormat"))),
      effect_prefix_(text_of(settings, "effectPrefix")),
      max_tokens_(static_cast<int>(read_option(settings, "maxTokens", 0, 1, kMaxTokens))),
      temperature_(read_option(settings, "temperature", -1, 0, 10)) {}

Json Model::encode(Request request) {
  Object input;
  std::vector<std::string>& stop = request.stop;
  if (traits.callback) {
    input.set("prompt", chat_format_.render(request.messages) + request.prefill);
    stop.push_back(chat_format_.stop());
  } else {
    size_t kept = 0;
    const size_t most = std::min(sent_messages_.size(), request.messages.size());
    while (kept < most && sent_messages_[kept] == request.messages[kept]) ++kept;
    sent_messages_ = std::move(request.messages);
    input.set("keptMessages", kept).set("messages", encode_messages(sent_messages_, kept));
    if (!request.prefill.empty()) input.set("prefill", request.prefill);
  }
  if (request.tools != sent_tools_) input.set("toolNames", sent_tools_ = std::move(request.tools));
  if (!request.listing.is_null()) input.set("tools", std::move(request.listing));
  if (request.is_constant) input.set("constant", true);
  if (!request.grammar.empty()) input.set("grammar", request.grammar);
  if (!request.schema.is_null()) input.set("schema", std::move(request.schema));
  if (!stop.empty()) input.set("stop", stop);
  if (!request.drafts.empty()) input.set("drafts", request.drafts);
  if (!request.outline.empty()) input.set("outline", request.outline);
  if (request.seed != 0 || request.samples > 1) input.set("seed", request.seed);
  if (request.samples > 1) input.set("samples", request.samples);
  if (request.likely_tokens_only) input.set("likelyTokensOnly", true);
  const int max_tokens = request.max_tokens > 0 ? request.max_tokens : max_tokens_;
  if (max_tokens > 0) input.set("maxTokens", max_tokens);
  // A model that we steer by grammar is small, and is most accurate when greedy. Others keep their own default,
  // since some refuse any other.
  const double temperature = request.temperature >= 0 ? request.temperature : temperature_;
  if (temperature >= 0 || traits.grammar) input.set("temperature", std::max(temperature, 0.0));
  return input.set("watched", static_cast<bool>(host.on_text));
}

Task<std::vector<Generation>> Model::request_replies(Request request) {
  Outcome outcome = co_await host.attempt(effect_prefix_ + "generate", encode(std::move(request)));
  host.on_text = nullptr;
  if (!outcome.failed()) {
    ++usage_[0];
    count(member(outcome.value, "usage"));
  }
  for (const std::string& warning : texts_of(outcome.value, "warnings")) {
    if (std::ranges::count(warnings_, warning) > 0) continue;
    host.emit(Object().set("type", "warning").set("message", warnings_.emplace_back(warning)));
  }
  std::vector<Generation> generations;
  for (const Json& sample : member(outcome.value, "samples")) generations.push_back(read_generation(sample));
  if (generations.empty()) generations.push_back(read_generation(outcome.value));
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
  Json input = encode(std::move(request));
  input["candidates"] = text_array(candidates);
  input["firstTokenOnly"] = first_token_only;
  const Json reply = co_await host.perform(effect_prefix_ + "score", std::move(input));
  count(member(reply, "usage"));
  // JSON writes the log of zero as null.
  constexpr double kImpossible = -100;
  std::vector<std::vector<double>> scores;
  for (const Json& candidate : member(reply, "logprobs")) {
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

void Model::count(const Json& usage) {
  for (size_t i = 1; i < usage_.size(); ++i) usage_[i] += number_of(usage, kUsageNames[i]);
}

Json Model::usage(const Model* other) const {
  Object usage;
  for (size_t i = 0; i < usage_.size(); ++i) usage.set(kUsageNames[i], usage_[i] + (other ? other->usage_[i] : 0));
  return usage;
}

}  // namespace pipit
