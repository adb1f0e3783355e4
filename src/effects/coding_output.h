// Generated from bindings/effects/coding.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"
#include "effects/model_output.h"

namespace pipit::results {

struct RunStatus {
  effects::Text mode;
  effects::Number steps;
  effects::Text verification;
  effects::Number already_failing;
  effects::Text line;
  Json encode() && {
    Object object;
    effects::put(object, "mode", mode);
    effects::put(object, "steps", steps);
    effects::put(object, "verification", verification);
    effects::put(object, "alreadyFailing", already_failing);
    effects::put(object, "line", line);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct CodingFacts {
  effects::Text id;
  effects::Texts changed_files;
  effects::Texts changed_by_commands;
  effects::Text verification;
  effects::Texts already_failing;
  effects::Texts unfinished;
  results::RunStatus status;
  Json encode() && {
    Object object;
    effects::put(object, "id", id);
    effects::put(object, "changedFiles", changed_files);
    effects::put(object, "changedByCommands", changed_by_commands);
    effects::put(object, "verification", verification);
    effects::put(object, "alreadyFailing", already_failing);
    effects::put(object, "unfinished", unfinished);
    effects::put(object, "status", status);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct CodingOutcome : results::LoopResult, results::CodingFacts {
  Json encode() && {
    Json whole = Object();
    whole.update(std::move(*this).results::LoopResult::encode());
    whole.update(std::move(*this).results::CodingFacts::encode());
    return whole;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct SavedCopy {
  effects::Text path;
  effects::Text holds;
  effects::Text key;
  std::optional<effects::Text> file;
  Json encode() && {
    Object object;
    effects::put(object, "path", path);
    effects::put(object, "holds", holds);
    effects::put(object, "key", key);
    effects::put(object, "file", file);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct RollbackResult {
  std::optional<effects::Text> task;
  effects::Text text;
  effects::Texts restored;
  effects::Texts removed;
  effects::Texts conflicts;
  effects::ListOf<results::SavedCopy> copies;
  Json encode() && {
    Object object;
    effects::put_or_null(object, "task", task);
    effects::put(object, "text", text);
    effects::put(object, "restored", restored);
    effects::put(object, "removed", removed);
    effects::put(object, "conflicts", conflicts);
    effects::put(object, "copies", copies);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct JournalledRun {
  effects::Text id;
  effects::Text task;
  effects::Texts files;
  Json encode() && {
    Object object;
    effects::put(object, "id", id);
    effects::put(object, "task", task);
    effects::put(object, "files", files);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct FileDiff {
  effects::Text path;
  effects::Flag created;
  std::optional<effects::Flag> deleted;
  effects::Text diff;
  Json encode() && {
    Object object;
    effects::put(object, "path", path);
    effects::put(object, "created", created);
    effects::put(object, "deleted", deleted);
    effects::put(object, "diff", diff);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct IndexResult {
  effects::Number files;
  effects::Number chunks;
  effects::Number embedded;
  Json encode() && {
    Object object;
    effects::put(object, "files", files);
    effects::put(object, "chunks", chunks);
    effects::put(object, "embedded", embedded);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::results

namespace pipit::events {

struct FileChange {
  std::optional<effects::Text> tool;
  std::optional<effects::Flag> changes_tests;
  std::optional<effects::Flag> undone;
  effects::Text path;
  effects::Flag created;
  std::optional<effects::Flag> deleted;
  effects::Text diff;
  Json encode() && {
    Object object;
    object.set("type", "file-change");
    effects::put(object, "tool", tool);
    effects::put(object, "changesTests", changes_tests);
    effects::put(object, "undone", undone);
    effects::put(object, "path", path);
    effects::put(object, "created", created);
    effects::put(object, "deleted", deleted);
    effects::put(object, "diff", diff);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct TestsStart {
  effects::Text purpose;
  effects::Text command;
  Json encode() && {
    Object object;
    object.set("type", "tests-start");
    effects::put(object, "purpose", purpose);
    effects::put(object, "command", command);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct TestsEnd {
  effects::Text purpose;
  effects::Text command;
  effects::Flag passed;
  effects::Texts failing;
  Json encode() && {
    Object object;
    object.set("type", "tests-end");
    effects::put(object, "purpose", purpose);
    effects::put(object, "command", command);
    effects::put(object, "passed", passed);
    effects::put(object, "failing", failing);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Try {
  effects::Text path;
  effects::Text strategy;
  effects::Number number;
  effects::Flag passed;
  Json encode() && {
    Object object;
    object.set("type", "try");
    effects::put(object, "path", path);
    effects::put(object, "strategy", strategy);
    effects::put(object, "number", number);
    effects::put(object, "passed", passed);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct CodeDelta {
  effects::Text path;
  effects::Text text;
  Json encode() && {
    Object object;
    object.set("type", "code-delta");
    effects::put(object, "path", path);
    effects::put(object, "text", text);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct Notice {
  effects::Text message;
  Json encode() && {
    Object object;
    object.set("type", "notice");
    effects::put(object, "message", message);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

struct IndexProgress {
  effects::Number done;
  effects::Number total;
  Json encode() && {
    Object object;
    effects::put(object, "done", done);
    effects::put(object, "total", total);
    return object;
  }
  operator Json() && { return std::move(*this).encode(); }
};

}  // namespace pipit::events
