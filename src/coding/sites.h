#pragma once

#include <functional>

#include "coding/addition.h"
#include "coding/task_parts.h"

namespace pipit::coding {

/// One place that a change has to reach. A small model is right far more often about one function than about a file.
struct Site {
  enum class Kind : uint8_t { file, addition, function };

  Kind kind = Kind::file;
  std::string path;
  /// Empty for a file.
  std::string owner;
  std::string name;
  /// The task names it. Otherwise it only shares words with the task, or calls what has changed, and may be left.
  bool is_named = true;
  /// The clauses that ask for something here.
  std::vector<Clause> own;
  /// What the model is told: those, or the whole task when they lean on the rest.
  TaskPart part;

  /// For a site of that kind.
  Addition addition;

  /// Its function in the file as that is now, or null.
  const Part* in(const SourceFile& file) const;
  /// The same, but null unless that function is there to be changed.
  const Part* to_change_in(const SourceFile& file) const { return kind == Kind::function ? in(file) : nullptr; }
  /// Has the model told only these clauses.
  void narrow_to(std::vector<Clause> clauses);
};

using MayChange = std::function<bool(std::string_view path)>;

/// The sites of a change outside the tests, with what is new before what may use it.
std::vector<Site> sites_of(const TaskPart& part, const Focus& focus, const MayChange& may_change);

/// The functions outside the tests that call a site's.
std::vector<Site> callers_of(const Site& site, const TaskPart& part, const Focus& focus, const MayChange& may_change);

}  // namespace pipit::coding
