#include "coding/footprint.h"

#include <algorithm>

#include "base/text.h"
#include "coding/line_diff.h"
#include "coding/outline.h"
#include "coding/paths.h"

namespace pipit::coding {
namespace {

/// Adds the names of the definitions that hold the lines from `start` to `end`, or the place where lines were.
void add_owners(const Blocks& blocks, size_t start, size_t end, Names& owners) {
  const auto is_above = [&](const Block& block) { return start == end ? block.end < start : block.end <= start; };
  for (auto block = std::ranges::partition_point(blocks, is_above); block != blocks.end(); ++block) {
    if (block->start >= end + lines_of(block->preface).size()) break;
    if (block->is_definition()) owners.insert(block->name);
    add_owners(block->members, start, end, owners);
  }
}

void add_users(const Blocks& blocks, const Names& owners, Names& users) {
  const auto is_owner = [&](std::string_view name) { return owners.contains(name); };
  for (const Block& block : blocks) {
    if (block.is_definition() && std::ranges::any_of(names_in(block.code), is_owner)) users.insert(block.name);
    add_users(block.members, owners, users);
  }
}

/// `5_000` is 5000, and neither is in `15000` or `5000.5`.
bool has_value(std::string_view line, std::string_view value) {
  if (value.find_first_not_of("-0123456789.") != std::string_view::npos) return line.contains(value);
  const std::string plain = replace_all(replace_all(line, "_", ""), ".", "_");
  const std::string number = replace_all(value, ".", "_");
  return has_name(plain, number) || has_name(plain, number + "_0") || has_name(plain, number + "_");
}

}  // namespace

void Footprint::add(std::string_view path, std::string_view before, std::string_view after) {
  paths_.push_back(concat({"/", path}));
  const Lines old_lines = lines_of(before);
  const Lines new_lines = lines_of(after);
  // An outline goes by indentation, and so also serves settings and other languages.
  const Blocks blocks = outline(after);
  Names changed;
  for (const Hunk& hunk : diff_lines(old_lines, new_lines)) {
    removed_ += text_of_lines(old_lines, hunk.old_start, hunk.old_end);
    added_ += text_of_lines(new_lines, hunk.new_start, hunk.new_end);
    add_owners(blocks, hunk.new_start, hunk.new_end, changed);
    for (size_t line = hunk.new_start; line < hunk.new_end; ++line) {
      Names owners;
      add_owners(blocks, line, line + 1, owners);
      placed_lines_.push_back(concat({join({owners.begin(), owners.end()}, " "), " ", new_lines[line]}));
    }
  }
  add_users(blocks, changed, definitions_);
  definitions_.merge(changed);
}

bool Footprint::changes_file(std::string_view path) const {
  const std::string end = concat({"/", path});
  return std::ranges::any_of(paths_, [&](const std::string& changed) { return changed.ends_with(end); });
}

bool Footprint::refers_to_file(std::string_view path) const { return has_name(added_, stem_of(path)); }

bool Footprint::touches(std::string_view name) const {
  return changes_definition(name) || has_name(removed_, name) || has_name(added_, name);
}

bool Footprint::loses(std::string_view name) const {
  return std::ranges::count(names_in(removed_), name) > std::ranges::count(names_in(added_), name);
}

bool Footprint::sets(std::string_view name, std::string_view value) const {
  return std::ranges::any_of(placed_lines_,
                             [&](const std::string& line) { return has_name(line, name) && has_value(line, value); });
}

}  // namespace pipit::coding
