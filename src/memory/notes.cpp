#include "memory/notes.h"

#include <cstring>

#include "base/error.h"
#include "base/text.h"
#include "effects/memory.h"

namespace pipit::memory {
namespace {

effects::MemoryClock clock_of(const Entry& example) {
  return {.now = effects::unless_empty(example.now), .time_zone = effects::unless_empty(example.time_zone)};
}

}  // namespace

Task<> Notes::take(const Entry& request) {
  const std::string& text = request.prompt;
  const auto tokens = co_await host_.perform(effects::MemoryTokens{text});
  if (*tokens) {
    std::vector<uint32_t> spans;
    for (const Json& offset : items_of(tokens->spans())) spans.push_back(offset.get<uint32_t>());
    memory_.note_tokens(text, {spans, floats_in(tokens->bytes())});
  }
  // Where a date's words are does not depend on the day. A fixed one keeps learning the same from run to run.
  values::Clock clock = {"2028-01-12T12:00:00", "UTC"};
  bool is_dated = false;
  if (!request.now.empty()) {
    // A stored example may name a zone that this host lacks.
    const auto own = co_await host_.attempt(clock_of(request));
    is_dated = !own.failed();
    if (is_dated) clock = {own->now(), own->time_zone()};
  }
  const Words words = split_words(text, Sentence::kMaxWords);
  const std::string read = text.substr(0, words.empty() ? 0 : words.back().end);
  const std::vector<values::Value> found = co_await values::find_values(host_, read, clock);
  memory_.note_values(text, found, clock, is_dated);
  co_return {};
}

Task<> check_clock(Host& host, const Entry& example) {
  if (example.now.empty() && example.time_zone.empty()) co_return {};
  const Outcome clock = co_await host.attempt(clock_of(example));
  if (!clock.failed()) co_return {};
  fail("invalid-example", concat({"The example ", dump(std::string(head(example.prompt, 80))),
                                  " cannot be used, so nothing was added: ", clock.message()}));
}

std::vector<float> floats_in(std::string_view bytes) {
  std::vector<float> numbers(bytes.size() / sizeof(float));
  if (!numbers.empty()) std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(float));
  return numbers;
}

}  // namespace pipit::memory
