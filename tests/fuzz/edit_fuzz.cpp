#include "base/text.h"
#include "coding/edit.h"
#include "coding/failure_digest.h"
#include "coding/merge.h"
#include "target.h"

namespace pipit {
namespace {

using namespace coding;

void check_edit(std::string_view file, std::string_view old_text, std::string_view new_text) {
  const Result<std::string> edited = apply_edit(file, old_text, new_text);
  if (!edited) return require(!edited.failure().message.empty(), "a refusal gives its reason");
  require(!file.starts_with(kBom) || edited->starts_with(kBom), "a BOM survives an edit");
  const size_t start = file.find(old_text);
  if (start == std::string_view::npos || contains(file, "\r") || contains(old_text, kBom)) return;
  require(edited->starts_with(file.substr(0, start)) && edited->ends_with(file.substr(start + old_text.size())),
          "bytes outside an exact match survive");
}

void check_rewrite(const std::string& before, const std::string& after) {
  if (trim(before).empty() || contains(before + after, "\r") || contains(before + after, kBom)) return;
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

}  // namespace

/// The input is a file, the old text and the new text, with a form feed between them.
void fuzz(std::string_view input) {
  const std::vector<std::string_view> parts = split(input, '\f');
  if (parts.size() != 3) return;
  check_edit(parts[0], parts[1], parts[2]);
  const Result<std::string> same = overwrite(parts[0], parts[0]);
  require(!same || *same == parts[0], "writing a file's own text changes no byte");
  check_rewrite(plain_text(parts[0]), plain_text(parts[2]));
  check_structure(plain_text(parts[0]), plain_text(parts[2]));
}

}  // namespace pipit
