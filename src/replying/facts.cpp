#include "replying/facts.h"

#include <algorithm>

#include "base/text.h"
#include "deciding/labels.h"
#include "language/likeness.h"
#include "replying/layout.h"
#include "replying/sentences.h"

namespace pipit::replying {
namespace {

using deciding::Kind;

/// A question and a statement on one subject are at least this close, by the embedders that have a reader.
constexpr double kLeastCosine = 0.35;
/// An embedder finds every price like a question about any price, so naming what was asked about counts too.
constexpr double kForNaming = 0.25;
constexpr size_t kMostStatements = 200;

std::vector<std::string> statements_in(const Voice& voice, std::string_view text) {
  const std::optional<Json> data = parse_json(text);
  std::vector<std::string> statements = sentences_of(data && data->is_structured() ? lay_out(voice, *data, {}) : text);
  statements.resize(std::min(statements.size(), kMostStatements));
  for (std::string& statement : statements) {
    if (statement.starts_with("- ")) statement.erase(0, 2);
  }
  // A heading states nothing.
  std::erase_if(statements, [](const std::string& statement) { return statement.ends_with(':'); });
  return statements;
}

/// How fully a statement names one of the things or days that the question does.
float names_subject(std::string_view statement, const deciding::Utterance& said) {
  const Words words = plain_words(statement);
  float most = 0;
  for (const deciding::Mention& mention : said.mentions) {
    const bool is_subject = mention.mark == deciding::Mark::thing || mention.mark == deciding::Mark::when;
    if (is_subject) most = std::max(most, share_among(said.words_in(mention.span), words));
  }
  return most;
}

/// Whether a sentence of the instructions is for the assistant alone. One that cannot be read is taken to be.
Task<bool> is_directive(deciding::Sources& sources, std::string sentence) {
  deciding::Utterance read{.text = std::move(sentence)};
  read.words = split_words(read.text);
  const Language& language = language_of({read.text});
  const auto addresses = [&](const Word& word) { return language.lists("you", word.text); };
  if (std::ranges::any_of(read.words, addresses)) co_return true;
  read.labels.resize(read.words.size());
  read.parts.push_back({.span = {0, read.text.size()}});
  const Json labels = co_await sources.read(std::vector(1, read.text));
  if (labels.empty() || !deciding::apply_labels(read, labels.front())) co_return true;
  co_return std::ranges::any_of(read.parts, [](const deciding::Part& part) {
    return part.kinds[Kind::order] + part.kinds[Kind::refusal] + part.kinds[Kind::lookup] > 0.5F;
  });
}

}  // namespace

Task<std::string> quote_fact(deciding::Sources& sources, const Setting& setting, const deciding::Utterance& said,
                             const Tool* rival) {
  if (said.head().kinds[Kind::lookup] + said.head().kinds[Kind::supposition] <= 0.5F) co_return "";
  std::vector<std::string> statements = statements_in(setting.voice, setting.context);
  const size_t of_context = statements.size();
  for (std::string& statement : statements_in(setting.voice, setting.transcript.instructions)) {
    statements.push_back(std::move(statement));
  }
  if (statements.empty()) co_return "";
  if (rival != nullptr) statements.push_back(deciding::meaning_of(*rival));
  const deciding::Cosines cosines = co_await sources.compare(std::vector(1, said.text), statements);
  if (!cosines) co_return "";
  std::vector<double> closeness;
  closeness.reserve(statements.size());
  for (const std::string& statement : statements) {
    closeness.push_back(cosines.at(0, closeness.size()) + kForNaming * names_subject(statement, said));
  }
  const size_t best = std::ranges::max_element(closeness) - closeness.begin();
  if (closeness[best] < kLeastCosine || (rival != nullptr && best + 1 == statements.size())) co_return "";
  if (best >= of_context && co_await is_directive(sources, statements[best])) co_return "";
  co_return statements[best];
}

}  // namespace pipit::replying
