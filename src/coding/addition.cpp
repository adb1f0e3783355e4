#include "coding/addition.h"

#include <algorithm>

#include "base/text.h"
#include "coding/cues.h"

namespace pipit::coding {
namespace {

struct Call {
  std::string_view name;
  std::string_view parameters;
};

/// Each `name(a, b)` in the task whose name the file does not have.
std::vector<Call> unknown_calls(std::string_view task, std::string_view code) {
  std::vector<Call> calls;
  for (const std::string_view name : names_in(task)) {
    const std::string_view after = task.substr(name.data() - task.data() + name.size());
    const size_t end = after.find(')');
    if (!after.starts_with('(') || end == std::string_view::npos || contains(code, concat({name, "("}))) continue;
    // A later mention is an example of its use.
    if (std::ranges::count(calls, name, &Call::name) == 0) calls.push_back({name, after.substr(1, end - 1)});
  }
  return calls;
}

/// As opposed to values, as in `double(2)`.
bool are_parameters(std::string_view text) {
  return trim(text).empty() || std::ranges::all_of(split(text, ','), [](std::string_view part) {
           part = trim(part);
           return !part.empty() && (is_letter(part[0]) || part[0] == '_') && !contains_any(part, "(|[|{");
         });
}

const Block* class_meant(const Blocks& blocks, std::string_view task) {
  const Block* only = nullptr;
  int classes = 0;
  for (const Block& block : blocks) {
    if (block.members.empty()) continue;
    if (has_name(task, block.name)) return &block;
    only = &block;
    ++classes;
  }
  return classes == 1 && mentions_method(task) ? only : nullptr;
}

}  // namespace

std::optional<Addition> addition_to(const SourceFile& file, std::string_view task) {
  const std::vector<Call> calls = unknown_calls(task, file.text);
  const Language language = language_of(file.path);
  if (language == Language::other || is_test_file(file.path) || calls.size() != 1 || !asks_only_to_add(task)) return {};
  const auto [name, parameters] = calls.front();
  const Blocks blocks = outline(file.text);
  const Block* owner = class_meant(blocks, task);
  if (owner == nullptr && mentions_class(task)) return {};
  // "A function that takes a Cart" is no method, and one of several classes cannot be guessed.
  if (!are_parameters(parameters) || (owner != nullptr ? mentions_function(task) : mentions_method(task))) return {};

  const std::string_view indent = owner == nullptr ? "" : indentation(owner->members.front().code);
  Addition addition{std::string(name), "", owner == nullptr ? "" : owner->code, owner == nullptr ? "" : owner->closer};
  const bool python = language == Language::python;
  const std::string_view keyword = python ? "def " : owner == nullptr ? "function " : "";
  const bool needs_self = python && owner != nullptr && !parameters.starts_with("self");
  addition.signature = concat({indent, keyword, name, "(", needs_self ? "self" : ""});
  // People write `name()` for any function, so then the model chooses the parameters.
  if (!trim(parameters).empty()) {
    addition.signature += concat({needs_self ? ", " : "", parameters, python ? "):\n" : ") {\n"});
  }
  return addition;
}

}  // namespace pipit::coding
