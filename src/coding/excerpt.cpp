#include "coding/excerpt.h"

#include <algorithm>
#include <map>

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

/// How much another part helps in writing `best`: it sets up its object, is used by it, uses it, or is near.
double bearing_on(const Part& best, const Part& part) {
  const bool is_sibling = !best.owner.empty() && part.owner == best.owner;
  if (part.name == best.owner || (is_sibling && is_listed("__init__|constructor", part.name))) return 1000;
  const double distance = std::abs(static_cast<double>(part.lines.start) - static_cast<double>(best.lines.start));
  const bool is_linked = has_name(best.text, part.name) || has_name(part.text, best.name);
  return part.score + (is_linked ? kStrongScore : 0) + kStrongScore / (1 + distance / 10);
}

}  // namespace

Excerpt excerpt_of(const SourceFile& file, std::string_view clues, size_t max_bytes) {
  if (file.text.size() <= max_bytes || file.parts.empty())
    return {file.text, {0, lines_of(file.text).size()}, true, !file.tree};
  const Part& best = file.parts.front();
  if (!file.tree || best.text.size() > 2 * max_bytes) return window_in(file, best.lines, clues, max_bytes);
  return excerpt_around(file, best, max_bytes, true);
}

Excerpt excerpt_around(const SourceFile& file, const Part& best, size_t max_bytes, bool shows_best) {
  std::multimap<double, const Part*> others;
  for (const Part& part : file.parts) {
    if (&part != &best && !part.name.empty()) others.emplace(-bearing_on(best, part), &part);
  }
  std::map<size_t, const Part*> chosen;
  if (shows_best) chosen[best.lines.start] = &best;
  size_t bytes = shows_best ? best.text.size() : 0;
  for (const auto& [bearing, part] : others) {
    if (bytes + part->text.size() > max_bytes || -bearing < kStrongScore / 4) continue;
    chosen.emplace(part->lines.start, part);
    bytes += part->text.size();
  }
  Excerpt excerpt{file.imports.size() <= kImportBytes ? file.imports : "", best.lines};
  const Part none;
  const Part* last = &none;
  for (const auto& [start, part] : chosen) {
    const bool opens = part->opening != last->opening;
    excerpt.text +=
        concat({opens ? last->closing : "", excerpt.text.empty() ? "" : "\n", opens ? part->opening : "", part->text});
    excerpt.lines = {std::min(excerpt.lines.start, start), std::max(excerpt.lines.end, part->lines.end)};
    last = part;
  }
  excerpt.text += last->closing;
  return excerpt;
}

}  // namespace pipit::coding
