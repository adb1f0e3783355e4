#pragma once

#include <vector>

#include "agent/model.h"
#include "agent/setting.h"

namespace pipit::small {

/// How well a tool's description suits a request, judged without the language model.
struct Fit {
  const Tool* tool;
  /// Of the embeddings of the two. Absent when there is no embedder.
  std::optional<double> cosine;
  /// The share of the request's words that the tool's texts hold, rare words counting for more.
  double overlap = 0;
  /// How far a pinned example, or a follow-up to the last turn, points to this tool: from 0 to 1.
  double precedent = 0;

  /// One figure to rank tools by.
  double rank() const { return (cosine ? *cosine + overlap / 4 : overlap) + precedent; }
};

/// The fit of each of `tools`, the best first. Cosines come from memory, or else from a local model's embedder.
Task<std::vector<Fit>> measure_fits(Model& model, const Setting& setting, Tools tools);

/// The words of a tool's name, description and parameters.
std::vector<std::string> terms_of(const Tool& tool);

}  // namespace pipit::small
