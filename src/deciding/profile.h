#pragma once

#include <memory>
#include <optional>

#include "deciding/option_index.h"
#include "deciding/utterance.h"
#include "schema/tool.h"

namespace pipit::deciding {

struct Parameter {
  /// A `whole` is what only a model can put together: an object, or a list of numbers or objects.
  enum class Type { text, number, moment, unit, choice, flag, record, whole };

  bool has_options() const { return type == Type::choice || type == Type::flag || type == Type::record; }

  std::string name;
  /// Its name in words, and its description.
  std::string meaning;
  Words name_words;
  Words meaning_words;
  Type type = Type::whole;
  /// For a list, the type, the slot and the options are those of its items.
  bool is_list = false;
  bool is_required = false;
  values::Slot slot;
  /// What the examples multiply a number by, as from 30 percent to 0.3.
  double scale = 1;
  std::shared_ptr<const OptionIndex> options;
  Json default_value;
  std::optional<double> least;
  std::optional<double> most;
};

/// Such as "set light: Set a room's light."
std::string meaning_of(const Tool& tool);

/// A tool, as the pipeline sees it.
struct Profile {
  explicit Profile(const Tool& tool);

  /// The tool's definition for a model's prompt: what helps it to choose and to write, and no bounds.
  Json listing() const;
  /// Gives a tool that declares no parameters one that a proposer has named.
  void admit(const std::string& name, const Json& value);
  const Parameter* find(std::string_view name) const;
  bool takes(Parameter::Type type) const;
  /// It gives a record a date or a time, which may be the record's own, moved.
  bool moves_records() const { return takes(Parameter::Type::record) && takes(Parameter::Type::moment); }

  Tool tool;
  std::string meaning;
  Words meaning_words;
  /// Those, and the words of its parameters' names and descriptions.
  Words all_words;
  std::vector<Parameter> parameters;
  std::optional<Description> described;
  /// That it changes things.
  float changes = 1;
};

}  // namespace pipit::deciding
