#include "agent/replying/wording.h"

#include "agent/deciding/proposal.h"
#include "base/text.h"

namespace pipit::deciding {
namespace {

constexpr size_t kQuotedBytes = 120;

std::string in_quotes(std::string_view words) { return concat({"“", abbreviate(trim(words), kQuotedBytes), "”"}); }

std::string name_of(const Parameter& parameter) {
  std::string name = to_lower(spaced_name(parameter.name));
  // A user chooses a task, and never sees its id.
  for (const std::string_view ending : {" id", " ids"}) {
    if (parameter.type == Parameter::Type::record && name.ends_with(ending)) name.resize(name.size() - ending.size());
  }
  return parameter.type == Parameter::Type::record && (name == "id" || name == "ids") ? "one" : name;
}

std::string which(const Doubt& doubt) {
  constexpr size_t kMostNamed = 8;
  if (doubt.parameter.type == Parameter::Type::flag)
    return concat({"Should ", in_quotes(name_of(doubt.parameter)), " be yes or no?"});
  std::string text = concat({"Which ", name_of(doubt.parameter)});
  for (size_t i = 0; doubt.options.size() <= kMostNamed && i < doubt.options.size(); ++i) {
    const Option& option = doubt.options[i];
    text += concat({i == 0 ? ": " : i + 1 == doubt.options.size() ? " or " : ", ", option.label});
    if (doubt.kind == Doubt::Kind::ambiguous && !option.detail.empty()) text += concat({" (", option.detail, ")"});
  }
  return text + "?";
}

std::string range_of(const Parameter& parameter) {
  const auto plain = [](double bound) { return canonical(bound); };
  if (!parameter.most) return concat({"at least ", plain(*parameter.least)});
  if (!parameter.least) return concat({"at most ", plain(*parameter.most)});
  return concat({"from ", plain(*parameter.least), " to ", plain(*parameter.most)});
}

std::string confirmation(const Draft& draft) {
  std::vector<std::string> calls;
  calls.reserve(draft.labelled.size());
  for (const Json& args : draft.labelled) calls.push_back(word_call({draft.profile->tool.name, args}));
  return concat({"Shall I do this now: ", join(calls, "; "), "?"});
}

}  // namespace

std::string word_question(const Draft& draft) {
  const Doubt& doubt = draft.doubt;
  const std::string name = name_of(doubt.parameter);
  switch (doubt.kind) {
    case Doubt::Kind::none: return confirmation(draft);
    case Doubt::Kind::unused:
      return concat({"I can't take ", in_quotes(doubt.words), " into account. ", confirmation(draft)});
    case Doubt::Kind::ambiguous: return which(doubt);
    case Doubt::Kind::lacks_time: return concat({"At what time ", doubt.words, "?"});
    case Doubt::Kind::invalid: return concat({"I can't do that as it stands. ", doubt.words, " What should it be?"});
    case Doubt::Kind::too_many: return "That is more than I can do at once. Which ones do you mean?";
    case Doubt::Kind::out_of_range:
      return concat({"The ", name, " must be ", range_of(doubt.parameter), ", so I can't use ", in_quotes(doubt.words),
                     ". What should it be?"});
    case Doubt::Kind::missing: break;
  }
  if (!doubt.parameter.has_options()) return concat({"What is the ", name, "?"});
  return doubt.words.empty() ? which(doubt) : concat({"I can't find ", in_quotes(doubt.words), ". ", which(doubt)});
}

std::string word_refusal(const Utterance& said) {
  switch (said.head().kinds.likeliest()) {
    case Kind::order: return "I can't do that.";
    case Kind::lookup: return "I can't look that up.";
    case Kind::supposition: return "I can't tell you that, and I have changed nothing.";
    default: return "I have not done anything. Tell me what you would like me to do.";
  }
}

std::string word_restraint() { return "All right. I will leave things as they are."; }

std::string word_undone(std::string_view request) {
  return concat({"I have not done this: ", in_quotes(request), "."});
}

std::string word_call(const ToolCall& call) {
  std::vector<std::string> details;
  for (const auto& [name, value] : members_of(call.args)) {
    std::vector<std::string> items;
    for (const Json& item : value.is_array() ? items_of(value) : Json::array_t(1, value)) {
      items.push_back(plain_text(item));
    }
    details.push_back(concat({to_lower(spaced_name(name)), ": ", join(items, ", ")}));
  }
  const std::string action = to_lower(spaced_name(call.tool));
  return details.empty() ? action : concat({action, " (", join(details, ", "), ")"});
}

}  // namespace pipit::deciding
