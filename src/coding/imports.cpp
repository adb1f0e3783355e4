#include "coding/imports.h"

#include <algorithm>

#include "base/text.h"
#include "coding/merge.h"
#include "coding/syntax/scopes.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kPythonModules =
    "collections|csv|datetime|functools|heapq|itertools|json|math|operator|os|pathlib|random|re|statistics|string|sys|"
    "textwrap|time";

constexpr std::string_view kGoPackages =
    "bytes|errors|fmt|io|maps|math|os|regexp|slices|sort|strconv|strings|testing|time|unicode";

/// Into the file's list of imports, or after its last one.
std::string with_go_import(std::string text, std::string_view imports, std::string_view name) {
  constexpr std::string_view kList = "import (\n";
  const Lines lines = lines_of(imports);
  if (lines.empty()) return text;
  if (!imports.contains(kList)) {
    const size_t end = text.find(concat({lines.back(), "\n"})) + lines.back().size() + 1;
    return text.insert(std::min(end, text.size()), concat({lines.size() == 1 ? "\n" : "", "import \"", name, "\"\n"}));
  }
  const std::string line = concat({"\t\"", name, "\"\n"});
  size_t at = text.find(kList) + kList.size();
  while (text.compare(at, 2, "\t\"") == 0 && text.compare(at, line.size(), line) < 0) at = text.find('\n', at) + 1;
  return text.insert(at, line);
}

std::string relative_path(std::string_view from_file, std::string_view to_file) {
  std::string up;
  std::string_view folder = folder_of(from_file);
  for (; !folder.empty() && !to_file.starts_with(concat({folder, "/"})); folder = folder_of(folder)) up += "../";
  return concat({up.empty() ? "./" : up, to_file.substr(folder.empty() ? 0 : folder.size() + 1)});
}

std::string python_import(const Focus& focus, std::string_view home, std::string_view name) {
  // A module is named from the top of its package, whatever folder that is in.
  std::string_view top = folder_of(home);
  while (!top.empty() && std::ranges::contains(focus.paths, concat({top, "/__init__.py"}))) top = folder_of(top);
  if (!top.empty()) home.remove_prefix(top.size() + 1);
  return concat({"from ", replace_all(home.substr(0, home.rfind('.')), "/", "."), " import ", name, "\n"});
}

/// Empty when the file does not export the name.
std::string javascript_import(const SourceFile& home, std::string_view name, const SourceFile& user) {
  // TypeScript is imported by the name that it is compiled to, unless the file does otherwise.
  std::string relative = relative_path(user.path, home.path);
  if (is_listed("ts|tsx", extension_of(relative)) && !contains_any(user.imports + home.imports, ".ts'|.ts\""))
    relative = relative.substr(0, relative.rfind('.')) + ".js";
  const std::string_view quote = user.text.contains("'") && !user.text.contains("\"") ? "'" : "\"";
  const std::string source = concat({quote, relative, quote});
  const Blocks blocks = outline(home.text);
  const auto lists_it = [&](std::string_view list) {
    const size_t found = find_block(blocks, list);
    return found < blocks.size() && has_name(blocks[found].code, name);
  };
  if (lists_it("module.exports =")) return concat({"const { ", name, " } = require(", source, ");\n"});
  if (find_block(blocks, name) == blocks.size()) return {};
  const std::string& code = blocks[find_block(blocks, name)].code;
  if (!lists_it("export {") && (!code.starts_with("export ") || code.starts_with("export default"))) return {};
  return concat({"import { ", name, " } from ", source, ";\n"});
}

std::string import_from_project(const Focus& focus, const SourceFile& user, const std::string& name) {
  const std::string& path = user.path;
  std::vector<std::string> imports;
  for (const SourceFile& file : focus.files) {
    if (file.path == path || is_test_file(file.path) || extension_of(file.path) != extension_of(path)) continue;
    const auto defines = [&](const Part& part) { return (part.owner.empty() ? part.name : part.owner) == name; };
    if (std::ranges::none_of(file.parts, defines)) continue;
    imports.push_back(language_of(path) == Language::python ? python_import(focus, file.path, name)
                                                            : javascript_import(file, name, user));
  }
  return imports.size() == 1 ? imports.front() : "";
}

}  // namespace

Names unbound_in(const SourceFile& file) {
  Names names;
  if (!file.tree || language_of(file.path) == Language::rust || file.imports.contains("import *")) return names;
  if (language_of(file.path) == Language::go) {
    Names bound = name_set(file.imports);
    for (const Node& node : file.tree->nodes) {
      const bool is_qualifier = node.is_in("selector_expression", "operand") || node.is_in("qualified_type", "package");
      if (node.is("identifier|package_identifier")) (is_qualifier ? names : bound).emplace(node.text);
    }
    std::erase_if(names, [&](const std::string& name) { return bound.contains(name); });
    return names;
  }
  const Scopes scopes(file.tree);
  for (const Node& node : file.tree->nodes) {
    if (scopes.is_variable(node) && scopes.bindings_of(node).empty()) names.emplace(node.text);
  }
  return names;
}

Task<std::string> with_imports(Host& host, const Focus& focus, std::string path, std::string text, Names names) {
  const Language language = language_of(path);
  const SourceFile file = co_await read_source(host, path, text);
  for (const std::string& name : unbound_in(file)) {
    if (!names.contains(name)) continue;
    if (language == Language::go) {
      if (is_listed(kGoPackages, name)) text = with_go_import(std::move(text), file.imports, name);
      continue;
    }
    const bool is_module = language == Language::python && is_listed(kPythonModules, name) && text.contains(name + ".");
    const std::string line = is_module ? concat({"import ", name, "\n"}) : import_from_project(focus, file, name);
    if (!line.empty()) text = merge_code(text, line, {path});
  }
  co_return text;
}

Names undefined_in(std::string_view failure) {
  Names names;
  for (const std::string_view line : lines_of(failure)) {
    for (const std::string_view sign :
         {" is not defined", " is not a function", " where it is not", " referenced before", " undefined ("}) {
      const std::vector<std::string_view> before = names_in(line.substr(0, line.find(sign)));
      if (line.contains(sign) && !before.empty()) names.emplace(before.back());
    }
    for (const std::string_view sign :
         {"undefined: ", "has no attribute ", "cannot import name ", "an export named "}) {
      const std::vector<std::string_view> after = names_in(line.substr(std::min(line.find(sign), line.size())));
      if (after.size() > names_in(sign).size()) names.emplace(after[names_in(sign).size()]);
    }
  }
  return names;
}

}  // namespace pipit::coding
