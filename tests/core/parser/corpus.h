#pragma once

#include <string>
#include <vector>

#include "parser/reply.h"
#include "schema/test_data.h"

namespace pipit {

inline const std::vector<Tool>& corpus_tools() {
  static const std::vector<Tool> tools = read_tools(parse_json(read_test_data("replies-tools.json")).value());
  return tools;
}

/// Each has a `text` and its `state`. A call has `calls`, and `repair` if it needs one; a broken reply has part of
/// its `hint`; chat has an `answer` unless that is the text itself.
inline std::vector<Json> corpus_replies() { return read_test_lines("replies.jsonl"); }

inline std::string calls_text(const Reply& reply) {
  Json calls = Json::array();
  for (const ToolCall& call : reply.calls)
    calls.push_back(Object().set("tool", call.tool).set("args", call.args).take());
  return dump(calls);
}

}  // namespace pipit
