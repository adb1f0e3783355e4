#include "coding/syntax/go_rename.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "coding/paths.h"
#include "coding/syntax/loose_ends.h"
#include "coding/syntax/structure.h"

namespace pipit::coding {
namespace {

using Tree = std::shared_ptr<const SyntaxTree>;

bool spells(const Node& node, std::string_view name) { return node.text == name && node.type.ends_with("identifier"); }

bool is_declared(const Node& name) {
  constexpr std::string_view kDeclarations =
      "function_declaration|method_declaration|type_spec|type_alias|const_spec|var_spec|field_declaration|method_elem|"
      "parameter_declaration";
  const bool is_local = name.enclosing("short_var_declaration|range_clause") != nullptr && name.is("identifier") &&
                        (is_written(name) || (name.parent->field == "left" && name.parent->is_in("range_clause")));
  return name.is_in(kDeclarations, "name") || is_local;
}

/// What stands before the dot of `store.DB`. Empty if nothing does.
std::string_view qualifier_of(const Node& name) {
  const bool is_last = name.is_in("selector_expression|qualified_type") && name.parent->children.back() == &name;
  return is_last ? name.parent->children.front()->text : "";
}

bool is_package(std::string_view name, const SyntaxTree& tree) {
  const auto names_it = [&](const Node& node) {
    return node.is("import_spec") &&
           (node.child("name") ? names_in(node.text).front() : names_in(node.text).back()) == name;
  };
  return std::ranges::any_of(tree.nodes, names_it);
}

bool refers_to(const Node& declared, const SyntaxTree& home, const Node& name, const SyntaxTree& tree) {
  const std::string_view qualifier = qualifier_of(name);
  if (declared.is("field_identifier")) {
    const bool is_key = name.parent->is_in("keyed_element") && name.parent->parent->children.front() == name.parent;
    return is_key || (name.is("field_identifier") && !is_package(qualifier, tree));
  }
  if (qualifier.empty()) return folder_of(tree.path) == folder_of(home.path) && !name.is("package_identifier");
  return is_package(qualifier, tree) && qualifier == names_in(home.nodes.front().children.front()->text).back();
}

}  // namespace

Task<Result<RenamePlan>> plan_go_rename(Project& project, Renaming renaming, std::vector<std::string> paths) {
  RenamePlan plan;
  std::vector<Tree> trees;
  std::vector<std::pair<const SyntaxTree*, const Node*>> declarations;
  std::vector<std::string> places;
  for (std::string& path : paths) {
    if (language_of(path) != Language::go) {
      plan.mentions.push_back(std::move(path));
      continue;
    }
    const Result<File> file = co_await project.read(path);
    if (!file) co_return file.failure();
    const auto tree = co_await parse_file(project.host, path, file->bytes);
    if (!tree) co_return tree.failure();
    if ((*tree)->has_errors) co_return cannot_follow(**tree);
    for (const Node& node : trees.emplace_back(*tree)->nodes) {
      if (spells(node, renaming.to) && !is_package(qualifier_of(node), **tree))
        co_return Failure{concat({path, " already uses the name ", renaming.to, "."})};
      if (!spells(node, renaming.from) || !is_declared(node)) continue;
      declarations.emplace_back(tree->get(), &node);
      places.push_back((*tree)->place_of(node));
    }
  }
  if (declarations.empty())
    co_return Failure{concat({"The project does not declare ", renaming.from, ". Which one is meant?"})};
  if (declarations.size() > 1) {
    co_return Failure{concat({renaming.from, " is declared at ", places[0], " and at ", places[1],
                              ". In Go, only a name that is declared once can be renamed."})};
  }
  const auto [home, declared] = declarations.front();
  for (const Tree& tree : trees) {
    std::string after = tree->bytes;
    for (const Node& node : std::views::reverse(tree->nodes)) {
      if (spells(node, renaming.from) && refers_to(*declared, *home, node, *tree))
        after.replace(tree->offset_of(node), node.text.size(), renaming.to);
    }
    if (has_name(after, renaming.from)) plan.mentions.push_back(tree->path);
    if (after != tree->bytes) plan.rewrites.push_back({tree->path, tree->bytes, std::move(after)});
  }
  co_return plan;
}

}  // namespace pipit::coding
