#include "coding/syntax/modules.h"

#include <algorithm>

#include "base/text.h"
#include "coding/paths.h"

namespace pipit::coding {
namespace {

using Kind = ModulePlace::Kind;

constexpr int kMaxAliases = 8;

std::string under(std::string_view folder, std::string_view path) {
  return normal_path(concat({"./", folder, "/", path})).value_or("");
}

ModulePlace find_python_module(std::string_view specifier, std::string_view from, const Names& paths) {
  const size_t dots = std::min(specifier.find_first_not_of('.'), specifier.size());
  const std::string stem = replace_all(specifier.substr(dots), ".", "/");
  const auto in_folder = [&](std::string_view folder) {
    for (const char* ending : {"/__init__.py", ".py", ".pyi"}) {
      if (std::string path = under(folder, stem + ending); paths.contains(path)) return path;
    }
    return std::string();
  };
  std::string_view folder = folder_of(from);
  for (size_t up = 1; up < dots; ++up) folder = folder_of(folder);
  if (dots > 0) return {in_folder(folder).empty() ? Kind::foreign : Kind::project, in_folder(folder)};

  // A module is looked for in folders that are not packages: those around the file first, and then any other.
  const auto is_root = [&](std::string_view root) {
    return root.empty() || !paths.contains(under(root, "__init__.py"));
  };
  for (;; folder = folder_of(folder)) {
    if (is_root(folder) && !in_folder(folder).empty()) return {Kind::project, in_folder(folder)};
    if (folder.empty()) break;
  }
  ModulePlace found;
  for (const std::string& ending : {concat({"/", stem, ".py"}), concat({"/", stem, "/__init__.py"})}) {
    for (const std::string& path : paths) {
      if (!path.ends_with(ending) || !is_root(std::string_view(path).substr(0, path.size() - ending.size()))) continue;
      found = {found.path.empty() ? Kind::project : Kind::unknown, path};
    }
  }
  return found;
}

ModulePlace find_javascript_module(std::string_view specifier, std::string_view from, const Names& paths) {
  if (!specifier.starts_with('.')) {
    // It may be an alias, or a package of this repository, if something here has its name.
    const std::string_view name = stem_of(specifier);
    const bool may_be_ours =
        starts_with_any(specifier, "#|~|@/") || std::ranges::any_of(paths, [&](const std::string& path) {
          return concat({"/", path}).contains(concat({"/", name, "/"})) ||
                 (specifier.contains("/") && stem_of(path) == name);
        });
    return {may_be_ours && !specifier.starts_with("node:") ? Kind::unknown : Kind::foreign};
  }
  const std::string written = under(folder_of(from), specifier);
  if (paths.contains(written)) return {Kind::project, written};
  // TypeScript is imported by the name that it is compiled to.
  const bool has_extension = is_listed("js|mjs|cjs|jsx", extension_of(written));
  const std::string stem = has_extension ? written.substr(0, written.rfind('.')) : written;
  for (const std::string& base : {stem, under(written, "index")}) {
    for (const std::string_view extension : split(".ts|.tsx|.js|.jsx|.mts|.cts|.mjs|.cjs|.json", '|')) {
      if (std::string path = concat({base, extension}); paths.contains(path)) return {Kind::project, path};
    }
  }
  return {Kind::unknown};
}

std::optional<std::string> python_module(const Node& expression, const Scopes& scopes) {
  if (expression.is("attribute")) {
    const std::optional<std::string> package = python_module(*expression.child("object"), scopes);
    return package ? std::optional(submodule(*package, expression.child("attribute")->text)) : std::nullopt;
  }
  for (const Node* binding : expression.is("identifier") ? scopes.bindings_of(expression) : Nodes()) {
    const Node* statement = binding->enclosing("import_statement|import_from_statement");
    if (statement == nullptr) continue;
    const std::string_view name = binding->field == "alias" ? binding->parent->child("name")->text : binding->text;
    const Node* package = statement->child("module_name");
    return package == nullptr ? std::string(name) : submodule(package->text, name);
  }
  return std::nullopt;
}

std::optional<std::string> javascript_module(const Node& expression, const Scopes& scopes, int aliases) {
  if (expression.is("await_expression|parenthesized_expression") && !expression.children.empty()) {
    return javascript_module(*expression.children.front(), scopes, aliases);
  }
  if (expression.is("call_expression") && is_listed("require|import", expression.child("function")->text)) {
    const Nodes& arguments = expression.child("arguments")->children;
    if (arguments.size() == 1 && arguments[0]->is("string")) return std::string(string_content(*arguments[0]));
  }
  const Nodes bindings =
      expression.is("identifier") && aliases < kMaxAliases ? scopes.bindings_of(expression) : Nodes();
  if (bindings.size() != 1) return std::nullopt;
  if (bindings[0]->is_in("namespace_import|import_clause")) {
    return std::string(string_content(*bindings[0]->enclosing("import_statement")->child("source")));
  }
  const Node* value = bindings[0]->is_in("variable_declarator") ? bindings[0]->parent->child("value") : nullptr;
  return value == nullptr ? std::nullopt : javascript_module(*value, scopes, aliases + 1);
}

}  // namespace

ModulePlace find_module(std::string_view specifier, std::string_view from, const Names& paths) {
  return (grammar_of(from) == "python" ? find_python_module : find_javascript_module)(specifier, from, paths);
}

std::optional<std::string> module_named_by(const Node& expression, const Scopes& scopes) {
  return scopes.is_python ? python_module(expression, scopes) : javascript_module(expression, scopes, 0);
}

std::optional<std::string> module_supplying(const Node& name, const Scopes& scopes) {
  if (name.is_in("attribute", "attribute") || name.is_in("member_expression", "property")) {
    return module_named_by(*name.parent->child("object"), scopes);
  }
  if (name.is_in("nested_type_identifier", "name")) return module_named_by(*name.parent->child("module"), scopes);
  if (scopes.is_python) {
    const Node* statement = name.enclosing("import_from_statement");
    if (statement == nullptr || name.parent->field != "name") return std::nullopt;
    return std::string(statement->child("module_name")->text);
  }
  if (name.is_in("import_specifier|export_specifier", "name")) {
    const Node* source = name.enclosing("import_statement|export_statement")->child("source");
    return source == nullptr ? std::nullopt : std::optional(std::string(string_content(*source)));
  }
  const bool is_key = name.is("shorthand_property_identifier_pattern") || name.is_in("pair_pattern", "key");
  const Node* pattern = is_key ? name.enclosing("object_pattern") : nullptr;
  const Node* value =
      pattern != nullptr && pattern->is_in("variable_declarator") ? pattern->parent->child("value") : nullptr;
  return value == nullptr ? std::nullopt : module_named_by(*value, scopes);
}

std::vector<std::string> starred_modules(const SyntaxTree& tree) {
  std::vector<std::string> specifiers;
  for (const Node& node : tree.nodes) {
    if (node.is("wildcard_import")) specifiers.emplace_back(node.parent->child("module_name")->text);
    if (node.is_in("export_statement", "source") && node.parent->children.size() == 1) {
      specifiers.emplace_back(string_content(node));
    }
  }
  return specifiers;
}

std::string submodule(std::string_view package, std::string_view name) {
  return concat({package, package.ends_with('.') ? "" : ".", name});
}

std::string_view string_content(const Node& string) {
  for (const Node* part : string.children) {
    if (part->is("string_content|string_fragment")) return part->text;
  }
  return {};
}

}  // namespace pipit::coding
