#include "coding/syntax/sources.h"

#include <algorithm>

#include "base/text.h"

namespace pipit::coding {
namespace {

/// Files that hold Python or JavaScript among other things.
constexpr std::string_view kMixedExtensions = "vue|svelte|astro|mdx|ipynb|pyx";

bool may_hold_code(const File& file) {
  return is_listed(kMixedExtensions, extension_of(file.path)) ||
         (is_listed("html|htm", extension_of(file.path)) && file.bytes.contains("<script") &&
          file.bytes.contains("import ")) ||
         (file.bytes.starts_with("#!") && contains_any(head(file.bytes, 60), "python|node"));
}

bool spells(const Node& node, std::string_view name) { return node.children.empty() && node.text == name; }

/// Whether a file refers to a definition from outside it, or may.
bool uses(const Scopes& file, const Definition& definition, const Sources& sources) {
  const auto is_use = [&](const Node& node) {
    if (!spells(node, definition.name->text)) return false;
    for (const Node* around = &node; around != nullptr; around = around->parent) {
      if (around == definition.name->parent) return false;
    }
    return refers_to(definition, node, file, sources) != Refers::no;
  };
  return std::ranges::any_of(file.tree->nodes, is_use);
}

}  // namespace

Task<Result<Sources>> sources_with(Project& project, std::string name, std::vector<std::string>& others) {
  const auto all = co_await project.files();
  const Search search{"", {name, "import *", "export *", "export type *"}};
  const auto paths = co_await project.files({}, search);
  if (!all || !paths) co_return (all ? paths : all).failure();
  Sources sources{.paths = Names(all->begin(), all->end())};
  for (const std::string& path : *paths) {
    const bool is_code = language_of(path) == Language::python || language_of(path) == Language::javascript;
    const Result<File> file = co_await project.read(path);
    if (!file && is_code) co_return file.failure();
    const bool has_word = file && has_name(file->bytes, name);
    if (!is_code) {
      if (has_word && may_hold_code(*file)) {
        co_return Failure{
            concat({path, " has ", name,
                    ", and the code in such a file cannot be followed. Change it there by hand, and then ask again."})};
      }
      if (has_word) others.push_back(path);
    } else if (has_word || contains_any(file->bytes, "import *|export *|export type *")) {
      if (sources.files.size() == kMaxFilesParsed) co_return too_many_to_parse();
      const auto tree = co_await parse_file(project.host, path, file->bytes);
      if (!tree) co_return tree.failure();
      if (!(*tree)->has_errors) {
        sources.files.emplace(path, *tree);
      } else if (has_word) {
        co_return cannot_follow(**tree);
      }
    }
  }
  co_return sources;
}

Task<Result<Names>> users_of_removed(Project& project, std::string name, Trees before) {
  Names users;
  std::vector<std::string> others;
  const Result<Sources> now = co_await sources_with(project, name, others);
  if (!now) co_return now.failure();
  // Only where the definition still stands do scopes and imports show what refers to it.
  Sources then = *now;
  for (const auto& tree : before) {
    then.files.erase(tree->path);
    then.files.emplace(tree->path, tree);
  }
  const std::vector<Definition> kept = definitions_of(name, *now);
  const std::vector<Definition> had = definitions_of(name, then);
  // As many as before means that it has moved.
  for (const Definition& definition : kept.size() < had.size() ? std::span(had) : std::span<const Definition>()) {
    const auto is_same = [&](const Definition& other) {
      return other.file->tree->path == definition.file->tree->path && owner_of(other) == owner_of(definition);
    };
    if (std::ranges::any_of(kept, is_same)) continue;
    for (const auto& [path, file] : now->files) {
      const bool has_it = std::ranges::any_of(file.tree->nodes, [&](const Node& node) { return spells(node, name); });
      if (has_it && uses(then.files.at(path), definition, then)) users.insert(path);
    }
  }
  co_return users;
}

}  // namespace pipit::coding
