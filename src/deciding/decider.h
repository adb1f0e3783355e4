#pragma once

#include "deciding/weigher.h"

namespace pipit::deciding {

/// A longer message is refused by the pipeline.
inline constexpr size_t kMaxMessageBytes = 8192;

/// Turns one message into calls, a question or words: read, propose, check, choose.
class Decider {
 public:
  /// `model` is null when there is none to ask. All that is given must outlive this.
  Decider(Sources& sources, Model* model, Setting& setting, const Question& question);

  /// The calls that are ready. Once they have run: any that had to wait for them, and then a question or the end.
  /// A message that no tool fits gives `Decision::Kind::words`.
  Task<Decision> next();
  /// That message, or one that stands alone and got only a question. Null otherwise.
  const Utterance* unmet() const { return unmet_ ? &*unmet_ : nullptr; }
  /// Says which requests of the message have had no call. Empty when there are none.
  std::string undone() const;

 private:
  Task<std::optional<Decision>> begin();
  Task<std::vector<Request>> ways_to_take(const Utterance& said, bool may_continue);
  Task<> split(const std::vector<Utterance>& pieces);
  Decision ready_calls();
  void report(const Weighing& weighing) const;
  Decision conclude();
  Decision ask(const Weighing& weighing);
  OpenCall keep_open(const Weighing& weighing) const;
  void leave_open(const std::optional<OpenCall>& open);

  Sources& sources_;
  Setting& setting_;
  Weigher weigher_;
  std::optional<OpenCall> open_;
  /// The message's requests that have had no call yet, in order.
  std::vector<Weighing> waiting_;
  std::optional<Utterance> unmet_;
  bool has_begun_ = false;
  bool has_acted_ = false;
};

}  // namespace pipit::deciding
