#pragma once

#include "deciding/model_proposer.h"
#include "deciding/sources.h"

namespace pipit::deciding {

/// Where a value came from. `Origin` in bindings/agent/result.ts says what each means.
enum class Origin { message, open_call, previous_call, record, context, result, schema_default, example, implied };

/// A value that a parameter might have. Only values with a source are ever proposed.
struct Proposal {
  const Parameter* parameter;
  Json value;
  Origin origin = Origin::message;
  /// The words that gave it, if any did.
  Span span;
  /// Other words that it accounts for.
  std::vector<Span> also;
  /// The option that it is, and how many others the same words fit as well.
  const Option* option = nullptr;
  size_t ties = 0;
  /// A date and time is wanted, and only the date was said.
  bool lacks_time = false;
  /// For a switch: its name shows whether true starts something or stops it.
  bool is_sense_clear = false;
  /// The model could not have written it.
  bool is_worked_out = false;
  Evidence evidence;
  double probability = 0;
};
using Proposals = std::vector<Proposal>;

/// A request and one tool, with what the model and memory have to say about the two.
struct Hearing {
  /// The values that the model wrote for a parameter, over all its calls of the tool. A list gives its items.
  std::vector<Json> written(const Parameter& parameter) const;
  /// The previous call's value for a parameter of this name, or null.
  const Json& previous(const Parameter& parameter) const;

  given::Reading reading() const { return given::Reading(remembered); }

  const Request& request;
  Profile profile;
  DatedText shown;
  /// Null when the model is not asked.
  ModelProposer* model = nullptr;
  Attempt attempt;
  /// Memory's `reading`, or null.
  Json remembered;
  /// The words of the tool's nearest examples, apart from their values.
  Words taught_words;
  /// From 0 to 1, by how many examples the tool has. With many, memory knows better than the model.
  double expertise = 0;
};

// Each adds one parameter's proposals.

/// Numbers, units, dates and times. `base` is the value that a moment may amend, or null.
void propose_values(const Hearing& hearing, const Parameter& parameter, const Json& base, Proposals& proposals);
void propose_texts(const Hearing& hearing, const Parameter& parameter, Proposals& proposals);
/// What the model put together, or took from the context or a result, and what the previous call had.
void propose_unsaid(const Hearing& hearing, const Parameter& parameter, Proposals& proposals);
/// Members of an enum, sides of a switch, and records.
Task<> propose_options(Sources& sources, const Hearing& hearing, const Parameter& parameter, Proposals& proposals);

/// Completes the evidence of the proposals, and gives each its probability.
Task<> weigh_proposals(Sources& sources, const Hearing& hearing, Proposals& proposals);

/// The size of the spans' intersection over that of their union.
double agreement(Span a, Span b);

}  // namespace pipit::deciding
