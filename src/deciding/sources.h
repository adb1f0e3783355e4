#pragma once

#include <map>

#include "base/host.h"
#include "deciding/profile.h"
#include "deciding/request.h"
#include "effects/actions.h"

namespace pipit::deciding {

/// The cosines of some texts with some others. Empty when there is no embedder.
class Cosines {
 public:
  Cosines() = default;
  explicit Cosines(Json rows) : rows_(std::move(rows)) {}
  explicit operator bool() const { return !rows_.empty(); }
  double at(size_t text, size_t other) const { return rows_.at(text).at(other).get<double>(); }

 private:
  Json rows_;
};

/// An argument's value that is not among its parameter's records.
struct Unlisted {
  std::string parameter;
  Json value;
};

/// What the pipeline asks of the host, apart from a model. A run asks each thing once.
class Sources {
 public:
  /// `input` is the run's.
  Sources(Host& host, const Json& input);

  Task<const Weights*> weights();
  Task<Cosines> compare(std::vector<std::string> texts, std::vector<std::string> others);
  /// The reader's labels for each text. None when no reader suits the embedder.
  Task<Json> read(std::vector<std::string> texts);
  /// `Recollection` of bindings/memory/types.ts, with a reading for `tool`. Null without a memory.
  Task<Json> recall(std::string text, Tools tools, std::string tool);
  /// Gives each parameter that has records its live ones.
  Task<> fetch_records(Profile& profile);
  Task<std::optional<Unlisted>> find_unlisted(Profile profile, Json args);
  /// For after a tool has run.
  void forget_records() { records_.clear(); }

  /// Reports what was weighed, as an `evidence` event.
  void trace(std::string_view stage, const Request& request, Json weighed) const;

  Host& host;
  bool has_memory;
  bool is_traced;
  /// The id of the embedder that has read for this run. Empty until one has.
  std::string reader;

 private:
  template <typename Asked>
  Task<Json> once(Asked effect);

  std::map<std::string, Json> outcomes_;
  std::map<std::string, std::shared_ptr<const OptionIndex>> records_;
};

/// A tool's entry among a recollection's proposals, or null.
given::Proposal proposal_for(const Json& recollection [[clang::lifetimebound]], std::string_view tool);

}  // namespace pipit::deciding
