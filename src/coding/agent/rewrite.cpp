#include "coding/agent/rewrite.h"

#include <algorithm>

#include "base/text.h"
#include "coding/addition.h"
#include "coding/agent/code_request.h"
#include "coding/imports.h"
#include "coding/lost_lines.h"
#include "coding/merge.h"

namespace pipit::coding {
namespace {

constexpr size_t kReferenceBytes = 500;

/// The definitions in other files that the task or the failure names.
std::string references(const Focus& focus, std::string_view path, std::string_view mentions) {
  std::string shown;
  for (const SourceFile& file : focus.files) {
    if (file.path == path || is_test_file(file.path)) continue;
    std::string code;
    for (const Part& part : file.parts) {
      const bool is_used = part.owner.empty() && has_name(mentions, part.name) && part.score >= kStrongScore / 2;
      if (is_used && shown.size() + code.size() + part.text.size() <= kReferenceBytes) code += part.text;
    }
    if (!code.empty()) shown += fenced(file.path, code);
  }
  return shown;
}

Names defined_elsewhere(const Focus& focus, std::string_view path, std::string_view prompt) {
  Names names;
  for (const SourceFile& file : focus.files) {
    for (const Part& part : file.parts) {
      if (file.path != path && part.owner.empty() && contains(prompt, part.text)) names.insert(part.name);
    }
  }
  return names;
}

std::string with_window(std::string_view text, const Excerpt& excerpt, std::string_view code, std::string_view task) {
  if (loses_lines(excerpt.text, code, task)) return std::string(text);
  const Lines lines = lines_of(text);
  return concat(
      {text_of_lines(lines, 0, excerpt.lines.start), code, text_of_lines(lines, excerpt.lines.end, lines.size())});
}

/// A new JavaScript file must import and export as the project's others do.
std::string_view module_hint(const Focus& focus, std::string_view path) {
  for (const SourceFile& file : focus.files) {
    if (language_of(path) != Language::javascript || extension_of(file.path) != extension_of(path)) continue;
    if (contains_any(file.text, "require(|module.exports")) return " Use require and module.exports.";
    if (contains_any(file.text, "import |export ")) return " Use import and export.";
  }
  return {};
}

std::string order_for(const Focus& focus, const RewriteRequest& request, const Excerpt& excerpt) {
  if (excerpt.text.empty()) return concat({"Write the new file ", request.path, ".", module_hint(focus, request.path)});
  const std::string_view verb = request.failure.empty() ? "updated" : "corrected";
  return concat({"Write the ", verb, excerpt.is_whole ? " " : " code of ", request.path, "."});
}

/// Asked for the whole file, a small model copies it with more care than it gives the new part.
Task<std::string> ask_for_addition(Steering& steering, std::string prompt, const RewriteRequest& request,
                                   const Addition& addition) {
  prompt += concat({"Write `", addition.name, "`."});
  const Blocks reply = outline(
      co_await ask_for_code(steering, {std::move(prompt), request.path, "", addition.signature, request.tries}));
  const std::string* alone = definition_in(reply, addition.name, addition.signature);
  co_return alone != nullptr ? concat({addition.opening, "\n", *alone, addition.closing}) : text_of_blocks(reply);
}

}  // namespace

Task<std::string> rewrite(Steering& steering, const Focus& focus, RewriteRequest request) {
  const std::string& path = request.path;
  const SourceFile none{path};
  const SourceFile& file = focus.find(path) != nullptr ? *focus.find(path) : none;
  const std::string wanted = concat({steering.request, "\n", request.failure});
  const Excerpt excerpt = excerpt_of(file, wanted, steering.excerpt_bytes);
  if (&file != &none) co_await steering.show(path, excerpt);
  if (steering.halted() || excerpt.text.size() > 4 * steering.excerpt_bytes) co_return file.text;

  const std::string prompt =
      concat({references(focus, path, wanted), excerpt.text.empty() ? "" : fenced(path, excerpt.text),
              describe_failure(focus, path, request.failure), "Task: ", steering.request, "\n\n"});
  const auto files_to_change =
      std::ranges::count(paths_named(steering.task, focus.paths), false, &NamedPath::is_reference);
  const bool may_add = files_to_change <= 1 && !excerpt.is_window && steering.model.traits.prefill;
  const std::optional<Addition> addition = may_add ? addition_to(file, steering.task) : std::nullopt;
  std::string code = co_await (addition ? ask_for_addition(steering, prompt, request, *addition)
                                        : ask_for_code(steering, {prompt + order_for(focus, request, excerpt), path,
                                                                  excerpt.text, "", request.tries}));
  if (code.empty()) co_return file.text;
  if (addition && file.text.empty() && contains(module_hint(focus, path), "require")) {
    code += concat({"\nmodule.exports = { ", addition->name, " };\n"});
  }
  if (excerpt.is_window) co_return with_window(file.text, excerpt, code, steering.task);
  const MergeRules rules{path,
                         steering.request,
                         wanted,
                         addition ? addition->opening : excerpt.text,
                         defined_elsewhere(focus, path, prompt),
                         request.failure.empty()};
  co_return with_imports(focus, path, merge_code(file.text, code, rules), name_set(code));
}

}  // namespace pipit::coding
