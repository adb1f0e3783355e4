#include "coding/imports.h"

#include <algorithm>

#include "base/text.h"
#include "coding/merge.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kPythonModules =
    "collections|csv|datetime|functools|heapq|itertools|json|math|operator|os|pathlib|random|re|statistics|string|sys|"
    "textwrap|time";

/// A list whose one item is empty, with which any text starts.
constexpr std::string_view kAnything = "|";

/// Whether the name stands by itself before one of these marks, outside comments, and nowhere that could bind it.
bool is_used_unbound(std::string_view text, const std::string& name, std::string_view marks) {
  bool used = false;
  for (const std::string_view line : lines_of(text)) {
    if (starts_with_any(trim(line), "#|//|*|/*|\"\"\"")) continue;
    for (const std::string_view found : names_in(line)) {
      const std::string_view before = line.substr(0, found.data() - line.data());
      const std::string_view after = line.substr(before.size() + found.size());
      if (found != name || before.ends_with('.')) continue;
      const bool is_signature = starts_with_any(trim(line), "def |async def |class ") ||
                                contains(before, "function ") || (trim(before).empty() && line.ends_with(") {"));
      if (is_signature || contains(line, "import ") || contains(line, "require(") || !starts_with_any(after, marks))
        return false;
      used = true;
    }
  }
  return used;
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
  while (!top.empty() && std::ranges::count(focus.paths, concat({top, "/__init__.py"})) > 0) top = folder_of(top);
  if (!top.empty()) home.remove_prefix(top.size() + 1);
  return concat({"from ", replace_all(home.substr(0, home.rfind('.')), "/", "."), " import ", name, "\n"});
}

/// Empty when the file does not export the name.
std::string javascript_import(const SourceFile& home, std::string_view name, std::string_view path) {
  const std::string source = concat({"\"", relative_path(path, home.path), "\""});
  const Blocks blocks = outline(home.text);
  const auto lists_it = [&](std::string_view list) {
    const size_t found = find_block(blocks, list);
    return found < blocks.size() && has_name(blocks[found].code, name);
  };
  if (lists_it("module.exports =")) return concat({"const { ", name, " } = require(", source, ");\n"});
  const std::string& code = blocks[find_block(blocks, name)].code;
  if (!lists_it("export {") && (!code.starts_with("export ") || code.starts_with("export default"))) return {};
  return concat({"import { ", name, " } from ", source, ";\n"});
}

std::string import_from_project(const Focus& focus, std::string_view path, const std::string& name) {
  std::vector<std::string> imports;
  for (const SourceFile& file : focus.files) {
    if (file.path == path || is_test_file(file.path) || extension_of(file.path) != extension_of(path)) continue;
    const auto defines = [&](const Part& part) { return (part.owner.empty() ? part.name : part.owner) == name; };
    if (std::ranges::none_of(file.parts, defines)) continue;
    imports.push_back(language_of(path) == Language::python ? python_import(focus, file.path, name)
                                                            : javascript_import(file, name, path));
  }
  return imports.size() == 1 ? imports.front() : "";
}

}  // namespace

std::string with_imports(const Focus& focus, std::string_view path, std::string text, const Names& names) {
  if (language_of(path) == Language::other) return text;
  for (const std::string& name : names) {
    // A constant can stand anywhere. Anything else that is not called may be a local variable.
    const bool is_constant = name.size() > 2 && std::ranges::none_of(name, [](char c) { return c >= 'a'; });
    const bool is_assigned = contains(text, name + " = ");
    std::string line;
    if (language_of(path) == Language::python && is_listed(kPythonModules, name)) {
      if (is_used_unbound(text, name, ".")) line = concat({"import ", name, "\n"});
    } else if (!is_assigned && is_used_unbound(text, name, is_constant ? kAnything : "(")) {
      line = import_from_project(focus, path, name);
    }
    if (!line.empty()) text = merge_code(text, line, {path});
  }
  return text;
}

Names undefined_in(std::string_view failure) {
  Names names;
  for (const std::string_view line : lines_of(failure)) {
    const std::vector<std::string_view> before = names_in(line.substr(0, line.find(" is not defined")));
    if (contains(line, " is not defined") && !before.empty()) names.emplace(before.back());
  }
  return names;
}

}  // namespace pipit::coding
