#pragma once

#include <map>
#include <string>
#include <vector>

#include "coding/syntax/openings.h"
#include "coding/words.h"

namespace pipit::coding {

/// A file's statements, as patterns for one that it lacks. Code repeats itself, often with one other variable.
class Twins {
 public:
  explicit Twins(const SyntaxTree& tree);

  /// The statements that could fill an opening, each with how well it fits there, from 0 to 2.
  std::map<std::string, double> for_opening(const Opening& opening) const;

 private:
  /// The names on the lines above and below a place.
  struct Neighbours {
    std::vector<std::string_view> above;
    std::vector<std::string_view> below;
  };

  struct Pattern {
    const Node* statement;
    Neighbours neighbours;
    std::vector<const Node*> variables;
  };

  Neighbours neighbours_of(Chunk lines) const;
  /// Those of a function and of the functions around it.
  Names variables_at(const Node& node) const;

  const SyntaxTree& tree_;
  std::vector<Pattern> patterns_;
  std::map<const Node*, Names> variables_by_function_;
};

}  // namespace pipit::coding
