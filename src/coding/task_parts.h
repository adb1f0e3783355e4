#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pipit::coding {

enum class Act { order, question, prohibition, remark, courtesy };

/// `mending` is "fix it", `inquiry` is "find the bug" or "run the tests", and `outside` is what no change to a file
/// does, such as a deployment. `changes` are those that git shows. `callers` is "update the code that uses it".
enum class Topic {
  code,
  new_code,
  callers,
  mending,
  failing_tests,
  new_tests,
  inquiry,
  outside,
  commit,
  plan,
  changes,
  web
};

/// One of `clauses_of(task)`, as it was read. The defaults are for one that nobody has read.
struct Clause {
  std::string text;
  Act act = Act::order;
  Topic topic = Topic::code;
  /// A sentence or another request begins with it.
  bool begins = true;
  bool adds = false;
  bool removes = false;
  /// It has a word such as "it".
  bool points_back = false;

  /// Whether something has to be done for it, beyond an answer.
  bool is_owed() const { return act == Act::order && topic != Topic::inquiry; }
  bool is_about_callers() const;
  /// Whether it was added to what came before as an order of its own could be.
  bool stands_alone() const;
};

std::string text_of_clauses(std::span<const Clause> clauses);

/// Each clause with those after it that only qualify it, as ", for weeks" does.
std::vector<std::vector<Clause>> with_qualifiers(std::span<const Clause> clauses);

/// One thing that a task asks for, in its own words. Parts say what to try: what was done is a matter of `Evidence`.
struct TaskPart {
  /// `talk` asks for words alone. `file` deletes or moves one.
  enum class Kind { talk, change, fix_tests, rename, commit, file, outside };

  Kind kind = Kind::talk;
  /// The order itself, and then with what the task says around it.
  std::string order;
  std::string text;
  std::vector<Clause> clauses;

  /// Whether a clause that is no prohibition has this topic.
  bool is_about(Topic topic) const;
  bool has_order() const;
  bool wants_tests() const { return is_about(Topic::new_tests); }
  bool adds() const;
  bool removes() const;
  bool points_back() const;
};

/// A task's clauses before anyone has read them: each is an order, but for those of a sentence with a question mark.
std::vector<Clause> unread_clauses(std::string_view task);

/// The whole of a task, in parts. Never empty.
std::vector<TaskPart> parts_of_task(const std::vector<Clause>& clauses);

/// Whether the runtime does this by itself, from its exact words.
bool is_command(TaskPart::Kind kind);

/// Adds the parts of a request that a plan was made for. One that orders nothing new amends an earlier part.
void add_plan_request(std::vector<TaskPart>& parts, std::vector<TaskPart> request);

}  // namespace pipit::coding
