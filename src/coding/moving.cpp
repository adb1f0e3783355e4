#include "coding/moving.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/clauses.h"
#include "coding/imports.h"
#include "coding/mentions.h"
#include "coding/merge.h"
#include "coding/syntax/load_order.h"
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

bool is_sent_to(std::string_view path, std::string_view text) {
  const std::vector<std::string_view> words = split(text, ' ');
  for (size_t i = 1; i < words.size(); ++i) {
    if (is_listed("to|into", words[i - 1]) && has_name(words[i], file_name(path))) return true;
  }
  return false;
}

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
    // A file that has the name may be named only as a user.
    if (file != nullptr && has_name(file->text, name) &&
        (definition_in(*file, name) != nullptr || !is_sent_to(named.path, part.text)))
      continue;
    if (!order.destination.empty() || named.exists != (file != nullptr)) return std::nullopt;
    // A new file that is named without a folder goes beside the old one.
    const std::string_view folder = named.exists || named.path.contains("/") ? "" : folder_of(order.homes[0]->path);
    order.destination = concat({folder, folder.empty() ? "" : "/", named.path});
  }
  return order.destination.empty() ? std::nullopt : std::optional(order);
}

/// Whether a name is imported as itself, at the top level.
bool is_plain_import(const Node& name) {
  const Node* statement =
      name.enclosing("import_statement|import_from_statement|lexical_declaration|variable_declaration");
  if (statement == nullptr || statement->parent->parent != nullptr) return false;
  return name.is_in("dotted_name|object_pattern") ? !name.parent->is_in("aliased_import")
                                                  : name.is_in("import_specifier") && name.parent->children.size() == 1;
}

class Mover {
 public:
  Mover(Project& project, const Focus& focus, Order order)
      : project_(project), focus_(focus), order_(std::move(order)), first_(*order_.homes[0]) {}

  Task<Result<Move>> run() {
    const Result<SourceFile> destination = co_await with_definition();
    if (!destination) co_return destination.failure();
    Move move{order_.name, {{order_.destination, focus_.text_at(order_.destination), destination->text}}};
    const Focus after{.files = {*destination}, .paths = focus_.paths};
    const auto paths = co_await project_.files({}, Search{"", {order_.name}});
    if (!paths) co_return paths.failure();
    for (const std::string& path : *paths) {
      if (language_of(path) != language_of(first_.path) || path == order_.destination) continue;
      const Result<File> read = co_await project_.read(path);
      if (!read) co_return read.failure();
      const SourceFile file = co_await read_source(project_.host, path, plain_text(read->bytes));
      const Result<std::string> rest = co_await without_it(file);
      if (!rest) co_return rest.failure();
      if (*rest != file.text) move.rewrites.push_back({path, file.text, co_await importing_it(after, file, *rest)});
    }
    const std::string caught = is_go() ? "" : co_await caught_in_cycle(project_, move.rewrites, paths_);
    if (!caught.empty()) co_return refusal({caught, " would import a file that imports it in turn"});
    co_return move;
  }

 private:
  bool is_go() const { return language_of(first_.path) == Language::go; }

  Failure refusal(std::initializer_list<std::string_view> reason) const {
    return {concat({order_.name, " was not moved, since ", concat(reason), "."})};
  }

  /// The new home, with the imports that the definition needs.
  Task<Result<SourceFile>> with_definition() {
    if (language_of(first_.path) == Language::rust) co_return refusal({"the modules of Rust are not followed"});
    const Node& statement = *definition_in(first_, order_.name);
    const std::string code(text_of_lines(*first_.tree, extent_of(*first_.tree, statement)));
    const Names used = unbound_in(co_await read_source(project_.host, first_.path, code));
    const SourceFile* old = focus_.find(order_.destination);
    Result<std::string> text = old == nullptr ? std::string() : co_await without_it(*old);
    if (text) text = co_await (is_go() ? added_to_go(*text, code, used) : added_to_module(*text, code, used));
    if (!text) co_return text.failure();
    const SourceFile home = co_await read_source(project_.host, order_.destination, *text);
    const Node* placed = definition_in(home, order_.name);
    if (placed == nullptr) co_return refusal({"no place was found for it in ", home.path});
    const bool was_used = !is_go() && old != nullptr && has_name(old->text, order_.name);
    if (was_used && is_used_before(*home.tree, *placed, order_.name))
      co_return refusal({home.path, " may use it while it loads"});
    co_return home;
  }

  bool stays_in_folder() const { return folder_of(first_.path) == folder_of(order_.destination); }

  Task<Result<std::string>> added_to_go(std::string text, std::string code, Names used) {
    if (!stays_in_folder()) co_return refusal({"that is another package"});
    if (text.empty()) text = first_.imports.substr(0, first_.imports.find('\n') + 1);
    co_return co_await with_imports(project_.host, focus_, order_.destination, concat({text, "\n", code}), used);
  }

  Task<Result<std::string>> added_to_module(std::string text, std::string code, Names used) {
    for (const Part& part : first_.parts) {
      const std::string& name = part.owner.empty() ? part.name : part.owner;
      if (used.contains(name)) co_return refusal({"it needs ", name, " from ", first_.path});
    }
    Names unused;
    for (const std::string_view name : names_in(first_.imports)) {
      if (!used.contains(name)) unused.emplace(name);
    }
    const SourceFile header = co_await read_source(project_.host, first_.path, first_.imports);
    const std::string imports = header.tree ? without_imports(*header.tree, unused) : "";
    if (!stays_in_folder() && contains_any(imports, "from .|'.|\"."))
      co_return refusal({"it needs imports that are relative to its folder"});
    const bool lists_exports = text.empty() && first_.text.contains("module.exports");
    if (lists_exports) text = concat({"module.exports = { ", order_.name, " };\n"});
    co_return merge_code(text, concat({imports, imports.empty() ? "" : "\n", code}),
                         {order_.destination, order_.name, order_.name});
  }

  bool is_home(std::string_view path) const { return std::ranges::contains(order_.homes, path, &SourceFile::path); }

  /// A file's text without the definition, and without its import from the old home. It fails if the file reaches the
  /// definition in a way that an import at its top cannot replace.
  Task<Result<std::string>> without_it(const SourceFile& file) {
    if (!file.tree) co_return refusal({file.path, " is too large to follow"});
    if (!is_home(file.path) && (is_go() || !has_name(file.text, order_.name))) co_return file.text;
    if (file.tree->has_errors) co_return cannot_follow(*file.tree);
    if (is_home(file.path)) {
      const Chunk lines = extent_of(*file.tree, *definition_in(file, order_.name));
      co_return co_await without_definition(project_.host, file, lines, order_.name);
    }
    const auto leads_home = [&](std::string_view module) {
      return is_home(find_module(module, file.path, paths_).path);
    };
    if (std::ranges::any_of(starred_modules(*file.tree), leads_home))
      co_return refusal({file.path, " takes it with a star"});
    const Scopes scopes(file.tree);
    bool imports_it = false;
    for (const Node& node : file.tree->nodes) {
      const auto module =
          node.children.empty() && node.text == order_.name ? module_supplying(node, scopes) : std::nullopt;
      if (!module || !leads_home(*module)) continue;
      if (!is_plain_import(node))
        co_return refusal({"the line at ", file.tree->place_of(node), " is no plain import of it"});
      imports_it = true;
    }
    co_return imports_it ? without_imports(*file.tree, {order_.name}) : file.text;
  }

  /// `rest`, which is what is left of `file`, with an import from the new home. One that was lazy stays so.
  Task<std::string> importing_it(const Focus& after, const SourceFile& file, std::string rest) {
    std::string text = co_await with_imports(project_.host, after, file.path, rest, {order_.name});
    const auto is_lazy = [&](const Node* statement) {
      return statement->text.starts_with("lazy from ") && has_name(statement->text, order_.name);
    };
    if (text == rest || std::ranges::none_of(file.tree->nodes.front().children, is_lazy)) co_return text;
    const size_t line_end = text.rfind('\n', text.find(concat({" import ", order_.name, "\n"})));
    co_return text.insert(line_end == std::string::npos ? 0 : line_end + 1, "lazy ");
  }

  Project& project_;
  const Focus& focus_;
  const Order order_;
  const SourceFile& first_;
  const Names paths_{focus_.paths.begin(), focus_.paths.end()};
};

}  // namespace

bool goes_with_move(const Clause& clause) {
  return !clause.is_owed() || !clause.stands_alone() || clause.is_about_callers() ||
         !mentions_in(clause.text).empty() || contains_any(to_lower(clause.text), "move|import|export|keep");
}

Task<Result<std::optional<Move>>> plan_move(Project& project, const TaskPart& part, const Focus& focus) {
  std::vector<Order> orders;
  for (const std::string& name : name_set(without_paths(part.text))) {
    if (std::optional<Order> order = order_for(name, part, focus)) orders.push_back(std::move(*order));
  }
  if (orders.size() != 1) co_return std::optional<Move>();
  Result<Move> move = co_await Mover(project, focus, std::move(orders[0])).run();
  if (!move) co_return move.failure();
  co_return std::optional(std::move(*move));
}

}  // namespace pipit::coding
