#include "agent/coding/rewrite.h"

#include "base/text.h"
#include "coding/cues.h"
#include "coding/failure_digest.h"
#include "coding/merge.h"
#include "prompt/message.h"

namespace pipit::coding {
namespace {

constexpr size_t kReferenceBytes = 500;
/// Room for what the reply adds to the code that it was shown.
constexpr int kNewCodeTokens = 800;
constexpr double kRetryTemperature = 0.7;
constexpr size_t kSurroundingBytes = 300;
/// A longer function does more than its name and one test can tell.
constexpr size_t kMaxAfreshBytes = 300;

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

/// The code in a reply that went on from an opening fence, or wrote its own.
std::string code_in(std::string_view reply, std::string_view fence, bool prefilled) {
  const std::string text = concat({"\n", plain_text(reply)});
  const std::string marker = concat({"\n", fence});
  size_t start = 0;
  if (text.starts_with(marker) || (!prefilled && contains(text, marker)))
    start = text.find('\n', text.find(marker) + 1);
  if (start == std::string::npos) return {};
  std::string_view code = std::string_view(text).substr(start, text.find(marker, start) - start);
  code.remove_prefix(std::min(code.size(), code.find_first_not_of('\n')));
  return trim(code).empty() ? "" : concat({code.substr(0, code.find_last_not_of(" \n") + 1), "\n"});
}

std::string with_window(std::string_view text, const Excerpt& excerpt, std::string_view code, std::string_view task) {
  // Nothing here can tell a part that was left out from one that was removed.
  if (code.size() < excerpt.text.size() * 2 / 3 && !asks_to_remove(task)) return std::string(text);
  const Lines lines = lines_of(text);
  return concat(
      {text_of_lines(lines, 0, excerpt.lines.start), code, text_of_lines(lines, excerpt.lines.end, lines.size())});
}

std::string describe_failure(const Focus& focus, const RewriteRequest& request, std::string_view heading) {
  if (request.failure.empty()) return {};
  const bool has_source = !focus.tests.empty() && !is_test_file(request.path);
  return concat({has_source ? concat({heading, "\n```\n", focus.tests, "```\n"}) : "",
                 "Error: ", bare_error(request.failure, has_source ? focus.tests : ""), "\n\n"});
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

std::string prompt_for(const Steering& steering, const Focus& focus, const RewriteRequest& request,
                       const Excerpt& excerpt) {
  const std::string& path = request.path;
  const std::string prompt = concat({references(focus, path, steering.request + request.failure),
                                     excerpt.text.empty() ? "" : fenced(path, excerpt.text),
                                     describe_failure(focus, request, "This test fails:"), "Task: ", steering.request});
  if (excerpt.text.empty()) return concat({prompt, "\n\nWrite the new file ", path, ".", module_hint(focus, path)});
  const std::string_view verb = request.failure.empty() ? "updated" : "corrected";
  return concat({prompt, "\n\nWrite the ", verb, excerpt.is_whole ? " " : " code of ", path, "."});
}

/// What a definition starts with whatever its body: its signature and its docstring.
std::string_view signature_of(std::string_view code) {
  size_t end = std::min(code.find(":\n"), code.find("{\n"));
  if (end == std::string_view::npos) return {};
  end += 2;
  constexpr std::string_view kQuotes = R"(""")";
  if (trim(code.substr(end)).starts_with(kQuotes)) {
    end = code.find('\n', code.find(kQuotes, code.find(kQuotes, end) + kQuotes.size())) + 1;
  }
  return code.substr(0, end);
}

struct CodeRequest {
  std::string prompt;
  std::string_view path;
  /// What the reply will resemble, and what it must start with.
  std::string draft;
  std::string_view start;
  /// Zero is greedy.
  int seed;
};

/// The code that the model writes. Of a reply that was cut off, only the blocks that are whole.
Task<std::string> ask_for_code(Steering& steering, CodeRequest request) {
  const std::string opening = fence_for(request.path, request.draft);
  const std::string fence = opening.substr(0, opening.rfind('`') + 1);
  const bool prefilled = steering.model.traits.prefill;
  // Without a prefill, the model may think and explain before it writes.
  Request settings{
      .drafts = {request.draft}, .temperature = request.seed == 0 ? -1 : kRetryTemperature, .seed = request.seed};
  if (prefilled) {
    settings.prefill = concat({opening, "\n", request.start});
    settings.max_tokens = static_cast<int>(estimate_tokens(request.draft)) + kNewCodeTokens;
    settings.stop.push_back("\n" + fence);
    if (!request.start.empty()) settings.stop.emplace_back("\n\n\n");
  }
  const Generation reply = co_await steering.ask(request.prompt, std::move(settings),
                                                 Object().set("type", "code-delta").set("path", request.path));
  if (reply.outcome.failed()) co_return co_await ask_for_code(steering, std::move(request));
  // A server may repeat the prefill, or ignore it.
  const bool goes_on =
      prefilled && !trim(reply.text).starts_with(trim(request.start)) && !reply.text.starts_with(fence);
  const std::string code = code_in(concat({goes_on ? request.start : "", reply.text}), fence, prefilled);
  if (!reply.cut_off) co_return code;
  Blocks blocks = language_of(request.path) == Language::other ? Blocks() : outline(code);
  if (!blocks.empty()) blocks.pop_back();
  co_return text_of_blocks(blocks);
}

}  // namespace

Task<std::string> rewrite(Steering& steering, const Focus& focus, RewriteRequest request) {
  const std::string& path = request.path;
  const SourceFile none{path};
  const SourceFile& file = focus.find(path) != nullptr ? *focus.find(path) : none;
  const Excerpt excerpt = excerpt_of(file, steering.request + request.failure, steering.excerpt_bytes);
  if (&file != &none) co_await steering.show(path, excerpt);
  if (steering.halted() || excerpt.text.size() > 4 * steering.excerpt_bytes) co_return file.text;

  const std::string prompt = prompt_for(steering, focus, request, excerpt);
  const std::string code = co_await ask_for_code(steering, {prompt, path, excerpt.text, "", request.tries});
  if (code.empty()) co_return file.text;
  if (excerpt.is_window) co_return with_window(file.text, excerpt, code, steering.task);
  const std::string wanted = concat({steering.request, "\n", request.failure});
  co_return merge_code(file.text, code,
                       {path, steering.request, wanted, excerpt.text, defined_elsewhere(focus, path, prompt)});
}

bool can_rewrite_alone(const Steering& steering, const Part& part) {
  return !part.name.empty() && part.text.size() <= steering.excerpt_bytes;
}

Task<std::string> rewrite_part(Steering& steering, const Focus& focus, const Part& part, RewriteRequest request) {
  const SourceFile& file = *focus.find(request.path);
  const Excerpt excerpt = excerpt_around(file, part, kSurroundingBytes);
  co_await steering.show(file.path, excerpt);
  if (steering.halted()) co_return file.text;

  const Lines lines = lines_of(file.text);
  const std::string old_code = text_of_lines(lines, part.lines.start, part.lines.end);
  const std::string_view signature = signature_of(old_code);
  const bool afresh =
      request.tries % 2 == 1 && !signature.empty() && old_code.size() - signature.size() <= kMaxAfreshBytes;
  const std::string shown = afresh ? replace_all(excerpt.text, part.text, "") : excerpt.text;
  const std::string prompt = concat({trim(shown).empty() ? "" : fenced(file.path, shown),
                                     afresh ? concat({"This test must pass:\n```\n", focus.tests, "```\n\n"})
                                            : describe_failure(focus, request, "This test fails:"),
                                     is_about_failing_tests(steering.task) && !has_name(steering.task, part.name)
                                         ? ""
                                         : concat({"Task: ", steering.request, "\n\n"}),
                                     afresh ? "Write `" : "Fix the bug in `", part.name, "`."});
  const int seed = request.tries > (afresh ? 1 : 0) ? request.tries : 0;
  const Blocks reply = outline(co_await ask_for_code(steering, {prompt, file.path, old_code, signature, seed}));
  const size_t found = find_block(reply, part.name);
  if (found == reply.size() || indentation(reply[found].code) != indentation(old_code)) {
    // With no prefill to follow, a method comes inside its class or at the margin.
    co_return merge_code(file.text, text_of_blocks(reply), {file.path, "", "", excerpt.text});
  }
  co_return concat({text_of_lines(lines, 0, part.lines.start), reply[found].code,
                    text_of_lines(lines, part.lines.end, lines.size())});
}

}  // namespace pipit::coding
