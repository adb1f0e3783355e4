#include "coding/syntax/load_order.h"

#include <algorithm>

#include "coding/bytes.h"
#include "coding/syntax/importers.h"
#include "coding/syntax/modules.h"
#include "coding/syntax/sources.h"
#include "coding/syntax/structure.h"

namespace pipit::coding {
namespace {

bool runs_at_load(const Node& node) {
  for (const Node* inner = &node; inner->parent != nullptr; inner = inner->parent) {
    if (inner->field == "body" && is_function(*inner->parent)) return false;
    if (inner->is("import_statement|import_from_statement") &&
        starts_with_any(inner->text, "lazy |import type |import defer "))
      return false;
  }
  return true;
}

/// The files of the project that a file with this text imports as it loads.
Task<Names> loaded_by(Host& host, std::string path, std::string text, const Names& paths) {
  Names loaded;
  if (grammar_of(path).empty()) co_return loaded;
  const auto tree = co_await parse_file(host, path, std::move(text));
  if (!tree) co_return loaded;
  for (const Node& node : (*tree)->nodes) {
    const std::optional<Import> import = import_at(node);
    if (import && runs_at_load(node)) loaded.insert(find_module(import->specifier, path, paths).path);
  }
  loaded.erase("");
  co_return loaded;
}

}  // namespace

Task<std::string> caught_in_cycle(Project& project, const std::vector<Rewrite>& rewrites, Names paths) {
  std::map<std::string, Names> imports;
  for (const Rewrite& rewrite : rewrites) paths.insert(rewrite.path);
  for (const Rewrite& rewrite : rewrites)
    imports[rewrite.path] = co_await loaded_by(project.host, rewrite.path, rewrite.after, paths);
  for (const Rewrite& rewrite : rewrites) {
    const Names before = co_await loaded_by(project.host, rewrite.path, rewrite.before, paths);
    std::vector<std::string> pending;
    std::ranges::set_difference(imports[rewrite.path], before, std::back_inserter(pending));
    Names reached;
    while (!pending.empty()) {
      const std::string path = std::move(pending.back());
      pending.pop_back();
      // A cycle that cannot be ruled out counts as one.
      if (path == rewrite.path || imports.size() > kMaxFilesParsed) co_return rewrite.path;
      if (!reached.insert(path).second) continue;
      if (!imports.contains(path)) {
        const Result<File> file = co_await project.read(path);
        imports[path] = co_await loaded_by(project.host, path, file ? plain_text(file->bytes) : "", paths);
      }
      pending.append_range(imports[path]);
    }
  }
  co_return {};
}

bool is_used_before(const SyntaxTree& tree, const Node& definition, std::string_view name) {
  Names functions;
  for (const Node& node : tree.nodes) {
    if (is_function(node)) functions.emplace(name_of_function(node));
    if (node.is("class_definition|class_declaration")) functions.emplace(node.child("name")->text);
  }
  for (const Node& node : tree.nodes) {
    if (&node == &definition) break;
    const bool is_called = node.is_in("call|call_expression|new_expression|decorator") && functions.contains(node.text);
    if (node.is("identifier") && (node.text == name || is_called) && runs_at_load(node)) return true;
  }
  return false;
}

}  // namespace pipit::coding
