#include "coding/project_notes.h"

#include "base/text.h"
#include "coding/bytes.h"
#include "effects/coding_output.h"

namespace pipit::coding {

Task<std::string> ProjectNotes::take_for(std::string path, size_t max_bytes) {
  std::string notes;
  const std::string inside = is_skipped(path) ? "" : normal_path(path).value_or("");
  for (std::string_view folder = folder_of(inside); is_on_ && visited_.emplace(folder).second;
       folder = folder_of(folder)) {
    const std::string name = concat({folder, folder.empty() ? "" : "/", "AGENTS.md"});
    // Reading begins with a search for secrets, which a large project without the file is spared.
    const auto stats = co_await project_.host.attempt(effects::Stats{std::vector(1, name)});
    if (!(*stats)[0]) continue;
    const Result<File> file = co_await project_.read(name);
    const std::string text(trim(file ? plain_text(file->bytes) : ""));
    if (!file || text.size() > max_bytes) {
      const std::string message =
          file ? concat({"This model is given only the first ", counted(max_bytes, "byte"), " of ", name, "."})
               : file.failure().message;
      project_.host.emit(events::Notice{.message = message});
    }
    if (!text.empty())
      notes.insert(0, concat({"\n\nThe project's instructions, from ", name, ":\n", head(text, max_bytes)}));
  }
  co_return notes;
}

}  // namespace pipit::coding
