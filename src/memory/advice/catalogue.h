#pragma once

#include <map>
#include <string>
#include <vector>

#include "memory/learn/reading.h"
#include "memory/store/store.h"
#include "schema/tool.h"

namespace pipit::memory {

/// A tool that the agent offers.
struct Offered {
  Tool tool;
  /// Of its description.
  Direction direction;
  /// The terms of its name and description.
  Vocabulary vocabulary;
};

/// What memory knows of one offered tool.
struct Knowledge {
  const Offered* offered;
  Skill skill;
  Expectations expectations;

  const std::string& name() const { return offered->tool.name; }
  bool has_term(const std::string& term) const { return skill.vocabulary.has(term) || offered->vocabulary.has(term); }
  const Expectation* expectation(std::string_view argument) const;
};

/// The offered tools, joined with what the store has learned about them.
class Catalogue {
 public:
  /// The texts whose directions `set_tools` needs: the descriptions, then some that have nothing to do with each other.
  static std::vector<std::string> texts_for(Tools tools);
  void set_tools(std::vector<Tool> tools, std::vector<Direction> directions);
  /// Call this whenever the store's skills change.
  void forget_skills();
  /// Lets go of what `knowledge` has given out, when that is much. Call it between requests.
  void make_room();

  const std::vector<Offered>& tools() const { return tools_; }
  const Offered* find(const std::string& name) const;
  /// The cosine of texts that have nothing in common, which for some embedders is far above zero.
  float baseline() const { return baseline_; }
  const Knowledge& knowledge(const Offered& offered, const Store& store);

 private:
  void borrow_cues(Expectation& expectation, const Store& store);

  std::vector<Offered> tools_;
  std::map<std::string, int, std::less<>> places_;
  float baseline_ = 0;
  std::map<std::string, Knowledge> knowledge_;
  /// Every tool's cues, by the name of their argument.
  std::optional<std::map<std::string, std::vector<Cue>>> shared_cues_;
};

}  // namespace pipit::memory
