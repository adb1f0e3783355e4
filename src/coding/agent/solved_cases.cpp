#include "coding/agent/solved_cases.h"

#include <algorithm>

#include "base/text.h"
#include "coding/clauses.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

using enum Act;
using enum Topic;

/// Each text is several, with "|" between them.
constexpr SolvedCase kCases[] = {
    {order, code,
     "Change the limit to 20|X should return an empty list when there are no items|Make X ignore spaces at the end|"
     "Raise an error in X if the value is negative|Check that the input is valid in X|Use X in the file|"
     "Remove X from the file|Sort the results by date|Move X to the file and update the imports|"
     "Add a parameter to X, with a default|Describe X in the file|Add a docstring to X|Can you make X faster?|"
     "Make it return 0|Could you fix X?"},
    {order, new_code,
     "Add a function X that returns the sum|I need a method X that counts the items|Create the file with a class X|"
     "Write a script that prints a report|Add X|Give X a method that returns its size"},
    {order, callers,
     "Update the code that uses it|Update its callers|Fix the imports|Change all references to match|"
     "The old name should be gone"},
    {order, mending, "Fix X|Fix the bug in the file|Fix it|Fix the code|Correct it"},
    {order, failing_tests,
     "Fix the failing test|Make the tests pass|Repair the test that fails|Get the test suite green again"},
    {order, new_tests,
     "Add a test for X|Write unit tests for the file|Cover it with a test|Update the tests to match|The test is wrong"},
    {order, inquiry, "Run the tests|Find the bug"},
    {order, outside,
     "Deploy the app|Can you deploy the app?|Publish a new version of the package|Install the dependencies|"
     "Email the report to the team|Push the branch and open a pull request|Restart the server|"
     "Run the migration script"},
    {order, commit, "Commit the changes with a message|Commit it"},
    {order, plan, "Make the plan shorter|Drop step 2"},
    {question, code,
     "What does X do?|Where is the port read?|How do I add an item?|Explain how it works|"
     "In which file is X?|When is X called?|Is X used anywhere?|Summarise the project|Could you explain X?|Tell me "
     "about X|Show me the "
     "entry point|List the functions that call "
     "X|How do I build and deploy the app?"},
    {question, failing_tests, "Why does the test fail?|Do the tests pass?|Which tests use the file?"},
    {question, changes, "What has changed since the last commit?|Show the git diff"},
    {question, web, "Search the web for this error|Look it up online"},
    {prohibition, code, "Do not touch the file|Leave X as it is|Keep the tests unchanged|Don't change X"},
    {remark, code, "X crashes on an empty list|The result is wrong|Commit handling is slow"},
    {remark, failing_tests, "Some tests are failing"},
    {courtesy, code, "Hello|Thanks"},
};

}  // namespace

std::vector<SolvedCase> solved_cases() {
  std::vector<SolvedCase> cases;
  for (const SolvedCase& group : kCases) {
    for (const std::string_view text : split(group.text, '|')) cases.push_back({group.act, group.topic, text});
  }
  return cases;
}

std::optional<Act> act_by_opening(std::string_view clause) {
  const std::string text = to_lower(unlinked(clause));
  const std::vector<std::string_view> words = names_in(text);
  std::optional<Act> act;
  // "In which" opens a question, and "in" opens anything.
  size_t most_shared = text.starts_with("in ") ? 2 : 1;
  bool is_agreed = true;
  for (const SolvedCase& solved : solved_cases()) {
    const std::string own = to_lower(solved.text);
    const size_t shared = std::ranges::mismatch(words, names_in(own)).in1 - words.begin();
    if (shared < most_shared) continue;
    is_agreed = shared > most_shared || (is_agreed && act.value_or(solved.act) == solved.act);
    most_shared = shared;
    act = solved.act;
  }
  return is_agreed ? act : std::nullopt;
}

}  // namespace pipit::coding
