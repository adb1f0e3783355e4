#pragma once

#include "memory/advice/catalogue.h"

namespace pipit::memory {

/// A request, read as a call of one tool.
struct Interpretation {
  Interpretation(const Knowledge& known, const Sentence& request);

  const Draft& best() const { return reading.drafts[0]; }
  const std::string& tool() const { return knowledge->name(); }
  /// Whether nothing in the request speaks against simply calling the tool.
  bool is_plain() const { return !is_negated && !is_opposed && !is_no_order && !has_second_request; }
  /// Whether the request may give an argument that the examples have not taught how to read.
  bool is_incomplete() const;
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
  /// That opposite is in the tool's very name.
  bool is_contrary = false;
  /// It asks or tells how things are, where the examples give orders.
  bool is_no_order = false;
  /// It goes on to ask for something else.
  bool has_second_request = false;
};

}  // namespace pipit::memory
