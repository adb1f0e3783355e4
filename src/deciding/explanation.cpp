#include "deciding/explanation.h"

#include <cmath>

namespace pipit::deciding {
namespace {

// Each is in the order of its enum.
constexpr std::array kKinds = {"order",  "question",   "supposition", "prohibition", "remark", "report",
                               "detail", "correction", "follow-up",   "yes",         "no",     "chat"};
constexpr std::array kMarks = {"", "thing", "moment", "amount", "text", "exception", "reference", "all", "condition"};
constexpr std::array kDoubts = {"",        "missing",  "lacks-time", "ambiguous", "out-of-range",
                                "invalid", "too-many", "unused"};
constexpr std::array kChoices = {"act", "ask", "decline"};

template <typename Label>
const char* name_in(std::span<const char* const> names, Label label) {
  return names[static_cast<size_t>(label)];
}

double rounded(double probability) { return std::round(probability * 1000) / 1000; }

Json parts_of(const Utterance& said) {
  Json parts = Json::array();
  if (said.labeller == Utterance::Labeller::nobody) return parts;
  for (const Part& part : said.parts) {
    const Kind kind = part.kinds.likeliest();
    Object read;
    read.set("text", part.span.of(said.text)).set("kind", name_in(kKinds, kind));
    parts.push_back(read.set("probability", rounded(part.kinds[kind])).take());
  }
  return parts;
}

Json mentions_of(const Utterance& said) {
  Json mentions = Json::array();
  for (const Mention& it : said.mentions) {
    mentions.push_back(Object().set("text", it.span.of(said.text)).set("kind", name_in(kMarks, it.mark)).take());
  }
  return mentions;
}

Json describe(const Draft& draft, double bar) {
  Json calls = Json::array();
  for (const ToolCall& call : draft.calls) calls.push_back(call.args);
  Object described;
  described.set("tool", draft.profile->tool.name).set("args", std::move(calls)).set("origins", draft.origins);
  described.set("unused", draft.leftovers).set("bar", bar);
  if (draft.is_whole()) described.set("confidence", draft.confidence);
  if (draft.doubt.kind != Doubt::Kind::none) described.set("doubt", name_in(kDoubts, draft.doubt.kind));
  if (!draft.doubt.parameter.name.empty()) described.set("parameter", draft.doubt.parameter.name);
  return described;
}

}  // namespace

Json explain(const Weighing& weighing) {
  const Utterance& said = weighing.request.said;
  Json alternatives = Json::array();
  for (const auto& [tool, probability] : weighing.alternatives) {
    alternatives.push_back(Object().set("tool", tool).set("probability", rounded(probability)).take());
  }
  Object explanation;
  explanation.set("request", said.text).set("parts", parts_of(said)).set("mentions", mentions_of(said));
  explanation.set("alternatives", std::move(alternatives)).set("choice", name_in(kChoices, weighing.advice));
  if (weighing.draft) explanation.set("draft", describe(*weighing.draft, weighing.bar));
  return explanation;
}

}  // namespace pipit::deciding
