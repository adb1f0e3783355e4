#pragma once

#include "coding/syntax/modules.h"

namespace pipit::coding {

/// The parsed files that bear on one name, and every path of the project.
struct Sources {
  std::map<std::string, Scopes> files;
  Names paths;
};

/// Where a function, a class, a variable at the top of a file, or a method is defined.
struct Definition {
  const Scopes* file;
  const Node* name;
  /// The class of a method, and otherwise null.
  const Node* owner = nullptr;
};

/// The name of its class, or else of its module.
std::string_view owner_of(const Definition& definition);

/// One for each file or class that defines the name.
std::vector<Definition> definitions_of(std::string_view name, const Sources& sources);

enum class Refers { no, yes, unknown };

/// Whether a node that spells the definition's name refers to it.
Refers refers_to(const Definition& definition, const Node& node, const Scopes& file, const Sources& sources);

/// Whether a name stands for an export of its file in `exports.name` or `module.exports = { name }`.
bool is_commonjs_export(const Node& name);

}  // namespace pipit::coding
