#pragma once

#include <optional>
#include <string_view>

#include "parser/cursor.h"

namespace pipit::parser {

/// The marks around a model's reasoning. An opener with no closer holds none, and is only left out of the answer.
struct ReasoningTags {
  std::string_view opener;
  /// In lower case.
  std::string_view closer;
};

/// The tags whose opener, or whose closer, is next. A tag in code quotes is being talked about, and is not one.
std::optional<ReasoningTags> sees_reasoning_opener(const Cursor& in);
std::optional<ReasoningTags> sees_reasoning_closer(const Cursor& in);

/// Where `lower` next occurs, in any letter case, or the end of the text. It starts with punctuation.
size_t find_tag(const Cursor& in, std::string_view lower);

/// The first position from `at` that is not decoration: white space, separators, code fences, closing tags and the
/// tokens that end a turn. An invented `Observation:` and all after it count as decoration.
size_t skip_decoration(std::string_view text, size_t at);

/// Prose without the fences and tags that belonged to a call beside it.
std::string_view trim_decoration(std::string_view text);

/// Moves past a label such as `Thought:`, which may be in bold, and the blanks after it.
bool take_label(Cursor& in, std::string_view lower);

}  // namespace pipit::parser
