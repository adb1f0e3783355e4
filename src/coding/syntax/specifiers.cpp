#include "coding/syntax/specifiers.h"

#include <algorithm>

#include "base/text.h"
#include "coding/paths.h"
#include "coding/syntax/modules.h"

namespace pipit::coding {
namespace {

std::string_view without_extension(std::string_view path) { return path.substr(0, path.rfind('.')); }

/// The rest of a path that is a folder, or is inside it.
std::optional<std::string_view> inside(std::string_view folder, std::string_view path) {
  if (folder.empty()) return path;
  if (path == folder) return "";
  if (!path.starts_with(concat({folder, "/"}))) return std::nullopt;
  return path.substr(folder.size() + 1);
}

/// The way from a folder to a path: up to the nearest folder that holds both, and then down.
struct Way {
  size_t steps_up = 0;
  std::string_view top;
  std::string_view down;
};

Way way_from(std::string_view folder, std::string_view path) {
  Way way{.top = folder};
  for (; !inside(way.top, path); ++way.steps_up) way.top = folder_of(way.top);
  way.down = inside(way.top, path).value_or("");
  return way;
}

std::optional<std::string> javascript_specifier(std::string_view specifier, std::string_view importer,
                                                const FileMove& move, const Names& paths) {
  std::optional<std::string> path = normal_path(concat({"./", folder_of(importer), "/", specifier}));
  if (!path) return std::nullopt;
  if (find_module(specifier, importer, paths).path == move.from) {
    const bool has_extension = *path == move.from || is_listed("js|mjs|cjs|jsx", extension_of(*path));
    // TypeScript may be imported by the name that it is compiled to.
    const bool keeps_style =
        extension_of(move.to) == extension_of(move.from) || is_listed("ts|tsx", extension_of(move.to));
    const bool names_folder = *path == folder_of(move.from) && stem_of(move.to) == "index";
    path = !keeps_style    ? move.to
           : names_folder  ? std::string(folder_of(move.to))
           : has_extension ? concat({without_extension(move.to), ".", extension_of(*path)})
                           : std::string(without_extension(move.to));
  }
  const std::string new_importer = move.after(importer);
  const Way way = way_from(folder_of(new_importer), *path);
  std::string spelt = way.steps_up == 0 ? "./" : "";
  for (size_t step = 0; step < way.steps_up; ++step) spelt += "../";
  spelt += way.down;
  if (spelt.find_first_of("\"'\\") != std::string::npos) return std::nullopt;
  return spelt;
}

std::optional<std::string> dotted(std::optional<std::string_view> path) {
  const auto is_identifier = [](std::string_view part) {
    return !part.empty() && !is_digit(part.front()) && std::ranges::all_of(part, is_name_character);
  };
  if (!path || (!path->empty() && !std::ranges::all_of(split(*path, '/'), is_identifier))) return std::nullopt;
  return replace_all(*path, "/", ".");
}

std::optional<std::string> python_specifier(std::string_view specifier, std::string_view importer, const FileMove& move,
                                            const Names& paths) {
  const size_t dots = std::min(specifier.find_first_not_of('.'), specifier.size());
  const std::string tail = replace_all(specifier.substr(dots), ".", "/");
  const bool is_moved = find_module(specifier, importer, paths).path == move.from;
  if (is_moved && (extension_of(move.to) != extension_of(move.from) || stem_of(move.from) == "__init__" ||
                   stem_of(move.to) == "__init__"))
    return std::nullopt;
  if (dots == 0) {
    if (!is_moved) return std::string(specifier);
    // Only the folder that the module was found in is known to be searched.
    std::string_view root = without_extension(move.from);
    for (size_t part = 0; part < split(tail, '/').size(); ++part) root = folder_of(root);
    return dotted(inside(root, without_extension(move.to)));
  }
  std::string_view base = folder_of(importer);
  for (size_t up = 1; up < dots; ++up) base = folder_of(base);
  const std::string module = is_moved ? std::string(without_extension(move.to))
                                      : concat({base, base.empty() || tail.empty() ? "" : "/", tail});
  const auto is_package = [&](std::string_view folder) {
    return folder == base || paths.contains(concat({folder, "/__init__.py"}));
  };
  const std::string new_importer = move.after(importer);
  const Way way = way_from(folder_of(new_importer), module);
  if (is_package(way.top)) {
    const std::optional<std::string> rest = dotted(way.down);
    return rest ? std::optional(std::string(way.steps_up + 1, '.') + *rest) : std::nullopt;
  }
  std::string_view root = base;
  while (!root.empty() && is_package(root)) root = folder_of(root);
  return dotted(inside(root, module));
}

}  // namespace

std::optional<std::string> respelt(std::string_view specifier, std::string_view importer, const FileMove& move,
                                   const Names& paths) {
  return (language_of(importer) == Language::python ? python_specifier : javascript_specifier)(specifier, importer,
                                                                                               move, paths);
}

}  // namespace pipit::coding
