#include "actions/next_action.h"

#include "deciding/briefing.h"
#include "replying/facts.h"
#include "replying/small_talk.h"
#include "replying/wording.h"

namespace pipit {

NextAction::NextAction(Model& model, Setting& setting, const Json& input, Question question)
    : model_(model),
      is_lazy_(flag_of(member(input, "model"), "lazy")),
      setting_(setting),
      question_(std::move(question)),
      sources_(model.host, input) {
  choose_decider();
  if (decider_ && flag_of(input, "fallback")) fallback_ = std::make_unique<Fallback>(model, setting, input, question_);
}

void NextAction::choose_decider() {
  Model& model = own_model();
  decider_.reset();
  if (model.traits.absent || (model.only_proposes() && !question_.offer.tools.empty())) {
    decider_.emplace(sources_, model.traits.absent ? nullptr : &model, setting_, question_);
  }
}

Task<Decision> NextAction::decide() {
  if (is_handed_over()) co_return co_await fallback_->decide();
  Decision decision = co_await decide_alone();
  // Nobody is kept waiting for a download while a fallback can answer.
  if (co_await load_for(decision, !fallback_)) decision = co_await decide_alone();
  if (!decision.is_unsure || !fallback_) co_return decision;
  if (std::optional<Decision> taken = co_await fallback_->take_over()) co_return std::move(*taken);
  if (co_await load_for(decision, true)) decision = co_await decide_alone();
  co_return decision;
}

Task<Decision> NextAction::decide_alone() {
  if (!decider_) co_return co_await ask_outright();
  Decision decision = co_await decider_->next();
  if (const deciding::Utterance* said = decider_->unmet()) decision = co_await answer(*said, std::move(decision));
  co_return decision;
}

Task<bool> NextAction::load_for(const Decision& decision, bool may_download) {
  Turn& turn = setting_.transcript.current;
  // Deciding afresh would repeat a call that has run.
  if (!is_lazy_ || !decision.is_unsure || !turn.exchanges.empty()) co_return false;
  const Json settings = co_await model_.host.perform("load-model", Object().set("mayDownload", may_download));
  if (const Json& warning = member(settings, "warning"); !warning.is_null()) {
    model_.host.emit(Object().set("type", "warning").set("message", warning));
    is_lazy_ = false;
  }
  if (member(settings, "traits").is_null()) co_return false;
  is_lazy_ = false;
  loaded_.emplace(model_.host, settings);
  model_.host.emit(Object().set("type", "model-loaded"));
  turn.open = nullptr;
  choose_decider();
  co_return true;
}

Task<Decision> NextAction::ask_outright() {
  Question question = question_;
  co_await deciding::brief(sources_, own_model().traits, setting_, question);
  co_return co_await ask(own_model(), setting_.transcript, question);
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
  // A local model would only quote the same fact.
  is_lazy_ &= text.empty();
  if (text.empty()) text = replying::word_refusal(setting_.voice, said);
  co_return Decision{.kind = Decision::Kind::answer, .text = std::move(text), .is_unsure = true};
}

Json NextAction::usage() { return own_model().usage(fallback_ ? fallback_->model() : nullptr); }

}  // namespace pipit
