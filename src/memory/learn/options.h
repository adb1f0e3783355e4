#pragma once

#include <string>
#include <vector>

#include "memory/learn/cues.h"
#include "schema/schema.h"

namespace pipit::memory {

/// Words of a request that name an option.
struct Mention : Phrase {
  size_t option;
  /// One when they spell it, and otherwise the weight of the cue.
  float weight = 1;
};

/// The values that a schema lists for an argument: an enum's, or true and false.
class Options {
 public:
  /// Empty when the node takes other values too. For a list, they are those of its items.
  Options(const Schema& schema, const Json& node);

  size_t size() const { return values_.size(); }
  bool is_list() const { return is_list_; }
  const Json& operator[](size_t option) const { return values_[option]; }
  bool operator==(const Options& other) const;

  /// Where the sentence spells one. "Dark blue" is not also "blue".
  std::vector<Mention> spelled_in(const Sentence& sentence) const;
  /// Adds what an example says about the argument `name`, unless its value is not one of these.
  void sight(const Sentence& sentence, const Json& args, const std::string& name,
             std::vector<Sighting>& sightings) const;

 private:
  std::vector<Phrase> find(const Sentence& sentence, size_t option) const;

  std::vector<Json> values_;
  std::vector<std::vector<std::string>> spellings_;
  bool is_list_ = false;
};

}  // namespace pipit::memory
