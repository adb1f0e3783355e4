#include <catch2/catch_test_macros.hpp>

#include "base/text.h"
#include "coding/paths.h"
#include "coding/search_plan.h"
#include "coding/secret_values.h"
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
  for (const char* text :
       {"open%20sesame", "open+sesame", "t0k%22en", "t0k\"en", "S3\\u0043RET", "cHcxMg", "bWU6cHcxMg", "YTpwdzEy"}) {
    CHECK(values.mask(concat({"<", text, ">"})) == "<[secret]>");
  }
}

TEST_CASE("source is masked where a value cannot be code, and an edit of it keeps the values") {
  SecretValues values;
  values.learn("DB_PASSWORD=admin\nTOKEN=Zq7-one\nKEY=Zq7-two\nAPP=my_app\n", true);
  const std::string source = "import my_app\nadmin = f('admin', Zq7-one)\r\nb = 'Zq7-two' # [secret]\n";
  const std::string shown = values.mask(source, SecretValues::Text::source);
  CHECK(shown == "import my_app\nadmin = f('[secret]', [secret])\r\nb = '[secret]' # [secret]\n");
  CHECK(values.unmask(source, replace_all(shown, "f(", "g(")) == replace_all(source, "f(", "g("));
  CHECK(values.unmask(source, replace_all(shown, "'[secret]', [secret]", "")) ==
        replace_all(source, "'admin', Zq7-one", ""));
  CHECK_FALSE(values.unmask(source, shown + "c = '[secret]'\n"));
  CHECK_FALSE(values.unmask(source, replace_all(shown, "'[secret]', ", "")));
}

TEST_CASE("a task is about the failing tests that it names, or all when it names none") {
  const std::vector<std::string> failing = {"test_a.py::test_total_rounds", "test_b.py::test_parse", "slugify trims"};
  const auto meant = [&](std::string_view task) { return join(tests_meant_by({std::string(task)}, failing), ", "); };
  CHECK(meant("Make the tests pass") == join(failing, ", "));
  CHECK(tests_meant_by({"The build is red", true}, failing) == failing);
  CHECK(meant("Fix test_parse") == failing[1]);
  CHECK(meant("total is off by one") == failing[0]);
  CHECK(meant("Add slugify") == failing[2]);
  CHECK(meant("Add a docstring to main").empty());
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
