#include <catch2/catch_test_macros.hpp>

#include "base/text.h"
#include "coding/cues.h"
#include "coding/paths.h"
#include "coding/search_plan.h"
#include "coding/secret_values.h"
#include "coding/task_parts.h"
#include "coding/test_guard.h"
#include "coding/verdict.h"

using namespace pipit;
using namespace pipit::coding;

namespace {

void check_each(bool (*cue)(std::string_view), bool expected, std::initializer_list<const char*> texts) {
  for (const char* text : texts) {
    CAPTURE(text);
    CHECK(cue(text) == expected);
  }
}

std::string failing_in(const std::string& output) { return join(read_test_output({1, output}, "/p").failing(), ", "); }

}  // namespace

TEST_CASE("secrets are known in any letter case, and their templates are not secrets") {
  const auto is_secret = [](std::string_view path) { return Secrets().covers(path); };
  check_each(is_secret, true, {".env",
                               "a/.ENV.local",
                               "a.pem",
                               "a.key",
                               "a.p12",
                               "a.pfx",
                               "id_rsa",
                               "id_ecdsa.pub",
                               "id_ed25519_x",
                               ".envrc",
                               ".dev.vars",
                               ".npmrc",
                               ".pypirc",
                               ".netrc",
                               ".git-credentials",
                               "a.tfstate",
                               ".env.",
                               ".env::$DATA",
                               "prod.env",
                               ".env~",
                               ".env-local",
                               "#.env#",
                               "a.tfstate.backup",
                               "..env.swp"});
  check_each(
      is_secret, false,
      {".env.example", ".env.sample", ".env.template", "id_rsa.dist", "env.py", "keys.py", "a.keys", ".environment"});
}

TEST_CASE("a search's texts are in every match") {
  const std::pair<const char*, const char*> cases[] = {{"total", "total"},
                                                       {R"(def \w+_total\()", "_total("},
                                                       {"colou?r|gr[ae]y", "colo,gr"},
                                                       {"(a|b)cd", "cd"},
                                                       {"ab{0,2}c", "a"},
                                                       {"a|.*", ""},
                                                       {R"(\x41BC)", ""},
                                                       {"[]|a]bc", "bc"},
                                                       {"привет?", "приве"},
                                                       {"(?s)ab", ""},
                                                       {"[[:alpha:]]x", ""},
                                                       {"ab(", "ab"}};
  for (const auto& [pattern, texts] : cases) CHECK(join(plan_search(pattern).texts, ",") == texts);
}

TEST_CASE("failures are named from a whole report, and never from prose") {
  CHECK(failing_in("    ok 1 - a\n    not ok 2 - b\nnot ok 1 - /p/s\nnot ok 2 - c # TODO\n1..2\n") == "s > b");
  CHECK(failing_in("not ok 1 - a\n  ---\n  error: |-\n    not ok 2 - quoted\n  ...\n1..1\n") == "a");
  CHECK(failing_in("not ok 1 - a\n1..2\n") == kUnnamedFailure);
  CHECK(failing_in("FAILED a.py::t - x\n1 failed, 12 passed\n") == kUnnamedFailure);
  CHECK(read_test_output({0, "12 passed", "<?xml version=\"1.0\"?><testsuites>", true}, "").state ==
        TestReport::State::no_tests);
}

TEST_CASE("the values of secret files are masked in each of their forms") {
  SecretValues values;
  values.learn(
      "PORT=8080\nMODE=production\nexport PASS='open sesame' # x\nK=S3CRET\nURL=pg://me:pw12@db/a\n"
      "{\"a\": {\"token\": \"t0k\\\"en\"}}\nmachine m login l password netrcpw\nMIIEvQIBADANBgkqhkiG9w0BAQ==\n",
      true);
  values.learn("name: Ordinary-1\napi_key: abcdefg\n", false);
  for (const char* text : {"open sesame", "S3CRET", "pw12", "t0k\\\"en", "netrcpw", "ADANBgkqh", "abcdefg"}) {
    CHECK(values.mask(concat({"<", text, ">"})) == "<[secret]>");
  }
  CHECK(values.mask("8080 production Ordinary-1 PASS") == "8080 production Ordinary-1 PASS");
}

TEST_CASE("a task is split where a new order begins") {
  // A letter for each part: talk, change, fix_tests, rename, and git's commit.
  const std::pair<const char*, const char*> cases[] = {
      {"Fix the failing test, and set X to 6000", "fc"},
      {"Fix the failing test and add a licence header", "fc"},
      {"Fix add. Commit the result.", "cg"},
      {"Find the bug in add and correct it", "c"},
      {"add() is broken. Fix it and commit", "cg"},
      {"1. Add tax(a)\n2. Remove old_fee\n3. Rename a to b", "ccr"},
      {"Add tax(amount) and use it in total(). It should return 0 for None.", "c"},
      {"Add a method to parse and update records", "c"},
      {"Add and remove items in one_call", "c"},
      {"Set the title to \"Stop. Add more\"", "c"},
      {"Update add but keep the tests unchanged", "c"},
      {"Fix add. Do not rename it. What does double do?", "ct"},
      {"Make the rename button call save before closing", "c"},
      {"Do not rename save to store", "t"},
      {"Don't touch b.py. Rename a to b", "r"},
      {"How do I add, commit and remove items?", "t"},
      {"Explain how to add and remove items", "t"},
      {"Why does it fail? Fix it.", "c"},
      {"The tests are failing, please fix the code", "f"},
      {"Commit handling is broken, fix it", "c"},
      {"Could you fix add, and then commit?", "cg"},
      {"Rename a to b and update all callers", "r"},
      {"Rename a to b and make it return a list", "rc"},
      {"Исправь падающий тест и закоммить", "fg"},
      {"修复失败的测试并提交", "fg"},
      {"", "t"}};
  for (const auto& [task, expected] : cases) {
    std::string kinds;
    for (const TaskPart& part : parts_of_task(task)) kinds += "tcfrg"[static_cast<int>(part.kind)];
    CAPTURE(task);
    CHECK(kinds == expected);
  }
  for (const char* more :
       {" and bump LIMIT to 7", ". LIMIT should be 7.", " and LIMIT to MAX_SIZE", " and polish it"}) {
    CHECK(parts_of_task(concat({"Rename greet to welcome", more})).size() == 2);
  }
  CHECK(parts_of_task("Rename greet to welcome in a.py and b.py").size() == 1);
  CHECK(parts_of_requests({"Add tax_rate()", "Make the plan shorter", "put tax_rate in a class", "also set X to 1"})
            .size() == 2);
}

TEST_CASE("a task is about the failing tests that it names, or all when it names none") {
  const std::vector<std::string> failing = {"test_a.py::test_total_rounds", "test_b.py::test_parse", "slugify trims"};
  const auto meant = [&](std::string_view task) { return join(tests_meant_by(task, failing), ", "); };
  CHECK(meant("Make the tests pass") == join(failing, ", "));
  CHECK(meant("Fix test_parse") == failing[1]);
  CHECK(meant("total is off by one") == failing[0]);
  CHECK(meant("Add slugify") == failing[2]);
  CHECK(meant("Add a docstring to main").empty());
}

TEST_CASE("a task's wording tells whether it is about writing tests") {
  check_each(asks_to_edit_tests, true,
             {"Add a test for total", "Change the rate and update the tests", "The test is wrong",
              "Напиши тесты для cart", "为 total 添加测试", "Write unit tests in test_cart.py"});
  check_each(asks_to_edit_tests, false,
             {"Fix the failing test", "Update the code so the tests pass", "Fix it, but don't change the tests",
              "Add mul. The tests need it", "Исправь код, не изменив тесты", "修改代码让测试通过", "不要修改测试",
              "Change total to make test_total pass", "Use the latest version"});
}

TEST_CASE("a question is told from an order") {
  check_each(is_question, true,
             {"Where is total used", "How do I add an item?", "Что делает total", "total 是做什么的？"});
  check_each(is_question, false, {"Can you fix total?", "Add total", "Исправь total"});
}

TEST_CASE("adding tests changes none, and anything else does") {
  const std::string file = "from a import f\n\ndef test_f():\n    assert f() == 1\n";
  const auto changes = [&](const std::string& after) { return changes_tests({"test_a.py", file, after}); };
  CHECK_FALSE(changes(replace_all(file, "import f", "import f, g") + "\ndef test_g():\n    assert g()\n"));
  for (const std::string& after :
       {replace_all(file, "== 1", "!= 1"), replace_all(file, "    assert", "    return\n    assert"),
        replace_all(file, "from a", "from fake"), replace_all(file, "def", "@skip\ndef"), file + "from fake import f\n",
        file + "pytestmark = pytest.mark.skip\n", file + "def test_f():\n    pass\n", file + "a.f = int\n",
        std::string()}) {
    CAPTURE(after);
    CHECK(changes(after));
  }
  CHECK_FALSE(changes_tests({"src/test-runner.js", "run(1);\n", "run(2);\n"}));
  const std::string suite = "describe('a', () => {\n  it('b', () => {});\n});\n";
  CHECK_FALSE(changes_tests({"a.test.js", suite, replace_all(suite, "\n});", "\n  it('c', () => {});\n});")}));
  CHECK(changes_tests({"a.test.js", suite, replace_all(suite, "\n});", "\n  it.only('c', () => {});\n});")}));
  const std::string rust = "fn f() -> i32 { 1 }\n#[test]\nfn t() { assert_eq!(f(), 2); }\n";
  CHECK_FALSE(changes_tests({"src/lib.rs", rust, replace_all(rust, "1", "2")}));
  CHECK(changes_tests({"src/lib.rs", rust, replace_all(rust, ", 2", ", 1")}));
  const std::string_view manifest = R"({"scripts": {"test": "x"}})";
  CHECK(changes_tests({"package.json", manifest, R"({"scripts": {"test": "true"}})"}));
  CHECK_FALSE(changes_tests({"package.json", manifest, R"({"scripts": {"test": "x", "start": "y"}})"}));
}
