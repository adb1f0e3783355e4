#pragma once

#include "memory/advice/catalogue.h"

namespace pipit::memory {

/// A request, read as a call of one tool.
struct Interpretation {
  Interpretation(const Knowledge& known, const Sentence& request);

  const Draft& best() const { return reading.drafts[0]; }
  bool is_valid(const Json& args) const;
  /// How likely the best draft is to be right, by the tool's cross-validation, if the tool is the right one.
  float confidence() const;
  /// Whether the request has a word that this tool's requests have, and the other tool's never do.
  bool has_word_against(const Knowledge& other) const;

  const Knowledge* knowledge;
  const Sentence* sentence;
  Reading reading;
  /// Words with content that are in no value, example or description of the tool.
  WordSet strange;
  /// The request says not to do this.
  bool is_forbidden = false;
  /// It negates something, in a way that no example does.
  bool is_negated = false;
  /// It has a word whose opposite is this tool's: "off" for a tool that only knows "on".
  bool is_opposed = false;
  /// It asks or tells how things are, where the examples give orders.
  bool is_no_order = false;
  /// It goes on to ask for something else.
  bool has_second_request = false;
};

/// Whether two tools are named as opposites, as lock_door and unlock_door are.
bool are_opposite_tools(const std::string& a, const std::string& b);

}  // namespace pipit::memory
