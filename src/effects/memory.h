// Generated from bindings/effects/memory.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"
#include "base/view.h"
#include "effects/values.h"

namespace pipit::given {

struct MemoryReadOutcome : View<MemoryReadOutcome> {
  using View::View;
  const std::string& bytes() const { return text_of(json(), "bytes"); }
};

struct MemoryNextPieceOutcome : View<MemoryNextPieceOutcome> {
  using View::View;
  const std::string& bytes() const { return text_of(json(), "bytes"); }
};

struct MemoryBeginSaveOutcome : View<MemoryBeginSaveOutcome> {
  using View::View;
  double generation(double fallback = 0) const { return number_of(json(), "generation", fallback); }
};

struct MemoryWriteOutcome : View<MemoryWriteOutcome> {
  using View::View;
  bool is_saved(bool fallback = false) const { return flag_of(json(), "isSaved", fallback); }
};

struct MemoryVectorsOutcome : View<MemoryVectorsOutcome> {
  using View::View;
  const std::string& bytes() const { return text_of(json(), "bytes"); }
};

struct MemoryTokensOutcome : View<MemoryTokensOutcome> {
  using View::View;
  const Json& spans() const { return member(json(), "spans"); }
  const std::string& bytes() const { return text_of(json(), "bytes"); }
};

struct MemoryStudyOutcome : View<MemoryStudyOutcome> {
  using View::View;
  const std::string& bytes() const { return text_of(json(), "bytes"); }
};

struct AddInput : View<AddInput> {
  using View::View;
  const Json& examples() const { return member(json(), "examples"); }
  bool has_examples() const { return !member(json(), "examples").is_null(); }
  bool alone(bool fallback = false) const { return flag_of(json(), "alone", fallback); }
  bool has_alone() const { return !member(json(), "alone").is_null(); }
  const Json& action() const { return member(json(), "action"); }
  bool has_action() const { return !member(json(), "action").is_null(); }
  const std::string& bytes() const { return text_of(json(), "bytes"); }
  bool has_bytes() const { return !member(json(), "bytes").is_null(); }
};

struct MemoryOpenInput : View<MemoryOpenInput> {
  using View::View;
  const std::string& embedder() const { return text_of(json(), "embedder"); }
  const std::string& place() const { return text_of(json(), "place"); }
  const std::string& bytes() const { return text_of(json(), "bytes"); }
  bool has_bytes() const { return !member(json(), "bytes").is_null(); }
};

struct MemoryRemoveInput : View<MemoryRemoveInput> {
  using View::View;
  std::vector<std::string> prompts() const { return texts_of(json(), "prompts"); }
};

struct MemoryRecallInput : View<MemoryRecallInput> {
  using View::View;
  const std::string& prompt() const { return text_of(json(), "prompt"); }
  double threshold(double fallback = 0) const { return number_of(json(), "threshold", fallback); }
  std::vector<std::string> read() const { return texts_of(json(), "read"); }
  double tools_id(double fallback = 0) const { return number_of(json(), "toolsId", fallback); }
};

struct MemorySkillInput : View<MemorySkillInput> {
  using View::View;
  const Json& lessons() const { return member(json(), "lessons"); }
};

struct MemoryExamplesInput : View<MemoryExamplesInput> {
  using View::View;
  const std::string& bytes() const { return text_of(json(), "bytes"); }
};

}  // namespace pipit::given

namespace pipit::effects {

struct MemoryTakeTurn {
  static constexpr std::string_view kName = "memory.take-turn";
  using Gives = given::Any;
  Json encode() && {
    Object object;
    return object;
  }
};

struct MemoryLeaveTurn {
  static constexpr std::string_view kName = "memory.leave-turn";
  using Gives = given::Any;
  Json encode() && {
    Object object;
    return object;
  }
};

struct MemoryLock {
  static constexpr std::string_view kName = "memory.lock";
  using Gives = given::Any;
  Json encode() && {
    Object object;
    return object;
  }
};

struct MemoryUnlock {
  static constexpr std::string_view kName = "memory.unlock";
  using Gives = given::Any;
  Json encode() && {
    Object object;
    return object;
  }
};

struct MemoryBackOff {
  static constexpr std::string_view kName = "memory.back-off";
  using Gives = given::Any;
  Number most_ms;
  Json encode() && {
    Object object;
    put(object, "mostMs", most_ms);
    return object;
  }
};

struct MemoryRead {
  static constexpr std::string_view kName = "memory.read";
  using Gives = given::MemoryReadOutcome;
  Number start;
  Number end;
  Json encode() && {
    Object object;
    put(object, "start", start);
    put(object, "end", end);
    return object;
  }
};

struct MemoryNextPiece {
  static constexpr std::string_view kName = "memory.next-piece";
  using Gives = given::MemoryNextPieceOutcome;
  Json encode() && {
    Object object;
    return object;
  }
};

struct MemoryBeginSave {
  static constexpr std::string_view kName = "memory.begin-save";
  using Gives = given::MemoryBeginSaveOutcome;
  Json encode() && {
    Object object;
    return object;
  }
};

struct MemoryFrame {
  static constexpr std::string_view kName = "memory.frame";
  using Gives = given::Any;
  Bytes bytes;
  Json encode() && {
    Object object;
    put(object, "bytes", bytes);
    return object;
  }
};

struct MemoryWrite {
  static constexpr std::string_view kName = "memory.write";
  using Gives = given::MemoryWriteOutcome;
  Number start;
  Flag rewrites;
  Bytes bytes;
  Json encode() && {
    Object object;
    put(object, "start", start);
    put(object, "rewrites", rewrites);
    put(object, "bytes", bytes);
    return object;
  }
};

struct MemoryEmbed {
  static constexpr std::string_view kName = "memory.embed";
  using Gives = given::Any;
  Texts texts;
  Flag with_tokens;
  Flag lasting;
  Json encode() && {
    Object object;
    put(object, "texts", texts);
    put(object, "withTokens", with_tokens);
    put(object, "lasting", lasting);
    return object;
  }
};

struct MemoryVectors {
  static constexpr std::string_view kName = "memory.vectors";
  using Gives = given::MemoryVectorsOutcome;
  Texts texts;
  Json encode() && {
    Object object;
    put(object, "texts", texts);
    return object;
  }
};

struct MemoryTokens {
  static constexpr std::string_view kName = "memory.tokens";
  using Gives = given::MemoryTokensOutcome;
  Text text;
  Json encode() && {
    Object object;
    put(object, "text", text);
    return object;
  }
};

struct MemoryClock {
  static constexpr std::string_view kName = "memory.clock";
  using Gives = given::Clock;
  std::optional<Text> now;
  std::optional<Text> time_zone;
  Json encode() && {
    Object object;
    put(object, "now", now);
    put(object, "timeZone", time_zone);
    return object;
  }
};

struct MemoryStudy {
  static constexpr std::string_view kName = "memory.study";
  using Gives = given::MemoryStudyOutcome;
  Any lessons;
  Json encode() && {
    Object object;
    put(object, "lessons", lessons);
    return object;
  }
};

struct MemoryTools {
  static constexpr std::string_view kName = "memory.tools";
  using Gives = given::Any;
  Json encode() && {
    Object object;
    return object;
  }
};

}  // namespace pipit::effects

namespace pipit::programs {

inline constexpr std::string_view kMemoryOpen = "memory.open";
inline constexpr std::string_view kMemoryAdd = "memory.add";
inline constexpr std::string_view kMemoryRemove = "memory.remove";
inline constexpr std::string_view kMemoryClear = "memory.clear";
inline constexpr std::string_view kMemoryList = "memory.list";
inline constexpr std::string_view kMemorySnapshot = "memory.snapshot";
inline constexpr std::string_view kMemoryRecall = "memory.recall";
inline constexpr std::string_view kMemorySkill = "memory.skill";
inline constexpr std::string_view kMemoryExamples = "memory.examples";

}  // namespace pipit::programs
