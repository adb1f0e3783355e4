#include "coding/toolbox.h"

#include "base/text.h"
#include "coding/git_tools.h"
#include "coding/web_search.h"
#include "effects/coding_output.h"

namespace pipit::coding {
namespace {

enum class Needs { nothing, index, write, tests, commands, web, git, git_and_write };

struct Definition {
  std::string_view name;
  Needs needs;
  /// In order. A final "?" marks one that may be left out, and one with "_line" is a number.
  std::string_view parameters;
  std::string_view description;
};

constexpr Definition kDefinitions[] = {
    {"list_files", Needs::nothing, "path?",
     "List the project's files, or those of a folder or a glob such as **/*.py."},
    {"read_file", Needs::nothing, "path start_line? end_line?", "Read a file, or some of its lines."},
    {"grep", Needs::nothing, "pattern path?", "Find the lines that match a regular expression."},
    {"search_code", Needs::index, "query", "Find code by what it does, when you do not know its name."},
    {"write_file", Needs::write, "path content", "Create a file, or replace all of one that you have read."},
    {"edit_file", Needs::write, "path old new", "Replace old, which must be in the file exactly once, with new."},
    {"move_file", Needs::write, "path to", "Move or rename a file. What refers to it is left as it is."},
    {"delete_file", Needs::write, "path", "Delete a file."},
    {"run_command", Needs::commands, "command",
     "Run one program in the project's folder. There is no shell, and so no pipes."},
    {"run_tests", Needs::tests, "args?", "Run the tests: all of them, or the test files named in args."},
    {"web_search", Needs::web, "query", "Search the web."},
    {"git_status", Needs::git, "", "List the files changed since the last commit."},
    {"git_diff", Needs::git, "", "Show the changes since the last commit."},
    {"git_commit", Needs::git_and_write, "message", "Commit the files that you changed, if the task asks for that."},
    {"finish", Needs::nothing, "answer", "End the work, with your answer for the user."},
};

Json schema_of(std::string_view parameters) {
  Object properties;
  std::vector<std::string> required;
  for (const std::string_view name : names_in(parameters)) {
    properties.set(name, Object().set("type", name.ends_with("_line") ? "integer" : "string"));
    if (!parameters.contains(concat({name, "?"}))) required.emplace_back(name);
  }
  return Object().set("type", "object").set("properties", properties).set("required", required);
}

}  // namespace

CodingTools::CodingTools(Host& host, given::CodingInput options, size_t page_bytes)
    : project(host, options),
      reader(project, page_bytes),
      recorder(project, options),
      tester(project, recorder, options),
      writer(project, reader, recorder, tester, options),
      commands(project, recorder, writer, tester.timeout(), options),
      notes(project, options),
      options_(options),
      page_bytes_(page_bytes) {}

Task<> CodingTools::open() {
  const Json state = co_await index_state(project.host, options_.json());
  const std::string& index = state.get_ref<const std::string&>();
  if (index.starts_with("other-")) {
    const std::string message = concat({"The index was made for another ", index.substr(index.find('-') + 1),
                                        ", so search_code is off. Index the project again."});
    project.host.emit(events::Notice{.message = message});
  }
  const bool write = options_.write() && !options_.plan();
  const bool git = options_.git();
  // In the order of `Needs`.
  const bool met[] = {
      true, index == "ready", write, tester.is_allowed(), write && commands.is_possible(), options_.web_search(),
      git,  git && write};
  Json definitions = Json::array();
  for (const Definition& tool : kDefinitions) {
    if (!met[static_cast<size_t>(tool.needs)]) continue;
    Object definition;
    definition.set("name", tool.name)
        .set("description",
             concat({tool.description, tool.needs == Needs::commands ? commands.describe_allowed() : ""}));
    definitions.push_back(definition.set("parameters", schema_of(tool.parameters)).take());
  }
  offered_ = read_tools(definitions);
  co_await project.host.perform(effects::DeclareTools{std::move(definitions)});
  co_return {};
}

Task<ToolResult> CodingTools::run(const ToolCall& call) {
  if (!offers(call.tool)) co_return Failure{call.tool + " is not allowed in this run."};
  ToolResult result = co_await start(call);
  has_committed = has_committed || (call.tool == "git_commit" && result.changed);
  co_return result;
}

Task<ToolResult> CodingTools::start(const ToolCall& call) {
  const std::string& tool = call.tool;
  const auto text = [&](std::string_view name) -> const std::string& { return text_of(call.args, name); };
  if (tool == "list_files") return reader.list_files(text("path"));
  if (tool == "read_file") {
    return reader.read_file(text("path"), int_of(call.args, "start_line"), int_of(call.args, "end_line"));
  }
  if (tool == "grep") return reader.grep(text("pattern"), text("path"));
  if (tool == "search_code") return search_code(text("query"));
  if (tool == "write_file") return writer.write_file(text("path"), text("content"));
  if (tool == "edit_file") return writer.edit_file(text("path"), {text("old"), text("new")});
  if (tool == "move_file") return writer.move_file(text("path"), text("to"));
  if (tool == "delete_file") return writer.delete_file(text("path"));
  if (tool == "run_command") return commands.run(text("command"));
  if (tool == "run_tests") return tester.run_tool(text("args"));
  if (tool == "web_search") return web_search(project.host, text("query"));
  if (tool == "git_commit") return git_commit(project, recorder.journal, text("message"));
  return tool == "git_diff" ? git_diff(project, page_bytes_) : git_status(project);
}

Task<ToolResult> CodingTools::search_code(std::string query) {
  Result<std::vector<Passage>> found = co_await search_index(project, options_, std::move(query));
  if (!found) co_return found.failure();
  hits = std::move(*found);
  co_return describe(hits);
}

}  // namespace pipit::coding
