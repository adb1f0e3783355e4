#pragma once

#include <list>

#include "memory/advice/interpretation.h"
#include "memory/advice/ranking.h"

namespace pipit::memory {

/// The tools that a request may be for, ranked, and each with its reading of the request.
class Contenders {
 public:
  Contenders(const Query& query, const Store& store, Catalogue& catalogue);

  const Candidate& best() const { return ranking_.candidates[0]; }
  bool is_foreign() const { return ranking_.is_foreign; }
  /// The best few first, then any that `interpret` added.
  const std::list<Interpretation>& all() const { return all_; }

  /// Null for "no call", and for a tool that is not offered.
  const Interpretation* interpret(const std::string& tool);
  float score_of(const Interpretation& it) const;
  /// The contender that is named as this one's opposite, or null.
  const Interpretation* twin_of(const Interpretation& it) const;

  /// Whether a tool with no examples may be meant in this one's place.
  bool has_bare_rival(const Interpretation& it) const;
  /// Whether some tool's description fits, and its examples are too few to say otherwise.
  bool has_untaught_fit() const;
  /// The tools worth offering to a model, starting with `first` unless that is null.
  std::vector<const Interpretation*> shortlist(const Interpretation* first);

 private:
  float fit_of(const Offered& offered) const;

  const Query& query_;
  const Store& store_;
  Catalogue& catalogue_;
  Ranking ranking_;
  std::list<Interpretation> all_;
};

}  // namespace pipit::memory
