// From what was written to calls that may run, or to the reason that none may.
#include <algorithm>

#include "base/text.h"
#include "parser/attempt.h"

namespace pipit::parser {
namespace {

/// How many pairs of adjacent letters in `name` are in `other` too.
size_t likeness(std::string_view name, std::string_view other) {
  size_t shared = 0;
  for (size_t i = 0; i + 1 < name.size(); ++i) shared += other.contains(name.substr(i, 2)) ? 1 : 0;
  return shared;
}

/// Names the real tools, the most alike first, since a long list is cut.
std::string offer_tools(std::string_view wanted, Tools tools) {
  if (tools.empty()) return "No tools are available, so answer in plain words.";
  const std::string lower = to_lower(head(wanted, kMaxToolNameBytes));
  std::map<size_t, std::vector<std::string>, std::greater<>> by_likeness;
  for (const Tool& tool : tools) by_likeness[likeness(lower, to_lower(tool.name))].push_back(tool.name);
  std::vector<std::string> names;
  for (const auto& group : by_likeness) names.insert(names.end(), group.second.begin(), group.second.end());
  return concat({"The tools are: ", list_some(names), ". If none fits, answer in plain words."});
}

/// Names the arguments that were given by position, or says why it cannot.
std::string name_positional(const Tool& tool, Arguments& arguments, Cursor& in) {
  std::vector<Json>& values = arguments.positional;
  if (values.empty()) return "";
  const std::vector<Schema::Property> parameters = tool.parameters.parameters();
  in.note("named the arguments that were given by position");
  const bool is_lone_object = values.size() == 1 && values[0].is_object() && arguments.named.empty();
  if (is_lone_object && (parameters.empty() || (tool.parameters.types(*parameters[0].node) & kObjectType) == 0)) {
    arguments.named = std::move(values[0]);
    return "";
  }
  for (size_t i = 0; i < values.size(); ++i) {
    if (i == parameters.size() || find_member(arguments.named, parameters[i].name) != nullptr) {
      return concat({"Give each argument of ", quote(tool.name), " with its name."});
    }
    append_member(arguments.named, std::string(parameters[i].name), std::move(values[i]));
  }
  return "";
}

/// Leaves the draft ready to run, or returns its fault.
std::string settle_draft(Draft& draft, Cursor& in, const Toolbox& tools, const ParseOptions& options) {
  if (draft.name.empty()) return "The tool name is missing. " + offer_tools("", tools.all());
  const Tool* tool = options.repair ? tools.resolve(draft.name) : tools.find(draft.name);
  if (tool == nullptr)
    return concat({"There is no tool ", quote(draft.name), ". ", offer_tools(draft.name, tools.all())});
  if (in.failed()) return in.fault;
  if (tools.find(draft.name) == nullptr)
    in.note(concat({"read the tool ", quote(draft.name), " as ", quote(tool->name)}));
  draft.name = tool->name;
  if (std::string fault = name_positional(*tool, draft.arguments, in); !fault.empty()) return fault;

  const Schema& schema = tool->parameters;
  Json& args = draft.arguments.named;
  drop_repeated_keys(args);
  if (schema.check_arguments(args).empty()) return "";
  schema.drop_nulls(args);
  if (options.repair) {
    for (const std::string& change : schema.coerce(args, read_literal)) in.note(change);
  }
  const std::vector<std::string> faults = schema.check_arguments(args);
  return faults.empty() ? "" : concat({"Invalid arguments for ", quote(tool->name), ": ", join(faults, " ")});
}

}  // namespace

Reply broken_reply(std::string_view hint) { return {.state = Reply::State::broken, .hint = std::string(hint)}; }

Reply settle(std::vector<Attempt>& attempts, const Toolbox& tools, const ParseOptions& options) {
  // Nothing runs unless everything can: the model is about to send the whole reply again.
  if (std::ranges::any_of(attempts, [](const Attempt& attempt) { return attempt.in.cut; })) {
    return broken_reply(kCutOffHint);
  }
  Reply reply{.state = Reply::State::call};
  Cursor all;
  for (Attempt& attempt : attempts) {
    Cursor& in = attempt.in;
    for (Draft& draft : attempt.drafts) {
      if (reply.calls.size() == kMaxCalls) return broken_reply(kTooManyHint);
      if (const std::string fault = settle_draft(draft, in, tools, options); !fault.empty()) return broken_reply(fault);
      reply.calls.push_back({std::move(draft.name), std::move(draft.arguments.named)});
    }
    if (in.failed()) return broken_reply(in.fault);
    for (const std::string& repair : in.repairs) all.note(repair);
  }
  if (!options.repair && !all.repairs.empty()) {
    return broken_reply(concat({"The call is malformed. A correct one would have: ", join(all.repairs, "; "), "."}));
  }
  reply.repairs = std::move(all.repairs);
  if (reply.calls.empty()) reply.state = Reply::State::chat;
  return reply;
}

}  // namespace pipit::parser
