#include "coding/agent/rewrite.h"

#include <algorithm>

#include "base/text.h"
#include "coding/agent/code_request.h"
#include "coding/agent/plain_rewrites.h"
#include "coding/imports.h"
#include "coding/lost_lines.h"
#include "coding/mentions.h"
#include "coding/merge.h"
#include "coding/placeholder.h"
#include "coding/plausible.h"

namespace pipit::coding {
namespace {

constexpr size_t kReferenceBytes = 500;
constexpr int kFunctionSamples = 6;
constexpr int kFileSamples = 3;

/// The definitions in other files that the task or the failure names.
std::string references(const Focus& focus, std::string_view path, std::string_view mentions) {
  std::string shown;
  for (const SourceFile& file : focus.files) {
    if (file.path == path || is_test_file(file.path)) continue;
    std::string code;
    for (const Part& part : file.parts) {
      const bool is_used =
          has_name(mentions, part.name) &&
          (part.score >= kStrongScore / 2 || is_code_like(part.name) || mentions.contains(part.name + "("));
      const std::string text = concat({code.contains(part.opening) ? "" : part.opening, part.text});
      if (is_used && shown.size() + code.size() + text.size() <= kReferenceBytes) code += text;
    }
    if (!code.empty()) shown += fenced(file.path, code);
  }
  return shown;
}

Names defined_elsewhere(const Focus& focus, std::string_view path, std::string_view prompt) {
  Names names;
  for (const SourceFile& file : focus.files) {
    for (const Part& part : file.parts) {
      if (file.path != path && prompt.contains(part.text)) names.insert(part.owner.empty() ? part.name : part.owner);
    }
  }
  return names;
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

/// A new Go file is in the package of the others in its folder.
std::string package_clause(const Focus& focus, std::string_view path) {
  for (const SourceFile& file : focus.files) {
    if (language_of(file.path) == Language::go && folder_of(file.path) == folder_of(path))
      return file.imports.substr(0, file.imports.find('\n') + 1);
  }
  return concat({"package ", folder_of(path).empty() ? "main" : file_name(folder_of(path)), "\n"});
}

/// All of a prompt but its last sentence. Nothing if the run cannot go on.
Task<std::string> briefing(Steering& steering, const Focus& focus, const RewriteRequest& request, Excerpt excerpt) {
  const std::string& path = request.path;
  if (focus.find(path) != nullptr) co_await steering.show(path, excerpt);
  if (steering.halted() || excerpt.text.size() > 4 * steering.excerpt_bytes) co_return "";
  std::string named = concat({steering.request, "\n", request.failure});
  for (const std::string& name : request.changed) named += concat({" ", name, "("});
  co_return concat({references(focus, path, named), excerpt.text.empty() ? "" : fenced(path, excerpt.text),
                    describe_failure(focus, path, request.failure), "Task: ", steering.request, "\n\n"});
}

Task<std::string> importing(Steering& steering, const Focus& focus, std::string path, std::string text,
                            std::string code) {
  co_return co_await with_imports(steering.model.host, focus, std::move(path), std::move(text), name_set(code));
}

Task<Texts> add_definition(Steering& steering, const Focus& focus, RewriteRequest request) {
  if (request.site->kind != Site::Kind::addition || !steering.model.traits.prefill) co_return {};
  co_return co_await with_addition(steering, focus, request, request.site->addition);
}

/// The model writes a function alone, from its name on.
Task<Texts> change_function(Steering& steering, const Focus& focus, RewriteRequest request) {
  const SourceFile file = focus.file_at(request.path);
  const Part* function = request.site->to_change_in(file);
  if (function == nullptr || !steering.model.traits.prefill) co_return {};
  const Part& part = *function;
  const Chunk lines = lines_of(*file.tree, *part.function);
  const std::string code(text_of_lines(*file.tree, lines));
  if (signature_of(*file.tree, *part.function).empty()) co_return {};
  // A caller that only has to follow keeps its signature, or its own callers would have to follow too.
  const std::string start = request.site->own.empty() ? std::string(signature_of(*file.tree, *part.function))
                                                      : opening_for(part, code, steering.task);
  const std::string prompt =
      co_await briefing(steering, focus, request, excerpt_around(file, part, steering.excerpt_bytes / 2, true));
  if (prompt.empty() || start.empty()) co_return {};
  const CodeRequest asked{concat({prompt, "Write the updated `", part.name, "`."}),
                          file.path,
                          code,
                          start,
                          request.round,
                          kFunctionSamples};
  Texts texts;
  for (const std::string& text :
       co_await ask_for_function(steering, asked, part.name, closing_of(*file.tree, *part.function))) {
    if ((!steering.part.removes() && stops_early(code, text)) || !find_placeholder(code, text).empty()) {
      texts.push_back(file.text);
      continue;
    }
    texts.push_back(co_await importing(steering, focus, file.path, file.spliced(lines, text), text));
    const std::string mended = steering.part.removes() ? text : without_omissions(code, text, steering.task);
    if (mended != text)
      texts.push_back(co_await importing(steering, focus, file.path, file.spliced(lines, mended), mended));
  }
  co_return texts;
}

constexpr Rewriter kRewriters[] = {set_value, use_constant, pass_argument, add_definition, change_function, rewritten};

}  // namespace

Task<Texts> with_addition(Steering& steering, const Focus& focus, RewriteRequest request, Addition addition) {
  const SourceFile file = focus.file_at(request.path);
  const std::string wanted = concat({steering.request, "\n", request.failure});
  const std::string prompt =
      co_await briefing(steering, focus, request, excerpt_of(file, wanted, steering.excerpt_bytes));
  if (prompt.empty()) co_return {};
  const Language language = language_of(file.path);
  const std::string closing = language == Language::python ? "" : concat({indentation(addition.signature), "}\n"});
  const CodeRequest asked{concat({prompt, "Write `", addition.name, "`."}),
                          file.path,
                          "",
                          addition.signature,
                          request.round,
                          kFunctionSamples};
  const std::string start =
      file.text.empty() && language == Language::go ? package_clause(focus, file.path) : file.text;
  Texts texts;
  for (std::string code : co_await ask_for_function(steering, asked, addition.name, closing)) {
    if (file.text.empty() && module_hint(focus, file.path).contains("require"))
      code += concat({"\nmodule.exports = { ", addition.name, " };\n"});
    const Part* sibling = last_member(file, addition.owner);
    const size_t end = sibling == nullptr ? 0 : sibling->lines.end;
    const std::string text = end > 0 ? file.spliced({end, end}, "\n" + code)
                                     : merge_code(start, code, {file.path, wanted, wanted, "", {}, true});
    texts.push_back(co_await importing(steering, focus, file.path, text, code));
  }
  co_return texts;
}

Task<Texts> rewritten(Steering& steering, const Focus& focus, RewriteRequest request) {
  const SourceFile file = focus.file_at(request.path);
  const std::string& path = file.path;
  const std::string wanted = concat({steering.request, "\n", request.failure});
  const Excerpt excerpt = excerpt_of(file, wanted, steering.excerpt_bytes);
  const std::string prompt = co_await briefing(steering, focus, request, excerpt);
  if (prompt.empty()) co_return {};
  const std::string order = excerpt.text.empty()
                                ? concat({"Write the new file ", path, ".", module_hint(focus, path)})
                                : concat({"Write the ", request.failure.empty() ? "updated" : "corrected",
                                          excerpt.is_whole ? " " : " code of ", path, "."});
  const bool may_remove = steering.part.removes();
  const MergeRules rules{path,
                         steering.request,
                         wanted,
                         excerpt.text,
                         defined_elsewhere(focus, path, prompt),
                         request.failure.empty(),
                         may_remove,
                         request.site != nullptr && !excerpt.text.empty() && !is_test_file(path) &&
                             language_of(path) != Language::other &&
                             (request.site->kind != Site::Kind::file || !steering.part.is_about(Topic::new_code))};
  Texts texts;
  for (const std::string& code :
       co_await ask_for_code(steering, {prompt + order, path, excerpt.text, "", request.round, kFileSamples})) {
    if (!excerpt.is_window) {
      texts.push_back(co_await importing(steering, focus, path, merge_code(file.text, code, rules), code));
    } else {
      texts.push_back(loses_lines(excerpt.text, code, steering.task, may_remove) ? file.text
                                                                                 : file.spliced(excerpt.lines, code));
    }
  }
  co_return texts;
}

std::span<const Rewriter> rewriters() { return kRewriters; }

}  // namespace pipit::coding
