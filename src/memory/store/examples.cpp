#include "memory/store/examples.h"

#include <algorithm>

#include "base/error.h"
#include "base/json_fault.h"
#include "base/text.h"
#include "effects/memory_output.h"
#include "parser/reply.h"
#include "schema/exact_numbers.h"

namespace pipit::memory {
namespace {

constexpr size_t kMaxPromptBytes = 16 << 10;
constexpr size_t kMaxArgsBytes = 64 << 10;
constexpr size_t kMaxClockBytes = 64;
constexpr std::string_view kKeys[] = {"prompt", "tool",  "args", "call",     "learned",
                                      "id",     "score", "now",  "timeZone", "corrects"};

/// The parser reads calls of known tools, and a memory knows none. So the text's own name is offered to it.
Result<ToolCall> read_bracket_text(std::string_view text) {
  constexpr std::string_view kOpening = "[action:";
  constexpr std::string_view kAdvice = R"("call" must be one [ACTION: name, ARGS: {...}]. )";
  const size_t start = to_lower(text).find(kOpening);
  if (start == std::string::npos) return Failure{std::string(kAdvice)};
  const std::string_view rest = trim(text.substr(start + kOpening.size()));
  const Tool tool = {std::string(rest.begin(), std::ranges::find_if_not(rest, is_tool_name_byte))};
  Reply reply = parse_reply(text, {&tool, 1});
  if (reply.calls.size() == 1 && !tool.name.empty()) return std::move(reply.calls[0]);
  return Failure{concat({kAdvice, reply.hint})};
}

/// An example with a misspelt key would otherwise be taken for one with no call, or no arguments.
Result<ToolCall> read_call(const Json& example) {
  const bool is_whole = example.contains("call") || (example.contains("tool") && example.contains("args"));
  for (const auto& [key, value] : members_of(example)) {
    if (is_whole || std::ranges::contains(kKeys, key)) continue;
    return Failure{concat({"it has ", quote(key), R"(. Give the call as "tool" and "args", or as text in "call".)"})};
  }
  const Json& tool = member(example, "tool");
  const Json& args = member(example, "args");
  if (const Json& text = member(example, "call"); !text.is_null()) {
    if (!tool.is_null()) return Failure{R"(it has both "call" and "tool". Give one.)"};
    return read_bracket_text(text_of(example, "call"));
  }
  if (!args.is_null() && !args.is_object()) return Failure{R"("args" must be an object.)"};
  if (tool.is_null()) return args.empty() ? Result(ToolCall()) : Failure{R"(it has "args" but no "tool".)"};
  const std::string& name = text_of(example, "tool");
  if (name.empty() || name.size() > kMaxToolNameBytes || !std::ranges::all_of(name, is_tool_name_byte)) {
    return Failure{concat({R"("tool" must be a tool's name, or null for no call, and is )", show(tool), "."})};
  }
  return ToolCall{name, args.is_null() ? Json::object() : args};
}

Entry take(Result<Entry> entry, std::string_view place, size_t number) {
  if (entry) return std::move(*entry);
  fail("invalid-example", concat({place, std::to_string(number),
                                  " cannot be used, so nothing was added: ", trim(entry.failure().message)}));
}

}  // namespace

Result<Entry> read_example(const Json& example) {
  if (!example.is_object())
    return Failure{R"(it must be an object such as {"prompt": "...", "tool": "...", "args": {}}.)"};
  const std::string& prompt = text_of(example, "prompt");
  if (trim(prompt).empty()) return Failure{R"(it needs a "prompt" with the text of a request.)"};
  if (prompt.size() > kMaxPromptBytes) return Failure{"its prompt is larger than 16 KiB."};
  const Result<ToolCall> call = read_call(example);
  if (!call) return call.failure();
  if (const Json* number = find_beyond_javascript(call->args)) {
    return Failure{concat({dump(*number), " has more digits than JavaScript keeps. Write it as a string."})};
  }
  Entry entry = {prompt, call->tool, call->tool.empty() ? "" : dump(call->args), flag_of(example, "learned")};
  if (entry.args.size() > kMaxArgsBytes) return Failure{"its arguments are larger than 64 KiB."};
  for (const auto& [key, text] : {std::pair("now", &entry.now), std::pair("timeZone", &entry.time_zone)}) {
    *text = text_of(example, key);
    if (!member(example, key).is_null() && (text->empty() || text->size() > kMaxClockBytes))
      return Failure{R"("now" must be a Date or an ISO date and time, and "timeZone" a name such as "Europe/Lisbon".)"};
  }
  if (const Json& corrects = member(example, "corrects"); !corrects.is_null()) {
    const Result<ToolCall> overruled = corrects.is_object() ? read_call(corrects) : Failure{"it must be an object."};
    if (!overruled) return Failure{concat({R"("corrects" is not a call: )", overruled.failure().message})};
    entry.corrects = call_text({"", overruled->tool, overruled->tool.empty() ? "" : dump(overruled->args)});
    if (entry.corrects.size() > 2 * kMaxArgsBytes) return Failure{"the call that it corrects is too large."};
  }
  return entry;
}

std::vector<Entry> read_examples(const Json& examples) {
  std::vector<Entry> entries;
  for (const Json& example : items_of(examples)) {
    entries.push_back(take(read_example(example), "Example ", entries.size() + 1));
  }
  return entries;
}

std::vector<Entry> read_lines(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (const std::optional<Json> whole = parse_json(text); whole && whole->is_array()) return read_examples(*whole);
  if (trim(text).starts_with('[')) take(Failure{"the array is not JSON there."}, "Line ", line_of_json_fault(text));
  std::vector<Entry> entries;
  size_t number = 0;
  const std::string lines = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  for (std::string_view line : split(lines, '\n')) {
    ++number;
    // Files that were joined have a mark at the start of each.
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    line = trim(line);
    if (line.empty() || line.starts_with('#') || line.starts_with("//") || line.starts_with("```")) continue;
    if (line.ends_with("},")) line.remove_suffix(1);
    const std::optional<Json> example = parse_json(line);
    const Failure malformed = {"it is not JSON. JSON Lines has one whole example on each line, in UTF-8."};
    entries.push_back(take(example ? read_example(*example) : malformed, "Line ", number));
  }
  return entries;
}

Json encode(const Entry& entry) {
  results::WholeExample example{.prompt = entry.prompt,
                                .tool = effects::unless_empty(entry.tool),
                                .args = effects::Any(args_of(entry)),
                                .now = effects::unless_empty(entry.now),
                                .time_zone = effects::unless_empty(entry.time_zone)};
  if (entry.learned) example.learned = true;
  if (!entry.corrects.empty()) example.corrects = effects::Any(parse_json(entry.corrects).value_or(Json()));
  return std::move(example).encode();
}

Json encode(const std::vector<Entry>& entries) {
  Json examples = Json::array();
  for (const Entry& entry : entries) examples.push_back(encode(entry));
  return examples;
}

Json args_of(const Entry& entry) { return parse_json(entry.args).value_or(Json()); }

std::string call_text(const Entry& entry) {
  return dump(Object().set("tool", entry.tool.empty() ? Json() : Json(entry.tool)).set("args", args_of(entry)));
}

bool same_call(const Entry& a, const Entry& b) {
  return a.tool == b.tool && (a.args == b.args || same_value(args_of(a), args_of(b)));
}

bool overrules(const Entry& stored, const Entry& seed) {
  const std::optional<Json> call = parse_json(stored.corrects);
  return call && text_of(*call, "tool") == seed.tool && same_value(member(*call, "args"), args_of(seed));
}

}  // namespace pipit::memory
