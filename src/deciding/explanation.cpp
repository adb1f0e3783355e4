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

effects::ListOf<results::ExplanationPartsItem> parts_of(const Utterance& said) {
  effects::ListOf<results::ExplanationPartsItem> parts;
  if (said.labeller == Utterance::Labeller::nobody) return parts;
  for (const Part& part : said.parts) {
    const Kind kind = part.kinds.likeliest();
    parts.push_back(
        {.text = part.span.of(said.text), .kind = name_in(kKinds, kind), .probability = rounded(part.kinds[kind])});
  }
  return parts;
}

results::ExplainedDraft describe(const Draft& draft, double bar) {
  Json calls = Json::array();
  for (const ToolCall& call : draft.calls) calls.push_back(call.args);
  results::ExplainedDraft described{.tool = draft.profile->tool.name,
                                    .args = std::move(calls),
                                    .origins = draft.origins,
                                    .unused = draft.leftovers,
                                    .bar = bar,
                                    .doubt = effects::unless_empty(name_in(kDoubts, draft.doubt.kind)),
                                    .parameter = effects::unless_empty(draft.doubt.parameter.name)};
  if (draft.is_whole()) described.confidence = draft.confidence;
  return described;
}

}  // namespace

results::Explanation explain(const Weighing& weighing) {
  const Utterance& said = weighing.request.said;
  results::Explanation explanation{
      .request = said.text, .parts = parts_of(said), .choice = name_in(kChoices, weighing.advice)};
  for (const Mention& it : said.mentions) {
    explanation.mentions.push_back({.text = it.span.of(said.text), .kind = name_in(kMarks, it.mark)});
  }
  for (const auto& [tool, probability] : weighing.alternatives) {
    explanation.alternatives.push_back({.tool = tool, .probability = rounded(probability)});
  }
  if (weighing.draft) explanation.draft = describe(*weighing.draft, weighing.bar);
  return explanation;
}

}  // namespace pipit::deciding
