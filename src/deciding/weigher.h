#pragma once

#include <memory>

#include "actions/setting.h"
#include "agent/ask.h"
#include "deciding/draft.h"
#include "deciding/open_call.h"

namespace pipit::deciding {

/// What a request comes to.
struct Weighing {
  enum class Advice { act, ask, decline };

  Request request;
  /// Of the likeliest tool, unless none is worth drafting.
  std::optional<Draft> draft;
  Advice advice = Advice::decline;
  /// The request is more likely for the draft's tool than not, whatever became of its values.
  bool is_for_tool = false;
  /// The confidence that the draft needs.
  double bar = 0;
  /// The likeliest tools, and their probabilities.
  std::vector<std::pair<std::string, double>> alternatives;
};

/// Reads messages and weighs requests, for one run.
class Weigher {
 public:
  /// `model` is null when only memory is to be asked. All that is given must outlive this.
  Weigher(Sources& sources, Model* model, const Setting& setting, const Question& question);

  Task<Utterance> read(std::string text, values::Clock clock);
  /// Chooses the tools that are weighed, by a text that holds all that was said, and fetches their records.
  Task<> choose_tools(std::string text, std::vector<std::string> kept);
  /// Fetches them afresh, as is needed after a tool has run.
  Task<> fetch_records();
  /// Weighs the likeliest of these ways to take a message.
  Task<Weighing> weigh(std::vector<Request> ways);
  /// What the app has taught for this very request, if anything.
  Task<std::optional<Weighing>> follow_example(const Request& request);

 private:
  /// Each tool under each way to take the message, the likeliest first.
  using Order = std::vector<std::pair<Candidate, const Request*>>;

  Task<Weighing> weigh_with(ModelProposer* model, const std::vector<Request>& ways);
  Task<Weighing> try_best(ModelProposer* model, const Order& order);
  Task<Weighing> try_tool(ModelProposer* model, const Request& request, const Candidate& candidate, Json taught);
  double bar_for(const Candidate& candidate) const;

  Sources& sources_;
  Model* model_;
  const Setting& setting_;
  const Question& question_;
  std::vector<Profile> profiles_;
  std::unique_ptr<ModelProposer> proposer_;
};

}  // namespace pipit::deciding
