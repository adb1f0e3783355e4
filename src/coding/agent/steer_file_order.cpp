#include "base/text.h"
#include "coding/agent/steering.h"
#include "coding/agent/wording.h"
#include "coding/file_order.h"

namespace pipit::coding {
namespace {

/// The files that still have a word, as one that imports a module has its name.
Task<std::vector<std::string>> files_with(Project& project, std::string word) {
  constexpr size_t kMaxMatches = 200;
  const Search search{"", {word}};
  const auto files = co_await project.files({}, search);
  const auto matches = co_await project.grep(files ? *files : std::vector<std::string>(), search, kMaxMatches);
  Names holders;
  for (size_t i = 0; matches && i < matches->found.size(); ++i) {
    if (has_name(matches->found[i].text, word)) holders.insert(matches->found[i].path);
  }
  co_return std::vector<std::string>(holders.begin(), holders.end());
}

}  // namespace

Task<Ending> steer_file_order(Steering& steering) {
  const Result<std::vector<std::string>> paths = co_await steering.tools.project.files();
  const FileOrder order =
      read_file_order(steering.part.order, paths ? *paths : std::vector<std::string>()).value_or(FileOrder());
  if (!order.is_clear) co_return Ending{Stop::stuck, std::string(phrase(Phrase::unclear_file_order, steering.task))};
  Object args;
  args.set("path", order.path);
  co_await steering.put_on_trial(order.path);
  if (!order.to.empty()) {
    args.set("to", order.to);
    co_await steering.put_on_trial(order.to);
  }
  const Observation made = co_await steering.step(order.to.empty() ? "delete_file" : "move_file", args);
  const Verdict verdict = made.failed ? Verdict() : co_await steering.test();
  if (made.failed || !verdict.blamed.empty()) {
    co_await steering.withdraw();
    if (steering.tools.writer.refused_tests().contains(order.path)) co_return Ending{Stop::denied, ""};
    co_return made.failed ? Ending{Stop::tool_error, made.text}
                          : Ending{Stop::tests_failed, backed_out(verdict.blamed, steering.task)};
  }
  co_await steering.accept();
  const std::string_view stem = stem_of(order.path);
  std::vector<std::string> holders =
      co_await files_with(steering.tools.project, std::string(stem.empty() ? file_name(order.path) : stem));
  std::erase(holders, order.to);
  if (holders.empty()) co_return Ending{Stop::answer, made.text};
  co_return Ending{Stop::answer, concat({made.text, "\n", phrase(Phrase::may_refer, steering.task), some_of(holders)})};
}

}  // namespace pipit::coding
