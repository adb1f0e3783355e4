#include "deciding/model_proposer.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "deciding/labels.h"
#include "parser/literal.h"

namespace pipit::deciding {
namespace {

using Role = Message::Role;

/// What a model prefers after this is what it would have preferred anyway.
constexpr std::string_view kBlankRequest = "N/A";
/// Below this, the turn before is left out: a small model copies what it sees.
constexpr float kLeastLeaning = 0.3F;
constexpr size_t kResultBytes = 300;

void add_turn(Messages& messages, Form form, const std::string& prompt, const ToolCall& call, std::string_view result) {
  messages.push_back({Role::user, prompt});
  add_call(messages, form, {.call = call, .observation = cut_middle(result, kResultBytes)});
  messages.push_back({Role::assistant, "Done."});
}

std::string key_of(const pipit::Request& request) {
  std::string key = request.prefill;
  for (const Message& message : request.messages) key += concat({"\n", message.content});
  return key;
}

}  // namespace

ModelProposer::ModelProposer(Model& model, const Transcript& transcript, std::span<const Profile> tools)
    : model_(model), form_(model.traits.trained_form == Form::json ? Form::bracket : model.traits.trained_form) {
  Offer offer;
  for (const Profile& profile : tools) {
    Json listed = profile.listing();
    offer.tools.push_back({profile.tool.name, profile.tool.description});
    unchecked_.push_back({profile.tool.name});
    if (lists_tools_itself(form_)) {
      listing_.push_back(std::move(listed));
    } else if (Result<Schema> schema = Schema::compile(member(listed, "parameters"))) {
      offer.tools.back().parameters = *schema;
    }
    works_out_dates_ |= profile.takes(Parameter::Type::moment);
  }
  const std::string system(trim(concat({transcript.instructions, "\n\n", describe_offer(form_, offer)})));
  if (!system.empty()) front_.push_back({Role::system, system});
  for (const Example& example : transcript.pinned) {
    if (!example.call) {
      front_.push_back({Role::user, example.prompt});
      front_.push_back({Role::assistant, "I have no tool for that."});
    } else if (find_tool(unchecked_, example.call->tool) != nullptr) {
      add_turn(front_, form_, example.prompt, *example.call, "ok");
    }
  }
}

pipit::Request ModelProposer::prompt(const Request* request, std::string prefill) const {
  pipit::Request prompt{.messages = front_, .listing = listing_, .prefill = std::move(prefill), .temperature = 0};
  std::string said(kBlankRequest);
  if (request != nullptr) {
    if (const std::optional<Precedent>& last = request->previous; request->leans_back() > kLeastLeaning) {
      add_turn(prompt.messages, form_, last->prompt, last->call, last->result);
    }
    // The context comes after the tools, so that a change in it leaves them in the engine's cache.
    said = concat({request->context, request->context.empty() ? "" : "\n\n", shown(*request).text()});
  }
  prompt.messages.push_back({Role::user, std::move(said)});
  prompt.is_constant = request == nullptr;
  prompt.likely_tokens_only = request != nullptr;
  return prompt;
}

std::string ModelProposer::call_start(const Tool& tool) const {
  const Frame& frame = frame_of(form_);
  return concat({frame.opening, frame.before_name, tool.name, frame.before_args, frame.notation.is_json ? "{" : ""});
}

std::string ModelProposer::name_start() const { return frame_of(form_).opening + frame_of(form_).before_name; }

std::vector<std::string> ModelProposer::written_names() const {
  const Frame& frame = frame_of(form_);
  std::vector<std::string> names;
  names.reserve(unchecked_.size());
  // With what follows it, so that a name is not credited for a longer one that starts with it.
  const std::string after_name(head(frame.before_args + frame.notation.before_key, 2));
  for (const Tool& tool : unchecked_) names.push_back(tool.name + after_name);
  return names;
}

/// What the model will write between the values, and to begin a second call.
std::vector<std::string> ModelProposer::outline(const Tool& tool) const {
  const Frame& frame = frame_of(form_);
  const Notation& notation = frame.notation;
  std::vector<std::string> texts;
  for (const Schema::Property& property : tool.parameters.parameters()) {
    const bool is_text = tool.parameters.types(*property.node) == kStringType;
    texts.push_back(concat({texts.empty() ? "" : notation.separator, notation.write_key(property.name),
                            is_text ? notation.write_open_value("") : ""}));
  }
  texts.push_back(concat({notation.is_json ? "}" : "", frame.end}));
  texts.push_back(name_start());
  return texts;
}

Task<std::vector<double>> ModelProposer::score(pipit::Request asked, std::vector<std::string> candidates) {
  const std::string key = key_of(asked);
  if (!scores_.contains(key)) {
    const auto scores = co_await model_.score(std::move(asked), std::move(candidates));
    for (const std::vector<double>& tokens : scores) {
      scores_[key].push_back(std::accumulate(tokens.begin(), tokens.end(), 0.0));
    }
  }
  co_return scores_[key];
}

Task<std::vector<Leaning>> ModelProposer::lean(pipit::Request asked, std::string blank_prefill,
                                               std::vector<std::string> candidates) {
  const std::vector<double> said = co_await score(std::move(asked), candidates);
  const std::vector<double> blank = co_await score(prompt(nullptr, std::move(blank_prefill)), candidates);
  std::vector<Leaning> leanings;
  leanings.reserve(candidates.size());
  for (size_t i = 0; i < candidates.size(); ++i) leanings.push_back({said.at(i), blank.at(i)});
  co_return leanings;
}

Task<double> ModelProposer::opening(const Request& request) {
  pipit::Request asked = prompt(&request, "");
  // The names are asked for next, and so share this pass.
  for (const std::string& name : written_names()) asked.drafts.push_back(name_start() + name);
  co_return (co_await score(std::move(asked), std::vector(1, frame_of(form_).opening))).at(0);
}

Task<std::vector<Leaning>> ModelProposer::names(const Request& request) {
  return lean(prompt(&request, name_start()), name_start(), written_names());
}

Task<> ModelProposer::warm() {
  co_await score(prompt(nullptr, name_start()), written_names());
  co_return {};
}

Task<Attempt> ModelProposer::attempt(const Request& request, const Tool& tool) {
  constexpr size_t kSpareTokens = 96;
  const std::string start = call_start(tool);
  pipit::Request asked = prompt(&request, start);
  const std::string key = key_of(asked);
  if (attempts_.contains(key)) co_return attempts_.at(key);

  const Frame& frame = frame_of(form_);
  asked.outline = outline(tool);
  asked.max_tokens = static_cast<int>(kSpareTokens + estimate_tokens(asked.messages.back().content));
  // Only a model that was trained on tools knows when to stop, or to go on to a second call.
  if (!lists_tools_itself(form_)) asked.stop = {"\n"};
  Attempt attempt{.text = start + (co_await model_.generate(std::move(asked))).text};
  attempt.calls = parse_reply(attempt.text, unchecked_).calls;
  if (const size_t end = attempt.text.find(frame.end); attempt.calls.empty() && end != std::string::npos) {
    attempt.calls = parse_reply(attempt.text.substr(0, end + frame.end.size()), unchecked_).calls;
  }
  for (ToolCall& call : attempt.calls) {
    // Between tags every value is text, and only the schema says which is a number or a list.
    if (frame.notation.text && call.tool == tool.name) tool.parameters.coerce(call.args, parser::read_literal);
  }
  co_return attempts_[key] = std::move(attempt);
}

Task<std::vector<Leaning>> ModelProposer::options(const Request& request, const Tool& tool, const Attempt& attempt,
                                                  const Parameter& parameter, std::vector<Json> values) {
  const Notation& notation = frame_of(form_).notation;
  const std::string key = notation.write_key(parameter.name);
  const size_t place = attempt.text.find(key, call_start(tool).size());
  if (place == std::string::npos) co_return std::vector<Leaning>();
  std::vector<std::string> candidates;
  candidates.reserve(values.size());
  for (const Json& value : values) candidates.push_back(notation.write_open_value(value));
  pipit::Request asked = prompt(&request, attempt.text.substr(0, place + key.size()));
  // The prompt lists no records, so the model's other guesses at one may be any words.
  asked.likely_tokens_only = parameter.type != Parameter::Type::record;
  co_return co_await lean(std::move(asked), call_start(tool) + key, candidates);
}

Task<Kinds> label_by_model(Model& model, std::string message) {
  struct Solved {
    Kind kind;
    std::string_view label;
    std::string_view message;
  };
  static constexpr Solved kSolved[] = {
      {Kind::order, "order", "could you archive the March folder"},
      {Kind::lookup, "question", "is the March folder archived?"},
      {Kind::refusal, "ban", "make sure you don't water the roses"},
      {Kind::detail, "detail", "the blue one, for two"},
      {Kind::supposition, "hypothetical", "what would happen if I left the club?"},
      {Kind::chat, "chat", "hello, how are you"},
      {Kind::order, "order", "riega las rosas"},
      {Kind::remark, "remark", "my neighbour sold his boat last year"},
      {Kind::correction, "correction", "sorry, I meant the other one"},
      {Kind::lookup, "question", "zeig mir meine Rechnungen"},
      {Kind::yes, "yes", "sure, go ahead"},
      {Kind::follow_up, "also", "and the tulips too"},
      {Kind::no, "no", "never mind"},
      {Kind::order, "order", "sprinkler off"},
  };
  pipit::Request request{.messages = {{Role::system, "Label each message with one word."}}};
  std::vector<std::string> labels;
  for (const Solved& solved : kSolved) {
    request.messages.push_back({Role::user, std::string(solved.message)});
    request.messages.push_back({Role::assistant, std::string(solved.label)});
    labels.emplace_back(solved.label);
  }
  request.messages.push_back({Role::user, std::move(message)});
  const auto scores = co_await model.score(std::move(request), std::move(labels), true);
  Kinds kinds;
  kinds.of.fill(-INFINITY);
  for (size_t i = 0; i < scores.size(); ++i) {
    kinds.of[static_cast<size_t>(kSolved[i].kind)] = static_cast<float>(scores[i].at(0));
  }
  soften(kinds.of);
  co_return kinds;
}

}  // namespace pipit::deciding
