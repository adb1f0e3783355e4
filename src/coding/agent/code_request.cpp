#include "coding/agent/code_request.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/text.h"
#include "coding/failure_digest.h"
#include "coding/outline.h"
#include "prompt/message.h"

namespace pipit::coding {
namespace {

/// Room for what the reply adds to the code that it was shown.
constexpr int kNewFileTokens = 800;
constexpr int kNewFunctionTokens = 300;
constexpr int kMendingTokens = 50;
constexpr int kLineTokens = 40;
constexpr int kWordTokens = 5;
constexpr double kSamplingTemperature = 0.8;

/// The code in a reply that went on from an opening fence, or wrote its own.
std::string code_in(std::string_view reply, std::string_view fence, bool prefilled) {
  const std::string text = concat({"\n", plain_text(reply)});
  const std::string marker = concat({"\n", fence});
  size_t start = 0;
  if (text.starts_with(marker) || (!prefilled && text.contains(marker))) start = text.find('\n', text.find(marker) + 1);
  if (start == std::string::npos) return {};
  std::string_view code = std::string_view(text).substr(start, text.find(marker, start) - start);
  code.remove_prefix(std::min(code.size(), code.find_first_not_of('\n')));
  return trim(code).empty() ? "" : concat({code.substr(0, code.find_last_not_of(" \n") + 1), "\n"});
}

Request settings_for(const CodeRequest& request) {
  return {.prefill = concat({fence_for(request.path, request.draft), "\n", request.start}),
          .drafts = {request.draft},
          .temperature = request.round == 0 ? -1 : kSamplingTemperature,
          .seed = request.round * request.samples,
          .samples = request.round == 0 ? 1 : request.samples};
}

/// A token holds the space or the dot before a word, so a prefill that ends with one leaves the model no usual way on.
/// This has it write that character itself, and then `rest`.
Request reopened(const Steering& steering, const CodeRequest& request, std::string_view rest) {
  Request settings = settings_for(request);
  const std::string last(tail(settings.prefill, 1));
  const bool is_reopened = std::string_view(" \t.([").contains(last);
  if (is_reopened) settings.prefill.pop_back();
  if (steering.model.traits.local)
    settings.grammar = Grammar().text(concat({is_reopened ? Grammar::literal(last) : "", " ", rest}));
  return settings;
}

Request scoring_for(const Steering& steering, const CodeRequest& request) {
  return {.messages = steering.messages_for(request.prompt),
          .prefill = settings_for(request).prefill,
          .likely_tokens_only = true};
}

struct Code {
  std::string text;
  bool is_cut_off;
};

/// `ends` say where a reply has gone past what was asked for.
Task<std::vector<Code>> ask(Steering& steering, CodeRequest request, Texts ends, int new_tokens) {
  const std::string opening = fence_for(request.path, request.draft);
  const std::string fence = opening.substr(0, opening.rfind('`') + 1);
  const bool prefilled = steering.model.traits.prefill;
  Request settings = settings_for(request);
  // Without a prefill, the model may think and explain before it writes.
  if (prefilled) {
    const size_t unwritten = request.draft.starts_with(request.start) ? request.start.size() : 0;
    settings.max_tokens = static_cast<int>(estimate_tokens(request.draft.substr(unwritten))) + new_tokens;
    settings.stop = ends;
    settings.stop.push_back("\n" + fence);
  } else {
    settings.prefill.clear();
  }
  const auto event = steering.as_code(std::string(request.path));
  const std::vector<Generation> replies = co_await steering.sample(request.prompt, settings, event);
  if (replies.empty()) co_return co_await ask(steering, std::move(request), std::move(ends), new_tokens);
  std::vector<Code> codes;
  for (const Generation& reply : replies) {
    // A server may repeat the prefill, or ignore it.
    const std::string_view first = trim(std::string_view(request.start).substr(0, request.start.find('(')));
    const auto begins_again = [&](std::string_view line) {
      return trim(line).starts_with(concat({first, "("})) && contains_any(tail(line, 1), ":|{");
    };
    const bool goes_on = prefilled && !reply.text.starts_with(fence) &&
                         (request.start.empty() || !reply.text.starts_with(request.start)) &&
                         std::ranges::none_of(lines_of(reply.text), begins_again);
    codes.push_back({code_in(concat({goes_on ? request.start : "", reply.text}), fence, prefilled), reply.cut_off});
  }
  co_return codes;
}

/// With no prefill to follow, a function comes among imports, inside its class or at the margin.
const Block* find_definition(const Blocks& blocks, std::string_view name) {
  for (const Block& block : blocks) {
    if (const Block* member = find_definition(block.members, name)) return member;
    if (block.members.empty() && block.kind != Block::Kind::import &&
        has_name(block.code.substr(0, block.code.find('\n')), name))
      return &block;
  }
  return nullptr;
}

}  // namespace

Task<Texts> ask_for_code(Steering& steering, CodeRequest request, Texts ends) {
  const bool is_code = language_of(request.path) != Language::other;
  Texts texts;
  for (Code& code : co_await ask(steering, std::move(request), std::move(ends), kNewFileTokens)) {
    Blocks blocks = code.is_cut_off && is_code ? outline(code.text) : Blocks();
    if (!blocks.empty()) blocks.pop_back();
    if (code.is_cut_off) code.text = text_of_blocks(blocks);
    if (!code.text.empty()) texts.push_back(std::move(code.text));
  }
  co_return texts;
}

Task<Texts> ask_for_function(Steering& steering, CodeRequest request, std::string name, std::string closing) {
  const std::string indent(indentation(request.start));
  Texts ends = {concat({"\n", indent, "}"})};
  if (closing.empty()) {
    ends = {concat({"\n\n", indent, "def "}), concat({"\n\n", indent, "@"}), "\n\n#", "\n\n\n", "\nprint("};
    std::erase_if(ends, [&](const std::string& end) { return request.draft.contains(end); });
  }
  Texts functions;
  const int new_tokens = request.only_mends ? kMendingTokens : kNewFunctionTokens;
  for (const Code& code : co_await ask(steering, std::move(request), std::move(ends), new_tokens)) {
    const Blocks blocks = outline(code.text);
    const Block* block = name.empty() && !blocks.empty() ? blocks.data() : find_definition(blocks, name);
    if (block == nullptr || (code.is_cut_off && blocks.size() == 1)) continue;
    const std::string text = indented(block->code, indent);
    Lines lines = lines_of(text);
    if (!closing.empty() && lines.back().starts_with(indent + "}")) lines.pop_back();
    const bool is_closed = lines.size() == 1 && lines[0].ends_with('}');
    functions.push_back(text_of_lines(lines, 0, lines.size()) + (is_closed ? "" : closing));
  }
  co_return functions;
}

Task<Texts> ask_for_line(Steering& steering, CodeRequest request) {
  if (!steering.model.traits.prefill) co_return {};
  Request settings = reopened(steering, request, R"([^ \t\r\n#/`,(] [^\n]* "\n" [^\x00]*)");
  settings.max_tokens = kLineTokens;
  settings.stop.emplace_back("\n");
  Texts lines;
  for (const Generation& reply : co_await steering.sample(request.prompt, std::move(settings))) {
    const std::string_view line = trim(std::string_view(reply.text).substr(0, reply.text.find('\n')));
    if (!reply.cut_off && !line.empty() && !starts_with_any(line, "#|//|/*|```")) lines.emplace_back(line);
  }
  co_return lines;
}

Task<std::string> ask_for_word(Steering& steering, CodeRequest request, std::string quote) {
  const std::string mark = Grammar::literal(quote);
  Request settings = reopened(steering, request,
                              quote.empty() ? "[A-Za-z_] [A-Za-z0-9_]* [^A-Za-z0-9_]"
                                            : concat({mark, " [^\\n", quote, "]* ", mark, " [^A-Za-z0-9_]*"}));
  settings.max_tokens = kWordTokens;
  settings.likely_tokens_only = true;
  const std::string text = (co_await steering.ask(request.prompt, std::move(settings))).text;
  const std::vector<std::string_view> words = quote.empty() ? names_in(text) : split(text, quote[0]);
  if (quote.empty()) co_return words.empty() ? "" : std::string(words.front());
  co_return words.size() < 3 ? "" : concat({quote, words[1], quote});
}

Task<std::vector<double>> ask_for_first_odds(Steering& steering, CodeRequest request, Texts continuations) {
  std::vector<double> odds;
  for (const auto& tokens : co_await steering.model.score(scoring_for(steering, request), continuations, true))
    odds.push_back(tokens.empty() ? 0 : tokens[0]);
  odds.resize(continuations.size());
  co_return odds;
}

Task<std::vector<double>> ask_for_odds(Steering& steering, CodeRequest request, Texts continuations,
                                       std::vector<double> first) {
  // A first token is cheap, and rules most out. Those that it leaves are read to their ends.
  constexpr double kRuledOut = -2;
  constexpr size_t kMostRead = 4;
  std::vector<double> odds;
  std::multimap<double, size_t> rivals;
  for (size_t i = 1; i < first.size(); ++i) {
    odds.push_back(std::min(first[i] - first[0], kRuledOut));
    if (first[i] - first[0] > kRuledOut) rivals.emplace(-first[i], i);
  }
  if (rivals.empty()) co_return odds;
  Texts whole = {continuations[0]};
  std::vector<size_t> places;
  for (const auto& [rank, i] : rivals) {
    if (places.size() == kMostRead) break;
    whole.push_back(continuations[i]);
    places.push_back(i - 1);
  }
  std::vector<double> sums;
  for (const auto& tokens : co_await steering.model.score(scoring_for(steering, request), whole))
    sums.push_back(std::accumulate(tokens.begin(), tokens.end(), 0.0));
  sums.resize(whole.size());
  for (size_t i = 0; i < places.size(); ++i) odds[places[i]] = sums[i + 1] - sums[0];
  co_return odds;
}

std::string closing_of(const SyntaxTree& tree, const Node& function) {
  const size_t end = lines_of(tree, function).end;
  return language_of(tree.path) == Language::python ? "" : std::string(text_of_lines(tree, {end - 1, end}));
}

std::string describe_failure(const Focus& focus, std::string_view path, std::string_view failure) {
  constexpr size_t kErrorBytes = 400;
  if (failure.empty()) return {};
  const bool has_source = !focus.tests.empty() && !is_test_file(path);
  return concat({has_source ? concat({"This test fails:\n```\n", focus.setup, focus.tests, "```\n"}) : "",
                 "Error: ", head(bare_error(failure, has_source ? focus.tests : ""), kErrorBytes), "\n\n"});
}

}  // namespace pipit::coding
