#pragma once

#include "base/host.h"
#include "memory/memory.h"

namespace pipit::memory {

/// Keeps a memory level with its store, which other processes may be changing too. Its program must have the turn.
/// After any failure, the stored state is the state.
class Keeper {
 public:
  /// `place` names the store in messages.
  Keeper(Host& host, Memory& memory, std::string place) : host_(host), memory_(memory), place_(std::move(place)) {}

  /// The first reading. It saves what had to be made again, if the store can be written.
  Task<> open();
  /// Catches up with the store, and makes again what another snapshot, embedder or version left in it.
  Task<> refresh();
  /// Does `work` on the latest state, learns from it and saves it. When another writer gets in first, it starts again.
  /// The outcome has what `work` gave, or the storage's failure.
  Task<Outcome> change(std::function<Task<Json>()> work);

  /// Has the host hold the vectors that `insert` needs.
  Task<> embed(const std::vector<Addition>& additions);
  /// Counts them by what `Memory::add` did with each. `restores` adds them without looking for duplicates.
  Task<std::array<size_t, 3>> insert(const std::vector<Addition>& additions, bool restores = false);

  /// Hands the host the frames of a save. Returns whether they replace the store, and where the first goes.
  Task<std::pair<bool, uint64_t>> send_frames(bool whole);

 private:
  bool is_outdated() const { return memory_.is_off_base() || memory_.is_foreign() || memory_.has_unstudied(); }
  void report_size();
  Task<> catch_up();
  Task<> study();
  /// `change`, once the store is locked.
  Task<Outcome> try_changes(const std::function<Task<Json>()>& work);

  Host& host_;
  Memory& memory_;
  std::string place_;
};

}  // namespace pipit::memory
