#include "coding/agent/code_request.h"

#include "base/text.h"
#include "coding/failure_digest.h"
#include "prompt/message.h"

namespace pipit::coding {
namespace {

/// Room for what the reply adds to the code that it was shown.
constexpr int kNewCodeTokens = 800;
constexpr int kLineTokens = 60;
constexpr double kRetryTemperature = 0.7;

/// The code in a reply that went on from an opening fence, or wrote its own.
std::string code_in(std::string_view reply, std::string_view fence, bool prefilled) {
  const std::string text = concat({"\n", plain_text(reply)});
  const std::string marker = concat({"\n", fence});
  size_t start = 0;
  if (text.starts_with(marker) || (!prefilled && contains(text, marker)))
    start = text.find('\n', text.find(marker) + 1);
  if (start == std::string::npos) return {};
  std::string_view code = std::string_view(text).substr(start, text.find(marker, start) - start);
  code.remove_prefix(std::min(code.size(), code.find_first_not_of('\n')));
  return trim(code).empty() ? "" : concat({code.substr(0, code.find_last_not_of(" \n") + 1), "\n"});
}

/// Where a reply has gone past what was asked for.
std::vector<std::string> stops_for(const CodeRequest& request, std::string_view fence) {
  std::vector<std::string> stops = {concat({"\n", fence})};
  if (request.start.empty()) return stops;
  const std::string next_definition = concat({"\n\n", indentation(request.start), "def "});
  for (const std::string_view past_end :
       {std::string_view(next_definition), std::string_view("\n\n#"), std::string_view("\n\n//")}) {
    if (!contains(request.draft, past_end)) stops.emplace_back(past_end);
  }
  return stops;
}

}  // namespace

Task<std::string> ask_for_code(Steering& steering, CodeRequest request) {
  const std::string opening = fence_for(request.path, request.draft);
  const std::string fence = opening.substr(0, opening.rfind('`') + 1);
  const bool prefilled = steering.model.traits.prefill;
  // Without a prefill, the model may think and explain before it writes.
  Request settings{
      .drafts = {request.draft}, .temperature = request.seed == 0 ? -1 : kRetryTemperature, .seed = request.seed};
  if (prefilled) {
    settings.prefill = concat({opening, "\n", request.start});
    settings.max_tokens = static_cast<int>(estimate_tokens(request.draft)) + kNewCodeTokens;
    settings.stop = stops_for(request, fence);
  }
  const Generation reply = co_await steering.ask(request.prompt, std::move(settings),
                                                 Object().set("type", "code-delta").set("path", request.path));
  if (reply.outcome.failed()) co_return co_await ask_for_code(steering, std::move(request));
  // A server may repeat the prefill, or ignore it.
  const bool goes_on =
      prefilled && !trim(reply.text).starts_with(trim(request.start)) && !reply.text.starts_with(fence);
  const std::string code = code_in(concat({goes_on ? request.start : "", reply.text}), fence, prefilled);
  if (!reply.cut_off) co_return code;
  Blocks blocks = language_of(request.path) == Language::other ? Blocks() : outline(code);
  if (!blocks.empty()) blocks.pop_back();
  co_return text_of_blocks(blocks);
}

Task<std::string> ask_for_line(Steering& steering, CodeRequest request) {
  Request settings{.prefill = concat({fence_for(request.path, request.start), "\n", request.start}),
                   .drafts = {request.draft},
                   .max_tokens = kLineTokens};
  settings.stop.emplace_back("\n");
  const Generation reply = co_await steering.ask(std::move(request.prompt), std::move(settings));
  co_return reply.cut_off ? "" : reply.text.substr(0, reply.text.find('\n'));
}

const std::string* definition_in(const Blocks& reply, std::string_view name, std::string_view like) {
  const size_t found = find_block(reply, name);
  return found < reply.size() && indentation(reply[found].code) == indentation(like) ? &reply[found].code : nullptr;
}

std::string describe_failure(const Focus& focus, std::string_view path, std::string_view failure) {
  if (failure.empty()) return {};
  const bool has_source = !focus.tests.empty() && !is_test_file(path);
  return concat({has_source ? concat({"This test fails:\n```\n", focus.setup, focus.tests, "```\n"}) : "",
                 "Error: ", bare_error(failure, has_source ? focus.tests : ""), "\n\n"});
}

}  // namespace pipit::coding
