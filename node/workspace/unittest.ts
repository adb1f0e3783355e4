/**
 * Runs unittest on the files given, and writes TAP to the file that is its first argument. unittest has no report of its
 * own for programs. Files are imported as pytest does it, since `discover` misses folders that are not packages.
 */
export const RUN_UNITTEST = String.raw`
import os, sys, traceback, unittest

report, *words = sys.argv[1:]
patterns = ["*%s*" % word for flag, word in zip(words, words[1:]) if flag == "-k"]
files = [word.partition("::") for word in words if word.partition("::")[0].endswith(".py")]
points, paths = [], {}
sys.path[0] = os.getcwd()

def note(verdict, test, mark="", subtest=None):
    module, _, rest = test.id().rpartition(".")[0].rpartition(".")
    name = test.id() if module not in paths else "::".join([paths[module], rest, test.id().rpartition(".")[2]])
    name += subtest.id()[len(test.id()):] if subtest else ""
    points.append("%s - %s%s" % (verdict, " ".join(name.replace("#", "\\#").split()), mark))

class Result(unittest.TextTestResult):
    def addSuccess(self, test): super().addSuccess(test); note("ok", test)
    def addFailure(self, test, error): super().addFailure(test, error); note("not ok", test)
    def addError(self, test, error): super().addError(test, error); note("not ok", test)
    def addSkip(self, test, reason): super().addSkip(test, reason); note("ok", test, " # SKIP")
    def addExpectedFailure(self, test, error): super().addExpectedFailure(test, error); note("ok", test, " # TODO")
    def addUnexpectedSuccess(self, test): super().addUnexpectedSuccess(test); note("not ok", test)
    def addSubTest(self, test, subtest, error):
        super().addSubTest(test, subtest, error)
        note("not ok" if error else "ok", test, "", subtest)

loader, suite = unittest.TestLoader(), unittest.TestSuite()
loader.testNamePatterns = patterns or None
for path, _, inner in files:
    folder, module = os.path.split(os.path.abspath(path)[:-3])
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        module = package + "." + module
    if folder not in sys.path: sys.path.insert(0, folder)
    if paths.get(module, path) != path: sys.modules.pop(module, None); sys.path.insert(0, folder)
    paths[module] = path
    try:
        __import__(module)
        loaded = sys.modules[module]
        suite.addTest(loader.loadTestsFromName(inner.replace("::", "."), loaded) if inner else loader.loadTestsFromModule(loaded))
    except unittest.SkipTest:
        points.append("ok - %s # SKIP" % path)
    except Exception:
        print("ERROR: " + path, traceback.format_exc(), sep="\n", file=sys.stderr)
        points.append("not ok - %s\n  ---\n  exitCode: 1\n  ..." % path)

unittest.TextTestRunner(resultclass=Result, buffer=True).run(suite)
with open(report, "w", encoding="utf-8", errors="replace") as file:
    file.write("\n".join(points + ["1..%d\n" % len(points)]))
sys.exit(any(point.startswith("not ok") for point in points))
`;
