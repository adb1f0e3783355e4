#include "coding/writer.h"

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/test_guard.h"
#include "effects/coding_output.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxWriteBytes = 1U << 20U;

Failure too_large() { return {"That is over the limit of 1 MiB for one write."}; }

ToolResult already_applied(std::string_view path) {
  ToolResult result = concat({"This change is already applied, so ", path, " is as it was. Go on to the next step."});
  result.stalled = true;
  return result;
}

ToolResult changed_on_disk(std::string_view path) {
  ToolResult result = Failure{concat({path, " has changed on disk since you read it. Read it again."})};
  // Reading again is then no repeat.
  result.changed = true;
  return result;
}

std::string edit_key(const Edit& edit, std::string_view bytes) {
  return concat({fingerprint(edit.old_text), " ", fingerprint(edit.new_text), " ", fingerprint(bytes)});
}

}  // namespace

Writer::Writer(Project& project, Reader& reader, Recorder& recorder, Tester& tester, given::CodingInput options)
    : project_(project), reader_(reader), recorder_(recorder), tester_(tester), edits_tests_(options.edit_tests()) {}

Task<Result<Writer::Change>> Writer::open(std::string_view tool, std::string path) {
  const Result<Place> place = co_await project_.locate(path);
  if (!place) co_return place.failure();
  bool installed = is_in_dependencies(place->path);
  // A virtual environment may have any name.
  for (std::string_view folder = folder_of(place->path); !installed && !folder.empty(); folder = folder_of(folder)) {
    const Result<Place> marker = co_await project_.locate(concat({folder, "/pyvenv.cfg"}));
    installed = marker && marker->kind == Place::Kind::file;
  }
  if (installed) co_return Failure{concat({path, " is among installed packages. Change the project's own code."})};
  if (place->is_shared) {
    co_return Failure{
        concat({path, " is a hard link, so a change would reach a file of another name too. It stays as it is."})};
  }
  Result<Contents> before = co_await project_.contents(*place);
  if (!before) co_return before.failure();
  std::string shown = co_await project_.shown(before->value_or(""));
  co_return Change{tool, place->path, std::move(*before), std::move(shown)};
}

Task<Result<Writer::Change>> Writer::open_text(std::string_view tool, std::string path) {
  Result<Change> change = co_await open(tool, path);
  if (change && is_binary(change->shown_before))
    co_return Failure{concat({path, " is binary or UTF-16, so it is not changed."})};
  co_return change;
}

Task<Result<Writer::Change>> Writer::open_whole(std::string_view tool, std::string path) {
  const Result<Place> place = co_await project_.locate(path);
  if (!place) co_return place.failure();
  if (place->kind == Place::Kind::missing) co_return Failure{concat({path, " does not exist."})};
  if (place->kind == Place::Kind::folder) co_return Failure{concat({path, " is a folder. Name one file at a time."})};
  if (normal_path(path) != place->path) {
    co_return Failure{concat(
        {path, " leads to ", place->path, ". A link is left alone: give a file's own path, from the project's top."})};
  }
  // Its diff would show it, and so might its new place.
  if (auto refused = co_await project_.check_shown(place->path)) co_return *refused;
  Result<Change> change = co_await open(tool, path);
  if (change) change->mode = place->mode;
  co_return change;
}

Task<ToolResult> Writer::write_file(std::string path, std::string content, bool is_try) {
  if (content.size() > kMaxWriteBytes) co_return too_large();
  Result<Change> change = co_await open_text("write_file", path);
  if (!change) co_return change.failure();
  if (change->before) {
    if (plain_text(change->shown_before) == plain_text(content)) co_return already_applied(path);
    const Reader::Sight sight = reader_.sight_of(change->path, change->shown_before);
    if (sight == Reader::Sight::outdated) co_return changed_on_disk(path);
    if (sight == Reader::Sight::partial) {
      co_return Failure{concat({path, " exists, and you have not seen all of it. Read it first, or use edit_file."})};
    }
    Result<std::string> after = overwrite(change->shown_before, content);
    if (!after) co_return after.failure();
    content = std::move(*after);
  }
  change->shown_after = std::move(content);
  change->is_try = is_try;
  co_return co_await rewrite(std::move(*change));
}

Task<ToolResult> Writer::edit_file(std::string path, Edit edit, bool is_try) {
  if (edit.new_text.size() > kMaxWriteBytes) co_return too_large();
  Result<Change> change = co_await open_text("edit_file", path);
  if (!change) co_return change.failure();
  if (!change->before) co_return Failure{concat({path, " does not exist. Use write_file to create it."})};
  // An edit whose new text holds the old would match again, and add its lines twice.
  if (latest_edits_[change->path] == edit_key(edit, change->shown_before)) co_return already_applied(path);
  Result<std::string> after = apply_edit(change->shown_before, edit.old_text, edit.new_text);
  if (!after) {
    // The failure may quote lines of the file.
    const bool is_hidden = (co_await project_.check_shown(change->path)).has_value();
    co_return is_hidden ? Failure{concat({path, R"( is ignored by git, and "old" must be in it exactly once.)"})}
                        : after.failure();
  }
  if (*after == change->shown_before) co_return already_applied(path);
  if (!is_try) latest_edits_[change->path] = edit_key(edit, *after);
  change->shown_after = std::move(*after);
  change->is_try = is_try;
  co_return co_await rewrite(std::move(*change));
}

Task<ToolResult> Writer::delete_file(std::string path) {
  const Result<Change> change = co_await open_whole("delete_file", std::move(path));
  if (!change) co_return change.failure();
  co_return co_await apply(std::vector<Change>(1, *change), concat({"Deleted ", change->path, "."}));
}

Task<ToolResult> Writer::move_file(std::string path, std::string to) {
  const Result<Change> source = co_await open_whole("move_file", std::move(path));
  if (!source) co_return source.failure();
  const Result<Place> place = co_await project_.locate(to);
  if (to.ends_with('/') || (place && place->kind == Place::Kind::folder)) to += concat({"/", file_name(source->path)});
  Result<Change> target = co_await open("move_file", to);
  if (!target) co_return target.failure();
  if (target->before) co_return Failure{concat({target->path, " exists. Delete it first, or choose another path."})};
  target->after = source->before;
  target->shown_after = source->shown_before;
  target->mode = source->mode;
  // The new file comes first, so that the bytes are never in no file.
  std::vector<Change> changes(1, *target);
  changes.push_back(*source);
  co_return co_await apply(std::move(changes), concat({"Moved ", source->path, " to ", target->path, "."}));
}

Task<bool> Writer::withdraw(std::string path, Contents earlier, bool is_try) {
  if (!co_await recorder_.withdraw(path, earlier, is_try)) co_return false;
  reader_.lose_sight(path);
  if (is_try) co_return true;
  syntax_.erase(path);
  if (earlier && originals_[path] != plain_text(co_await project_.shown(*earlier)))
    co_await check_syntax(path, earlier, *earlier);
  co_return true;
}

Task<bool> Writer::is_test_change(std::string path, std::string before, std::string after) {
  const auto known = originals_.find(path);
  const std::string original = known == originals_.end() ? plain_text(before) : known->second;
  const std::string text = plain_text(after);
  if (!changes_tests({path, original, text})) co_return false;
  co_return changes_tests({path, original, text, co_await tester_.has_tests()});
}

Task<> Writer::prepare() {
  co_await recorder_.checkpoint();
  co_await tester_.take_baseline();
  co_return {};
}

Task<ToolResult> Writer::rewrite(Change change) {
  change.after = (co_await project_.secrets.values())->unmask(change.before.value_or(""), change.shown_after);
  if (!change.after)
    co_return Failure{
        "[secret] stands for a value that you are not shown. Keep each one in its place, or take it out."};
  if (change.after->size() > kMaxFileBytes)
    co_return Failure{concat({change.path, " would be over the limit of 8 MiB."})};
  const bool was_seen = reader_.sight_of(change.path, change.shown_before) == Reader::Sight::whole;
  ToolResult result = co_await apply(std::vector<Change>(1, change),
                                     concat({change.before ? "Changed " : "Created ", change.path, "."}));
  if (result.failed || change.is_try) co_return result;
  if (was_seen) reader_.know(change.path, co_await project_.shown(*change.after));
  if (const std::string error = co_await check_syntax(change.path, change.before, *change.after); !error.empty()) {
    result.text += concat({" It has a syntax error, at ", error});
  }
  co_return result;
}

Task<ToolResult> Writer::apply(std::vector<Change> changes, std::string done) {
  for (Change& change : changes) {
    if (auto refused = co_await objection(change)) co_return *refused;
  }
  co_await prepare();
  for (size_t made = 0; made < changes.size(); ++made) {
    const std::optional<ToolResult> failure = co_await make(changes[made]);
    for (size_t i = 0; failure && i < made; ++i) co_await withdraw(changes[i].path, changes[i].before);
    if (failure) co_return *failure;
  }
  ToolResult result = std::move(done);
  if (changes.front().is_try) co_return result;
  result.changed = states_.insert(recorder_.state()).second;
  result.stalled = !result.changed;
  if (result.stalled) result.text += " The files are now as they were earlier in this run.";
  co_return result;
}

Task<std::optional<ToolResult>> Writer::objection(Change& change) {
  const std::string& path = change.path;
  const bool alters_tests = co_await is_test_change(path, change.shown_before, change.shown_after);
  if (alters_tests && !may_change_tests()) {
    refused_tests_.insert(path);
    co_return Failure{concat({"The user has not allowed tests or their settings to change, so ", path,
                              " stays as it is. Change the code that is being tested."})};
  }
  const std::string diff = co_await project_.diff(path, change.before, change.after);
  effects::ApprovalRequest request{.type = "write",
                                   .tool = change.tool,
                                   .changes_tests = alters_tests,
                                   .path = path,
                                   .created = !change.before,
                                   .diff = diff};
  if (!change.after) request.deleted = true;
  if (change.is_try) request.is_try = true;
  change.event = events::FileChange{.tool = change.tool,
                                    .changes_tests = alters_tests,
                                    .path = path,
                                    .created = !change.before,
                                    .deleted = request.deleted,
                                    .diff = diff};
  if (!change.is_try && approved_tries_.erase(diff) > 0) co_return std::nullopt;
  if (!co_await project_.approve(std::move(request))) co_return denied("the change to " + path);
  if (change.is_try) approved_tries_.insert(diff);
  co_return std::nullopt;
}

Task<std::optional<ToolResult>> Writer::make(const Change& change) {
  const std::string& path = change.path;
  // Approval and tests take time, during which someone may have saved the file.
  const Result<Change> again = co_await open(change.tool, path);
  if (!again || again->path != path || again->before != change.before) co_return changed_on_disk(path);
  if (auto failure = co_await recorder_.write(path, change.before, change.after, change.mode)) co_return *failure;
  originals_.emplace(path, plain_text(change.shown_before));
  reader_.lose_sight(path);
  if (!change.after) syntax_.erase(path);
  if (change.is_try) co_return std::nullopt;
  project_.host.emit(change.event);
  co_return std::nullopt;
}

Task<std::string> Writer::check_syntax(std::string path, Contents before, std::string after) {
  const bool checked_before = syntax_.erase(path) > 0;
  // A checker quotes the text.
  if (co_await project_.check_shown(path)) co_return "";
  const auto now = co_await project_.host.attempt(effects::Syntax{.path = path, .bytes = to_byte_string(after)});
  if (!now->is_checked()) co_return "";
  const std::string error = (co_await project_.secrets.values())->mask(now->error());
  if (!error.empty() && before && !checked_before) {
    // An error that was there already may be syntax that the checker does not know. It is told, and not held against
    // the run.
    const auto earlier =
        co_await project_.host.attempt(effects::Syntax{.path = path, .bytes = to_byte_string(*before)});
    if (!earlier->error().empty()) co_return error;
  }
  co_return syntax_[path] = error;
}

}  // namespace pipit::coding
