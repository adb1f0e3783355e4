#include "base/text.h"
#include "coding/clauses.h"
#include "coding/edit.h"
#include "coding/failure_digest.h"
#include "coding/mentions.h"
#include "coding/merge.h"
#include "coding/secret_values.h"
#include "coding/syntax/renaming.h"
#include "coding/task_parts.h"
#include "target.h"

namespace pipit {
namespace {

using namespace coding;

void check_edit(std::string_view file, std::string_view old_text, std::string_view new_text) {
  const Result<std::string> edited = apply_edit(file, old_text, new_text);
  if (!edited) return require(!edited.failure().message.empty(), "a refusal gives its reason");
  require(!file.starts_with(kBom) || edited->starts_with(kBom), "a BOM survives an edit");
  const size_t start = file.find(old_text);
  if (start == std::string_view::npos || file.contains("\r") || old_text.contains(kBom)) return;
  require(edited->starts_with(file.substr(0, start)) && edited->ends_with(file.substr(start + old_text.size())),
          "bytes outside an exact match survive");
}

void check_rewrite(const std::string& before, const std::string& after) {
  if (trim(before).empty() || (before + after).contains("\r") || (before + after).contains(kBom)) return;
  const Edit edit = edit_between(before, after);
  const Result<std::string> edited = apply_edit(before, edit.old_text, edit.new_text);
  require(!edited || *edited == after, "the edit between two texts turns one into the other");
}

void check_structure(const std::string& file, const std::string& reply) {
  const std::string whole = file.empty() || file.ends_with('\n') ? file : file + "\n";
  require(text_of_blocks(outline(whole)) == whole, "an outline holds its whole text");
  for (const char* path : {"app.py", "app.js"}) {
    merge_code(file, reply, {path, "add total and remove tax", "total", file});
  }
  bare_error(digest_failure(reply, "test_total", 200), file);
}

/// The host parses the files of a rename, so tests/coding/rename.test.mjs has the random programs for the rest of it.
void check_task(const std::string& task) {
  std::string rejoined;
  for (const std::string_view clause : clauses_of(task)) rejoined += clause;
  require(rejoined == task, "the clauses of a task are the whole of it");
  require(!parts_of_task(unread_clauses(task)).empty(), "a task has a part");
  mentions_in(task);
  const auto renamings = read_renamings("Rename " + task, {"app.py"});
  for (size_t i = 0; renamings && i < renamings->size(); ++i) {
    const Renaming& renaming = (*renamings)[i];
    require(renaming.from != renaming.to && task.contains(renaming.to), "a rename's new name is the task's own");
  }
}

void check_secrets(std::string_view source, std::string_view secrets) {
  SecretValues values;
  values.learn(secrets, true);
  const std::string shown = values.mask(source, SecretValues::Text::source);
  require(values.unmask(source, shown) == source, "writing back what was shown changes no byte");
}

}  // namespace

/// The input is a file, the old text and the new text, with a form feed between them.
void fuzz(std::string_view input) {
  const std::vector<std::string_view> parts = split(input, '\f');
  if (parts.size() != 3) return;
  check_edit(parts[0], parts[1], parts[2]);
  const Result<std::string> same = overwrite(parts[0], parts[0]);
  require(!same || *same == parts[0], "writing a file's own text changes no byte");
  check_task(std::string(parts[1]));
  check_secrets(parts[0], parts[1]);
  check_rewrite(plain_text(parts[0]), plain_text(parts[2]));
  check_structure(plain_text(parts[0]), plain_text(parts[2]));
}

}  // namespace pipit
