// The readers of each form of call, and the pieces that they share.
#pragma once

#include "parser/attempt.h"

namespace pipit::parser {

/// What models put around a name.
inline constexpr std::string_view kNameQuotes = "\"'`*";

// Each form's reader gives nothing when the text at `at` is not in its form.

/// `[ACTION: name, ARGS: {...}]`, or the same without its first word.
std::optional<Attempt> read_bracket_form(std::string_view text, size_t at, const Toolbox& tools,
                                         const Surroundings& around);
/// A tag such as `<tool_call>`, and the calls after it.
std::optional<Attempt> read_tag_form(std::string_view text, size_t at, const Toolbox& tools);
/// The `Action:` line whose colon is at `at`, with the lines that belong to it.
std::optional<Attempt> read_text_form(std::string_view text, size_t at, const Toolbox& tools,
                                      const Surroundings& around);

/// Whether a call whose arguments stand between tags opens here, as at `<function=`.
bool sees_tagged_call(const Cursor& in);
/// Adds that call.
void read_tagged_call(const Toolbox& tools, Attempt& attempt);
/// Adds the call `name`, if `<arg_key>` or the call's end comes next.
bool read_keyed_arguments(std::string_view name, const Toolbox& tools, Attempt& attempt);

/// Adds the calls that a JSON value holds. False when it is only data.
bool read_envelope(Json& value, const Toolbox& tools, Attempt& attempt);
/// Reads the JSON value that comes next, and adds its calls. An untagged attempt with none becomes data.
void read_json(const Toolbox& tools, Attempt& attempt);
/// Adds the call `name` with the arguments that come next, as `(...)` or as an object.
void read_call(std::string_view name, Dialect object_dialect, Attempt& attempt);
/// Adds calls in function notation, through the `]` that ends their list.
void read_function_list(Attempt& attempt);
/// Passes spare brackets after a call. More arguments there are a fault, or they would be dropped without a word.
void read_leftovers(Cursor& in);
/// Looks past white space, and moves only if `mark` is there.
bool take_next(Cursor& in, char mark);

inline bool can_go_on(const Attempt& attempt) { return !attempt.in.failed() && attempt.drafts.size() <= kMaxCalls; }

}  // namespace pipit::parser
