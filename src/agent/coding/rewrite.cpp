#include "agent/coding/rewrite.h"

#include "base/text.h"
#include "coding/cues.h"
#include "coding/merge.h"
#include "prompt/message.h"

namespace pipit::coding {
namespace {

constexpr size_t kReferenceBytes = 500;
/// Room for what the reply adds to the code that it was shown.
constexpr int kNewCodeTokens = 400;
constexpr double kRetryTemperature = 0.7;

/// What the file calls, or the task names, in other files.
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

std::string prompt_for(const Steering& steering, const Focus& focus, const RewriteRequest& request,
                       const Excerpt& excerpt) {
  const std::string& path = request.path;
  std::string prompt = references(focus, path, excerpt.text + steering.request);
  if (!excerpt.text.empty()) prompt += fenced(path, excerpt.text);
  if (!request.failure.empty()) {
    if (!focus.tests.empty() && !is_test_file(path))
      prompt += concat({"This test fails:\n```\n", focus.tests, "```\n\n"});
    prompt += concat({"Error:\n```\n", request.failure, "\n```\n\n"});
  }
  prompt += concat({"Task: ", steering.request, "\n\n"});
  if (excerpt.text.empty()) return concat({prompt, "Write the new file ", path, "."});
  const std::string_view verb = request.failure.empty() ? "updated" : "corrected";
  return concat({prompt, "Write the ", verb, excerpt.is_whole ? " " : " code of ", path, "."});
}

}  // namespace

Task<std::string> rewrite(Steering& steering, const Focus& focus, RewriteRequest request) {
  const std::string& path = request.path;
  const SourceFile none{path};
  const SourceFile& file = focus.find(path) != nullptr ? *focus.find(path) : none;
  const Excerpt excerpt = excerpt_of(file, steering.request + request.failure, steering.excerpt_bytes);
  if (&file != &none) co_await steering.show(path, excerpt);
  if (steering.halted() || excerpt.text.size() > 4 * steering.excerpt_bytes) co_return file.text;

  const std::string opening = fence_for(path, excerpt.text);
  const std::string fence = opening.substr(0, opening.rfind('`') + 1);
  const bool prefilled = steering.model.traits.prefill;
  Request settings{.drafts = {excerpt.text},
                   .max_tokens = static_cast<int>(estimate_tokens(excerpt.text)) + kNewCodeTokens,
                   .temperature = request.tries == 0 ? -1 : kRetryTemperature,
                   .seed = request.tries};
  if (prefilled) {
    settings.prefill = opening + "\n";
    settings.stop.push_back("\n" + fence);
  }
  const std::string prompt = prompt_for(steering, focus, request, excerpt);
  const Generation reply =
      co_await steering.ask(prompt, std::move(settings), Object().set("type", "code-delta").set("path", path));
  std::string code = code_in(reply.text, fence, prefilled);
  const bool is_prose = language_of(path) == Language::other;
  if (reply.cut_off) {
    // The definitions before the one that was cut off are whole.
    Blocks blocks = excerpt.is_window || is_prose ? Blocks() : outline(code);
    if (!blocks.empty()) blocks.pop_back();
    code = text_of_blocks(blocks);
  }
  if (code.empty()) co_return file.text;
  if (excerpt.is_window) co_return with_window(file.text, excerpt, code, steering.task);
  const std::string wanted = concat({steering.request, "\n", request.failure});
  co_return merge_code(file.text, code,
                       {path, steering.request, wanted, excerpt.text, defined_elsewhere(focus, path, prompt)});
}

}  // namespace pipit::coding
