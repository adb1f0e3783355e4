#include "coding/syntax/rename.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/syntax/go_rename.h"
#include "coding/syntax/sources.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxPlacesNamed = 8;

std::string some_places(std::vector<std::string> places) {
  const bool has_more = places.size() > kMaxPlacesNamed;
  places.resize(std::min(places.size(), kMaxPlacesNamed));
  return join(places, ", ") + (has_more ? " and more" : "");
}

Result<Definition> definition_meant(const Renaming& renaming, const Sources& sources) {
  std::vector<Definition> definitions = definitions_of(renaming.from, sources);
  std::erase_if(definitions, [&](const Definition& definition) {
    return (!renaming.path.empty() && definition.file->tree->path != renaming.path) ||
           (!renaming.owner.empty() && owner_of(definition) != renaming.owner);
  });
  if (definitions.size() == 1) return definitions.front();
  if (definitions.empty()) {
    return Failure{
        concat({"No function, class, method or top-level variable of Python, JavaScript or TypeScript is called ",
                renaming.owner, renaming.owner.empty() ? "" : ".", renaming.from, renaming.path.empty() ? "" : " in ",
                renaming.path, ". Which one is meant?"})};
  }
  std::vector<std::string> choices;
  choices.reserve(definitions.size());
  for (const Definition& one : definitions) {
    choices.push_back(concat({owner_of(one), ".", renaming.from, " in ", one.file->tree->path}));
  }
  return Failure{concat({"Which one is meant: ", some_places(choices), "?"})};
}

/// The file's bytes after the rename. Places that may or may not refer to the definition are added to `doubts`.
std::string renamed(const Scopes& file, const Definition& definition, const Renaming& renaming, const Sources& sources,
                    std::vector<std::string>& doubts) {
  const SyntaxTree& tree = *file.tree;
  const std::string dotted = "." + renaming.from;
  std::string bytes;
  size_t copied = 0;
  for (const Node& node : tree.nodes) {
    const bool is_string = node.is("string_content|string_fragment");
    if (!node.children.empty() || (node.text != renaming.from && !(is_string && node.text.ends_with(dotted)))) continue;
    const Refers refers = refers_to(definition, node, file, sources);
    if (refers == Refers::unknown) doubts.push_back(tree.place_of(node));
    if (refers != Refers::yes) continue;
    bytes.append(tree.bytes, copied, tree.offset_of(node) - copied);
    // In `{ total }` the key is data, and stays.
    if (node.is("shorthand_property_identifier") && !is_commonjs_export(node)) bytes += renaming.from + ": ";
    bytes += renaming.to;
    copied = tree.offset_of(node) + node.text.size();
  }
  return bytes.append(tree.bytes, copied);
}

bool is_taken(std::string_view name, const Scopes& file, const Definition& definition) {
  return std::ranges::any_of(file.tree->nodes, [&](const Node& node) {
    if (node.text != name || !node.type.ends_with("identifier")) return false;
    if (definition.owner == nullptr) return file.is_variable(node) || is_commonjs_export(node);
    return node.enclosing("class_definition|class_body") != nullptr;
  });
}

}  // namespace

Task<Result<RenamePlan>> plan_rename(Project& project, Renaming renaming) {
  RenamePlan plan;
  const Result<Sources> gathered = co_await sources_with(project, renaming.from, plan.mentions);
  if (!gathered) co_return gathered.failure();
  const Sources& sources = *gathered;
  const auto is_go = [](const std::string& path) { return language_of(path) == Language::go; };
  const auto is_rust = [](const std::string& path) { return language_of(path) == Language::rust; };
  const bool is_defined = !definitions_of(renaming.from, sources).empty();
  const bool is_in_go = std::ranges::any_of(plan.mentions, is_go);
  if (!is_defined && !is_in_go && std::ranges::any_of(plan.mentions, is_rust))
    co_return Failure{concat({renaming.from, " is in Rust, where names are not followed. Rename it by hand."})};
  if (renaming.path.empty() ? !is_defined && is_in_go : is_go(renaming.path))
    co_return co_await plan_go_rename(project, std::move(renaming), std::move(plan.mentions));
  const Result<Definition> definition = definition_meant(renaming, sources);
  if (!definition) co_return definition.failure();
  std::vector<std::string> doubts;
  for (const auto& [path, file] : sources.files) {
    std::string after = renamed(file, *definition, renaming, sources, doubts);
    if (has_name(after, renaming.from)) plan.mentions.push_back(path);
    if (after == file.tree->bytes) continue;
    if (is_taken(renaming.to, file, *definition))
      co_return Failure{concat({path, " already uses the name ", renaming.to, "."})};
    const auto tree = co_await parse_file(project.host, path, after);
    if (!tree || (*tree)->has_errors) co_return Failure{concat({renaming.to, " cannot be a name in ", path, "."})};
    plan.rewrites.push_back({path, file.tree->bytes, std::move(after)});
  }
  if (doubts.empty()) co_return plan;
  co_return Failure{concat(
      {"Is ", renaming.from, " at ", some_places(doubts), " the one at ",
       definition->file->tree->place_of(*definition->name),
       "? The code does not show it. Give the object a type, or rename those places by hand, and then ask again."})};
}

}  // namespace pipit::coding
