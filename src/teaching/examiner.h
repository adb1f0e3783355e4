#pragma once

#include <set>

#include "deciding/proposal.h"
#include "deciding/weigher.h"

namespace pipit::teaching {

/// Checks the examples that a model wrote, by the code that reads a user's requests.
class Examiner {
 public:
  /// `input` is the run's, whose `known` prompts count as written already. All that is given must outlive this.
  Examiner(Host& host, const Setting& setting, const Json& input);

  /// Why the example cannot be used, in a few words, or nothing. It converts values to the schema's types, and takes
  /// out defaults that the prompt does not give. An example with no call is checked only as text.
  Task<std::string> examine(Example& example);

 private:
  Task<deciding::Proposals> readings_for(const deciding::Hearing& hearing, const deciding::Parameter& parameter);
  Task<std::string> check_values(const deciding::Profile& profile, Example& example);

  const Setting& setting_;
  deciding::Sources sources_;
  Question question_;
  deciding::Weigher weigher_;
  /// Each prompt so far, as its bare words.
  std::set<std::string> seen_;
};

}  // namespace pipit::teaching
