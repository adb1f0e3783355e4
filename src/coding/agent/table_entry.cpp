#include "coding/agent/table_entry.h"

#include <algorithm>

#include "base/text.h"
#include "coding/agent/code_request.h"
#include "coding/tables.h"

namespace pipit::coding {

Task<std::string> with_table_entry(Steering& steering, const SourceFile& file, const Part& table) {
  if (!steering.model.traits.prefill) co_return "";
  const std::string code(text_of_lines(*file.tree, table.lines));
  const std::string prompt =
      concat({fenced(file.path, code), "Task: ", steering.task, "\n\nWrite the updated `", table.name, "`."});
  const Texts replies =
      co_await ask_for_code(steering, {prompt, file.path, code, code.substr(0, code.find('=') + 1)}, {"\n\n"});
  if (replies.empty()) co_return "";
  const SourceFile now = co_await read_source(steering.model.host, file.path, file.spliced(table.lines, replies[0]));
  const auto is_extended = [&](const Part& part) {
    return part.name == table.name && !keys_added(table, part, steering.task).empty();
  };
  co_return !breaks_syntax(&file, now) && std::ranges::any_of(now.parts, is_extended) ? now.text : "";
}

}  // namespace pipit::coding
