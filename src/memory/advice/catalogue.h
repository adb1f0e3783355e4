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
  /// Whether the two are named as opposites, as lock_door and unlock_door are.
  bool is_twin_of(const Offered& other) const;

  Tool tool;
  /// Of its description.
  Direction direction;
  /// The terms of its name and description.
  Vocabulary vocabulary;
  Vocabulary name_terms;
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
  /// The texts whose directions `set_tools` needs: each name and description, then some that have nothing to do with
  /// each other.
  static std::vector<std::string> texts_for(Tools tools);
  void set_tools(std::vector<Tool> tools, std::vector<Direction> directions);
  /// Call this whenever the store's skills change.
  void forget_skills();
  /// Lets go of what `knowledge` and `term_hashes` have given out, when that is much. Call it between requests.
  void make_room();

  const std::vector<Offered>& tools() const { return tools_; }
  const Offered* find(const std::string& name) const;
  /// The cosine of texts that have nothing in common, which for some embedders is far above zero.
  float baseline() const { return baseline_; }
  /// The hashes of a prompt's terms. The same examples come up again and again, so they are kept.
  const std::vector<uint32_t>& term_hashes(const std::string& prompt);
  const Knowledge& knowledge(const Offered& offered, const Store& store);

 private:
  void borrow_cues(Expectation& expectation, const Store& store);

  std::vector<Offered> tools_;
  std::map<std::string, int, std::less<>> places_;
  float baseline_ = 0;
  std::map<std::string, Knowledge> knowledge_;
  std::map<std::string, std::vector<uint32_t>> term_hashes_;
  /// Every tool's cues, by the name of their argument.
  std::optional<std::map<std::string, std::vector<Cue>>> shared_cues_;
};

}  // namespace pipit::memory
