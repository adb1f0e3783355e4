#pragma once

#include <map>
#include <string>
#include <vector>

#include "memory/learn/reading.h"
#include "memory/store/store.h"
#include "schema/tool.h"

namespace pipit::memory {

uint32_t hash_term(std::string_view term);
std::vector<uint32_t> hash_terms(const Sentence& sentence);

/// A tool that the agent offers.
struct Offered {
  Tool tool;
  /// Of its description.
  Direction direction;
  /// The hashes of the terms of its name and description.
  std::vector<uint32_t> terms;
};

/// The offered tools, joined with what the store has learned about them.
class Catalogue {
 public:
  /// The texts whose directions `set_tools` needs: each name and description, then some that have nothing to do with
  /// each other.
  static std::vector<std::string> texts_for(Tools tools);
  void set_tools(std::vector<Tool> tools, std::vector<Direction> directions);
  /// Call this whenever the store's skills or taught examples change.
  void forget_skills();
  /// Lets go of what `knowledge` and `term_hashes` have given out, when that is much. Call it between requests.
  void make_room();

  const std::vector<Offered>& tools() const { return tools_; }
  /// The cosine of texts that have nothing in common, which for some embedders is far above zero.
  float baseline() const { return baseline_; }
  /// The hashes of a prompt's terms. The same examples come up again and again, so they are kept.
  const std::vector<uint32_t>& term_hashes(const std::string& prompt);
  const Knowledge& knowledge(const Offered& offered, const Store& store);

 private:
  /// A tool's latest examples.
  struct Shelved {
    std::vector<Sentence> sentences;
    std::vector<Json> args;
    std::vector<DirectionView> directions;
  };

  static Shelved shelved_for(const std::string& tool, const Store& store, size_t most);
  Choice learn_choice(const Offered& offered, const std::string& name, Options options, const Shelved& own,
                      const Store& store) const;

  std::vector<Offered> tools_;
  float baseline_ = 0;
  std::map<std::string, Knowledge> knowledge_;
  std::map<std::string, std::vector<uint32_t>> term_hashes_;
};

}  // namespace pipit::memory
