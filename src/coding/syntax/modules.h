#pragma once

#include <optional>
#include <string>

#include "coding/syntax/scopes.h"
#include "coding/words.h"

namespace pipit::coding {

/// Where an import leads.
struct ModulePlace {
  enum class Kind { project, foreign, unknown };

  Kind kind = Kind::foreign;
  std::string path;
};

/// Finds the module that the file `from` calls `specifier`, such as "..shop.cart" or "./cart.js", among `paths`.
ModulePlace find_module(std::string_view specifier, std::string_view from, const Names& paths);

/// The specifier of the module that an expression stands for, if imports show that it may be one.
std::optional<std::string> module_named_by(const Node& expression, const Scopes& scopes);

/// When this is a name that is taken from another module, as `a` is in `from m import a as b`, that module's specifier.
std::optional<std::string> module_supplying(const Node& name, const Scopes& scopes);

/// The specifiers of `from m import *` and `export * from "m"`.
std::vector<std::string> starred_modules(const SyntaxTree& tree);

/// The specifier of a module inside a Python package.
std::string submodule(std::string_view package, std::string_view name);
/// What a string literal holds.
std::string_view string_content(const Node& string);

}  // namespace pipit::coding
