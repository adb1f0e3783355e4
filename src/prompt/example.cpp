#include "prompt/example.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "effects/actions.h"
#include "parser/reply.h"
#include "prompt/message.h"

namespace pipit {
namespace {

/// From a `PinnedExample` or a `Recalled`.
Example read_example(const auto& given) {
  Example example{given.prompt(), std::nullopt, 1};
  if (!given.tool().empty()) example.call = ToolCall{given.tool(), given.has_args() ? given.args() : Json::object()};
  return example;
}

/// What is wrong with a pinned example, or nothing. Bracket text is read into the example's call.
std::string check_pinned(Example& example, const std::string& call_text, Tools tools) {
  if (trim(example.prompt).empty()) return R"(it has no "prompt".)";
  if (!call_text.empty()) {
    Reply reply = parse_reply(call_text, tools);
    if (reply.calls.size() != 1) return reply.hint.empty() ? R"("call" must hold one [ACTION: ...].)" : reply.hint;
    example.call = std::move(reply.calls.front());
  }
  // Tools may be added later than examples.
  if (!example.call || tools.empty()) return {};
  const Tool* tool = find_tool(tools, example.call->tool);
  if (tool == nullptr) return concat({"there is no tool named \"", example.call->tool, "\"."});
  return join(tool->parameters.check_arguments(example.call->args), " ");
}

}  // namespace

std::vector<Example> read_recalled(const Json& examples) {
  std::vector<Example> read;
  for (const auto example : given::ListOf<given::Recalled>(examples)) {
    read.emplace_back(read_example(example)).score = example.score(1);
  }
  return read;
}

std::vector<Example> read_pinned(const Json& examples, Tools tools) {
  std::vector<Example> read;
  for (const auto pinned : given::ListOf<given::PinnedExample>(examples)) {
    Example& example = read.emplace_back(read_example(pinned));
    const std::string fault = check_pinned(example, pinned.call(), tools);
    if (fault.empty()) continue;
    fail("invalid-example", concat({"Pinned example ", std::to_string(read.size()), " (\"",
                                    abbreviate(example.prompt, 60), "\") cannot be used: ", fault}));
  }
  return read;
}

std::vector<Example> weigh_examples(const std::vector<Example>& best_first, int max_copies, size_t token_budget) {
  // The cosine of a vector with itself can round to just under one.
  constexpr double kRounding = 1e-4;
  std::vector<int> copies(best_first.size());
  // Every example gets one copy before any gets a second.
  for (int round = 0; round < max_copies; ++round) {
    for (size_t i = 0; i < best_first.size(); ++i) {
      const Example& example = best_first[i];
      const double earned = std::max(1.0, std::floor((example.score + kRounding) * max_copies));
      const size_t cost =
          estimate_tokens(example.prompt) + (example.call ? estimate_tokens(dump(example.call->args)) : 0) + 16;
      if (round >= earned || cost > token_budget) continue;
      token_budget -= cost;
      ++copies[i];
    }
  }
  std::vector<Example> weighed;
  for (size_t i = best_first.size(); i-- > 0;) {
    for (int copy = 0; copy < copies[i]; ++copy) weighed.push_back(best_first[i]);
  }
  return weighed;
}

Json encode_example(const Example& example) {
  return Object()
      .set("prompt", example.prompt)
      .set("tool", example.call ? Json(example.call->tool) : Json())
      .set("args", example.call ? example.call->args : Json())
      .set("score", example.score);
}

}  // namespace pipit
