// Generated from bindings/effects/actions.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"
#include "base/view.h"
#include "effects/values.h"
#include "effects/model.h"

namespace pipit::given {

struct ToolDescription : View<ToolDescription> {
  using View::View;
  const std::string& name() const { return text_of(json(), "name"); }
  const std::string& description() const { return text_of(json(), "description"); }
  bool has_description() const { return !member(json(), "description").is_null(); }
  const Json& parameters() const { return member(json(), "parameters"); }
  bool has_parameters() const { return !member(json(), "parameters").is_null(); }
  bool needs_approval(bool fallback = false) const { return flag_of(json(), "needsApproval", fallback); }
  bool has_needs_approval() const { return !member(json(), "needsApproval").is_null(); }
  bool repeatable(bool fallback = false) const { return flag_of(json(), "repeatable", fallback); }
  bool has_repeatable() const { return !member(json(), "repeatable").is_null(); }
  bool read_only(bool fallback = false) const { return flag_of(json(), "readOnly", fallback); }
  bool has_read_only() const { return !member(json(), "readOnly").is_null(); }
  std::vector<std::string> records() const { return texts_of(json(), "records"); }
  bool has_records() const { return !member(json(), "records").is_null(); }
};

struct LiveRecord : View<LiveRecord> {
  using View::View;
  const Json& value() const { return member(json(), "value"); }
  const std::string& label() const { return text_of(json(), "label"); }
  const std::string& detail() const { return text_of(json(), "detail"); }
};

struct RecordList : View<RecordList> {
  using View::View;
  double edition(double fallback = 0) const { return number_of(json(), "edition", fallback); }
  bool has_edition() const { return !member(json(), "edition").is_null(); }
  ListOf<LiveRecord> records() const { return ListOf<LiveRecord>(member(json(), "records")); }
  bool has_records() const { return !member(json(), "records").is_null(); }
};

struct ReadingValuesItem : View<ReadingValuesItem> {
  using View::View;
  const std::string& argument() const { return text_of(json(), "argument"); }
  double begin(double fallback = 0) const { return number_of(json(), "begin", fallback); }
  double end(double fallback = 0) const { return number_of(json(), "end", fallback); }
  double probability(double fallback = 0) const { return number_of(json(), "probability", fallback); }
  bool best(bool fallback = false) const { return flag_of(json(), "best", fallback); }
  const Json& value() const { return member(json(), "value"); }
  bool has_value() const { return !member(json(), "value").is_null(); }
};

struct ReadingArgumentsValue : View<ReadingArgumentsValue> {
  using View::View;
  double given(double fallback = 0) const { return number_of(json(), "given", fallback); }
  double copied(double fallback = 0) const { return number_of(json(), "copied", fallback); }
  double scale(double fallback = 0) const { return number_of(json(), "scale", fallback); }
  bool has_scale() const { return !member(json(), "scale").is_null(); }
  const std::string& unit() const { return text_of(json(), "unit"); }
  bool has_unit() const { return !member(json(), "unit").is_null(); }
  double past(double fallback = 0) const { return number_of(json(), "past", fallback); }
  bool has_past() const { return !member(json(), "past").is_null(); }
};

struct ReadingChoicesValueItem : View<ReadingChoicesValueItem> {
  using View::View;
  const Json& value() const { return member(json(), "value"); }
  bool has_value() const { return !member(json(), "value").is_null(); }
  double probability(double fallback = 0) const { return number_of(json(), "probability", fallback); }
};

struct Reading : View<Reading> {
  using View::View;
  double probability(double fallback = 0) const { return number_of(json(), "probability", fallback); }
  ListOf<ReadingValuesItem> values() const { return ListOf<ReadingValuesItem>(member(json(), "values")); }
  ReadingArgumentsValue arguments(std::string_view key) const { return ReadingArgumentsValue(member(member(json(), "arguments"), key)); }
  ListOf<ReadingChoicesValueItem> choices(std::string_view key) const { return ListOf<ReadingChoicesValueItem>(member(member(json(), "choices"), key)); }
};

struct Proposal : View<Proposal> {
  using View::View;
  double score(double fallback = 0) const { return number_of(json(), "score", fallback); }
  double nearest(double fallback = 0) const { return number_of(json(), "nearest", fallback); }
  bool repeats(bool fallback = false) const { return flag_of(json(), "repeats", fallback); }
  const std::string& tool() const { return text_of(json(), "tool"); }
  double examples(double fallback = 0) const { return number_of(json(), "examples", fallback); }
  const Json& args() const { return member(json(), "args"); }
  bool has_args() const { return !member(json(), "args").is_null(); }
  const std::string& example() const { return text_of(json(), "example"); }
  bool has_example() const { return !member(json(), "example").is_null(); }
  double known(double fallback = 0) const { return number_of(json(), "known", fallback); }
  Reading reading() const { return Reading(member(json(), "reading")); }
  bool has_reading() const { return !member(json(), "reading").is_null(); }
};

struct Likeness : View<Likeness> {
  using View::View;
  double score(double fallback = 0) const { return number_of(json(), "score", fallback); }
  double nearest(double fallback = 0) const { return number_of(json(), "nearest", fallback); }
  bool repeats(bool fallback = false) const { return flag_of(json(), "repeats", fallback); }
};

struct Recalled : View<Recalled> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  const std::string& tool() const { return text_of(json(), "tool"); }
  bool has_tool() const { return !member(json(), "tool").is_null(); }
  const Json& args() const { return member(json(), "args"); }
  bool has_args() const { return !member(json(), "args").is_null(); }
  double score(double fallback = 0) const { return number_of(json(), "score", fallback); }
};

struct Remembered : View<Remembered> {
  using View::View;
  const Json& fits() const { return member(json(), "fits"); }
  bool has_fits() const { return !member(json(), "fits").is_null(); }
  ListOf<Proposal> proposals() const { return ListOf<Proposal>(member(json(), "proposals")); }
  bool has_proposals() const { return !member(json(), "proposals").is_null(); }
  Likeness none() const { return Likeness(member(json(), "none")); }
  bool has_none() const { return !member(json(), "none").is_null(); }
  ListOf<Recalled> examples() const { return ListOf<Recalled>(member(json(), "examples")); }
};

struct TokenLabels : View<TokenLabels> {
  using View::View;
  const Json& spans() const { return member(json(), "spans"); }
  const Json& scores() const { return member(json(), "scores"); }
};

struct ReadOutcome : View<ReadOutcome> {
  using View::View;
  const std::string& embedder() const { return text_of(json(), "embedder"); }
  ListOf<TokenLabels> labels() const { return ListOf<TokenLabels>(member(json(), "labels")); }
};

struct ValidateOutcome : View<ValidateOutcome> {
  using View::View;
  std::vector<std::string> issues() const { return texts_of(json(), "issues"); }
  bool has_issues() const { return !member(json(), "issues").is_null(); }
};

struct ApproveOutcome : View<ApproveOutcome> {
  using View::View;
  bool approved(bool fallback = false) const { return flag_of(json(), "approved", fallback); }
  bool has_approved() const { return !member(json(), "approved").is_null(); }
  bool later(bool fallback = false) const { return flag_of(json(), "later", fallback); }
  bool has_later() const { return !member(json(), "later").is_null(); }
};

struct CallOutcome : View<CallOutcome> {
  using View::View;
  const std::string& text() const { return text_of(json(), "text"); }
  const std::string& kind() const { return text_of(json(), "kind"); }
  const std::string& reply() const { return text_of(json(), "reply"); }
  bool has_reply() const { return !member(json(), "reply").is_null(); }
  const std::string& warning() const { return text_of(json(), "warning"); }
  bool has_warning() const { return !member(json(), "warning").is_null(); }
};

struct PinnedExample : View<PinnedExample> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  const std::string& tool() const { return text_of(json(), "tool"); }
  bool has_tool() const { return !member(json(), "tool").is_null(); }
  const Json& args() const { return member(json(), "args"); }
  bool has_args() const { return !member(json(), "args").is_null(); }
  const std::string& call() const { return text_of(json(), "call"); }
  bool has_call() const { return !member(json(), "call").is_null(); }
};

struct SessionTurnCallsItem : View<SessionTurnCallsItem> {
  using View::View;
  const std::string& tool() const { return text_of(json(), "tool"); }
  const Json& args() const { return member(json(), "args"); }
  const std::string& result() const { return text_of(json(), "result"); }
  const std::string& opaque() const { return text_of(json(), "opaque"); }
  bool has_opaque() const { return !member(json(), "opaque").is_null(); }
  bool same_reply(bool fallback = false) const { return flag_of(json(), "sameReply", fallback); }
  bool has_same_reply() const { return !member(json(), "sameReply").is_null(); }
};

struct SessionTurn : View<SessionTurn> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  ListOf<SessionTurnCallsItem> calls() const { return ListOf<SessionTurnCallsItem>(member(json(), "calls")); }
  const std::string& answer() const { return text_of(json(), "answer"); }
  const std::string& opaque() const { return text_of(json(), "opaque"); }
  bool has_opaque() const { return !member(json(), "opaque").is_null(); }
  const Json& open() const { return member(json(), "open"); }
  bool has_open() const { return !member(json(), "open").is_null(); }
};

struct SettingInput : View<SettingInput> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  const std::string& instructions() const { return text_of(json(), "instructions"); }
  bool has_instructions() const { return !member(json(), "instructions").is_null(); }
  const std::string& context() const { return text_of(json(), "context"); }
  bool has_context() const { return !member(json(), "context").is_null(); }
  std::vector<std::string> active_tools() const { return texts_of(json(), "activeTools"); }
  bool has_active_tools() const { return !member(json(), "activeTools").is_null(); }
  Unchecked threshold() const { return {"threshold", member(json(), "threshold")}; }
  bool has_threshold() const { return !member(json(), "threshold").is_null(); }
  Unchecked max_copies() const { return {"maxCopies", member(json(), "maxCopies")}; }
  bool has_max_copies() const { return !member(json(), "maxCopies").is_null(); }
  Unchecked sample_n() const { return {"sampleN", member(json(), "sampleN")}; }
  bool has_sample_n() const { return !member(json(), "sampleN").is_null(); }
  Unchecked min_confidence() const { return {"minConfidence", member(json(), "minConfidence")}; }
  bool has_min_confidence() const { return !member(json(), "minConfidence").is_null(); }
  bool evidence(bool fallback = false) const { return flag_of(json(), "evidence", fallback); }
  bool has_evidence() const { return !member(json(), "evidence").is_null(); }
  Clock clock() const { return Clock(member(json(), "clock")); }
  bool clock_given(bool fallback = false) const { return flag_of(json(), "clockGiven", fallback); }
  double toolbox(double fallback = 0) const { return number_of(json(), "toolbox", fallback); }
  ListOf<PinnedExample> examples() const { return ListOf<PinnedExample>(member(json(), "examples")); }
  ListOf<SessionTurn> turns() const { return ListOf<SessionTurn>(member(json(), "turns")); }
  bool has_turns() const { return !member(json(), "turns").is_null(); }
  bool memory(bool fallback = false) const { return flag_of(json(), "memory", fallback); }
  bool fallback(bool fallback = false) const { return flag_of(json(), "fallback", fallback); }
  const std::string& lang() const { return text_of(json(), "lang"); }
  bool has_lang() const { return !member(json(), "lang").is_null(); }
  Unchecked labels() const { return {"labels", member(json(), "labels")}; }
  bool has_labels() const { return !member(json(), "labels").is_null(); }
  Unchecked phrases() const { return {"phrases", member(json(), "phrases")}; }
  bool has_phrases() const { return !member(json(), "phrases").is_null(); }
};

struct Call : View<Call> {
  using View::View;
  const std::string& tool() const { return text_of(json(), "tool"); }
  const Json& args() const { return member(json(), "args"); }
};

struct ActionInput : View<ActionInput> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  const std::string& instructions() const { return text_of(json(), "instructions"); }
  bool has_instructions() const { return !member(json(), "instructions").is_null(); }
  const std::string& context() const { return text_of(json(), "context"); }
  bool has_context() const { return !member(json(), "context").is_null(); }
  std::vector<std::string> active_tools() const { return texts_of(json(), "activeTools"); }
  bool has_active_tools() const { return !member(json(), "activeTools").is_null(); }
  Unchecked threshold() const { return {"threshold", member(json(), "threshold")}; }
  bool has_threshold() const { return !member(json(), "threshold").is_null(); }
  Unchecked max_copies() const { return {"maxCopies", member(json(), "maxCopies")}; }
  bool has_max_copies() const { return !member(json(), "maxCopies").is_null(); }
  Unchecked sample_n() const { return {"sampleN", member(json(), "sampleN")}; }
  bool has_sample_n() const { return !member(json(), "sampleN").is_null(); }
  Unchecked min_confidence() const { return {"minConfidence", member(json(), "minConfidence")}; }
  bool has_min_confidence() const { return !member(json(), "minConfidence").is_null(); }
  bool evidence(bool fallback = false) const { return flag_of(json(), "evidence", fallback); }
  bool has_evidence() const { return !member(json(), "evidence").is_null(); }
  Clock clock() const { return Clock(member(json(), "clock")); }
  bool clock_given(bool fallback = false) const { return flag_of(json(), "clockGiven", fallback); }
  double toolbox(double fallback = 0) const { return number_of(json(), "toolbox", fallback); }
  ListOf<PinnedExample> examples() const { return ListOf<PinnedExample>(member(json(), "examples")); }
  ListOf<SessionTurn> turns() const { return ListOf<SessionTurn>(member(json(), "turns")); }
  bool has_turns() const { return !member(json(), "turns").is_null(); }
  bool memory(bool fallback = false) const { return flag_of(json(), "memory", fallback); }
  bool fallback(bool fallback = false) const { return flag_of(json(), "fallback", fallback); }
  const std::string& lang() const { return text_of(json(), "lang"); }
  bool has_lang() const { return !member(json(), "lang").is_null(); }
  Unchecked labels() const { return {"labels", member(json(), "labels")}; }
  bool has_labels() const { return !member(json(), "labels").is_null(); }
  Unchecked phrases() const { return {"phrases", member(json(), "phrases")}; }
  bool has_phrases() const { return !member(json(), "phrases").is_null(); }
  ModelSettings model() const { return ModelSettings(member(json(), "model")); }
  Unchecked max_steps() const { return {"maxSteps", member(json(), "maxSteps")}; }
  bool has_max_steps() const { return !member(json(), "maxSteps").is_null(); }
  bool validates(bool fallback = false) const { return flag_of(json(), "validates", fallback); }
  bool summarize(bool fallback = false) const { return flag_of(json(), "summarize", fallback); }
  bool has_summarize() const { return !member(json(), "summarize").is_null(); }
  bool learn(bool fallback = false) const { return flag_of(json(), "learn", fallback); }
  bool has_learn() const { return !member(json(), "learn").is_null(); }
  Call resumed() const { return Call(member(json(), "resumed")); }
  bool has_resumed() const { return !member(json(), "resumed").is_null(); }
};

struct StepInput : View<StepInput> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  const std::string& instructions() const { return text_of(json(), "instructions"); }
  bool has_instructions() const { return !member(json(), "instructions").is_null(); }
  const std::string& context() const { return text_of(json(), "context"); }
  bool has_context() const { return !member(json(), "context").is_null(); }
  std::vector<std::string> active_tools() const { return texts_of(json(), "activeTools"); }
  bool has_active_tools() const { return !member(json(), "activeTools").is_null(); }
  Unchecked threshold() const { return {"threshold", member(json(), "threshold")}; }
  bool has_threshold() const { return !member(json(), "threshold").is_null(); }
  Unchecked max_copies() const { return {"maxCopies", member(json(), "maxCopies")}; }
  bool has_max_copies() const { return !member(json(), "maxCopies").is_null(); }
  Unchecked sample_n() const { return {"sampleN", member(json(), "sampleN")}; }
  bool has_sample_n() const { return !member(json(), "sampleN").is_null(); }
  Unchecked min_confidence() const { return {"minConfidence", member(json(), "minConfidence")}; }
  bool has_min_confidence() const { return !member(json(), "minConfidence").is_null(); }
  bool evidence(bool fallback = false) const { return flag_of(json(), "evidence", fallback); }
  bool has_evidence() const { return !member(json(), "evidence").is_null(); }
  Clock clock() const { return Clock(member(json(), "clock")); }
  bool clock_given(bool fallback = false) const { return flag_of(json(), "clockGiven", fallback); }
  double toolbox(double fallback = 0) const { return number_of(json(), "toolbox", fallback); }
  ListOf<PinnedExample> examples() const { return ListOf<PinnedExample>(member(json(), "examples")); }
  ListOf<SessionTurn> turns() const { return ListOf<SessionTurn>(member(json(), "turns")); }
  bool has_turns() const { return !member(json(), "turns").is_null(); }
  bool memory(bool fallback = false) const { return flag_of(json(), "memory", fallback); }
  bool fallback(bool fallback = false) const { return flag_of(json(), "fallback", fallback); }
  const std::string& lang() const { return text_of(json(), "lang"); }
  bool has_lang() const { return !member(json(), "lang").is_null(); }
  Unchecked labels() const { return {"labels", member(json(), "labels")}; }
  bool has_labels() const { return !member(json(), "labels").is_null(); }
  Unchecked phrases() const { return {"phrases", member(json(), "phrases")}; }
  bool has_phrases() const { return !member(json(), "phrases").is_null(); }
  ModelSettings model() const { return ModelSettings(member(json(), "model")); }
  Unchecked max_steps() const { return {"maxSteps", member(json(), "maxSteps")}; }
  bool has_max_steps() const { return !member(json(), "maxSteps").is_null(); }
  ListOf<SessionTurnCallsItem> calls() const { return ListOf<SessionTurnCallsItem>(member(json(), "calls")); }
  bool must_call(bool fallback = false) const { return flag_of(json(), "mustCall", fallback); }
  const Json& output() const { return member(json(), "output"); }
  bool has_output() const { return !member(json(), "output").is_null(); }
  std::vector<std::string> stop() const { return texts_of(json(), "stop"); }
  bool has_stop() const { return !member(json(), "stop").is_null(); }
  double seed(double fallback = 0) const { return number_of(json(), "seed", fallback); }
  bool has_seed() const { return !member(json(), "seed").is_null(); }
};

struct LateInputLateError : View<LateInputLateError> {
  using View::View;
  const std::string& message() const { return text_of(json(), "message"); }
};

struct LateInputLate : View<LateInputLate> {
  using View::View;
  const std::string& tool() const { return text_of(json(), "tool"); }
  const std::string& description() const { return text_of(json(), "description"); }
  CallOutcome value() const { return CallOutcome(member(json(), "value")); }
  bool has_value() const { return !member(json(), "value").is_null(); }
  LateInputLateError error() const { return LateInputLateError(member(json(), "error")); }
  bool has_error() const { return !member(json(), "error").is_null(); }
};

struct LateInput : View<LateInput> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  const std::string& instructions() const { return text_of(json(), "instructions"); }
  bool has_instructions() const { return !member(json(), "instructions").is_null(); }
  const std::string& context() const { return text_of(json(), "context"); }
  bool has_context() const { return !member(json(), "context").is_null(); }
  std::vector<std::string> active_tools() const { return texts_of(json(), "activeTools"); }
  bool has_active_tools() const { return !member(json(), "activeTools").is_null(); }
  Unchecked threshold() const { return {"threshold", member(json(), "threshold")}; }
  bool has_threshold() const { return !member(json(), "threshold").is_null(); }
  Unchecked max_copies() const { return {"maxCopies", member(json(), "maxCopies")}; }
  bool has_max_copies() const { return !member(json(), "maxCopies").is_null(); }
  Unchecked sample_n() const { return {"sampleN", member(json(), "sampleN")}; }
  bool has_sample_n() const { return !member(json(), "sampleN").is_null(); }
  Unchecked min_confidence() const { return {"minConfidence", member(json(), "minConfidence")}; }
  bool has_min_confidence() const { return !member(json(), "minConfidence").is_null(); }
  bool evidence(bool fallback = false) const { return flag_of(json(), "evidence", fallback); }
  bool has_evidence() const { return !member(json(), "evidence").is_null(); }
  Clock clock() const { return Clock(member(json(), "clock")); }
  bool clock_given(bool fallback = false) const { return flag_of(json(), "clockGiven", fallback); }
  double toolbox(double fallback = 0) const { return number_of(json(), "toolbox", fallback); }
  ListOf<PinnedExample> examples() const { return ListOf<PinnedExample>(member(json(), "examples")); }
  ListOf<SessionTurn> turns() const { return ListOf<SessionTurn>(member(json(), "turns")); }
  bool has_turns() const { return !member(json(), "turns").is_null(); }
  bool memory(bool fallback = false) const { return flag_of(json(), "memory", fallback); }
  bool fallback(bool fallback = false) const { return flag_of(json(), "fallback", fallback); }
  const std::string& lang() const { return text_of(json(), "lang"); }
  bool has_lang() const { return !member(json(), "lang").is_null(); }
  Unchecked labels() const { return {"labels", member(json(), "labels")}; }
  bool has_labels() const { return !member(json(), "labels").is_null(); }
  Unchecked phrases() const { return {"phrases", member(json(), "phrases")}; }
  bool has_phrases() const { return !member(json(), "phrases").is_null(); }
  LateInputLate late() const { return LateInputLate(member(json(), "late")); }
};

struct TeachInput : View<TeachInput> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  const std::string& instructions() const { return text_of(json(), "instructions"); }
  bool has_instructions() const { return !member(json(), "instructions").is_null(); }
  const std::string& context() const { return text_of(json(), "context"); }
  bool has_context() const { return !member(json(), "context").is_null(); }
  std::vector<std::string> active_tools() const { return texts_of(json(), "activeTools"); }
  bool has_active_tools() const { return !member(json(), "activeTools").is_null(); }
  Unchecked threshold() const { return {"threshold", member(json(), "threshold")}; }
  bool has_threshold() const { return !member(json(), "threshold").is_null(); }
  Unchecked max_copies() const { return {"maxCopies", member(json(), "maxCopies")}; }
  bool has_max_copies() const { return !member(json(), "maxCopies").is_null(); }
  Unchecked sample_n() const { return {"sampleN", member(json(), "sampleN")}; }
  bool has_sample_n() const { return !member(json(), "sampleN").is_null(); }
  Unchecked min_confidence() const { return {"minConfidence", member(json(), "minConfidence")}; }
  bool has_min_confidence() const { return !member(json(), "minConfidence").is_null(); }
  bool evidence(bool fallback = false) const { return flag_of(json(), "evidence", fallback); }
  bool has_evidence() const { return !member(json(), "evidence").is_null(); }
  Clock clock() const { return Clock(member(json(), "clock")); }
  bool clock_given(bool fallback = false) const { return flag_of(json(), "clockGiven", fallback); }
  double toolbox(double fallback = 0) const { return number_of(json(), "toolbox", fallback); }
  ListOf<PinnedExample> examples() const { return ListOf<PinnedExample>(member(json(), "examples")); }
  ListOf<SessionTurn> turns() const { return ListOf<SessionTurn>(member(json(), "turns")); }
  bool has_turns() const { return !member(json(), "turns").is_null(); }
  bool memory(bool fallback = false) const { return flag_of(json(), "memory", fallback); }
  bool fallback(bool fallback = false) const { return flag_of(json(), "fallback", fallback); }
  const std::string& lang() const { return text_of(json(), "lang"); }
  bool has_lang() const { return !member(json(), "lang").is_null(); }
  Unchecked labels() const { return {"labels", member(json(), "labels")}; }
  bool has_labels() const { return !member(json(), "labels").is_null(); }
  Unchecked phrases() const { return {"phrases", member(json(), "phrases")}; }
  bool has_phrases() const { return !member(json(), "phrases").is_null(); }
  ModelSettings model() const { return ModelSettings(member(json(), "model")); }
  Unchecked max_steps() const { return {"maxSteps", member(json(), "maxSteps")}; }
  bool has_max_steps() const { return !member(json(), "maxSteps").is_null(); }
  std::vector<std::string> only() const { return texts_of(json(), "only"); }
  Unchecked count() const { return {"count", member(json(), "count")}; }
  Unchecked near_misses() const { return {"nearMisses", member(json(), "nearMisses")}; }
  std::vector<std::string> known() const { return texts_of(json(), "known"); }
  bool has_known() const { return !member(json(), "known").is_null(); }
  const std::string& language() const { return text_of(json(), "language"); }
  bool has_language() const { return !member(json(), "language").is_null(); }
};

struct WarmModelInput : View<WarmModelInput> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  const std::string& instructions() const { return text_of(json(), "instructions"); }
  bool has_instructions() const { return !member(json(), "instructions").is_null(); }
  const std::string& context() const { return text_of(json(), "context"); }
  bool has_context() const { return !member(json(), "context").is_null(); }
  std::vector<std::string> active_tools() const { return texts_of(json(), "activeTools"); }
  bool has_active_tools() const { return !member(json(), "activeTools").is_null(); }
  Unchecked threshold() const { return {"threshold", member(json(), "threshold")}; }
  bool has_threshold() const { return !member(json(), "threshold").is_null(); }
  Unchecked max_copies() const { return {"maxCopies", member(json(), "maxCopies")}; }
  bool has_max_copies() const { return !member(json(), "maxCopies").is_null(); }
  Unchecked sample_n() const { return {"sampleN", member(json(), "sampleN")}; }
  bool has_sample_n() const { return !member(json(), "sampleN").is_null(); }
  Unchecked min_confidence() const { return {"minConfidence", member(json(), "minConfidence")}; }
  bool has_min_confidence() const { return !member(json(), "minConfidence").is_null(); }
  bool evidence(bool fallback = false) const { return flag_of(json(), "evidence", fallback); }
  bool has_evidence() const { return !member(json(), "evidence").is_null(); }
  Clock clock() const { return Clock(member(json(), "clock")); }
  bool clock_given(bool fallback = false) const { return flag_of(json(), "clockGiven", fallback); }
  double toolbox(double fallback = 0) const { return number_of(json(), "toolbox", fallback); }
  ListOf<PinnedExample> examples() const { return ListOf<PinnedExample>(member(json(), "examples")); }
  ListOf<SessionTurn> turns() const { return ListOf<SessionTurn>(member(json(), "turns")); }
  bool has_turns() const { return !member(json(), "turns").is_null(); }
  bool memory(bool fallback = false) const { return flag_of(json(), "memory", fallback); }
  bool fallback(bool fallback = false) const { return flag_of(json(), "fallback", fallback); }
  const std::string& lang() const { return text_of(json(), "lang"); }
  bool has_lang() const { return !member(json(), "lang").is_null(); }
  Unchecked labels() const { return {"labels", member(json(), "labels")}; }
  bool has_labels() const { return !member(json(), "labels").is_null(); }
  Unchecked phrases() const { return {"phrases", member(json(), "phrases")}; }
  bool has_phrases() const { return !member(json(), "phrases").is_null(); }
  ModelSettings model() const { return ModelSettings(member(json(), "model")); }
  Unchecked max_steps() const { return {"maxSteps", member(json(), "maxSteps")}; }
  bool has_max_steps() const { return !member(json(), "maxSteps").is_null(); }
};

}  // namespace pipit::given

namespace pipit::effects {

struct Tools {
  static constexpr std::string_view kName = "tools";
  using Gives = given::ListOf<given::ToolDescription>;
  Json encode() && {
    Object object;
    return object;
  }
};

struct Records {
  static constexpr std::string_view kName = "records";
  using Gives = given::RecordList;
  Text tool;
  Text parameter;
  Any held;
  Json encode() && {
    Object object;
    put(object, "tool", tool);
    put(object, "parameter", parameter);
    put(object, "held", held);
    return object;
  }
};

struct Recall {
  static constexpr std::string_view kName = "recall";
  using Gives = given::Remembered;
  Text prompt;
  Texts tool_names;
  Number threshold;
  std::optional<Texts> read;
  Json encode() && {
    Object object;
    put(object, "prompt", prompt);
    put(object, "toolNames", tool_names);
    put(object, "threshold", threshold);
    put(object, "read", read);
    return object;
  }
};

struct Weights {
  static constexpr std::string_view kName = "weights";
  using Gives = given::Any;
  Text forest;
  Json encode() && {
    Object object;
    put(object, "forest", forest);
    return object;
  }
};

struct Pause {
  static constexpr std::string_view kName = "pause";
  using Gives = given::Any;
  Json encode() && {
    Object object;
    return object;
  }
};

struct Compare {
  static constexpr std::string_view kName = "compare";
  using Gives = given::Any;
  Texts texts;
  Texts others;
  Json encode() && {
    Object object;
    put(object, "texts", texts);
    put(object, "others", others);
    return object;
  }
};

struct Read {
  static constexpr std::string_view kName = "read";
  using Gives = given::ReadOutcome;
  Texts texts;
  Json encode() && {
    Object object;
    put(object, "texts", texts);
    return object;
  }
};

struct Validate {
  static constexpr std::string_view kName = "validate";
  using Gives = given::ValidateOutcome;
  Text tool;
  Any args;
  Json encode() && {
    Object object;
    put(object, "tool", tool);
    put(object, "args", args);
    return object;
  }
};

struct CallRequest {
  Text tool;
  Any args;
  Text tool_call_id;
  Text description;
  Text lang;
  Json encode() && {
    Object object;
    put(object, "tool", tool);
    put(object, "args", args);
    put(object, "toolCallId", tool_call_id);
    put(object, "description", description);
    put(object, "lang", lang);
    return object;
  }
};

struct Approve : CallRequest {
  static constexpr std::string_view kName = "approve";
  using Gives = given::ApproveOutcome;
};

struct Call : CallRequest {
  static constexpr std::string_view kName = "call";
  using Gives = given::CallOutcome;
};

struct Learn {
  static constexpr std::string_view kName = "learn";
  using Gives = given::Any;
  Text prompt;
  Text tool;
  Any args;
  Json encode() && {
    Object object;
    put(object, "prompt", prompt);
    put(object, "tool", tool);
    put(object, "args", args);
    return object;
  }
};

}  // namespace pipit::effects

namespace pipit::programs {

inline constexpr std::string_view kAction = "action";
inline constexpr std::string_view kOneStep = "one-step";
inline constexpr std::string_view kLateReply = "late-reply";
inline constexpr std::string_view kContextExamples = "context-examples";
inline constexpr std::string_view kWarmReader = "warm-reader";
inline constexpr std::string_view kWarmModel = "warm-model";
inline constexpr std::string_view kTeach = "teach";

}  // namespace pipit::programs
