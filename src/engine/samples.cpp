#include "engine/samples.h"

#include <algorithm>

namespace pipit::engine {

Samples::Samples(const llama_model& model, Vocabulary& vocabulary, Session& session, GenerationRequest request,
                 size_t count)
    : session_(session) {
  for (size_t index = 0; index < count; ++index) {
    replies_.emplace_back(model, vocabulary, session, request);
    // llama.cpp takes the largest seed to mean a random one.
    request.seed = (request.seed + 1) % LLAMA_DEFAULT_SEED;
  }
}

void Samples::step() {
  for (Generation& reply : replies_) reply.write_known_tokens();
  const std::vector<Generation*> going = distinct_unfinished();
  if (going.empty()) return;
  if (going.size() == 1 || !session_.rewinds()) {
    going.front()->advance();
  } else {
    std::vector<Session::Path> paths;
    paths.reserve(going.size());
    for (Generation* reply : going) paths.push_back(reply->path(going.size()));
    session_.advance_apart(paths);
  }
  for (Generation& reply : replies_) reply.write_known_tokens();
}

std::vector<Generation*> Samples::distinct_unfinished() {
  std::vector<Generation*> going;
  for (Generation& reply : replies_) {
    const auto is_same = [&](const Generation* other) { return std::ranges::equal(other->tokens(), reply.tokens()); };
    if (reply.finish() == Finish::kNotYet && std::ranges::none_of(going, is_same)) going.push_back(&reply);
  }
  return going;
}

bool Samples::done() const {
  return std::ranges::none_of(replies_, [](const Generation& reply) { return reply.finish() == Finish::kNotYet; });
}

size_t Samples::new_tokens() const {
  size_t count = 0;
  for (const Generation& reply : replies_) count += reply.new_tokens();
  return count;
}

}  // namespace pipit::engine
