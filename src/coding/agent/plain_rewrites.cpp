#include "coding/agent/plain_rewrites.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/text.h"
#include "coding/imports.h"
#include "coding/mentions.h"

namespace pipit::coding {
namespace {

/// The argument lists in `caller` of the calls to `callee` that give every parameter but its last, the last call first.
std::vector<const Node*> calls_one_short(const SyntaxTree& tree, const Part& caller, const Part& callee) {
  std::vector<const Node*> lists;
  const std::vector<const Node*> parameters = parameters_of(*callee.function);
  for (const Node& node : std::views::reverse(tree.nodes)) {
    if (node.field != "arguments" || function_around(node) != caller.function) continue;
    const std::string_view called = node.parent->children.front()->text;
    const auto is_by_place = [](const Node* argument) { return !argument->is("keyword_argument|comment"); };
    if (called.substr(called.rfind('.') + 1) == callee.name && node.children.size() + 1 == parameters.size() &&
        node.text.starts_with('(') && std::ranges::all_of(node.children, is_by_place))
      lists.push_back(&node);
  }
  return lists;
}

}  // namespace

Task<Texts> set_value(Steering& steering, const Focus& focus, RewriteRequest request) {
  const SourceFile file = focus.file_at(request.path);
  std::map<size_t, std::pair<size_t, std::string>> values;
  for (const Mention& mention : mentions_in(steering.task)) {
    const auto part = std::ranges::find(file.parts, mention.name, &Part::name);
    if (request.round > 0 || mention.value.empty() || part == file.parts.end() || part->value == nullptr) continue;
    const std::string_view old = part->value->text;
    const bool is_number = mention.value.find_first_not_of("-0123456789.") == std::string::npos;
    const std::string_view quote = starts_with_any(old, "\"|'") ? old.substr(0, 1) : "";
    const bool fits = quote.empty() ? is_number && old.find_first_not_of("-0123456789._") == std::string_view::npos
                                    : mention.value.find_first_of("\"'\\\n") == std::string::npos;
    if (fits) values[file.tree->offset_of(*part->value)] = {old.size(), concat({quote, mention.value, quote})};
  }
  if (values.empty()) co_return {};
  std::string text = file.text;
  for (const auto& [offset, value] : std::views::reverse(values)) text.replace(offset, value.first, value.second);
  co_return Texts(1, text);
}

Task<Texts> use_constant(Steering& steering, const Focus& focus, RewriteRequest request) {
  const SourceFile file = focus.file_at(request.path);
  const Part* function = request.round == 0 ? request.site->to_change_in(file) : nullptr;
  for (const SourceFile& home : function == nullptr ? std::span<const SourceFile>() : std::span(focus.files)) {
    for (const Part& constant : home.parts) {
      const bool is_literal = constant.value != nullptr && !literals_in(constant.value->text).empty();
      if (!is_literal || !constant.owner.empty() || !has_name(steering.task, constant.name) ||
          has_name(function->text, constant.name))
        continue;
      std::string text = file.text;
      for (const Node& node : std::views::reverse(file.tree->nodes)) {
        if (node.type == constant.value->type && node.text == constant.value->text &&
            function_around(node) == function->function)
          text.replace(file.tree->offset_of(node), node.text.size(), constant.name);
      }
      if (text != file.text)
        co_return Texts(1, co_await with_imports(steering.model.host, focus, file.path, text, {constant.name}));
    }
  }
  co_return {};
}

Task<Texts> pass_argument(Steering& steering, const Focus& focus, RewriteRequest request) {
  const SourceFile file = focus.file_at(request.path);
  const Part* caller = request.round == 0 ? request.site->to_change_in(file) : nullptr;
  if (caller == nullptr) co_return {};
  Texts texts;
  for (const SourceFile& home : focus.files) {
    for (const Part& callee : home.parts) {
      if (callee.function == nullptr || !request.changed.contains(callee.name)) continue;
      for (const std::string_view member : members_in(steering.task, caller->text)) {
        std::string& text = texts.emplace_back(file.text);
        for (const Node* list : calls_one_short(*file.tree, *caller, callee)) {
          const Node* last = list->children.empty() ? nullptr : list->children.back();
          text.insert(last ? file.tree->offset_of(*last) + last->text.size() : file.tree->offset_of(*list) + 1,
                      concat({last ? ", " : "", member}));
        }
      }
    }
  }
  std::erase(texts, file.text);
  co_return texts;
}

}  // namespace pipit::coding
