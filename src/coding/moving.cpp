#include "coding/moving.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/clauses.h"
#include "coding/imports.h"
#include "coding/mentions.h"
#include "coding/merge.h"
#include "coding/syntax/modules.h"
#include "coding/syntax/removal.h"
#include "coding/taking_out.h"

namespace pipit::coding {
namespace {

std::string_view without_export(std::string_view code) { return code.substr(code.starts_with("export ") ? 7 : 0); }

struct Order {
  std::string name;
  std::vector<const SourceFile*> homes;
  std::string destination;
};

std::optional<Order> order_for(std::string_view name, const TaskPart& part, const Focus& focus) {
  Order order{std::string(name)};
  for (const SourceFile& file : focus.files) {
    if (!is_test_file(file.path) && definition_in(file, name) != nullptr) order.homes.push_back(&file);
  }
  if (order.homes.empty()) return std::nullopt;
  const std::string_view code = without_export(definition_in(*order.homes[0], name)->text);
  const auto is_copy = [&](const SourceFile* home) {
    return without_export(definition_in(*home, name)->text) == code && part.text.contains(file_name(home->path));
  };
  const auto says_move = [&](const Clause& clause) {
    return clause.is_owed() && has_name(to_lower(clause.text), "move") &&
           (has_name(clause.text, name) || clause.points_back);
  };
  if (order.homes.size() > 1 ? !std::ranges::all_of(order.homes, is_copy)
                             : std::ranges::none_of(part.clauses, says_move))
    return std::nullopt;
  for (const NamedPath& named : paths_named(part.text, focus.paths)) {
    const SourceFile* file = focus.find(named.path);
    if (extension_of(named.path) != extension_of(order.homes[0]->path) || is_test_file(named.path)) continue;
    if (file != nullptr && has_name(file->text, name)) continue;
    if (!order.destination.empty() || named.exists != (file != nullptr)) return std::nullopt;
    // A new file that is named without a folder goes beside the old one.
    const std::string_view folder = named.exists || named.path.contains("/") ? "" : folder_of(order.homes[0]->path);
    order.destination = concat({folder, folder.empty() ? "" : "/", named.path});
  }
  return order.destination.empty() ? std::nullopt : std::optional(order);
}

class Mover {
 public:
  Mover(Project& project, const Focus& focus, Order order)
      : project_(project), focus_(focus), order_(std::move(order)), first_(*order_.homes[0]) {}

  Task<std::optional<Move>> run() {
    const std::optional<std::string> text = co_await with_definition();
    if (!text) co_return std::nullopt;
    Move move{order_.name, {{order_.destination, focus_.text_at(order_.destination), *text}}};
    Focus after{.paths = focus_.paths};
    after.files.push_back(co_await read_source(project_.host, order_.destination, *text));
    const auto paths = co_await project_.files({}, Search{"", {order_.name}});
    if (!paths) co_return std::nullopt;
    for (const std::string& path : *paths) {
      if (language_of(path) != language_of(first_.path) || path == order_.destination) continue;
      const Result<File> read = co_await project_.read(path);
      if (!read) co_return std::nullopt;
      const SourceFile file = co_await read_source(project_.host, path, plain_text(read->bytes));
      const std::optional<std::string> rest = file.tree ? co_await without_it(file) : std::nullopt;
      if (!rest) co_return std::nullopt;
      if (*rest == file.text) continue;
      move.rewrites.push_back(
          {path, file.text, co_await with_imports(project_.host, after, path, *rest, {order_.name})});
    }
    co_return move;
  }

 private:
  bool is_go() const { return language_of(first_.path) == Language::go; }

  /// The new home's text, with the imports that the definition needs.
  Task<std::optional<std::string>> with_definition() {
    const Node& statement = *definition_in(first_, order_.name);
    const std::string code(text_of_lines(*first_.tree, extent_of(*first_.tree, statement)));
    const Names used = unbound_in(co_await read_source(project_.host, first_.path, code));
    const bool is_beside = folder_of(first_.path) == folder_of(order_.destination);
    const auto is_needed = [&](const Part& part) { return used.contains(part.owner.empty() ? part.name : part.owner); };
    if (is_go() ? !is_beside : std::ranges::any_of(first_.parts, is_needed)) co_return std::nullopt;
    std::string text = focus_.text_at(order_.destination);
    if (is_go()) {
      if (text.empty()) text = first_.imports.substr(0, first_.imports.find('\n') + 1);
      co_return co_await with_imports(project_.host, focus_, order_.destination, concat({text, "\n", code}), used);
    }
    Names unused;
    for (const std::string_view name : names_in(first_.imports)) {
      if (!used.contains(name)) unused.emplace(name);
    }
    const SourceFile header = co_await read_source(project_.host, first_.path, first_.imports);
    const std::string imports = header.tree ? without_imports(*header.tree, unused) : "";
    if (!is_beside && contains_any(imports, "from .|'.|\".")) co_return std::nullopt;
    const bool lists_exports = text.empty() && first_.text.contains("module.exports");
    if (lists_exports) text = concat({"module.exports = { ", order_.name, " };\n"});
    co_return merge_code(text, concat({imports, imports.empty() ? "" : "\n", code}),
                         {order_.destination, order_.name, order_.name});
  }

  /// A file's text without the definition, and without its import from the old home. Nothing if it reaches the
  /// definition in a way that an import cannot replace.
  Task<std::optional<std::string>> without_it(const SourceFile& file) {
    const bool is_home = std::ranges::contains(order_.homes, file.path, &SourceFile::path);
    if (!is_home && is_go()) co_return file.text;
    if (is_home) {
      const Chunk lines = extent_of(*file.tree, *definition_in(file, order_.name));
      co_return co_await without_definition(project_.host, file, lines, order_.name);
    }
    const Scopes scopes(file.tree);
    const Names paths(focus_.paths.begin(), focus_.paths.end());
    bool imports_it = false;
    for (const Node& node : file.tree->nodes) {
      const auto module =
          node.children.empty() && node.text == order_.name ? module_supplying(node, scopes) : std::nullopt;
      if (!module ||
          !std::ranges::contains(order_.homes, find_module(*module, file.path, paths).path, &SourceFile::path))
        continue;
      const bool is_plain_import = node.is_in("dotted_name|object_pattern")
                                       ? !node.parent->is_in("aliased_import")
                                       : node.is_in("import_specifier") && node.parent->children.size() == 1;
      if (!is_plain_import) co_return std::nullopt;
      imports_it = true;
    }
    co_return imports_it ? without_imports(*file.tree, {order_.name}) : file.text;
  }

  Project& project_;
  const Focus& focus_;
  const Order order_;
  const SourceFile& first_;
};

}  // namespace

bool goes_with_move(const Clause& clause) {
  return !clause.is_owed() || !clause.stands_alone() || clause.is_about_callers() ||
         !mentions_in(clause.text).empty() || contains_any(to_lower(clause.text), "move|import|export|keep");
}

Task<std::optional<Move>> plan_move(Project& project, const TaskPart& part, const Focus& focus) {
  std::vector<Order> orders;
  for (const std::string& name : name_set(without_paths(part.text))) {
    if (std::optional<Order> order = order_for(name, part, focus)) orders.push_back(std::move(*order));
  }
  if (orders.size() != 1) co_return std::nullopt;
  co_return co_await Mover(project, focus, std::move(orders[0])).run();
}

}  // namespace pipit::coding
