#include "coding/agent/lead.h"

#include <algorithm>

#include "base/text.h"
#include "coding/agent/code_request.h"
#include "coding/agent/rewrite.h"

namespace pipit::coding {
namespace {

std::string task_line(const Lead& lead) {
  const Steering& steering = lead.steering;
  const bool says_nothing =
      steering.part.kind == TaskPart::Kind::fix_tests && !has_name(steering.task, lead.suspect.name());
  return says_nothing ? "" : concat({"Task: ", steering.request, "\n\n"});
}

}  // namespace

std::string prompt_without_code(const Lead& lead, size_t context_bytes) {
  const SourceFile& file = *lead.suspect.file;
  const std::string context =
      context_bytes == 0 ? "" : excerpt_around(file, *lead.suspect.part, context_bytes, false).text;
  const Focus& focus = lead.focus;
  return concat(
      {focus.tests.empty() ? "" : concat({"This test must pass:\n```\n", focus.setup, focus.tests, "```\n\n"}),
       context.empty() ? "" : fenced(file.path, context), task_line(lead), "Write `", lead.suspect.name(), "`."});
}

std::string prompt_with_code(const Lead& lead) {
  const SyntaxTree& tree = tree_of(lead);
  return concat({describe_failure(lead.focus, tree.path, lead.failure),
                 fenced(tree.path, text_of_lines(tree, lead.suspect.lines)), task_line(lead), "Fix the bug in `",
                 lead.suspect.name(), "`."});
}

std::string code_before(const Lead& lead, size_t offset) {
  constexpr size_t kLeadInLines = 6;
  const SyntaxTree& tree = tree_of(lead);
  const Suspect& suspect = lead.suspect;
  const size_t first = suspect.function == nullptr ? suspect.lines.start : lines_of(tree, *suspect.function).start;
  const bool is_later = suspect.lines.start > first + kLeadInLines;
  const size_t line = is_later ? suspect.lines.start - kLeadInLines
                               : std::max(preface_start(tree, first), first - std::min(first, kLeadInLines));
  const size_t start = tree.start_of_line(line);
  return concat({is_later ? text_of_lines(tree, {first, first + 1}) : "",
                 std::string_view(tree.bytes).substr(start, offset - start)});
}

Candidate on_lines(const Lead& lead, Chunk lines, std::string text, double chance) {
  return {tree_of(lead).start_of_line(lines.start), tree_of(lead).start_of_line(lines.end), std::move(text), chance};
}

}  // namespace pipit::coding
