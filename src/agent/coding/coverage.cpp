#include "agent/coding/coverage.h"

#include <algorithm>

#include "base/text.h"
#include "coding/line_diff.h"
#include "coding/outline.h"

namespace pipit::coding {
namespace {

/// Adds the names of the definitions that hold any of these lines.
void add_owners(const Blocks& blocks, const Hunk& hunk, std::string& text) {
  for (const Block& block : blocks) {
    if (block.start > hunk.new_end || block.end < hunk.new_start) continue;
    const bool only_borders =
        hunk.new_start < hunk.new_end && (block.start == hunk.new_end || block.end == hunk.new_start);
    if (block.is_definition() && !only_borders) text += block.name + "\n";
    add_owners(block.members, hunk, text);
  }
}

/// Adds the names of the definitions that use one of those.
void add_callers(const Blocks& blocks, const Names& owners, std::string& text) {
  for (const Block& block : blocks) {
    const auto is_used = [&](const std::string& name) { return has_name(block.code, name); };
    if (block.is_definition() && std::ranges::any_of(owners, is_used)) text += block.name + "\n";
    add_callers(block.members, owners, text);
  }
}

/// The number that "set MAX_ITEMS to 6000" ends with, or nothing.
std::string_view value_ordered(std::string_view order) {
  order = order.substr(0, order.find_last_not_of(".!") + 1);
  const size_t start = order.find_last_not_of("0123456789") + 1;
  const auto is_set = [&](const std::string& name) { return order.substr(0, start).ends_with(name + " to "); };
  return std::ranges::any_of(code_names_in(order), is_set) ? order.substr(start) : "";
}

}  // namespace

bool is_exact(const TaskPart& part) {
  return part.kind == TaskPart::Kind::commit || !value_ordered(part.order).empty();
}

Task<bool> shows_done(CodingTools& tools, TaskPart part) {
  // The tests speak for themselves.
  if (part.kind == TaskPart::Kind::talk || part.kind == TaskPart::Kind::fix_tests) co_return true;
  if (part.kind == TaskPart::Kind::commit) co_return tools.has_committed;
  const std::string_view value = value_ordered(part.order);
  if (value.empty() && tools.tester.has_cured(part.text)) co_return true;
  std::string touched;
  for (const std::string& path : tools.recorder.changed_files()) {
    const Result<File> file = co_await tools.project.read(path);
    const std::string text = file ? plain_text(file->bytes) : "";
    const Lines before = lines_of(tools.writer.original_of(path));
    const Lines after = lines_of(text);
    const Blocks blocks = language_of(path) == Language::other ? Blocks() : outline(text);
    touched += path + "\n";
    std::string owners;
    for (const Hunk& hunk : diff_lines(before, after)) {
      touched +=
          text_of_lines(before, hunk.old_start, hunk.old_end) + text_of_lines(after, hunk.new_start, hunk.new_end);
      add_owners(blocks, hunk, owners);
    }
    touched += owners;
    add_callers(blocks, name_set(owners), touched);
  }
  std::vector<std::string> names = code_names_in(part.order);
  // A file that another part changed says nothing of a name in it.
  const auto is_file = [](const std::string& name) { return contains(name, "."); };
  if (!std::ranges::all_of(names, is_file)) std::erase_if(names, is_file);
  if (touched.empty() || (!value.empty() && !has_name(replace_all(touched, "_", ""), value))) co_return false;
  co_return names.empty() ||
      std::ranges::any_of(names, [&](const std::string& name) { return has_name(touched, name); });
}

}  // namespace pipit::coding
