#include "agent/next_action.h"

#include "agent/deciding/briefing.h"
#include "base/text.h"

namespace pipit {
namespace {

std::string abilities_of(Tools tools) {
  constexpr size_t kMostListed = 8;
  constexpr size_t kSummaryBytes = 100;
  std::string text = "Reply in one or two sentences. You have done nothing yet. When asked to, you can do only this:";
  for (const Tool& tool : tools.first(std::min(tools.size(), kMostListed))) {
    text += concat({" ", abbreviate(tool.description.empty() ? tool.name : tool.description, kSummaryBytes)});
  }
  return text;
}

}  // namespace

NextAction::NextAction(Model& model, Setting& setting, const Json& input, Question question)
    : model_(model), setting_(setting), question_(std::move(question)), sources_(model.host, input) {
  const bool only_proposes = model.traits.local && !model.traits.strong && !model.format;
  if (model.traits.absent || (only_proposes && !question_.offer.tools.empty())) {
    decider_.emplace(sources_, model.traits.absent ? nullptr : &model, setting, question_);
  }
}

Task<Decision> NextAction::decide() {
  if (!decider_) co_return co_await ask_outright();
  Decision decision = co_await decider_->next();
  if (decision.kind == Decision::Kind::words) co_return co_await answer();
  co_return decision;
}

Task<Decision> NextAction::ask_outright() {
  Question question = question_;
  co_await deciding::brief(sources_, model_.traits, setting_, question);
  co_return co_await ask(model_, setting_.transcript, question);
}

Task<Decision> NextAction::answer() {
  const Transcript& transcript = setting_.transcript;
  const std::vector<Exchange>& exchanges = transcript.current.exchanges;
  // A small model imitates the calls in its history, so it is shown only what was said.
  Transcript words{.instructions = transcript.instructions, .context = transcript.context};
  for (const Turn& turn : transcript.history) words.history.push_back({turn.prompt, {}, turn.answer});
  words.current.prompt = transcript.current.prompt;
  for (const Exchange& done : exchanges) {
    words.current.prompt +=
        concat({"\nResult: ", cut_middle(done.observation, model_.prompt_budget() / exchanges.size())});
  }
  co_return co_await ask_for_answer(
      model_, words,
      exchanges.empty() ? abilities_of(question_.offer.tools)
                        : "Tell the user the result in one or two sentences. Use only the facts given.");
}

}  // namespace pipit
