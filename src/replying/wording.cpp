#include "replying/wording.h"

#include <algorithm>

#include "base/text.h"
#include "deciding/proposal.h"
#include "replying/layout.h"

namespace pipit::replying {
namespace {

using deciding::Doubt;
using deciding::Draft;
using deciding::Option;
using deciding::Parameter;

std::string excerpt(std::string_view words) {
  constexpr size_t kQuotedBytes = 120;
  return abbreviate(trim(words), kQuotedBytes);
}

/// Empty for a record's bare "id": a user chooses a task, and never sees its id.
std::string name_of(const Voice& voice, const Parameter& parameter, std::string_view tool) {
  std::string name = voice.name(parameter.name, tool);
  if (parameter.type != Parameter::Type::record) return name;
  for (const std::string_view ending : {" id", " ids"}) {
    if (name == ending.substr(1)) return {};
    if (name.ends_with(ending)) name.resize(name.size() - ending.size());
  }
  return name;
}

std::string which(const Voice& voice, const Doubt& doubt, const std::string& name) {
  constexpr size_t kMostNamed = 8;
  if (doubt.parameter.type == Parameter::Type::flag) return voice.say("yesOrNo", {{"name", name}});
  if (doubt.options.empty() || doubt.options.size() > kMostNamed) {
    return voice.say(name.empty() ? "whichOne" : "which", {{"name", name}});
  }
  std::vector<std::string> labels;
  for (const Option& option : doubt.options) {
    labels.push_back(voice.show(option.label));
    if (doubt.kind == Doubt::Kind::ambiguous && !option.detail.empty()) {
      labels.back() += concat({" (", voice.show(option.detail), ")"});
    }
  }
  std::string options = std::move(labels.back());
  labels.pop_back();
  if (!labels.empty()) options = voice.say("or", {{"first", join(labels, ", ")}, {"last", options}});
  return voice.say(name.empty() ? "whichOneOf" : "whichOf", {{"name", name}, {"options", options}});
}

std::string range_of(const Voice& voice, const Parameter& parameter) {
  const char* phrase = !parameter.most ? "atLeast" : !parameter.least ? "atMost" : "between";
  return voice.say(
      phrase, {{"least", voice.show(parameter.least.value_or(0))}, {"most", voice.show(parameter.most.value_or(0))}});
}

std::string confirmation(const Voice& voice, const Draft& draft) {
  std::vector<std::string> calls;
  calls.reserve(draft.calls.size());
  for (const ToolCall& call : draft.calls) calls.push_back(word_call(voice, *draft.profile, call.args));
  return voice.say("confirm", {{"call", join(calls, "; ")}});
}

/// A tool's only date or time needs no name, unless the app has given it one. "Starts at" makes a poor question.
const char* phrase_for_missing(const Voice& voice, const Draft& draft) {
  using Kind = values::Slot::Kind;
  const Parameter& missing = draft.doubt.parameter;
  const auto is_alike = [&](const Parameter& it) { return it.slot.kind == missing.slot.kind; };
  const bool is_labelled = !voice.label(missing.name, draft.profile->tool.name).empty();
  if (is_labelled || std::ranges::count_if(draft.profile->parameters, is_alike) > 1) return "missing";
  switch (missing.slot.kind) {
    case Kind::date: return "missingDay";
    case Kind::time: return "missingTime";
    case Kind::date_time: return "missingMoment";
    default: return "missing";
  }
}

/// The value, with each option's label in its place.
Json labelled(const Parameter& parameter, Json value) {
  if (parameter.type != Parameter::Type::record && parameter.type != Parameter::Type::choice) return value;
  // A value that is no list is its own only item.
  for (Json& item : value) {
    const auto option = std::ranges::find(*parameter.options, item, &Option::value);
    if (option != parameter.options->end()) item = option->label;
  }
  return value;
}

}  // namespace

void relabel(const Voice& voice, deciding::Profile& profile) {
  for (Parameter& parameter : profile.parameters) {
    if (parameter.type != Parameter::Type::choice) continue;
    deciding::Options options = parameter.options->all();
    for (Option& option : options) {
      const std::string& label = voice.label(deciding::bare_text(option.value), profile.tool.name);
      if (label.empty()) continue;
      Words former = std::move(option.label_words);
      option = deciding::make_option(option.value, label, option.detail);
      for (Word& word : former) option.detail_words.push_back(std::move(word));
    }
    parameter.options = std::make_shared<deciding::OptionIndex>(std::move(options));
  }
}

std::string word_question(const Voice& voice, const Draft& draft) {
  const Doubt& doubt = draft.doubt;
  const std::string name = name_of(voice, doubt.parameter, draft.profile->tool.name);
  const std::string words = excerpt(doubt.words);
  switch (doubt.kind) {
    case Doubt::Kind::none: return confirmation(voice, draft);
    case Doubt::Kind::unused:
      return concat({voice.say(doubt.is_time_of_day ? "unusedTime" : "unused", {{"words", words}}), " ",
                     confirmation(voice, draft)});
    case Doubt::Kind::ambiguous: return which(voice, doubt, name);
    case Doubt::Kind::lacks_time: return voice.say("whatTime", {{"words", words}});
    case Doubt::Kind::invalid: return voice.say("invalid", {{"reason", doubt.words}});
    case Doubt::Kind::too_many: return voice.say("tooMany");
    case Doubt::Kind::out_of_range:
      return voice.say("outOfRange", {{"name", name}, {"range", range_of(voice, doubt.parameter)}, {"words", words}});
    case Doubt::Kind::missing: break;
  }
  if (!doubt.parameter.has_options()) return voice.say(phrase_for_missing(voice, draft), {{"name", name}});
  return join_said({words.empty() ? "" : voice.say("notFound", {{"words", words}}), which(voice, doubt, name)}, " ");
}

std::string word_refusal(const Voice& voice, const deciding::Utterance& said) {
  switch (said.head().kinds.likeliest()) {
    case deciding::Kind::order: return voice.say("cannotDo");
    case deciding::Kind::lookup: return voice.say("cannotLookUp");
    case deciding::Kind::supposition: return voice.say("cannotTell");
    default: return voice.say("noRequest");
  }
}

std::string word_undone(const Voice& voice, std::string_view request) {
  return voice.say("undone", {{"request", excerpt(request)}});
}

std::string word_call(const Voice& voice, const deciding::Profile& profile, const Json& args) {
  const std::string& tool = profile.tool.name;
  std::vector<std::string> details;
  for (const auto& [key, value] : members_of(args)) {
    const Parameter* parameter = profile.find(key);
    const std::string name = parameter == nullptr ? voice.name(key, tool) : name_of(voice, *parameter, tool);
    const Json shown = parameter == nullptr ? value : labelled(*parameter, value);
    details.push_back(join_said({name, lay_inline(voice, shown, tool)}, ": "));
  }
  return details.empty() ? voice.name(tool) : concat({voice.name(tool), " (", join(details, ", "), ")"});
}

}  // namespace pipit::replying
