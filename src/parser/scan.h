#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "parser/attempt.h"

namespace pipit::parser {

/// A reply, divided up. Every view is a part of its text.
struct Layout {
  std::vector<std::string_view> reasoning;
  /// The answer, in the pieces that reasoning leaves. Its calls are still in it.
  std::vector<std::string_view> answer;
  /// The attempts that were meant as calls.
  std::vector<Attempt> calls;
  /// JSON that opens the answer and is no call.
  std::optional<Attempt> data;
  /// Where the model began to make up its call's result. What follows rests on that, and is set aside.
  size_t invented_from = std::string_view::npos;

  bool has_thought_label = false;
  bool ends_in_reasoning = false;
  /// A call follows a reasoning tag that opens in mid-line and never closes.
  bool has_draft = false;
  /// The answer opens with an untagged call, and goes on in prose.
  bool has_call_then_prose = false;
  bool has_too_many_calls = false;
};

/// Divides a reply in one pass. Calls are stepped over whole, so a marker inside an argument is only text.
Layout scan_reply(std::string_view text, const Toolbox& tools, bool cut_off);

/// Whether reasoning holds what would be a call outside it.
bool holds_call(std::string_view reasoning, const Toolbox& tools);

}  // namespace pipit::parser
