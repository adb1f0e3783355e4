// The marks in angle brackets that models put around a call. Each family spells them its own way, so they are
// told by their words: `<tool_call>`, `<|tool_calls_section_begin|>` and `<｜tool▁call▁begin｜>` all open one.
#pragma once

#include "parser/cursor.h"

namespace pipit::parser {

// Each moves past its marker, if that comes next.

bool take_call_opener(Cursor& in);
/// What stands between a tool's name and its arguments, such as `<｜tool▁sep｜>`.
bool take_arguments_marker(Cursor& in);
/// Such as `</tool_call>`, `<|im_end|>` or `<end_of_turn>`.
bool take_closing_marker(Cursor& in);

}  // namespace pipit::parser
