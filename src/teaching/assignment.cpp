#include "teaching/assignment.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "deciding/proposal.h"
#include "parser/literal.h"
#include "schema/grammar.h"

namespace pipit::teaching {
namespace {

constexpr std::array kStyles = {
    "Write short, direct commands or questions.",
    "Write polite, complete sentences.",
    "Write casually, as in a text message, and avoid the words of the tool's description.",
    "Begin with a few words on the situation, then ask.",
    "Write only a few words, with no greeting and no verb where it can be left out.",
    "Say what is wanted without ordering it, and give the details in an unusual order.",
};
constexpr std::array kMisses = {
    "Write general questions about the same subject.",
    "Write requests about the same subject for something that the tools do not offer.",
    "Write remarks about the same subject that ask for nothing.",
};
constexpr size_t kMostShown = 12;
constexpr size_t kMostToolsShown = 30;
constexpr int kTokensPerExample = 120;
/// A model that thinks first needs room for that too.
constexpr int kTokensForThinking = 4000;
constexpr double kTemperature = 0.9;

std::string describe(const Tool& tool) { return concat({tool.name, ": ", tool.description}); }

/// Takes each enum and switch through its values, which a model left to itself does not.
std::string values_to_use(const deciding::Profile& profile, size_t round) {
  std::vector<std::string> values;
  for (const deciding::Parameter& parameter : profile.parameters) {
    if (!parameter.has_options() || parameter.options->all().empty() || (!parameter.is_required && round % 2 == 0))
      continue;
    const size_t turn = parameter.is_required ? round : round / 2;
    values.push_back(
        concat({parameter.name, " is ", dump((*parameter.options)[turn % parameter.options->size()].value)}));
  }
  return values.empty() ? ""
                        : concat({"In the first one, ", join(values, " and "), ". Vary the values in the others.\n"});
}

std::string ask_for_examples(const Assignment& assignment, size_t round) {
  const deciding::Profile& profile = assignment.setting.catalog->of(assignment.tool);
  const std::string& now = assignment.setting.clock.now;
  return concat(
      {"An app has this tool.\n", describe(assignment.tool),
       "\nIts arguments: ", dump(assignment.tool.parameters.json()),
       "\n\nWrite messages that a user might type to get this done, each with the arguments of its call. ",
       kStyles[round % kStyles.size()],
       " A message must say every value in its arguments, and the arguments must hold every value that it says. ",
       "Copy texts exactly. Never write the tool's name.\n", round % 2 == 0 ? "Leave out optional arguments.\n" : "",
       values_to_use(profile, round),
       assignment.tool.records.empty()
           ? ""
           : concat({"Give ", join(assignment.tool.records, " and "), " as the name that the message uses.\n"}),
       profile.takes(deciding::Parameter::Type::moment) ? concat({"It is now ", now, ".\n"}) : "",
       R"(Reply with a JSON array of {"prompt": the message, "args": the arguments}.)"});
}

std::string ask_for_near_misses(const Assignment& assignment, size_t round) {
  std::string listing = describe(assignment.tool);
  const Tools tools = assignment.setting.tools;
  for (const Tool& tool : tools.first(std::min(tools.size(), kMostToolsShown))) {
    if (&tool != &assignment.tool) listing += "\n" + describe(tool);
  }
  return concat({"An app has these tools.\n", listing, "\n\nWrite messages from a user that share words with ",
                 assignment.tool.name, ", but that none of the tools can serve. ", kMisses[round % kMisses.size()],
                 "\n", R"(Reply with a JSON array of {"prompt": the message}.)"});
}

std::string grammar_for(const Assignment& assignment, size_t count) {
  Grammar grammar;
  std::string item = concat({Grammar::literal(R"({"prompt": )"), " ", grammar.any_string(), " "});
  if (!assignment.wants_near_misses) {
    item += concat({Grammar::literal(R"(, "args": )"), " ", grammar.object(assignment.tool.parameters, {}), " "});
  }
  const std::vector<std::string> items(count, grammar.rule(item + Grammar::literal("}")));
  return grammar.text(concat({R"("[" )", join(items, R"( ", " )"), R"( "]")"}));
}

}  // namespace

Request Assignment::request(const Traits& traits, size_t round, size_t count,
                            const std::vector<std::string>& written) const {
  std::string text = wants_near_misses ? ask_for_near_misses(*this, round) : ask_for_examples(*this, round);
  text += concat({" Write ", std::to_string(count), ", in ", language, "."});
  // A small model copies what it is shown, whatever it is told about it.
  if (!written.empty() && (!traits.local || traits.strong)) {
    const std::vector<std::string> latest(written.end() - std::min(written.size(), kMostShown), written.end());
    text += concat({"\nMake them unlike these: ", dump(text_array(latest))});
  }
  Request request{.temperature = kTemperature, .seed = static_cast<int>(round) + 1};
  request.messages.push_back({Message::Role::user, std::move(text)});
  if (traits.grammar) request.grammar = grammar_for(*this, count);
  request.max_tokens = kTokensPerExample * static_cast<int>(count) + (traits.grammar ? 0 : kTokensForThinking);
  return request;
}

std::vector<Example> Assignment::read(std::string_view reply) const {
  std::vector<Example> examples;
  const size_t thought = reply.rfind("</think>");
  size_t at = thought == std::string_view::npos ? 0 : thought;
  while ((at = reply.find('{', at)) != std::string_view::npos) {
    parser::Cursor cursor{reply, at};
    Json item = parser::LiteralReader(cursor, parser::Dialect::json).value();
    const bool is_example = !cursor.failed() && member(item, "prompt").is_string();
    at = is_example ? cursor.at : at + 1;
    if (!is_example) continue;
    parser::drop_repeated_keys(item);
    Example& example = examples.emplace_back(Example{text_of(item, "prompt")});
    const Json& args = member(item, "args");
    if (!wants_near_misses) example.call = ToolCall{tool.name, args.is_null() ? Json::object() : args};
  }
  return examples;
}

}  // namespace pipit::teaching
