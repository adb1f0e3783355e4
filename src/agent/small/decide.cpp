#include "agent/small/decide.h"

#include <algorithm>

#include "agent/guards.h"
#include "agent/small/arguments.h"
#include "agent/small/choice.h"
#include "agent/small/fit.h"
#include "agent/small/mentions.h"
#include "agent/small/request.h"
#include "base/text.h"
#include "prompt/worksheet.h"

namespace pipit::small {
namespace {

/// A call, or else why there is none, in words for the model's answer.
struct Verdict {
  std::optional<ToolCall> call;
  Source source = Source::model;
  std::string guidance;
};

std::string no_tool_guidance(Tools tools) {
  constexpr size_t kMostListed = 8;
  std::string guidance = "Reply in one or two sentences. You are an assistant that can do only this:";
  for (const Tool& tool : tools.first(std::min(tools.size(), kMostListed))) guidance += concat({" ", summary_of(tool)});
  return guidance + " If asked to do anything else, say that you cannot.";
}

Task<Verdict> weigh(Model& model, const Setting& setting, const Question& question) {
  const Transcript& transcript = setting.transcript;
  const Tools tools = question.offer.tools;
  for (const auto& [prompt, call, score] : transcript.pinned) {
    if (to_lower(trim(prompt)) != to_lower(trim(transcript.current.prompt))) continue;
    if (!call) co_return Verdict{.guidance = no_tool_guidance(tools)};
    if (find_tool(tools, call->tool) != nullptr) co_return Verdict{call, Source::memory};
  }
  if (only_forbids(transcript.current.prompt)) {
    co_return Verdict{.guidance = "The user wants nothing done. Say briefly that you will leave things as they are."};
  }

  std::vector<const Tool*> chosen{tools.data()};
  if (!question.force_trained_call || tools.size() > 1) chosen = co_await choose_tools(model, setting, tools);
  Verdict verdict{.guidance = no_tool_guidance(tools)};
  for (const Tool* tool : chosen) {
    if (question.suggestion && question.suggestion->tool == tool->name) {
      co_return Verdict{question.suggestion, Source::memory};
    }
    Arguments arguments = co_await fill_arguments(model, transcript, *tool);
    if (arguments.missing.empty()) co_return Verdict{ToolCall{tool->name, std::move(arguments.values)}};
    if (tool != chosen.front()) continue;
    verdict.guidance =
        concat({"Nothing has been done yet, because you need to know the ", replace_all(arguments.missing, "_", " "),
                ". Reply with one short question that asks for it."});
  }
  co_return verdict;
}

/// The same setting with another request. What memory said was about the old one.
Setting with_request(const Setting& setting, std::string request) {
  Setting other{setting.tools, setting.transcript};
  other.transcript.current.prompt = std::move(request);
  return other;
}

/// A short reply to a question of ours, such as "Oslo", completes the request before it.
Task<Verdict> weigh_first(Model& model, const Setting& setting, const Question& question) {
  Verdict verdict = co_await weigh(model, setting, question);
  const std::vector<Turn>& history = setting.transcript.history;
  const std::string& reply = setting.transcript.current.prompt;
  constexpr size_t kMostWords = 5;
  if (verdict.call || history.empty() || !history.back().exchanges.empty() || !contains(history.back().answer, "?") ||
      count_words(reply) > kMostWords || only_forbids(reply) || is_small_talk(reply, {})) {
    co_return verdict;
  }
  Setting joined = with_request(setting, concat({history.back().prompt, " ", reply}));
  joined.transcript.history.pop_back();
  Verdict completed = co_await weigh(model, joined, question);
  co_return completed.call ? completed : verdict;
}

/// Looks for a part of the request that the calls so far have not dealt with.
Task<Verdict> weigh_rest(Model& model, const Setting& setting, const Question& question) {
  const Turn& turn = setting.transcript.current;
  Mentions dealt_with;
  std::vector<std::string> made;
  for (const Exchange& exchange : turn.exchanges) {
    if (!exchange.call) continue;
    made.push_back(CallKey(*exchange.call).text);
    dealt_with.add(dump(exchange.call->args));
    if (const Tool* tool = find_tool(setting.tools, exchange.call->tool)) dealt_with.add(join(terms_of(*tool), " "));
  }
  const std::vector<std::string_view> parts = parts_of(turn.prompt);
  for (const std::string_view part : parts) {
    if (parts.size() <= made.size() || dealt_with.share_of(part) > 0.6) continue;
    Setting rest = with_request(setting, std::string(part));
    rest.transcript.history.push_back(turn);
    Verdict verdict = co_await weigh(model, rest, question);
    if (verdict.call && std::ranges::count(made, CallKey(*verdict.call).text) == 0) co_return verdict;
  }
  co_return Verdict{.guidance = "Tell the user the result in one or two sentences. Use only the facts given."};
}

Task<std::string> find_fault(const Question& question, const ToolCall& call) {
  const std::string fault =
      join(find_tool(question.offer.tools, call.tool)->parameters.check_arguments(call.args), " ");
  co_return fault.empty() && question.check ? co_await question.check(call) : fault;
}

}  // namespace

Task<Decision> answer(Model& model, const Transcript& transcript, std::string guidance) {
  Transcript words{.instructions = transcript.instructions, .context = transcript.context};
  for (const Turn& turn : transcript.history) words.history.push_back({turn.prompt, {}, turn.answer});
  words.current.prompt = transcript.current.prompt;
  const size_t room = model.prompt_budget() / std::max<size_t>(transcript.current.exchanges.size(), 1);
  for (const Exchange& done : transcript.current.exchanges) {
    words.current.prompt += concat({"\nResult: ", cut_middle(done.observation, room)});
  }
  co_return co_await ask_for_answer(model, words, std::move(guidance));
}

Task<Decision> decide(Model& model, Setting& setting, Question question) {
  const bool is_first = setting.transcript.current.exchanges.empty();
  Verdict verdict = co_await (is_first ? weigh_first : weigh_rest)(model, setting, question);
  if (!verdict.call) co_return co_await answer(model, setting.transcript, std::move(verdict.guidance));

  const ToolCall& call = *verdict.call;
  std::string fault = co_await find_fault(question, call);
  if (fault.empty()) co_return Decision{.calls = {call}, .source = verdict.source};

  // What one value at a time cannot get right, such as a rule between two, heals as any reply does.
  question.attempts.push_back({write_call(model.traits.trained_form, call), std::move(fault)});
  std::erase_if(question.offer.tools, [&](const Tool& tool) { return tool.name != call.tool; });
  question.force_trained_call = true;
  co_return co_await ask(model, setting.transcript, question);
}

}  // namespace pipit::small
