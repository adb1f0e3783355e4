#pragma once

#include <string>

#include "coding/outline.h"
#include "coding/paths.h"
#include "coding/words.h"

namespace pipit::coding {

struct MergeRules {
  std::string_view path;
  std::string_view task;
  /// The task and the failures: what they name is wanted from outside the file.
  std::string_view wanted;
  /// The part of the file that the model saw. Nothing else can be replaced or removed.
  std::string_view shown;
  /// What other files define. A copy of one of those is left out.
  Names foreign;
  /// When the task names definitions, one that has nothing to do with them is not replaced.
  bool keeps_unrelated = false;
  /// The task asks for something to go.
  bool may_remove = false;
  /// The task asks for no definition that it does not name, so such a one is kept only if it is used.
  bool adds_only_named = false;
};

/// The names that an import brings into the file.
Names bound_by(std::string_view import);

/// Fits the code that a small model wrote into a file. Such a model may give the whole file or a part of it, drop what
/// it thinks dull, and add a demonstration. So definitions replace their namesakes, new ones are added, and the rest of
/// the file stays, unless the task asks for its removal.
std::string merge_code(std::string_view original, std::string_view reply, const MergeRules& rules);

}  // namespace pipit::coding
