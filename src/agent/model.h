#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/host.h"
#include "effects/model.h"
#include "effects/model_output.h"
#include "parser/reply.h"
#include "prompt/chat_format.h"
#include "prompt/form.h"
#include "prompt/message.h"

namespace pipit {

/// What a model can do: `ModelTraits` in bindings/model.ts. A rejection during a run turns one off.
struct Traits {
  /// There is no model, and a memory decides alone.
  bool absent = false;
  bool callback = false;
  bool local = false;
  bool strong = false;
  bool grammar = false;
  bool schema = false;
  bool native_tools = false;
  bool prefill = false;
  bool samples = false;
  /// Zero when unknown.
  size_t context_size = 0;
  Form trained_form = Form::json;
};

/// Whether a local model was trained to call tools, in a form that its own template asks for.
inline bool knows_tools(const Traits& traits) { return traits.local && lists_tools_itself(traits.trained_form); }

struct Request {
  Messages messages;
  /// Names of tools for the server, or the chat template, to list.
  std::vector<std::string> tools;
  /// Definitions to list in their place.
  Json listing;
  std::string prefill;
  std::string grammar;
  Json schema;
  std::vector<std::string> stop;
  std::vector<std::string> drafts;
  /// Texts that the reply is likely to hold in this order, with other text between them.
  std::vector<std::string> outline;
  /// Zero leaves it to the run's option, or else to the model.
  int max_tokens = 0;
  /// Negative leaves it to the run's option.
  double temperature = -1;
  int seed = 0;
  /// How many replies `Model::sample` gives.
  int samples = 1;
  /// The reply picks from its prompt and copies it, so a local model may leave out other rare tokens.
  bool likely_tokens_only = false;
  /// Many runs ask just this, so the host may keep the reply.
  bool is_constant = false;
};

struct Generation {
  std::string text;
  std::string reasoning;
  std::vector<NativeCall> calls;
  bool cut_off = false;
  /// When the model failed: `{"code", "message"}`.
  Outcome outcome;
  /// What the provider wants back with this reply.
  std::string opaque;
};

/// The model of one run. It counts usage.
class Model {
 public:
  Model(Host& host, const Json& settings) : Model(host, given::ModelSettings(settings)) {}
  Model(Host& host, given::ModelSettings settings);

  /// A failure is returned in the generation's `outcome`. The text does not include the prefill.
  Task<Generation> attempt(Request request);
  /// A failure ends the run.
  Task<Generation> generate(Request request);
  /// `request.samples` replies, with seeds that count up from the request's. They differ only above temperature 0.
  /// A model writes them together if it can, and otherwise in turn. A failure ends the list, in the last's `outcome`.
  Task<std::vector<Generation>> sample(Request request);
  /// The log probability of each token of each candidate, after the prefill. Only a local model has this.
  Task<std::vector<std::vector<double>>> score(Request request, std::vector<std::string> candidates,
                                               bool first_token_only = false);

  /// It is small and local, and so proposes to the deciding pipeline and has no last word.
  bool only_proposes() const { return traits.local && !traits.strong && !format; }
  /// How many tokens a prompt may take and leave room for the reply. Zero when unknown.
  size_t prompt_budget() const;
  /// With that of another model of the run, if there is one.
  results::RunUsage usage(const Model* other = nullptr) const;

  Host& host;
  Traits traits;
  /// The form that the user asked for, if not "auto".
  std::optional<Form> format;
  /// All model calls for one step, the first included.
  int max_retries;
  bool repair;
  /// Someone is listening to events, so text should be passed on as it arrives.
  bool streaming;

 private:
  effects::ModelRequest encode(Request request);
  /// One request, which gives at least one generation.
  Task<std::vector<Generation>> request_replies(Request request);
  void count(given::PartialUsage usage);

  const ChatFormat& chat_format_;
  bool is_fallback_;
  int max_tokens_;
  double temperature_;
  /// The calls, and then the members of a `Usage` in their order.
  std::array<double, 6> usage_{};
  /// The host keeps the latest request's messages and tools, so that a long run sends each only once.
  Messages sent_messages_;
  std::vector<std::string> sent_tools_;
  /// A model repeats its warnings with each reply, and a run reports each once.
  std::vector<std::string> warnings_;
};

/// Reads a number option, and throws "invalid-option" when it is not a number in this range.
double read_option(given::Unchecked option, double fallback, double least, double most);

}  // namespace pipit
