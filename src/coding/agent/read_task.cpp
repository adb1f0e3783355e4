#include "coding/agent/read_task.h"

#include <algorithm>

#include "base/text.h"
#include "coding/clauses.h"
#include "schema/grammar.h"

namespace pipit::coding {
namespace {

using Clauses = std::vector<std::string_view>;

/// A small model that copies more than this takes long, and loses its place.
constexpr size_t kMaxSplitBytes = 600;
constexpr std::string_view kInstructions = "Split the request into its separate tasks. Keep its words.";
/// "|" stands where a task ends.
constexpr std::string_view kExamples[] = {
    "Where is the port read?",
    "Speed up load|and log each retry",
    "Add a method area() that multiplies width and height",
    "Repair mean.|Commit the change.",
    "parse fails on blank lines. It should skip them.",
    "Change RETRIES to 3|and describe main in NOTES.md",
    "Look for the mistake in sort and mend it",
    "Drop the cache.|Leave cli.py alone.|Why is run slow?",
};
constexpr std::string_view kOpening = R"([")";
constexpr std::string_view kBetween = R"(", ")";
constexpr std::string_view kClosing = R"("])";

/// The clauses word for word, with a choice after each of going on or beginning a new item.
std::string grammar_for(const Clauses& clauses) {
  const std::string between = concat({"(", Grammar::literal(" "), " | ", Grammar::literal(kBetween), ")"});
  std::string root = Grammar::literal(kOpening);
  for (const std::string_view& clause : clauses) {
    root += concat(
        {" ", Grammar::literal(trim(clause)), " ", &clause == &clauses.back() ? Grammar::literal(kClosing) : between});
  }
  return Grammar().text(root);
}

/// None, if the reply is not the task's text: a server may ignore the grammar.
Cuts cuts_in(std::string_view reply, const Clauses& clauses) {
  const auto take = [&](std::string_view text) {
    if (!reply.starts_with(text)) return false;
    reply.remove_prefix(text.size());
    return true;
  };
  Cuts cuts;
  if (!take(kOpening)) return {};
  for (size_t i = 0; i < clauses.size(); ++i) {
    if (i > 0 && !take(" ") && take(kBetween)) cuts.insert(i);
    if (!take(trim(clauses[i]))) return {};
  }
  return cuts;
}

Task<std::vector<TaskPart>> split_request(std::string task, Model* splitter) {
  const Clauses clauses = clauses_of(task);
  std::vector<TaskPart> uncut = parts_of_task(task);
  Cuts everywhere;
  for (size_t i = 1; i < clauses.size(); ++i) everywhere.insert(i);
  const bool has_choice =
      splitter != nullptr && task.size() <= kMaxSplitBytes && parts_of_task(task, everywhere).size() > uncut.size();
  if (!has_choice) co_return uncut;

  Request request{
      .grammar = grammar_for(clauses), .drafts = {task}, .max_tokens = static_cast<int>(2 * kMaxSplitBytes)};
  request.messages.push_back({Message::Role::system, std::string(kInstructions)});
  for (const std::string_view example : kExamples) {
    request.messages.push_back({Message::Role::user, replace_all(example, "|", " ")});
    request.messages.push_back(
        {Message::Role::assistant, concat({kOpening, replace_all(example, "|", kBetween), kClosing})});
  }
  request.messages.push_back({Message::Role::user, task});
  const Generation reply = co_await splitter->generate(std::move(request));
  co_return parts_of_task(task, cuts_in(reply.text, clauses));
}

}  // namespace

Task<std::vector<TaskPart>> read_task(const Json& options, Model* splitter) {
  const std::vector<std::string> requests = texts_of(options, "requests");
  if (requests.empty()) co_return co_await split_request(text_of(options, "task"), splitter);
  std::vector<TaskPart> parts;
  for (const std::string& request : requests) add_plan_request(parts, co_await split_request(request, splitter));
  co_return parts;
}

}  // namespace pipit::coding
