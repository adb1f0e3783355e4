#include "actions/next_action.h"

#include "deciding/briefing.h"
#include "effects/actions.h"

namespace pipit {

NextAction::NextAction(Model& model, Setting& setting, const Json& input, Question question)
    : model_(model),
      is_lazy_(given::LoopInput(input).model().lazy()),
      setting_(setting),
      question_(std::move(question)),
      sources_(model.host, input) {
  const given::ActionInput action(input);
  // A resumed call has been decided already.
  if (!action.has_resumed()) choose_pipeline();
  if (pipeline_ && action.fallback()) fallback_ = std::make_unique<Fallback>(model, setting, input, question_);
}

void NextAction::choose_pipeline() {
  Model& model = own_model();
  pipeline_.reset();
  if (model.traits.absent || (model.only_proposes() && !question_.offer.tools.empty())) {
    pipeline_ = Pipeline::make(sources_, model.traits.absent ? nullptr : &model, setting_, question_);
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
  if (!pipeline_) co_return co_await ask_outright();
  Decision decision = co_await pipeline_->decide();
  // A local model would only quote the same fact.
  is_lazy_ &= !pipeline_->has_quoted_fact();
  co_return decision;
}

Task<bool> NextAction::load_for(const Decision& decision, bool may_download) {
  Turn& turn = setting_.transcript.current;
  // Deciding afresh would repeat a call that has run.
  if (!is_lazy_ || !decision.is_unsure || !turn.exchanges.empty()) co_return false;
  const auto loading = co_await model_.host.perform(effects::LoadModel{may_download});
  if (loading->has_warning()) {
    model_.host.emit(events::Warning{.message = loading->warning()});
    is_lazy_ = false;
  }
  if (!loading->has_model()) co_return false;
  is_lazy_ = false;
  loaded_.emplace(model_.host, loading->model());
  model_.host.emit(events::ModelLoaded{});
  turn.open = nullptr;
  choose_pipeline();
  co_return true;
}

Task<Decision> NextAction::ask_outright() {
  Question question = question_;
  co_await deciding::brief(sources_, own_model().traits, setting_, question);
  co_return co_await ask(own_model(), setting_.transcript, question);
}

results::RunUsage NextAction::usage() { return own_model().usage(fallback_ ? fallback_->model() : nullptr); }

}  // namespace pipit
