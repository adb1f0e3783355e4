#include "base/text.h"
#include "parser/attempt.h"

namespace pipit::parser {
namespace {

/// What is left of a name when letter case and separators are set aside.
std::string spelling(std::string_view name) {
  std::string letters = to_lower(name);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == '.' || c == ' '; });
  return letters;
}

std::string_view without_namespace(std::string_view name) {
  if (name.ends_with(".call")) name.remove_suffix(std::string_view(".call").size());
  for (const std::string_view space : {"functions.", "tools.", "default_api."}) {
    if (name.starts_with(space)) return name.substr(space.size());
  }
  return name;
}

}  // namespace

const Tool* Toolbox::exact(std::string_view name) const {
  constexpr size_t kFewTools = 32;
  if (tools_.size() <= kFewTools) return find_tool(tools_, name);
  if (by_name_.empty()) {
    for (const Tool& tool : tools_) by_name_.emplace(tool.name, &tool);
  }
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

const Tool* Toolbox::find(std::string_view name) const {
  const Tool* tool = exact(name);
  return tool != nullptr ? tool : exact(without_namespace(name));
}

const Tool* Toolbox::resolve(std::string_view name) const {
  if (const Tool* tool = find(name); tool != nullptr || name.size() > 2 * kMaxToolNameBytes) return tool;
  if (by_spelling_.empty()) {
    const auto add = [&](std::string_view spelt, const Tool& tool) {
      const Tool*& known = by_spelling_.emplace(spelling(spelt), &tool).first->second;
      if (known != &tool) known = nullptr;
    };
    for (const Tool& tool : tools_) {
      add(tool.name, tool);
      add(std::string_view(tool.name).substr(tool.name.rfind('.') + 1), tool);
    }
  }
  const auto found = by_spelling_.find(spelling(without_namespace(name)));
  return found == by_spelling_.end() || found->first.empty() ? nullptr : found->second;
}

}  // namespace pipit::parser
