#include "teaching/examiner.h"

#include <algorithm>

#include "base/text.h"
#include "effects/actions.h"
#include "language/likeness.h"

namespace pipit::teaching {
namespace {

using deciding::Hearing;
using deciding::Parameter;
using deciding::Proposal;
using deciding::Proposals;
using Type = Parameter::Type;

constexpr size_t kMaxPromptBytes = 400;
/// Past this, the reader takes the request's verb for the other side of a switch.
constexpr float kOpposed = -0.25F;

std::string bare_words(std::string_view prompt) {
  std::string bare;
  for (const Word& word : plain_words(prompt)) bare += word.text + " ";
  return bare;
}

/// Whether each text and number in a value is in the request, as it is.
bool is_spelt(const Json& value, const deciding::Utterance& said) {
  if (value.is_structured()) return std::ranges::all_of(value, [&](const Json& it) { return is_spelt(it, said); });
  const auto is_it = [&](const values::Value& it) {
    return it.kind == values::Value::Kind::quantity && it.number == value.get<double>();
  };
  if (value.is_number()) return std::ranges::any_of(said.values, is_it);
  return value.is_string() && find_phrase(said.words, as_text(value));
}

/// No word need name a switch's side, so it is enough that the request is about it and does not go the other way.
bool gives_side(const Proposal& side) {
  const deciding::Evidence& evidence = side.evidence;
  if (side.parameter->is_required) return evidence.get("side fits") > kOpposed;
  return !side.span.empty() || evidence.get("meaning said") > 0;
}

/// The words that give the value, if any do. They are empty when no one place gives it.
std::optional<Span> source_of(const Json& value, const Hearing& hearing, const Parameter& parameter,
                              const Proposals& readings) {
  for (const Proposal& reading : readings) {
    const bool is_given = parameter.type == Type::flag ? gives_side(reading) : !reading.span.empty();
    if (is_given && !reading.lacks_time && same_value(reading.value, value)) return reading.span;
  }
  const bool is_worked_out = parameter.type == Type::flag || parameter.type == Type::number;
  return !is_worked_out && is_spelt(value, hearing.request.said) ? std::optional(Span()) : std::nullopt;
}

}  // namespace

Examiner::Examiner(Host& host, const Setting& setting, const Json& input)
    : setting_(setting), sources_(host, input), weigher_(sources_, nullptr, setting, question_) {
  for (const std::string& prompt : given::TeachInput(input).known()) seen_.insert(bare_words(prompt));
}

Task<Proposals> Examiner::readings_for(const Hearing& hearing, const Parameter& parameter) {
  Proposals readings;
  // A model is shown no records, so it gives one by its name, as it does any text.
  if (parameter.type == Type::choice || parameter.type == Type::flag) {
    co_await deciding::propose_options(sources_, hearing, parameter, readings);
  } else if (parameter.type == Type::number || parameter.type == Type::moment || parameter.type == Type::unit) {
    deciding::propose_values(hearing, parameter, nullptr, readings);
  }
  co_return readings;
}

Task<std::string> Examiner::check_values(const deciding::Profile& profile, Example& example) {
  const deciding::Request request{co_await weigher_.read(example.prompt, setting_.clock)};
  Hearing hearing{request, profile, deciding::DatedText(request.said, false)};
  Json& args = example.call->args;
  for (const auto& [name, value] : members_of(args)) hearing.profile.admit(name, value);
  std::vector<Span> used;
  std::vector<Span> unclaimed;
  for (const Parameter& parameter : hearing.profile.parameters) {
    const Proposals readings = co_await readings_for(hearing, parameter);
    const Json given = member(args, parameter.name);
    if (given.is_null()) {
      for (const Proposal& it : readings) {
        if (it.evidence.get("named") + it.evidence.get("meant") > 0) unclaimed.push_back(it.span);
      }
      continue;
    }
    for (const Json& value : parameter.is_list ? items_of(given) : Json::array_t(1, given)) {
      const std::optional<Span> source = source_of(value, hearing, parameter, readings);
      if (!source && (parameter.is_required || given != parameter.default_value))
        co_return "a value is not in its text";
      if (!source) args.erase(parameter.name);
      if (source) used.push_back(*source);
      if (const std::optional<Span> words = find_phrase(request.said.words, deciding::bare_text(value)))
        used.push_back(*words);
    }
  }
  const auto is_used = [&](Span span) { return std::ranges::any_of(used, [&](Span it) { return it.overlaps(span); }); };
  co_return std::ranges::all_of(unclaimed, is_used) ? "" : "its text has a value that the call lacks";
}

Task<std::string> Examiner::examine(Example& example) {
  example.prompt = std::string(trim(example.prompt));
  const std::string bare = bare_words(example.prompt);
  if (bare.empty() || example.prompt.size() > kMaxPromptBytes) co_return "its text is empty or too long";
  if (seen_.contains(bare)) co_return "it is a duplicate";
  for (const Tool& tool : setting_.tools) {
    // People do not know names such as set_light.
    if (spaced_name(tool.name).contains(" ") && example.prompt.contains(tool.name)) co_return "its text is code";
  }
  if (example.call) {
    const Tool& tool = *find_tool(setting_.tools, example.call->tool);
    tool.parameters.coerce(example.call->args);
    if (!tool.parameters.check_arguments(example.call->args).empty()) co_return "it breaks the schema";
    std::string fault = co_await check_values(setting_.catalog->of(tool), example);
    if (!fault.empty()) co_return fault;
  }
  seen_.insert(bare);
  co_return "";
}

}  // namespace pipit::teaching
