#include "coding/agent/leftovers.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/definitions.h"
#include "coding/syntax/importers.h"
#include "coding/syntax/sources.h"

namespace pipit::coding {
namespace {

/// The names of the definitions and classes that a file has lost.
Names lost_from(const SourceFile& old, const SourceFile& now) {
  Names lost;
  for (const Part& part : old.parts) {
    const auto is_same = [&](const Part& other) { return other.name == part.name && other.owner == part.owner; };
    if (std::ranges::any_of(now.parts, is_same)) continue;
    const auto is_of_owner = [&](const Part& other) { return other.owner == part.owner || other.name == part.owner; };
    lost.insert(part.owner.empty() || std::ranges::any_of(now.parts, is_of_owner) ? part.name : part.owner);
  }
  return lost;
}

}  // namespace

Task<Result<Leftovers>> leftovers_of_removal(Steering& steering, const Focus& before, const Names& written) {
  Project& project = steering.tools.project;
  Leftovers leftovers;
  Trees trees;
  Names lost;
  for (const std::string& path : written) {
    const SourceFile* old = before.find(path);
    const Result<File> file = co_await project.read(path);
    if (old == nullptr || !old->tree || !file) continue;
    if (language_of(path) == Language::python || language_of(path) == Language::javascript) trees.push_back(old->tree);
    for (const std::string& name : lost_from(*old, co_await read_source(project.host, path, plain_text(file->bytes)))) {
      if (name.empty() || !has_name(steering.task, name)) continue;
      lost.insert(name);
      // Settings name an entry point as `module:function`.
      leftovers.users.merge(co_await files_with(project, concat({stem_of(path), ":", name})));
    }
    // Its importers call a default export what they like.
    if (old->text.contains("export default") && !file->bytes.contains("export default")) {
      Result<Names> importers = co_await importers_of(project, path);
      if (!importers) co_return importers.failure();
      leftovers.users.merge(*importers);
    }
  }
  for (const std::string& name : lost) {
    Result<Names> users = co_await users_of_removed(project, name, trees);
    if (!users) co_return users.failure();
    leftovers.users.merge(*users);
    leftovers.holders.merge(co_await files_with(project, name));
  }
  co_return leftovers;
}

}  // namespace pipit::coding
