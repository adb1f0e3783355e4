#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace pipit::deciding {

/// Named measurements. One that is absent, as the model's are when there is no model, is unknown and not zero.
class Evidence {
 public:
  /// The name must be a literal, since it is not copied.
  Evidence& set(std::string_view name, double value);
  /// Keeps the greater of this and what is there.
  Evidence& raise(std::string_view name, double value);
  /// Keeps the lesser.
  Evidence& lower(std::string_view name, double value);
  Evidence& add(const Evidence& other);
  const float* find(std::string_view name) const;
  float get(std::string_view name) const;
  Json json() const;

 private:
  std::vector<std::pair<std::string_view, float>> measurements_;
};

/// Sets `lead` in each to how far its `name` is above the best of the others'.
void measure_leads(const std::vector<Evidence*>& rivals, std::string_view name, std::string_view lead);

/// Turns evidence into a probability, by a slope for each measurement and boosted trees. training/ fits both.
class Forest {
 public:
  /// `{features, slopes, trees}`. A slope is `[least, most, log odds for each unit, log odds when unknown]`.
  /// A tree is a leaf's log odds, or `[feature, threshold, unknown is low, low, high]`.
  explicit Forest(const Json& fitted);
  double probability(const Evidence& evidence) const;

 private:
  struct Node {
    /// Negative in a leaf. A node's low branch follows it.
    int feature = -1;
    float number = 0;
    bool unknown_is_low = false;
    size_t high = 0;
  };
  struct Slope {
    float least;
    float most;
    float per_unit;
    float when_unknown;
  };
  void read(const Json& tree);

  std::vector<std::string> features_;
  std::vector<Slope> slopes_;
  std::vector<Node> nodes_;
  std::vector<size_t> roots_;
};

/// The things that are weighed.
struct Weights {
  /// That a request is for a tool.
  Forest tool;
  /// That a value belongs to a parameter: a text, a side of a switch, or any other. They go by unlike signs.
  Forest text;
  Forest flag;
  Forest value;
  /// That this exact call is wanted now.
  Forest call;
};

}  // namespace pipit::deciding
