#pragma once

#include "memory/advice/interpretation.h"
#include "memory/advice/ranking.h"

namespace pipit::memory {

/// `Advice` in bindings/memory/types.ts says what each part means.
struct Verdict {
  enum class Kind { stand_back, settle, choose, fill, consider, decline };
  struct Call {
    const Interpretation* tool;
    Json args;
    float probability;
  };

  Kind kind = Kind::stand_back;
  std::vector<const Interpretation*> tools;
  std::vector<Call> drafts;
  bool is_risky = false;
  bool is_forbidden = false;
};

/// Adds what a model needs to follow the verdict: its tools' nearest examples. Null for standing back.
Json encode(const Verdict& verdict, const Query& query, const Store& store);

}  // namespace pipit::memory
