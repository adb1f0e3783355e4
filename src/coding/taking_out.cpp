#include "coding/taking_out.h"

#include <algorithm>

#include "coding/syntax/removal.h"

namespace pipit::coding {

const Node* definition_in(const SourceFile& file, std::string_view name) {
  for (const Part& part : file.tree ? std::span(file.parts) : std::span<const Part>()) {
    if ((part.owner.empty() || language_of(file.path) == Language::go ? part.name : part.owner) != name) continue;
    for (const Node* statement : file.tree->nodes.front().children) {
      const Chunk lines = lines_of(*file.tree, *statement);
      if (lines.start <= part.lines.start && part.lines.end <= lines.end) return statement;
    }
  }
  return nullptr;
}

Chunk extent_of(const SyntaxTree& tree, const Node& statement) {
  const Chunk lines = lines_of(tree, statement);
  return {preface_start(tree, lines.start), lines.end};
}

Task<std::string> without_definition(Host& host, SourceFile file, Chunk lines, std::string exported_name) {
  SourceFile rest = co_await read_source(host, file.path, without_lines(*file.tree, lines));
  if (rest.tree && !exported_name.empty())
    rest = co_await read_source(host, file.path, without_export_of(*rest.tree, exported_name));
  Names orphans = name_set(text_of_lines(*file.tree, lines));
  std::erase_if(orphans, [&](const std::string& name) {
    return std::ranges::any_of(rest.parts, [&](const Part& part) { return has_name(part.opening + part.text, name); });
  });
  co_return rest.tree ? without_imports(*rest.tree, orphans) : rest.text;
}

}  // namespace pipit::coding
