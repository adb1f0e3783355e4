#include "actions/next_action.h"

#include "deciding/briefing.h"
#include "replying/facts.h"
#include "replying/small_talk.h"
#include "replying/wording.h"

namespace pipit {

NextAction::NextAction(Model& model, Setting& setting, const Json& input, Question question)
    : model_(model), setting_(setting), question_(std::move(question)), sources_(model.host, input) {
  const bool only_proposes = model.traits.local && !model.traits.strong && !model.format;
  if (model.traits.absent || (only_proposes && !question_.offer.tools.empty())) {
    decider_.emplace(sources_, model.traits.absent ? nullptr : &model, setting, question_);
    if (flag_of(input, "fallback")) fallback_ = std::make_unique<Fallback>(model, setting, input, question_);
  }
}

Task<Decision> NextAction::decide() {
  if (!decider_) co_return co_await ask_outright();
  if (is_handed_over()) co_return co_await fallback_->decide();
  Decision decision = co_await decider_->next();
  if (const deciding::Utterance* said = decider_->unmet()) decision = co_await answer(*said, std::move(decision));
  if (!decision.is_unsure || !fallback_) co_return decision;
  co_return (co_await fallback_->take_over()).value_or(std::move(decision));
}

Task<Decision> NextAction::ask_outright() {
  Question question = question_;
  co_await deciding::brief(sources_, model_.traits, setting_, question);
  co_return co_await ask(model_, setting_.transcript, question);
}

Task<Decision> NextAction::answer(const deciding::Utterance& said, Decision decision) {
  const Tools tools = question_.offer.tools;
  const Tool* asked_about = find_tool(tools, text_of(decision.question, "tool"));
  if (asked_about == nullptr) {
    std::string talk = co_await replying::answer_small_talk(sources_, setting_.voice, said, tools);
    if (!talk.empty()) co_return Decision{.kind = Decision::Kind::answer, .text = std::move(talk)};
  }
  std::string text = co_await replying::quote_fact(sources_, setting_, said, asked_about);
  if (text.empty() && asked_about != nullptr) co_return decision;
  // A question that has had its answer is no start of a request.
  if (!text.empty()) setting_.transcript.current.open = Json::object();
  if (text.empty()) text = decision.text.empty() ? replying::word_refusal(setting_.voice, said) : decision.text;
  co_return Decision{.kind = Decision::Kind::answer, .text = std::move(text), .is_unsure = true};
}

Json NextAction::usage() { return model_.usage(fallback_ ? fallback_->model() : nullptr); }

}  // namespace pipit
