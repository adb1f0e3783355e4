#include "agent/model.h"

#include <catch2/catch_test_macros.hpp>

#include "base/machine.h"

using namespace pipit;

namespace {

/// Gives the text of each sample, or the code of its failure.
Task<Json> sample(Host& host, Json input) {
  Model model(host, input);
  Request request{.seed = 5, .samples = int_of(input, "samples")};
  std::vector<std::string> texts;
  for (const Generation& generation : co_await model.sample(std::move(request))) {
    texts.push_back(generation.outcome.failed() ? generation.outcome.code() : generation.text);
  }
  co_return Object().set("texts", texts).take();
}

Json settings(int samples, bool together) {
  return Object().set("samples", samples).set("traits", Object().set("samples", together));
}

}  // namespace

TEST_CASE("a model that writes samples together is asked for sixteen at most") {
  Machine machine;
  Json effect = machine.start(sample, settings(18, true));
  for (const auto& [count, seed] : {std::pair(16, 5), std::pair(2, 21)}) {
    CHECK(int_of(member(effect, "input"), "samples") == count);
    CHECK(int_of(member(effect, "input"), "seed") == seed);
    const Json samples(count, Object().set("text", "a").take());
    effect = machine.resume({Object().set("text", "a").set("samples", samples)});
  }
  CHECK(texts_of(member(effect, "input"), "texts") == std::vector<std::string>(18, "a"));
}

TEST_CASE("any other model is asked for samples in turn, until one fails") {
  Machine machine;
  Json effect = machine.start(sample, settings(3, false));
  CHECK(!member(effect, "input").contains("samples"));
  effect = machine.resume({Object().set("text", "a")});
  CHECK(int_of(member(effect, "input"), "seed") == 6);
  effect = machine.resume({.error = Object().set("code", "timeout").set("message", "Too slow.")});
  CHECK(texts_of(member(effect, "input"), "texts") == std::vector<std::string>{"a", "timeout"});
}
