#include "teaching/teach.h"

#include <algorithm>

#include "effects/actions.h"
#include "effects/actions_output.h"
#include "teaching/assignment.h"
#include "teaching/examiner.h"

namespace pipit::teaching {
namespace {

constexpr size_t kPerReply = 5;
/// A model may write this many examples for each that is wanted.
constexpr size_t kTriesPerExample = 4;
constexpr double kMostWanted = 300;

Task<std::string> write(Model& model, const Assignment& assignment, size_t round, std::vector<std::string> written) {
  Generation reply = co_await model.attempt(assignment.request(model.traits, round, kPerReply, written));
  if (reply.outcome.code() == "schema-rejected" && std::exchange(model.traits.grammar, false)) {
    reply = co_await model.attempt(assignment.request(model.traits, round, kPerReply, written));
  }
  // A reply that the server could not read costs only its round.
  if (reply.outcome.code() != "reply-rejected") reply.outcome.take();
  co_return reply.text;
}

/// `clock` is given for a tool that takes dates.
results::WrittenExample encode(const Example& example, const values::Clock* clock) {
  if (!example.call) return {.prompt = example.prompt};
  results::WrittenExample written{
      .prompt = example.prompt, .tool = example.call->tool, .args = effects::Any(example.call->args)};
  if (clock != nullptr) {
    written.now = clock->now;
    written.time_zone = clock->time_zone;
  }
  return written;
}

Task<> carry_out(Model& model, Examiner& examiner, Assignment assignment, size_t wanted) {
  const Setting& setting = assignment.setting;
  const bool is_dated = setting.catalog->of(assignment.tool).takes(deciding::Parameter::Type::moment);
  const auto report = [&](std::optional<results::WrittenExample> example, std::string_view fault) {
    model.host.emit(events::Example{.tool = assignment.tool.name, .example = std::move(example), .fault = fault});
  };
  std::vector<std::string> kept;
  for (size_t round = 0; kept.size() < wanted && round * kPerReply < wanted * kTriesPerExample; ++round) {
    std::vector<Example> examples = assignment.read(co_await write(model, assignment, round, kept));
    if (examples.empty()) report(std::nullopt, "the reply held no example");
    for (Example& example : examples) {
      if (kept.size() == wanted) break;
      const std::string fault = co_await examiner.examine(example);
      report(encode(example, is_dated ? &setting.clock : nullptr), fault);
      if (fault.empty()) kept.push_back(example.prompt);
    }
  }
  co_return {};
}

}  // namespace

Task<Json> teach(Host& host, Json json) {
  const given::TeachInput input(json);
  Model model(host, input.model());
  const auto examples = static_cast<size_t>(read_option(input.count(), 0, 0, kMostWanted));
  const auto near_misses = static_cast<size_t>(read_option(input.near_misses(), 0, 0, kMostWanted));
  const Setting setting = co_await prepare(host, json);
  Examiner examiner(host, setting, json);
  const std::vector<std::string> only = input.only();
  // Near misses come last, so that one which repeats any tool's example is dropped.
  for (const bool wants_near_misses : {false, true}) {
    for (const Tool& tool : setting.tools) {
      if (!std::ranges::contains(only, tool.name)) continue;
      const Assignment assignment{setting, tool, wants_near_misses, input.language()};
      co_await carry_out(model, examiner, assignment, wants_near_misses ? near_misses : examples);
    }
  }
  co_return model.usage();
}

}  // namespace pipit::teaching
