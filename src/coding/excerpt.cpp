#include "coding/excerpt.h"

#include <set>

#include "base/text.h"

namespace pipit::coding {
namespace {

constexpr size_t kImportBytes = 300;

/// Lines around the one of `part` that shares most names with the clues.
Excerpt window_in(const SourceFile& file, const Chunk& part, std::string_view clues, size_t max_bytes) {
  const Lines lines = lines_of(file.text);
  const Names wanted = name_set(clues);
  Chunk window{part.start, part.start + 1};
  size_t best = 0;
  for (size_t i = part.start; i < part.end; ++i) {
    size_t score = has_name(clues, concat({file_name(file.path), ":", std::to_string(i + 1)})) ? 100 : 0;
    for (const std::string& name : name_set(lines[i])) score += wanted.contains(name) ? name.size() : 0;
    if (score > best) window = {i, i + 1};
    best = std::max(best, score);
  }
  for (size_t bytes = 0; bytes < max_bytes / 2 && window.end - window.start < lines.size();) {
    if (window.start > 0) bytes += lines[--window.start].size() + 1;
    if (window.end < lines.size()) bytes += lines[window.end++].size() + 1;
  }
  return {text_of_lines(lines, window.start, window.end), window, false, true};
}

/// Keeps the blocks that start at the chosen lines, and the classes that they are in.
void keep_chosen(Blocks& blocks, const std::set<size_t>& chosen, size_t& import_bytes) {
  for (Block& block : blocks) keep_chosen(block.members, chosen, import_bytes);
  std::erase_if(blocks, [&](const Block& block) {
    if (block.kind != Block::Kind::import) return block.members.empty() && !chosen.contains(block.start);
    import_bytes -= std::min(import_bytes, block.code.size());
    return import_bytes == 0;
  });
}

}  // namespace

Excerpt excerpt_of(const SourceFile& file, std::string_view clues, size_t max_bytes) {
  const bool is_code = language_of(file.path) != Language::other;
  if (file.text.size() <= max_bytes || file.parts.empty())
    return {file.text, {0, lines_of(file.text).size()}, true, !is_code};
  const Part& best = file.parts.front();
  if (!is_code || best.text.size() > 2 * max_bytes) return window_in(file, best.lines, clues, max_bytes);
  return excerpt_around(file, best, max_bytes);
}

Excerpt excerpt_around(const SourceFile& file, const Part& best, size_t max_bytes) {
  Excerpt excerpt{.lines = best.lines};
  std::set<size_t> chosen = {best.lines.start};
  size_t bytes = best.text.size();
  for (const Part& part : file.parts) {
    const bool sets_up_best =
        !best.owner.empty() && part.owner == best.owner && is_listed("__init__|constructor", part.name);
    if (chosen.contains(part.lines.start) || bytes + part.text.size() > max_bytes) continue;
    const bool is_likely = part.score >= best.score / 2 && (part.score >= kStrongScore / 2 || chosen.size() < 3);
    if (!sets_up_best && !is_likely) continue;
    chosen.insert(part.lines.start);
    bytes += part.text.size();
    excerpt.lines = {std::min(excerpt.lines.start, part.lines.start), std::max(excerpt.lines.end, part.lines.end)};
  }
  Blocks blocks = outline(file.text);
  size_t import_bytes = kImportBytes;
  keep_chosen(blocks, chosen, import_bytes);
  if (!blocks.empty()) blocks.front().gap.clear();
  excerpt.text = text_of_blocks(blocks);
  return excerpt;
}

}  // namespace pipit::coding
