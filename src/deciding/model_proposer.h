#pragma once

#include <map>

#include "agent/model.h"
#include "deciding/dated_text.h"
#include "deciding/profile.h"
#include "deciding/request.h"
#include "prompt/transcript.h"

namespace pipit::deciding {

/// The model's log probability of a text, after the request and after one that says nothing.
struct Leaning {
  double given_request;
  double given_nothing;
};

/// What the model wrote when it was made to call a tool. Nothing held it to the schema.
struct Attempt {
  /// The first is of that tool. None when the text could not be read.
  std::vector<ToolCall> calls;
  /// From the opening of the call.
  std::string text;
};

/// Asks a local model for its opinions. All share one prompt, so the engine reads the tools and the request once.
class ModelProposer {
 public:
  ModelProposer(Model& model, const Transcript& transcript, std::span<const Profile> tools);

  DatedText shown(const Request& request) const { return {request.said, works_out_dates_}; }
  /// A model that was not trained on tools can copy values, but its choice of a tool says nothing.
  bool can_choose() const { return knows_tools(model_.traits); }
  /// The log probability that it would begin a call.
  Task<double> opening(const Request& request);
  /// For each tool's name.
  Task<std::vector<Leaning>> names(const Request& request);
  /// Has the model read the tools, and score their names after a request that says nothing.
  Task<> warm();
  Task<Attempt> attempt(const Request& request, const Tool& tool);
  /// For each of these values, at the place where the attempt gives the parameter one. None when it gives none.
  Task<std::vector<Leaning>> options(const Request& request, const Tool& tool, const Attempt& attempt,
                                     const Parameter& parameter, std::vector<Json> values);

 private:
  pipit::Request prompt(const Request* request, std::string prefill) const;
  std::string call_start(const Tool& tool) const;
  std::string name_start() const;
  std::vector<std::string> written_names() const;
  std::vector<std::string> outline(const Tool& tool) const;
  Task<std::vector<double>> score(pipit::Request asked, std::vector<std::string> candidates);
  Task<std::vector<Leaning>> lean(pipit::Request asked, std::string blank_prefill, std::vector<std::string> candidates);

  Model& model_;
  Form form_;
  Messages front_;
  Json listing_;
  /// The tools without their schemas, so that a call reads as it was written.
  std::vector<Tool> unchecked_;
  bool works_out_dates_ = false;
  std::map<std::string, std::vector<double>> scores_;
  std::map<std::string, Attempt> attempts_;
};

/// What a message is, by the model's own labelling. It stands in where there is no reader.
Task<Kinds> label_by_model(Model& model, std::string message);

}  // namespace pipit::deciding
