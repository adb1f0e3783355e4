#include "parser/markers.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace pipit::parser {
namespace {

constexpr size_t kMaxMarkerBytes = 40;
/// Openers whose words do not say so, or that are not in angle brackets.
constexpr auto kOtherOpeners =
    std::to_array<std::string_view>({"<|python_tag|>", "[tool_calls]", "```tool_call", "```tool_code"});

/// The text from the `<` that comes next through its `>`, or nothing.
std::string_view marker_at(const Cursor& in) {
  if (in.peek() != '<') return {};
  const std::string_view near = in.rest().substr(0, kMaxMarkerBytes);
  const size_t end = near.find_first_of("<> \n", 1);
  return end != std::string_view::npos && near[end] == '>' ? near.substr(0, end + 1) : std::string_view();
}

/// Its words in lower case, each after a space.
std::string words_of(std::string_view marker) {
  std::string words;
  for (size_t i = 1; i < marker.size(); ++i) {
    if (!is_letter(marker[i])) continue;
    if (!is_letter(marker[i - 1])) words += ' ';
    words += to_lower(marker[i]);
  }
  return words;
}

void drop_ending(std::string& words, std::string_view ending) {
  if (words.ends_with(ending)) words.resize(words.size() - ending.size());
}

bool opens_call(std::string_view marker) {
  // Gemma closes `<|tool_call>` with `<tool_call|>`.
  if (marker.contains("/") || (marker.ends_with("|>") && !marker.starts_with("<|"))) return false;
  std::string words = words_of(marker);
  for (const std::string_view ending : {" begin", " start", " section", "s"}) drop_ending(words, ending);
  return !words.starts_with(" end ") && (words.ends_with(" tool call") || words.ends_with(" function call"));
}

bool take_if(Cursor& in, bool (*is_wanted)(std::string_view)) {
  const std::string_view marker = marker_at(in);
  if (marker.empty() || !is_wanted(marker)) return false;
  in.at += marker.size();
  return true;
}

}  // namespace

bool take_call_opener(Cursor& in) {
  return take_if(in, opens_call) || std::ranges::any_of(kOtherOpeners, [&](auto opener) { return in.take(opener); });
}

bool take_arguments_marker(Cursor& in) {
  return in.take("[args]") || take_if(in, [](std::string_view marker) {
           const std::string words = words_of(marker);
           return words.ends_with(" sep") || words.ends_with(" argument begin");
         });
}

bool take_closing_marker(Cursor& in) {
  return take_if(in, [](std::string_view marker) {
    const bool is_token = marker.ends_with("|>") || marker.ends_with("｜>");
    return is_token || marker.starts_with("</") || marker.starts_with("<end_") || marker == "<eos>";
  });
}

}  // namespace pipit::parser
