#pragma once

#include "deciding/ranking.h"

namespace pipit::deciding {

/// The one thing that keeps a draft from running.
struct Doubt {
  enum class Kind { none, missing, lacks_time, ambiguous, out_of_range, invalid, too_many, unused };

  Kind kind = Kind::none;
  /// Its name is empty when the doubt is about no one parameter.
  Parameter parameter;
  /// The user's words that it is about, or for `invalid` what is wrong.
  std::string words;
  Options options;
  /// Of the words that are `unused`, the day is used.
  bool is_time_of_day = false;
};

/// The calls that a request would make of one tool, checked.
struct Draft {
  /// Nothing is missing or wrong, though it may not be what was asked.
  bool is_whole() const { return doubt.kind == Doubt::Kind::none || doubt.kind == Doubt::Kind::unused; }

  const Profile* profile;
  double tool_probability = 0;
  std::vector<ToolCall> calls;
  /// For each argument, where it came from.
  Json origins = Json::object();
  Doubt doubt;
  /// The mentions that the calls do not account for.
  std::vector<std::string> leftovers;
  /// That these exact calls are wanted now. Zero unless it is whole.
  double confidence = 0;
  bool asked_model = false;
};

/// What drafting works with. `model` may be null.
struct Bench {
  Sources& sources;
  ModelProposer* model;
  Tools tools;
};

/// Gathers proposals for the candidate's parameters, takes the likeliest, and checks the result.
/// `taught` is null, or the arguments that the app gave for this very request.
Task<Draft> draft_calls(Bench bench, const Request& request, const Candidate& candidate, Json taught);

}  // namespace pipit::deciding
