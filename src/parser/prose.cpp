#include "parser/prose.h"

#include <array>

#include "base/text.h"
#include "parser/harmony.h"
#include "parser/markers.h"

namespace pipit::parser {
namespace {

constexpr auto kReasoningTags = std::to_array<ReasoningTags>({
    {"<think>", "</think>"},
    {"<thinking>", "</thinking>"},
    {"[think]", "[/think]"},
    {"<|channel>thought", "<channel|>"},
});

bool may_be_tag(const Cursor& in) {
  const bool is_quoted = in.at > 0 && in.text[in.at - 1] == '`' && !in.text.substr(0, in.at).ends_with(kFence);
  return (in.peek() == '<' || in.peek() == '[') && !is_quoted;
}

std::optional<ReasoningTags> sees_tag(const Cursor& in, std::string_view ReasoningTags::* which) {
  for (const ReasoningTags& tags : kReasoningTags) {
    if (in.sees(tags.*which)) return tags;
  }
  return std::nullopt;
}

/// The header of one of gpt-oss's messages that is no call, or the token after its last.
std::optional<ReasoningTags> sees_channel(const Cursor& in) {
  constexpr std::string_view kReturn = "<|return|>";
  if (in.sees(kReturn)) return ReasoningTags{kReturn};
  const std::optional<Header> header = read_header(in.text, in.at);
  if (!header || header->in.failed() || !header->recipient.empty()) return std::nullopt;
  return ReasoningTags{in.text.substr(in.at, header->in.at - in.at), header->channel == "analysis" ? "<|end|>" : ""};
}

bool take_closing_tag(Cursor& in) { return !sees_reasoning_closer(in) && take_closing_marker(in); }

}  // namespace

std::optional<ReasoningTags> sees_reasoning_opener(const Cursor& in) {
  if (!may_be_tag(in)) return std::nullopt;
  const std::optional<ReasoningTags> tags = sees_tag(in, &ReasoningTags::opener);
  return tags ? tags : sees_channel(in);
}

std::optional<ReasoningTags> sees_reasoning_closer(const Cursor& in) {
  return may_be_tag(in) ? sees_tag(in, &ReasoningTags::closer) : std::nullopt;
}

size_t find_tag(const Cursor& in, std::string_view lower) {
  Cursor ahead = in.probe();
  while (!lower.empty() && !ahead.done() && (ahead.peek() != lower[0] || !ahead.sees(lower))) ++ahead.at;
  return ahead.at;
}

size_t skip_decoration(std::string_view text, size_t at) {
  Cursor in{text, at};
  for (size_t before = std::string_view::npos; before != in.at;) {
    before = in.at;
    in.skip_space();
    if (in.at > 0 && text[in.at - 1] == '\n' && in.rest().starts_with("Observation:")) return text.size();
    if (in.take(kFence)) {
      Cursor language = in.probe();
      while (is_word_byte(language.peek())) ++language.at;
      if (language.peek() != '(' && language.peek() != '.') in.at = language.at;
    } else if (!take_closing_tag(in) && !in.done() && std::string_view("`*,;").contains(in.rest().substr(0, 1))) {
      ++in.at;
    }
  }
  return in.at;
}

std::string_view trim_decoration(std::string_view text) {
  text = trim(text.substr(skip_decoration(text, 0)));
  const size_t fence = text.rfind(kFence);
  if (fence != std::string_view::npos && skip_decoration(text, fence) == text.size()) text = text.substr(0, fence);
  return text.substr(0, text.find_last_not_of("`* \t\r\n") + 1);
}

bool take_label(Cursor& in, std::string_view lower) {
  Cursor ahead = in.probe();
  ahead.skip_any("* \t");
  if (!ahead.take(lower)) return false;
  const bool closes_before = ahead.take("**");
  if (!ahead.take(":")) return false;
  if (!closes_before && in.sees("**")) ahead.take("**");
  ahead.skip_any(" \t");
  in.at = ahead.at;
  return true;
}

}  // namespace pipit::parser
