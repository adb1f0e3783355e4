#include <map>

#include "base/machine.h"
#include "base/text.h"
#include "coding/bytes.h"
#include "coding/code_index.h"
#include "coding/journal.h"
#include "coding/rollback.h"
#include "target.h"

namespace pipit {
namespace {

using namespace coding;
using Files = std::map<std::string, std::string>;

/// A project and its storage, in memory.
struct Workspace {
  Files files = {{"a.py", "new"}, {"made/b.py", "made"}, {"notes.txt", "the user's"}, {".env", "KEY=1"}};
  Files storage = {{"1-0.before", "old"}, {"1-0.after", "new"}};

  static Json bytes_at(const Files& from, const std::string& key) {
    return from.contains(key) ? Json(to_byte_string(from.at(key))) : Json();
  }

  static Json repeated(size_t count, const Json& item) { return Json::array_t(count, item); }

  Json perform(const std::string& type, const Json& input) {
    const std::string& path = text_of(input, "path");
    if (type == "load") return bytes_at(storage, text_of(input, "key"));
    if (type == "read-file") return bytes_at(files, path);
    if (type == "diff") return "";
    if (type == "files") return "a.py";
    if (type == "stats") return repeated(member(input, "paths").size(), Object().set("version", "1"));
    if (type == "embed") return repeated(member(input, "texts").size(), repeated(3, 1));
    if (type == "locate" && is_absolute_path(path)) return {};
    if (type == "locate") return Object().set("path", path).set("kind", files.contains(path) ? "file" : "");
    if (type == "store") storage[text_of(input, "key")] = from_byte_string(text_of(input, "bytes"));
    if (type == "discard") storage.erase(text_of(input, "key"));
    if (type == "write") files[path] = from_byte_string(text_of(input, "bytes"));
    if (type == "remove") files.erase(path);
    return {};
  }

  void run(Program program) {
    Machine machine;
    Json effect = machine.start(program, Object().set("project", "p").set("embedder", "e"));
    while (text_of(effect, "type") != "done" && text_of(effect, "type") != "failed") {
      effect = machine.resume({perform(text_of(effect, "type"), member(effect, "input"))});
    }
    const std::string& code = text_of(member(effect, "input"), "code");
    require(code.empty() || code.starts_with("store-"), "a failure blames the store");
  }
};

}  // namespace

/// The input is the journal of a project's runs, and each part of its index. `<old>`, `<new>` and `<made>` in it stand
/// for the fingerprints of those texts, which a fuzzer could not guess.
void fuzz(std::string_view input) {
  std::string document(input);
  for (const char* text : {"old", "new", "made"}) {
    document = replace_all(document, concat({"<", text, ">"}), fingerprint(text));
  }
  Workspace workspace;
  workspace.storage["journal"] = workspace.storage["index"] = document;
  for (int shard = 0; shard < 32; ++shard) workspace.storage["index-" + std::to_string(shard)] = document;
  for (const Program program : {list_runs, diff_run, index_state, build_index, roll_back, roll_back}) {
    workspace.run(program);
  }
  require(workspace.files["notes.txt"] == "the user's" && workspace.files[".env"] == "KEY=1",
          "rollback keeps what no run wrote");
  for (const auto& [path, text] : workspace.files) {
    require(normal_path(path) == path && !is_in_git_folder(path), "rollback writes only in the project");
  }
}

}  // namespace pipit
