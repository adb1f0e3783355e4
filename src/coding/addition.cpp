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

/// The first `name(...)` of each name in a text. In a task, a later one is an example of its use.
std::vector<Call> calls_in(std::string_view text) {
  std::vector<Call> calls;
  Names seen;
  for (const std::string_view name : names_in(text)) {
    const std::string_view after = text.substr(name.data() - text.data() + name.size());
    if (after.starts_with('(') && seen.emplace(name).second)
      calls.push_back({name, after.substr(1, after.find(')') - 1)});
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
  std::vector<Call> calls = calls_in(task);
  for (const Call& known : calls_in(file.text)) {
    std::erase_if(calls, [&](const Call& call) { return call.name == known.name; });
  }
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
