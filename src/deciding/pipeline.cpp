#include "deciding/pipeline.h"

#include "deciding/decider.h"
#include "replying/facts.h"
#include "replying/small_talk.h"
#include "replying/wording.h"

namespace pipit::deciding {
namespace {

class WholePipeline final : public Pipeline {
 public:
  WholePipeline(Sources& sources, Model* model, Setting& setting, const Question& question)
      : sources_(sources), setting_(setting), question_(question), decider_(sources, model, setting, question) {}

  Task<Decision> decide() override {
    Decision decision = co_await decider_.next();
    if (const Utterance* said = decider_.unmet()) decision = co_await answer(*said, std::move(decision));
    co_return decision;
  }

  Task<std::vector<ToolCall>> suggest() override { co_return (co_await decider_.next()).calls; }

  bool has_quoted_fact() const override { return has_quoted_fact_; }
  std::string undone() const override { return decider_.undone(); }

 private:
  /// Words for a message that got no call, unless the question in `decision` serves it better.
  Task<Decision> answer(const Utterance& said, Decision decision) {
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
    has_quoted_fact_ = !text.empty();
    if (text.empty()) text = decision.text.empty() ? replying::word_refusal(setting_.voice, said) : decision.text;
    co_return Decision{.kind = Decision::Kind::answer, .text = std::move(text), .is_unsure = true};
  }

  Sources& sources_;
  Setting& setting_;
  const Question& question_;
  Decider decider_;
  bool has_quoted_fact_ = false;
};

}  // namespace

std::unique_ptr<Pipeline> make_pipeline(Sources& sources, Model* model, Setting& setting, const Question& question) {
  return std::make_unique<WholePipeline>(sources, model, setting, question);
}

}  // namespace pipit::deciding
