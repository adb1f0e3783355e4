#include "coding/syntax/importers.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/syntax/sources.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kImports = "import_statement|import_from_statement";
constexpr std::string_view kLoaders = "require|import|require.resolve|jest.mock|vi.mock";

bool stands_for_folder(std::string_view path) { return is_listed("index|__init__", stem_of(path)); }

std::string_view module_name(std::string_view path) {
  return stands_for_folder(path) && !folder_of(path).empty() ? file_name(folder_of(path)) : stem_of(path);
}

enum class Leads { elsewhere, there, perhaps };

Leads leads_to(std::string_view path, const Import& import, const Scopes& file, const Names& paths) {
  const ModulePlace place = find_module(import.specifier, file.tree->path, paths);
  if (place.kind != ModulePlace::Kind::unknown) return place.path == path ? Leads::there : Leads::elsewhere;
  const bool is_namesake =
      file.is_python ? split(import.specifier, '.').back() == module_name(path)
                     : starts_with_any(import.specifier, "#|~|@/") && stem_of(import.specifier) == module_name(path);
  return is_namesake && language_of(path) == language_of(file.tree->path) ? Leads::perhaps : Leads::elsewhere;
}

/// Parses a file, and those that may import it.
Task<Result<Sources>> sources_around(Project& project, std::string path, bool needs_own_imports = false) {
  const auto all = co_await project.files();
  const Search search{"", {std::string(stem_of(path)), std::string(module_name(path))}};
  const auto holders = co_await project.files({}, search);
  if (!all || !holders) co_return (all ? holders : all).failure();
  Names likely(holders->begin(), holders->end());
  for (const std::string& other : *all) {
    if (other == path || (stands_for_folder(path) && other.starts_with(folder_of(path)))) likely.insert(other);
  }
  Sources sources{.paths = Names(all->begin(), all->end())};
  for (const std::string& other : likely) {
    if (language_of(other) != Language::python && language_of(other) != Language::javascript) continue;
    const Result<File> file = co_await project.read(other);
    if (!file || (other != path && !stands_for_folder(path) && !file->bytes.contains(stem_of(path)))) continue;
    if (sources.files.size() == kMaxFilesParsed) co_return too_many_to_parse();
    const auto tree = co_await parse_file(project.host, other, plain_text(file->bytes));
    if (!tree) co_return tree.failure();
    if (!(*tree)->has_errors) {
      sources.files.emplace(other, *tree);
    } else if (other == path ? needs_own_imports : has_name(file->bytes, module_name(path))) {
      co_return cannot_follow(**tree);
    }
  }
  co_return sources;
}

/// The place in a file that works only from its folder: a path built from its own, or in a Python script, the import
/// of a neighbour.
const Node* tie_to_folder(const Scopes& file, bool is_imported, const Names& paths) {
  const std::string& path = file.tree->path;
  const bool is_script = file.is_python && !is_test_file(path) &&
                         (!is_imported || file.tree->bytes.contains("__main__")) &&
                         (folder_of(path).empty() || !paths.contains(concat({folder_of(path), "/__init__.py"})));
  for (const Node& node : file.tree->nodes) {
    if (node.is("identifier|member_expression") &&
        is_listed("__file__|__dirname|import.meta.url|import.meta.dirname", node.text))
      return &node;
    const std::optional<Import> import = is_script ? import_at(node) : std::nullopt;
    if (!import || import->specifier.starts_with('.')) continue;
    const std::string found = find_module(import->specifier, path, paths).path;
    if (!found.empty() && found.starts_with(folder_of(path))) return &node;
  }
  return nullptr;
}

Names importers_among(const Sources& sources, std::string_view path) {
  Names importers;
  for (const auto& [other, file] : sources.files) {
    for (const Node& node : file.tree->nodes) {
      const std::optional<Import> import = import_at(node);
      if (import && other != path && leads_to(path, *import, file, sources.paths) != Leads::elsewhere)
        importers.insert(other);
    }
  }
  return importers;
}

/// Collects the changes that a move takes in one file.
class Follower {
 public:
  Follower(const Scopes& file, const FileMove& move, const Names& paths) : file_(file), move_(move), paths_(paths) {}

  Result<std::string> run() {
    const SyntaxTree& tree = *file_.tree;
    for (const Node& node : tree.nodes) {
      const std::optional<Import> import = import_at(node);
      if (import && !follow(*import)) {
        return Failure{concat({"It is not clear what the import at ", tree.place_of(node),
                               " should become. Change it by hand, and then ask again."})};
      }
    }
    std::string text = tree.bytes;
    for (const auto& [offset, change] : std::views::reverse(changes_))
      text.replace(offset, change.first, change.second);
    return text;
  }

 private:
  void replace(const Node& node, std::string text) {
    changes_[file_.tree->offset_of(node)] = {node.text.size(), std::move(text)};
  }

  bool follow(const Import& import) {
    const Node& node = *import.node;
    const std::string& importer = file_.tree->path;
    const Leads leads = leads_to(move_.from, import, file_, paths_);
    const bool is_bound = file_.is_python && node.field == "name";
    const bool is_carried = importer == move_.from && folder_of(move_.from) != folder_of(move_.to) &&
                            import.specifier.starts_with('.') && !is_bound;
    if (leads == Leads::elsewhere && !is_carried) return true;
    const std::optional<std::string> specifier = respelt(import.specifier, importer, move_, paths_);
    if (leads == Leads::perhaps || !specifier || specifier->empty()) return false;
    if (!is_bound || node.enclosing(kImports)->is("import_statement")) {
      replace(node, *specifier);
      return !is_bound || rename_uses(import, *specifier);
    }
    const std::string_view name = split(*specifier, '.').back();
    return take_from(*specifier, node) && rename_uses(import, name);
  }

  /// For `from package import module`. In another package it needs a statement of its own.
  bool take_from(std::string_view specifier, const Node& module) {
    const Node& statement = *module.enclosing(kImports);
    const std::string_view old_package = statement.child("module_name")->text;
    const std::string_view name = split(specifier, '.').back();
    if (submodule(old_package, name) == specifier) {
      replace(module, std::string(name));
      return true;
    }
    std::string_view package = specifier.substr(0, specifier.size() - name.size());
    if (package.find_first_not_of('.') != std::string_view::npos) package.remove_suffix(1);
    const Node& item = module.is_in("aliased_import") ? *module.parent : module;
    std::vector<std::string> others;
    for (const Node* other : statement.children) {
      if (other->field == "name" && other != &item) others.emplace_back(other->text);
    }
    const SyntaxTree& tree = *file_.tree;
    const size_t line_start = tree.start_of_line(tree.line_at(tree.offset_of(statement)));
    const std::string indent = tree.bytes.substr(line_start, tree.offset_of(statement) - line_start);
    if (!trim(indent).empty() || statement.text.contains("#") || tree.path == move_.from) return false;
    const std::string_view lazy = statement.text.starts_with("lazy ") ? "lazy " : "";
    const std::string rest = concat({lazy, "from ", old_package, " import ", join(others, ", "), "\n", indent});
    replace(statement, concat({others.empty() ? "" : rest, lazy, package.empty() ? "" : concat({"from ", package, " "}),
                               "import ", name, item.text.substr(module.text.size())}));
    return true;
  }

  /// Python code reaches a module by the name that it was imported as.
  bool rename_uses(const Import& import, std::string_view spelling) {
    const std::string_view old = import.node->text;
    if (import.node->is_in("aliased_import") || old == spelling) return true;
    const std::string_view first = split(spelling, '.').front();
    const bool is_new = first != split(old, '.').front();
    // `import shop.cart` brings in `shop` too, which other code may need.
    if (is_new && old.contains(".")) return false;
    for (const Node& node : file_.tree->nodes) {
      if (!node.is("attribute") && !file_.is_variable(node)) continue;
      if (is_new && node.text == first && module_named_by(node, file_) != first) return false;
      if (node.text == old && node.enclosing(kImports) == nullptr && module_named_by(node, file_) == import.specifier)
        replace(node, std::string(spelling));
    }
    return true;
  }

  const Scopes& file_;
  const FileMove& move_;
  const Names& paths_;
  /// By offset: how many bytes go, and what comes.
  std::map<size_t, std::pair<size_t, std::string>> changes_;
};

}  // namespace

std::optional<Import> import_at(const Node& node) {
  if (node.is("string_fragment") && node.parent->is("string")) {
    const Node& string = *node.parent;
    const Node* callee = string.is_in("arguments") ? string.parent->parent->child("function") : nullptr;
    const bool is_loaded =
        callee != nullptr && is_listed(kLoaders, callee->text) && string.parent->children.front() == &string;
    if (is_loaded || string.field == "source") return Import{&node, std::string(node.text)};
  }
  if (node.field == "module_name") return Import{&node, std::string(node.text)};
  if (!node.is("dotted_name") || node.field != "name" || node.enclosing(kImports) == nullptr) return std::nullopt;
  const Node* package = node.enclosing(kImports)->child("module_name");
  return Import{&node, package == nullptr ? std::string(node.text) : submodule(package->text, node.text)};
}

Task<Result<Names>> importers_of(Project& project, std::string path) {
  const Result<Sources> sources = co_await sources_around(project, path);
  if (!sources) co_return sources.failure();
  co_return importers_among(*sources, path);
}

Task<Result<std::vector<Rewrite>>> imports_after(Project& project, FileMove move) {
  const bool changes_folder = folder_of(move.from) != folder_of(move.to);
  const Result<Sources> sources = co_await sources_around(project, move.from, changes_folder);
  if (!sources) co_return sources.failure();
  const auto moved = sources->files.find(move.from);
  if (moved != sources->files.end() && changes_folder) {
    const Scopes& file = moved->second;
    if (const Node* tie = tie_to_folder(file, !importers_among(*sources, move.from).empty(), sources->paths)) {
      co_return Failure{concat({"The line at ", file.tree->place_of(*tie),
                                " may work only from the folder that it is in, so the file was not moved."})};
    }
  }
  std::vector<Rewrite> rewrites;
  for (const auto& [path, file] : sources->files) {
    const Result<std::string> text = Follower(file, move, sources->paths).run();
    if (!text) co_return text.failure();
    if (*text == file.tree->bytes) continue;
    if (!co_await may_parse(project.host, path, *text))
      co_return Failure{concat({path, " could not import it by that name."})};
    rewrites.push_back({move.after(path), file.tree->bytes, *text});
  }
  co_return rewrites;
}

}  // namespace pipit::coding
